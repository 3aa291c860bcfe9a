// Work that outlasts a process: resuming, sharing out, and playing from it.

#include <absl/strings/str_cat.h>
#include <algorithm>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include "engine/api/engine.h"
#include "engine/solver/solver.h"
#include "storage/database.h"
#include "tests/support/command.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

class LongRuns : public testing::Test {
  protected:
    std::int64_t rows() const {
        absl::StatusOr<Database> database = Database::open(path, Database::Access::Read);
        const Database::Census census = database.ok() ? database->census().value() : Database::Census{};
        return census.solved + census.open;
    }

    cli::Scratch scratch;
    std::string path = scratch.path("it's.db");
};

TEST_F(LongRuns, GoOnFromTheDatabase) {
    const Words opening{"--size", "7", "--moves", "b2"};
    const int alone = solve_json(opening)["nodes"];
    const Words stored = opening + Words{"--db", path, "--db-work", "1"};
    solve_json(stored + Words{"--nodes", std::to_string(alone * 3 / 4)}, kUnknown);
    const Json rest = solve_json(stored);
    EXPECT_EQ(rest["winner"], "white");
    EXPECT_LT(rest["nodes"], alone * 3 / 4);

    const Json again = solve_json(stored);
    EXPECT_EQ(again["nodes"], 0);
    EXPECT_EQ(again["move"], rest["move"]);
    EXPECT_EQ(solve_json({"--size", "7", "--moves", "f6", "--db", path})["nodes"], 0);  // The half turn.
}

TEST_F(LongRuns, KeepTheRepliesThatWereQuickToRefute) {
    const Words opening{"--size", "8", "--moves", "b3", "--db", path};
    const Json stopped = solve_json(opening + Words{"--nodes", "3000"}, kUnknown)["progress"];
    const Json status = solve_json(opening + Words{"--status"}, kUnknown)["progress"];
    ASSERT_EQ(status["likely_winner"], stopped["likely_winner"]);
    EXPECT_GE(status["refuted"], stopped["refuted"]);
}

TEST_F(LongRuns, CountTheWorkOfAllThreads) {
    const Json stopped =
        solve_json({"--size", "9", "--moves", "e5", "--nodes", "900", "--threads", "3"}, kUnknown);
    EXPECT_THAT(stopped["work"].get<int>(),
                testing::AllOf(testing::Gt(500), testing::Le(stopped["nodes"].get<int>())));
}

TEST_F(LongRuns, SurviveBeingKilledOrInterrupted) {
    const Words hard{"--size", "8", "--moves", "a1", "--db", path, "--db-work", "5"};
    std::uint64_t work = 0;
    for (const int signal : {SIGKILL, SIGINT}) {
        const std::int64_t before = rows();
        cli::Process process(solve_command(hard));
        while (rows() == before) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        process.send_signal(signal);
        EXPECT_EQ(process.wait().exit_code, signal == SIGKILL ? -1 : 130);
        const std::uint64_t kept = solve_json(hard + Words{"--nodes", "1"}, kUnknown)["work"];
        EXPECT_GT(kept, work + 10);
        work = kept;
    }
}

TEST_F(LongRuns, EndWithTheSameAnswerHoweverOftenKilled) {
    const Words opening{"--size", "7", "--moves", "a4", "--threads", "2", "--db", path, "--db-work", "3"};
    Random random(20);
    for (int i = 0; i < 8; ++i) {
        cli::Process process(solve_command(opening));
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % 120));
        process.send_signal(SIGKILL);
        process.wait();
    }
    EXPECT_EQ(solve_json(opening)["winner"], "black");
}

TEST_F(LongRuns, SayHowFarTheyHaveGotWithoutSearching) {
    const Words opening{"--size", "8", "--moves", "d4", "--db", path};
    const Json stopped = solve_json(opening + Words{"--nodes", "600", "--db-work", "2"}, kUnknown);
    const std::string before = scratch.read("it's.db");
    const Json status = solve_json(opening + Words{"--status"}, kUnknown);
    EXPECT_LE(status["nodes"], 1);
    EXPECT_GE(status["work"], 600);
    for (const Json& progress : {stopped["progress"], status["progress"]}) {
        EXPECT_EQ(progress["likely_winner"], "black");
        EXPECT_EQ(progress["replies"], 63);
        EXPECT_THAT(progress["refuted"].get<int>(), testing::AllOf(testing::Gt(0), testing::Lt(63)));
        EXPECT_GT(progress["work_left"], 0);
        EXPECT_FALSE(progress["line"].empty());
    }
    EXPECT_THAT(solve_text(opening + Words{"--status"}, kUnknown),
                HasSubstr("likely winner: black\nreplies refuted: "));
    EXPECT_EQ(scratch.read("it's.db"), before);
    EXPECT_FALSE(solve_json({"--size", "8", "--moves", "a2", "--db", path, "--status"}, kUnknown)
                     .contains("progress"));

    cli::expect_refusal({"solve", "--size", "8", "--status"}, "--status needs --db");
    cli::expect_refusal({"solve", "--size", "8", "--status", "--db", scratch.path("absent")}, "No such file");
    solve_json({"--size", "5", "--moves", "a1", "--db", path});
    EXPECT_EQ(solve_json({"--size", "5", "--moves", "a1", "--db", path, "--status"})["winner"], "white");
}

