// Limits and signals reach work that waits, splits or runs in shards.

#include <csignal>
#include <thread>

#include "storage/sqlite.h"
#include "tests/support/command.h"

namespace ziggurat {
namespace {

namespace fs = std::filesystem;

class Waiting : public testing::Test {
  protected:
    // With a read transaction open, which lets no other process commit.
    sqlite::Connection lock_database() const {
        solve_json({"--size", "3", "--db", path});
        sqlite::Connection reader = sqlite::Connection::open(path, false).value();
        EXPECT_TRUE(reader.run("BEGIN").ok() && reader.ask("SELECT count(*) FROM positions").ok());
        return reader;
    }

    // With stderr in the scratch file "err", so that a test can wait for what it says.
    std::unique_ptr<cli::Process> start(const Words& command) const {
        const std::string script =
            R"(cd "$0"; export ZIGGURAT=$1 PARALLEL_HOME=$0 PATH=$0/mocks:$PATH; shift; exec "$@" 2>>err)";
        return std::make_unique<cli::Process>(
            Words{"-c", script, scratch.path(""), ZIGGURAT_PROGRAM} + command, "sh");
    }

    void wait_for(const std::string& file, const std::string& text) const {
        while (!fs::exists(scratch.path(file)) || scratch.read(file).find(text) == std::string::npos)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }

    void write_program(const std::string& name, const std::string& body) const {
        fs::permissions(scratch.write(name, "#!/bin/bash\n" + body + "\n"), fs::perms::owner_all);
    }

    static std::string script(const std::string& name) { return ZIGGURAT_SOURCE_DIR "/scripts/" + name; }

    cli::Scratch scratch;
    const std::string path = scratch.path("locked.db");
};

TEST_F(Waiting, ALockedDatabaseIsNamedAndTheTimeIsKept) {
    const sqlite::Connection reader = lock_database();
    const cli::Outcome outcome = cli::run(solve_command({"--size", "4", "--time", "1", "--db", path}));
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.out, HasSubstr("winner: black"));
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("waiting for " + path), HasSubstr("not saved")));
}

TEST_F(Waiting, ASignalEndsTheWaitForALock) {
    const sqlite::Connection reader = lock_database();
    const auto solver = start(Words{ZIGGURAT_PROGRAM} + solve_command({"--size", "4", "--db", path}));
    wait_for("err", "waiting for");
    solver->send_signal(SIGTERM);
    EXPECT_EQ(solver->wait().exit_code, 128 + SIGTERM);
}

TEST_F(Waiting, TheWorkIsSavedOnceTheLockIsFree) {
    std::optional<sqlite::Connection> reader = lock_database();
    const auto solver =
        start(Words{ZIGGURAT_PROGRAM} + solve_command({"--size", "5", "--moves", "a1", "--db", path}));
    wait_for("err", "waiting for");
    reader.reset();
    EXPECT_EQ(solver->wait().exit_code, 0);
    EXPECT_EQ(solve_json({"--size", "5", "--moves", "a1", "--db", path})["nodes"], 0);
}

TEST_F(Waiting, ASplitHasALimitShowsProgressAndStops) {
    const Words split = solve_command({"--size", "11", "--moves", "a1", "--split", "100000"});
    const cli::Outcome limited = cli::run(split + Words{"--time", "0.2"});
    EXPECT_THAT(limited.out,
                testing::StartsWith("# Open below --size 11 --black a1 --to-move white\n--size 11"));
    EXPECT_THAT(limited.err, HasSubstr("of 100000 positions found"));

    const auto endless = start(Words{ZIGGURAT_PROGRAM} + split);
    wait_for("err", " nodes");
    endless->send_signal(SIGINT);
    EXPECT_EQ(endless->wait().exit_code, 128 + SIGINT);
}

TEST_F(Waiting, ShardsEndWithTheirScript) {
    const auto match =
        start({script("match-parallel"), "2", "out", "selfplay", "--size", "5", "--games", "1000000"});
    wait_for("out/shards/1/games.jsonl", "\n");
    match->send_signal(SIGTERM);
    EXPECT_EQ(match->wait().exit_code, 128 + SIGTERM);
    EXPECT_TRUE(fs::exists(scratch.path("out/shards/1/summary.json")));  // A run writes it as it ends.
}

TEST_F(Waiting, AnotherParallelIsToldFromGnus) {
    write_program("mocks/parallel", "echo 'parallel: invalid option' >&2; exit 1");
    EXPECT_EQ(start({script("match-parallel"), "2", "out", "selfplay"})->wait().exit_code, 1);
    EXPECT_THAT(scratch.read("err"),
                testing::AllOf(HasSubstr("needs GNU Parallel"), testing::Not(HasSubstr("carries on"))));
}

TEST_F(Waiting, SlurmJobsAreCancelledAndThoseThatRunOnKeepTheirDatabases) {
    // Its one task runs on after sbatch has gone, and scancel only takes note.
    write_program("mocks/sbatch", R"(echo 77; while [[ $1 != */solve-rounds ]]; do shift; done
        SLURM_ARRAY_TASK_ID=1 setsid "$@" >/dev/null & echo "$!" >task; wait)");
    write_program("mocks/scancel", R"(echo "$@" >cancelled)");
    const Words rounds{script("solve-rounds"),
                       "--slurm",
                       "1",
                       "out",
                       "--size",
                       "11",
                       "--moves",
                       "a1",
                       "--",
                       "--nodes",
                       "300",
                       "--threads",
                       "1"};
    write_program("slow",
                  R"([[ $* == *--shard* ]] && set -- "$@" --nodes 0; exec ")" ZIGGURAT_PROGRAM R"(" "$@")");
    const Words command = Words{"env", "ZIGGURAT=./slow", "PARTS=1"} + rounds;
    const auto first = start(command);
    wait_for("out/shards/1.db", "SQLite");
    first->send_signal(SIGINT);
    EXPECT_EQ(first->wait().exit_code, 128 + SIGINT);
    EXPECT_EQ(scratch.read("cancelled"), "77\n");

    const pid_t task = std::stoi(scratch.read("task"));
    const auto second = start(command);
    wait_for("err", "waiting for the shards");
    EXPECT_TRUE(fs::exists(scratch.path("out/shards/1.db")));
    write_program("mocks/sbatch", "exit 1");
    kill(task, SIGTERM);
    second->wait();
    EXPECT_THAT(scratch.read("err"), HasSubstr("out/root.db has"));
}

}  // namespace
}  // namespace ziggurat
