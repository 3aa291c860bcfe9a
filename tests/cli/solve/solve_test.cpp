#include "engine/board/notation.h"
#include "engine/solver/all_moves.h"
#include "engine/solver/endgame.h"
#include "engine/solver/solver.h"
#include "tests/support/command.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

TEST(Solve, PrintsTheAnswer) {
    EXPECT_THAT(solve_text({"--size", "3", "--moves", "a1"}),
                testing::MatchesRegex(
                    "to move: white\nwinner: white\nmove: b2\nmain line: b2( [a-c][1-3]){4}\n"
                    "nodes: [0-9]+\ntime: [0-9.]+ s\nposition: --size 3 --black a1 --to-move white\n"));
    EXPECT_THAT(solve_text({"--size", "3", "--moves", "b2"}), HasSubstr("move: none; every move loses\n"));
    EXPECT_THAT(solve_text({"--size", "2", "--black", "a1:a2", "--to-move", "b"}),
                HasSubstr("winner: black\nmove: none; the game is over\n"));
}

TEST(Solve, EveryFormOfAPositionGivesOneAnswer) {
    const cli::Scratch scratch;
    const auto answer = [](const Words& flags) {
        Json json = solve_json(flags);
        json.erase("seconds");
        return json;
    };
    const Json expected = answer({"--size", "5x4", "--moves", "a1 c2 b1"});
    EXPECT_EQ(expected["to_move"], "white");
    const std::string record = scratch.write("game.sgf", "(;SZ[5:4];B[a1];W[c2];B[b1];W[e4])");
    for (const Words& form : std::vector<Words>{
             {"--size", "5X4", "--moves", "1. A1, c2 2. b1"},
             {"--size", "5x4", "--black", "a1:b1", "--white", "c2"},
             {"--size", "5x4", "--black", "b1,a1", "--white", "c2", "--to-move", "W"},
             {"--size", "5x4", "--black", "a1", "--moves", "c2 b1"},
             {"5x4 a1 c2 b1"},
             {record, "--after", "3"},
             {record, "--after", "1", "--moves", "c2 b1"},
         }) {
        EXPECT_EQ(answer(form), expected) << testing::PrintToString(form);
    }
    EXPECT_EQ(answer({"--size", "4", "--moves", "b1 swap"}), answer({"--size", "4", "--white", "a2"}));
}

TEST(Solve, RefusesWithOneLine) {
    const auto refuse = [](const Words& flags, const std::string& cause) {
        cli::expect_refusal(solve_command(flags), cause);
    };
    refuse({"--moves", "a1"}, "needs --size or a record");
    refuse({"--size", "20"}, "size: '20' is not");
    refuse({"--size", "3", "--moves", "a1 a1"}, "moves: a1 is occupied");
    refuse({"--size", "3", "--moves", "a1", "b2", "c3"}, "quote a list of cells");
    refuse({"--size", "3", "--black", "a1:b2", "--white", "b2"}, "white: b2 is occupied");
    refuse({"--size", "3", "--black", "d1"}, "'d1' is off the board");
    refuse({"--size", "3", "5 a1 b2"}, "has its own size, 5");
    refuse({"5 a1 b2", "--after", "3"}, "from 0 to 2");
    refuse({ZIGGURAT_TEST_DATA "/records/little-golem-export.txt"}, "several games");
    refuse({"--size", "3", "--shard", "1/2"}, "--shard needs --batch");
    refuse({"--size", "3", "--link", "a1,west", "--black", "a1"}, "different players");
    refuse({"--size", "3", "--link", "a1"}, "two ends");
}

TEST(Solve, RulesChangeTheEffortButNotTheWinner) {
    const auto with = [](const char* rules) {
        return solve_json({"--size", "5", "--moves", "a2", "--threads", "1", "--rules", rules});
    };
    EXPECT_EQ(with("none")["winner"], with("")["winner"]);
    EXPECT_GT(with("none")["nodes"], with("")["nodes"]);
    EXPECT_EQ(with("none, ALL")["nodes"], with("all")["nodes"]);
    EXPECT_EQ(with("none,templates,no_templates")["nodes"], with("none")["nodes"]);
}