TEST_F(LongRuns, GoOnWithTheMovesThatWereInFocus) {
    const Words opening{"--size", "10", "--moves", "e6", "--threads", "1", "--db", path};
    const Json stopped = solve_json(opening + Words{"--nodes", "6000"}, kUnknown)["progress"];
    const Json status = solve_json(opening + Words{"--status"}, kUnknown)["progress"];
    EXPECT_EQ(status["likely_winner"], stopped["likely_winner"]);
    EXPECT_NEAR(status["work_left"].get<double>() / stopped["work_left"].get<double>(), 1, 0.1);
}

TEST_F(LongRuns, NameTheLikelyWinnerInTheFirstLineOfTheLog) {
    for (const Words& flags : {Words{"--time", "6"}, Words{"--time", "12", "--split", "1", "--db", path}}) {
        const std::string log = cli::run(solve_command(Words{"--size", "9", "--moves", "a2"} + flags)).err;
        EXPECT_THAT(log.substr(0, log.find('\n')), HasSubstr("a second; likely "));
    }
}

TEST_F(LongRuns, EstimateTheWorkLeftWithinAFactorOfTen) {
    for (const char* move : {"d4", "c5", "f3"}) {
        const Words opening{"--size", "8", "--moves", move, "--threads", "1"};
        const int whole = solve_json(opening)["nodes"];
        const Json half = solve_json(opening + Words{"--nodes", absl::StrCat(whole / 2)}, kUnknown);
        EXPECT_THAT(half["progress"]["work_left"].get<double>() * 2 / whole,
                    testing::AllOf(testing::Gt(0.1), testing::Lt(10)))
            << move;
    }
}

// Its first save lasts until it is let go.
class SlowStore final : public RecordStore {
  public:
    absl::StatusOr<std::optional<SolverRecord>> find(const Position&, Color) override { return std::nullopt; }
    absl::Status for_each(const Geometry&, std::size_t, const RecordUser&) override {
        return absl::OkStatus();
    }
    void set_patience(Seconds) override {}
    absl::Status add(const std::function<absl::Status(const RecordUser&)>& source) override {
        let_go.wait(false);
        if (full) return absl::UnavailableError("the disk is full");
        return source([&](const SolverRecord& record) {
            most_work = std::max(most_work, record.work);
            return absl::OkStatus();
        });
    }

    std::atomic<bool> let_go = false;
    bool full = false;
    std::uint64_t most_work = 0;
};

TEST_F(LongRuns, GiveTheirAnswerWhenASaveFails) {
    const auto store = std::make_shared<SlowStore>();
    store->let_go = store->full = true;
    Solver solver({.memory_mb = 16});
    solver.use_stores({.own = store});
    EXPECT_EQ(solver.solve(after_moves(Geometry(5), "a1"), Color::White, {}).value().winner, Color::White);
    EXPECT_FALSE(solver.save().ok());
    store->full = false;
    EXPECT_TRUE(solver.save().ok());
    EXPECT_GT(store->most_work, 0);
}

TEST_F(LongRuns, SearchOnWhileTheySave) {
    const auto store = std::make_shared<SlowStore>();
    Solver solver({.memory_mb = 16});
    solver.use_stores({.own = store});
    int slices = 0;
    solver.set_observer([&](std::uint64_t) {
        store->let_go = ++slices >= 2;
        store->let_go.notify_all();
    });
    ASSERT_TRUE(solver.search(after_moves(Geometry(9), "a1"), Color::White, {.nodes = 600}).ok());
    ASSERT_TRUE(solver.save().ok());
    EXPECT_EQ(store->most_work, 600);
}

TEST_F(LongRuns, ADatabaseLargerThanTheTableStillAnswers) {
    const Geometry board(6);
    for (const bool again : {false, true}) {
        SolverStores stores = open_stores({}, path).value();
        stores.least_work = 1;
        Solver solver({.memory_mb = 16});
        solver.use_stores(stores);
        ASSERT_TRUE(solver.prepare(board).ok());
        if (again) solver.kernel_for(board).clear();  // As if the table had had no room for any record.
        for (int column = 0; column < board.columns(); ++column) {
            const Position opening = Position(board).with(Color::Black, board.cell(column, 1));
            const Solution solution = solver.solve(opening, Color::White, {}).value();
            EXPECT_EQ(solution.winner, column == 0 ? Color::White : Color::Black);
            EXPECT_TRUE(!again || solution.nodes == 0);
        }
        EXPECT_EQ(solver.solve(after_moves(board, "c3"), Color::White, {})->winner, Color::Black);
        ASSERT_TRUE(solver.save().ok());
    }
    EXPECT_GT(rows(), 100);
}

