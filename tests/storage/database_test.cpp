#include "storage/database.h"

#include <filesystem>

#include "tests/support/command.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

class Databases : public testing::Test {
  protected:
    static SolverRecord record(std::optional<Color> winner, std::uint64_t work) {
        const Geometry board(19, 18);
        return {.position = after_moves(board, "a1 s18 c2"),
                .mover = Color::White,
                .winner = winner,
                .move = winner == Color::White ? std::optional(board.cell(17, 17)) : std::nullopt,
                .proof = winner ? cells_named(board, "b1 r18") : CellSet(),
                .proof_number = 3,
                .disproof_number = 5,
                .work = work};
    }

    absl::Status add(const std::string& name, const SolverRecord& added) const {
        return open(name).add([&](const RecordUser& put) { return put(added); });
    }

    SolverRecord stored(const std::string& name, const Position& position = record({}, 0).position) const {
        return open(name).find(position, Color::White).value().value();
    }

    Database open(const std::string& name) const {
        return Database::open(scratch.path(name), Database::Access::Write).value();
    }

    void run_sql(const std::string& name, const std::string& sql) const {
        ASSERT_TRUE(sqlite::Connection::open(scratch.path(name), true).value().run(sql).ok());
    }

    // By the solver, the player and a merge, and without a trace.
    void expect_refused(const std::string& name, const std::string& cause) const {
        const std::string path = scratch.path(name);
        const std::string before = scratch.read(name);
        cli::expect_refusal({"solve", "--size", "3", "--db", path}, name + ": " + cause);
        cli::expect_refusal({"--db", path}, name + ": " + cause);
        cli::expect_refusal({"merge", path, "--out", scratch.path("merged")}, name + ": " + cause);
        EXPECT_EQ(scratch.read(name), before);
        EXPECT_FALSE(std::filesystem::exists(scratch.path("merged")));
    }

    cli::Scratch scratch;
};

TEST_F(Databases, KeepTheBetterOfTwoRecords) {
    ASSERT_TRUE(add("a", record({}, 20)).ok() && add("a", record({}, 10)).ok());
    EXPECT_EQ(stored("a").work, 20);
    EXPECT_EQ(stored("a").disproof_number, 5);
    ASSERT_TRUE(add("a", record(Color::White, 1)).ok() && add("a", record({}, 99)).ok());
    EXPECT_EQ(stored("a").winner, Color::White);
    EXPECT_EQ(stored("a").move, record(Color::White, 1).move);
    EXPECT_EQ(stored("a").proof, record(Color::White, 1).proof);
}

TEST_F(Databases, CountPastThirtyTwoBits) {
    SolverRecord vast = record({}, std::uint64_t{1} << 40);
    vast.proof_number = std::uint64_t{1} << 45;
    ASSERT_TRUE(add("a", vast).ok());
    EXPECT_EQ(stored("a").work, vast.work);
    EXPECT_EQ(stored("a").proof_number, vast.proof_number);
}

TEST_F(Databases, GiveTheDearestRecordsToATableWithLittleRoom) {
    const Geometry board(3);
    for (const Cell cell : board.cells()) {
        const Position position = Position(board).with(Color::Black, cell);
        ASSERT_TRUE(add("a", {.position = position, .work = std::uint64_t(index(cell) * 4 % 9 / 2)}).ok());
    }
    for (const std::size_t room : {0, 2, 3, 9}) {
        std::vector<std::uint64_t> works;
        const auto note = [&](const SolverRecord& each) {
            works.push_back(each.work);
            return absl::OkStatus();
        };
        ASSERT_TRUE(open("a").for_each(board, room, note).ok());
        EXPECT_THAT(works, testing::AllOf(testing::SizeIs(room), testing::Each(testing::Ge((9 - room) / 2))));
    }
}

TEST_F(Databases, AnswerForTheHalfTurn) {
    ASSERT_TRUE(add("a", record(Color::White, 1)).ok());
    const Geometry board(19, 18);
    const SolverRecord turned = stored("a", after_moves(board, "s18 a1 q17"));
    EXPECT_EQ(turned.move, board.cell(1, 0));
    EXPECT_EQ(turned.proof, cells_named(board, "r18 b1"));
}

TEST_F(Databases, MergeWholeOrNotAtAll) {
    ASSERT_TRUE(add("open", record({}, 20)).ok() && add("won", record(Color::White, 5)).ok() &&
                add("lost", record(Color::Black, 5)).ok());
    const std::string out = scratch.path("out");
    const std::string blank = scratch.write("blank", "");
    EXPECT_THAT(cli::run({"merge", scratch.path("open"), blank, "--out", out}).out,
                HasSubstr("has 0 solved and 1 open"));
    const std::string before = scratch.read("out");
    cli::expect_refusal({"merge", scratch.path("won"), scratch.path("lost"), "--out", out}, "another winner");
    cli::expect_refusal({"merge", scratch.path("won"), scratch.path("absent"), "--out", out}, "No such file");
    EXPECT_EQ(scratch.read("out"), before);
    EXPECT_THAT(cli::run({"merge", scratch.path("won"), out, "--out", out}).out,
                HasSubstr("1 solved and 0 open"));
    EXPECT_EQ(scratch.read("blank"), "");
}

TEST_F(Databases, RefuseForeignFiles) {
    scratch.write("text", "7 d4\n");
    expect_refused("text", "not a ziggurat database");
    run_sql("other", "CREATE TABLE positions (x)");
    expect_refused("other", "not a ziggurat database");
    open("later");
    run_sql("later", "PRAGMA user_version = 2");
    expect_refused("later", "its format is version 2");
    cli::expect_refusal({"solve", "--size", "3", "--db", scratch.path("")}, "not a regular file");
    cli::expect_refusal({"--db", scratch.path("absent")}, "No such file");
}

TEST_F(Databases, RefuseDamagedFiles) {
    ASSERT_TRUE(add("sound", record(Color::Black, 5)).ok());
    const std::string sound = scratch.read("sound");
    scratch.write("cut", sound.substr(0, sound.size() / 2));
    expect_refused("cut", "damaged");
    scratch.write("changed", sound);
    run_sql("changed", "UPDATE positions SET winner = 1");
    expect_refused("changed", "damaged");

    // The row is at the end of the file.
    for (std::size_t back = 1; back <= 140; back += 3) {
        std::string bytes = sound;
        bytes[bytes.size() - back] ^= 1;
        EXPECT_FALSE(Database::open(scratch.write("flipped", bytes), Database::Access::Read).ok()) << back;
    }
}

TEST_F(Databases, OfVersionOneStillOpen) {
    const std::string stored_then = ZIGGURAT_TEST_DATA "/solver-v1.db";
    const Words opening{"--size", "7", "--moves", "c4", "--read-db", stored_then};
    const Json answer = solve_json(opening);
    EXPECT_EQ(answer["winner"], "black");
    EXPECT_EQ(answer["nodes"], 0);
    const Database::Census census = merge_databases({stored_then}, scratch.path("copy")).value();
    EXPECT_EQ(census.solved, 23);
    EXPECT_EQ(census.open, 4);
}

}  // namespace
}  // namespace ziggurat