TEST(Solve, ALimitGivesUnknownAndItsOwnExitCode) {
    const Json answer = solve_json({"--size", "9", "--moves", "a1", "--nodes", "5"}, kUnknown);
    EXPECT_EQ(answer["winner"], "unknown");
    EXPECT_EQ(answer["move"], nullptr);
    EXPECT_EQ(answer["nodes"], 5);
    EXPECT_EQ(
        solve_json({"--size", "9", "--moves", "a1", "--nodes", "5", "--threads", "3"}, kUnknown)["nodes"], 5);
    EXPECT_THAT(solve_text({"--size", "11", "--moves", "a1", "--time", "0.01"}, kUnknown),
                HasSubstr("winner: unknown\n"));
}

TEST(Solve, NamesTheFirstPlayerOnALargeEmptyBoard) {
    EXPECT_THAT(solve_text({"--size", "19"}), HasSubstr("winner: black\nmove: none to give; Nash's"));
    const Json limited = solve_json({"--size", "9", "--to-move", "white", "--nodes", "2"});
    EXPECT_EQ(limited["winner"], "white");
    EXPECT_EQ(limited["strategy_stealing"], true);
    const Json small = solve_json({"--size", "4"});
    EXPECT_THAT(small["move"], testing::AnyOf("d1", "c2", "b3", "a4"));
    EXPECT_EQ(small["strategy_stealing"], false);
}

TEST(Solve, DrawsTheOutcomeOfEveryMove) {
    EXPECT_THAT(solve_text({"--size", "3", "--all-moves"}), testing::EndsWith(R"(
  a  b  c
 1\-  -  +\1
  2\+  +  +\2
   3\+  -  -\3
      a  b  c
+ wins, - loses
)"));
    const Json partial =
        solve_json({"--size", "9", "--moves", "a1", "--all-moves", "--nodes", "3"}, kUnknown);
    EXPECT_EQ(partial["unknown"].size(), 80);
}

TEST(Solve, AllMovesAndTheMainLineAgreeWithExhaustiveSearch) {
    Random random(41);
    for (const Geometry geometry : {Geometry(4), Geometry(5), Geometry(3, 4)}) {
        Solver solver({.memory_mb = 64});
        for (int i = 0; i < 40; ++i) {
            Position position = random_position(geometry, geometry.rows() == 4 && i < 2 ? 12 : 10, random);
            Color mover = kColors[i % 2];
            SCOPED_TRACE(position);
            const Limits limits = i % 4 < 2 ? Limits{.nodes = 1 << 30} : Limits{};
            const MoveMap map = solver.solve_all_moves(position, mover, limits).value();
            Oracle oracle(position);
            ASSERT_EQ(map.moves.winning, oracle.winning_moves(mover));
            ASSERT_TRUE(map.moves.unknown.empty());
            const Color winner = oracle.winner(mover);
            ASSERT_EQ(map.solution.winner, winner);

            Searcher& searcher = solver.kernel_for(geometry).searcher(0);
            for (const Cell move : find_main_line(searcher, position, mover, map.solution, {})) {
                ASSERT_FALSE(position.winner() || position.color_at(move));
                position.place(mover, move);
                mover = opponent(mover);
                ASSERT_EQ(Oracle(position).winner(mover), winner);
            }
            EXPECT_EQ(position.winner(), winner);
        }
    }
}

TEST(Solve, GtpGivesTheMainLineUnderEitherName) {
    const std::string replies =
        cli::run({"--threads", "1"},
                 "boardsize 3\nplay b a1\ndfpn-get-pv\ndfs-solve-state w\ndfpn-get-pv w\n"
                 "dfs-solver-find-winning w\ndfs-clear-tt\ndfpn-get-pv\n")
            .out;
    EXPECT_THAT(replies,
                testing::MatchesRegex("(= *\n\n){3}= white\n\n= b2( [a-c][1-3]){4}\n\n= b2\n\n(= *\n\n){2}"));
}

}  // namespace
}  // namespace ziggurat