TEST_F(LongRuns, ThePlayerWinsFromTheBookWithNoSearchOfItsOwn) {
    solve_json({"--size", "7", "--moves", "c4", "--db", path});
    const std::string before = scratch.read("it's.db");
    Engine engine({.memory_mb = 16});
    engine.use_stores(open_book(path, {}, [](const std::string&) {}).value());
    Random random(3);
    for (int game = 0; game < 2; ++game) {
        engine.clear();
        for (Position position(Geometry(7)); !position.winner();) {
            const Decision decision = engine.choose_move(position, Color::Black, SwapRule::Off, {.nodes = 1});
            ASSERT_EQ(decision.winner, Color::Black) << position;
            position.place(Color::Black, decision.cell.value());
            const CellSet mustplay = engine.analyze(position, Color::White, {}).mustplay;
            position.place(Color::White,
                           random_cell(mustplay.any() ? mustplay : position.empty_cells(), random));
        }
    }
    EXPECT_THAT(cli::run({"--db", path, "--nodes", "1"}, "boardsize 7\ngenmove b\n").out,
                testing::ContainsRegex("= (c4|e4)"));
    EXPECT_EQ(scratch.read("it's.db"), before);
}

TEST_F(LongRuns, AWinFromTheBookIsKeptOnAClockThatAllowsNoOtherSearch) {
    solve_json({"--size", "7", "--moves", "a2", "--db", path});
    Engine judge({.memory_mb = 16});
    for (const char* moves : {"a2 d4 e4", "a2 d4 e4 d5 c5"}) {
        // The usual share of this clock is nothing, since its margin and reserve are larger.
        const std::string script = absl::StrCat("boardsize 7\nplay-game ", moves,
                                                "\ntime_settings 300 0 0\ntime_left w 2\ngenmove w\n");
        const std::string out = cli::run({"--db", path, "--threads", "1"}, script).out;
        const Position after = after_moves(Geometry(7), moves + out.substr(out.rfind(' '), 3));
        EXPECT_EQ(judge.solve(after, Color::Black, {})->winner, Color::White) << out;
    }
}

TEST_F(LongRuns, OnlyFullStrengthPlaysFromTheBook) {
    solve_json({"--size", "7", "--moves", "a2", "--db", path});
    const Position position = after_moves(Geometry(7), "a2");
    Engine engine({.memory_mb = 16});
    engine.use_stores(open_book(path, {}, [](const std::string&) {}).value());
    for (const int level : {7, 10, 7, 8, 10}) {
        engine.configure({.memory_mb = 16, .level = level});
        ASSERT_TRUE(engine.prepare(position.geometry()).ok());
        EXPECT_EQ(engine.choose_move(position, Color::White, SwapRule::Off, {.nodes = 2}).winner.has_value(),
                  level == 10)
            << level;
    }
}

TEST_F(LongRuns, SplitWritesABatchThatMovesTheRootOn) {
    const Words root{"--size", "7", "--moves", "d2", "--db", path, "--split", "3"};
    const std::string first = solve_text(root);
    EXPECT_EQ(std::ranges::count(first, '\n'), 4) << first;
    EXPECT_EQ(solve_lines({"--batch", "-", "--nodes", "1"}, kUnknown, first).size(), 3);
    solve_json({"--size", "7", "--moves", "d2", "--db", path});
    EXPECT_THAT(solve_text(root), testing::MatchesRegex("# Solved[^\n]*\n"));
}

TEST_F(LongRuns, TheScriptSolvesAnOpeningInRounds) {
    const Words script{std::string("ZIGGURAT=") + ZIGGURAT_PROGRAM,
                       "PARALLEL_HOME=" + scratch.path(""),
                       "PARTS=2",
                       std::string(ZIGGURAT_SOURCE_DIR) + "/scripts/solve-rounds",
                       "2",
                       scratch.path("rounds")};
    const Words flags{"--size", "7",         "--moves", "c2",        "--", "--nodes",
                      "40",     "--db-work", "4",       "--threads", "1"};
    const cli::Outcome outcome = cli::Process(script + flags, "env").wait();
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("round 1: "));
    EXPECT_THAT(outcome.out, HasSubstr("winner: black\n"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path("rounds/shards")));
}

}  // namespace
}  // namespace ziggurat
