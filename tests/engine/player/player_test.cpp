#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "engine/api/engine.h"
#include "engine/board/notation.h"
#include "engine/board/swap_rule.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

const EngineSettings kSmall{.memory_mb = 16};

Cell move_of(Engine& engine, const Position& position, Color mover, std::uint64_t nodes) {
    const Cell cell =
        engine.choose_move(position, mover, SwapRule::Off, {.nodes = nodes}).cell.value_or(Cell{});
    EXPECT_TRUE(position.empty_cells().contains(cell));
    return cell;
}

TEST(Player, PicksAListedWinningMove) {
    Engine engine(kSmall);
    int row = 0;
    for (const auto& [position, mover, answer] : read_positions("winning-moves.tsv")) {
        if (answer == "-") continue;
        engine.configure({.threads = 1 + row++ % 2, .memory_mb = 16});
        const Cell move = move_of(engine, position, mover, 100'000);
        EXPECT_TRUE(cells_named(position.geometry(), answer).contains(move)) << position;
    }
    EXPECT_GT(row, 100);
}

TEST(Player, WinsEveryWon3x3PositionAndTakesAWinInOne) {
    Engine engine(kSmall);
    for (const Position& position : all_positions(Geometry(3))) {
        if (position.empty_cells().empty()) continue;
        const Cell move = move_of(engine, position, Color::Black, 100);
        const CellSet winning = Oracle(position).winning_moves(Color::Black);
        ASSERT_TRUE(winning.empty() || winning.contains(move)) << position;
        for (const Cell cell : position.empty_cells()) {
            if (position.with(Color::Black, cell).winner() != Color::Black) continue;
            ASSERT_EQ(position.with(Color::Black, move).winner(), Color::Black) << position;
        }
    }
}

// Once the win is proved, a single node a move must be enough, against random and stubborn defence alike.
void play_out_proved_wins(int games) {
    Random random(7);
    Engine engine(kSmall);
    Engine defender(kSmall);
    for (int game = 0; game < games; ++game) {
        Position position = random_position(Geometry(7), 43, random);
        const Color winner = engine.solve(position, Color::Black, {})->winner.value_or(Color::Black);
        SCOPED_TRACE(position);
        for (Color mover = Color::Black; !position.winner(); mover = opponent(mover)) {
            if (mover == winner) {
                const Decision decision = engine.choose_move(position, mover, SwapRule::Off, {.nodes = 1});
                ASSERT_EQ(decision.winner, winner) << position;
                position.place(mover, decision.cell.value_or(Cell{}));
            } else if (game % 2 == 0 && random() % 3 != 0) {
                position.place(mover, random_cell(position.empty_cells(), random));
            } else {
                position.place(mover, move_of(defender, position, mover, 200));
            }
        }
        ASSERT_EQ(position.winner(), winner);
    }
}

TEST(Player, NeverLetsAProvedWinGo) { play_out_proved_wins(30); }
TEST(SlowPlayer, NeverLetsAProvedWinGo) { play_out_proved_wins(1500); }

// The proof never searched these moves, so the table has nothing on them.
TEST(Player, AnswersInferiorMovesWithoutSolvingAgain) {
    for (const auto& [moves, inferior] :
         {std::pair{"f2", "f1"}, {"e2 a2 g2", "g1"}, {"c2", "d1"}, {"e2", "e1"}}) {
        Engine engine(kSmall);
        Position position = after_moves(Geometry(7), moves);
        ASSERT_EQ(engine.solve(position, Color::White, {})->winner, Color::Black);
        position.place(Color::White, cells_named(position.geometry(), inferior));
        const Decision decision = engine.choose_move(position, Color::Black, SwapRule::Off, {.nodes = 1});
        EXPECT_EQ(decision.winner, Color::Black) << moves;
        EXPECT_LT(decision.nodes, 200) << moves;
    }
}

// A defender who likes the moves that a proof skips. Another engine confirms each claim.
void follow_proofs_against_inferior_moves(int games) {
    Random random(9);
    Engine engine(kSmall);
    Engine judge(kSmall);
    for (int game = 0; game < games; ++game) {
        Position position = random_position(Geometry(6 + game % 2), 33 + game % 2 * 10, random);
        if (engine.solve(position, Color::White, {})->winner != Color::Black) continue;
        while (!position.winner()) {
            const Analysis analysis = judge.inferior_cells(position, Color::White);
            CellSet moves = analysis.fill_in.captured[Color::Black];
            for (const InferiorMove& move : analysis.inferior) moves.insert(move.cell);
            if (moves.empty() || random() % 3 == 0)
                moves = judge.analyze(position, Color::White, {}).mustplay;
            position.place(Color::White, random_cell(moves.any() ? moves : position.empty_cells(), random));
            // With no time to look for a quicker win, the proof itself is played.
            const Seconds time(game % 4 < 2 ? 0 : 60);
            const Decision decision = engine.choose_move(position, Color::Black, SwapRule::Off, {time, 1});
            if (!decision.winner && time == Seconds(0)) break;
            ASSERT_EQ(decision.winner, Color::Black) << position;
            position.place(Color::Black, decision.cell.value_or(Cell{}));
            ASSERT_EQ(judge.solve(position, Color::White, {})->winner, Color::Black) << position;
        }
    }
}

TEST(Player, FollowsProofsAgainstInferiorMoves) { follow_proofs_against_inferior_moves(40); }
TEST(SlowPlayer, FollowsProofsAgainstInferiorMoves) { follow_proofs_against_inferior_moves(3000); }

TEST(Player, FinishesOffAnOpponentWhoOnlyPasses) {
    Engine engine(kSmall);
    Position position(Geometry{11});
    position.place(Color::Black, cells_named(position.geometry(), "h2 g4 f6 e8 d10"));
    for (int stones = 0; stones < 6; ++stones)
        position.place(Color::Black, move_of(engine, position, Color::Black, 100));
    EXPECT_EQ(position.winner(), Color::Black);
}

TEST(Player, BlocksAWinInOneEvenWhenLost) {
    Engine engine(kSmall);
    Random random(10);
    int threats = 0;
    for (int i = 0; i < 400; ++i) {
        const Position position = random_position(Geometry(5), 11, random);
        ByColor<CellSet> wins;
        for (const Cell cell : position.empty_cells()) {
            for (const Color color : kColors) {
                if (position.with(color, cell).winner() == color) wins[color].insert(cell);
            }
        }
        if (wins[Color::White].any() || wins[Color::Black].size() != 1) continue;
        ++threats;
        EXPECT_EQ(move_of(engine, position, Color::White, 50), wins[Color::Black].front()) << position;
    }
    EXPECT_GT(threats, 20);
}

TEST(Player, MovesEvenWithNoTimeAtAll) {
    const std::stop_source stopped;
    stopped.request_stop();
    for (const int threads : {1, 3}) {
        Engine engine({.threads = threads, .memory_mb = 1});
        const Position position = after_moves(Geometry(19), "j10 a1");
        for (const MoveLimits& limits : {MoveLimits{.time = Seconds(0)}, MoveLimits{.nodes = 0},
                                         MoveLimits{.stop = stopped.get_token()}}) {
            const Decision decision = engine.choose_move(position, Color::Black, SwapRule::Off, limits);
            EXPECT_TRUE(decision.cell && position.empty_cells().contains(*decision.cell));
            EXPECT_FALSE(decision.winner);
            EXPECT_EQ(position.geometry().neighbours(decision.cell.value_or(Cell{})).size(), 6);
        }
    }
}

TEST(Player, PonderingGivesWayToEveryCall) {
    Engine engine({.threads = 2, .memory_mb = 16, .ponder = true});
    Position position = after_moves(Geometry(9), "a3");
    for (int i = 1; i <= 6; ++i)
        position.place(kColors[i % 2], move_of(engine, position, kColors[i % 2], 20));
    EXPECT_EQ(engine.solve(Position(Geometry(3)), Color::White, {})->winner, Color::White);
    move_of(engine, Position(Geometry(9)), Color::Black, 20);
    engine.clear();
    move_of(engine, Position(Geometry(9)), Color::Black, 20);
}

// However slow the machine, some wait is long enough.
TEST(Player, PonderingSolvesThePositionAfterItsMove) {
    const auto solved_after = [](bool ponder, Seconds wait) {
        Engine engine({.memory_mb = 16, .ponder = ponder});
        Position position = after_moves(Geometry(6), "b2");
        position.place(Color::White, move_of(engine, position, Color::White, 1));
        std::this_thread::sleep_for(wait);
        return engine.recall(position, Color::Black)->winner.has_value();
    };
    Seconds wait(0.05);
    while (!solved_after(true, wait)) ASSERT_LT(wait *= 2, Seconds(60));
    EXPECT_FALSE(solved_after(false, wait));
}

TEST(Player, AHeartbeatCanStopLongWorkOnItsOwnThread) {
    Engine engine({.memory_mb = 16});
    const Position position = after_moves(Geometry(13), "a3");
    std::stop_source stop;
    int beats = 0;
    const Heartbeat heartbeat(Seconds(0.001), [&] {
        if (++beats % 5 == 0) stop.request_stop();
    });
    EXPECT_FALSE(engine.solve(position, Color::White, {.stop = stop.get_token()})->winner);
    stop = {};
    EXPECT_TRUE(engine.choose_move(position, Color::White, SwapRule::Off, {.stop = stop.get_token()}).cell);
    stop = {};
    EXPECT_FALSE(engine.rank({position, Color::White}, {.stop = stop.get_token()}).winner);
    EXPECT_GE(beats, 15);
}

TEST(Player, ALowerLevelFollowsNoProofOfFullStrengthWhateverElseChanges) {
    for (const std::size_t memory_mb : {16, 17}) {
        Engine engine({.memory_mb = 16});
        ASSERT_EQ(engine.solve(after_moves(Geometry(7), "d3"), Color::White, {})->winner, Color::Black);
        engine.configure({.memory_mb = memory_mb, .level = 7});
        EXPECT_FALSE(
            engine.choose_move(after_moves(Geometry(7), "d3 d4"), Color::Black, SwapRule::Off, {}).winner);
    }
}

TEST(Player, OnlyFullStrengthReadsTheBook) {
    struct CountingBook : RecordStore {
        absl::StatusOr<std::optional<SolverRecord>> find(const Position&, Color) override {
            return std::nullopt;
        }
        absl::Status for_each(const Geometry&, std::size_t, const RecordUser&) override {
            ++reads;
            return absl::OkStatus();
        }
        absl::Status add(const std::function<absl::Status(const RecordUser&)>&) override {
            return absl::OkStatus();
        }
        void set_patience(Seconds) override {}
        int reads = 0;
    };
    for (const int level : {3, 9, 10}) {
        const auto book = std::make_shared<CountingBook>();
        Engine engine({.memory_mb = 16, .level = level});
        engine.use_stores({.book = book});
        ASSERT_TRUE(engine.prepare(Geometry(7)).ok());
        move_of(engine, Position(Geometry(7)), Color::Black, 5);
        EXPECT_EQ(book->reads, level == 10 ? 1 : 0);
    }
}

TEST(Engine, SolvesWhatConnectionsDecideEvenWithNoNodes) {
    Engine engine({.memory_mb = 16});
    EXPECT_EQ(engine.solve(after_moves(Geometry(5), "c3"), Color::White, {.nodes = 0})->winner, Color::Black);
    const Solution stolen = engine.solve(Position(Geometry(11)), Color::Black, {.nodes = 5}).value();
    EXPECT_TRUE(stolen.by_stealing);
    EXPECT_EQ(stolen.work, 5);
}

TEST(Player, RepeatsItselfForASeedAndVariesWithIt) {
    const auto opening = [](std::uint64_t seed) {
        Engine engine({.memory_mb = 16, .seed = seed});
        Position position(Geometry{11});
        for (int i = 0; i < 6; ++i)
            position.place(kColors[i % 2], move_of(engine, position, kColors[i % 2], 40));
        return testing::PrintToString(position);
    };
    EXPECT_EQ(opening(1), opening(1));
    std::set<std::string> games;
    for (int seed = 1; seed <= 8; ++seed) games.insert(opening(seed));
    EXPECT_GE(games.size(), 4);
}

TEST(Swap, TakesTheCentreAndLeavesTheAcuteCorner) {
    Engine engine(kSmall);
    for (int side = 3; side <= kMaxSide; ++side) {
        const Geometry board(side);
        const auto swaps = [&](Cell opening) {
            const Position position = Position(board).with(Color::Black, opening);
            return !engine.choose_move(position, Color::White, SwapRule::WeMaySwap, {.nodes = 3}).cell;
        };
        EXPECT_TRUE(swaps(board.cell(side / 2, (side - 1) / 2))) << side;
        EXPECT_FALSE(swaps(board.cell(0, 0))) << side;
        const Decision first =
            engine.choose_move(Position(board), Color::Black, SwapRule::OpponentMaySwap, {});
        EXPECT_EQ(std::ranges::count(fair_openings(board), first.cell), 1) << side;
    }
}

TEST(Swap, AMoveAndItsHalfTurnAreTreatedAlike) {
    for (int side = 1; side <= kMaxSide; ++side) {
        const Geometry board(side);
        const std::vector<Cell> fair = fair_openings(board);
        for (const Cell cell : board.cells()) {
            EXPECT_EQ(worth_swapping(board, cell), worth_swapping(board, board.rotated(cell))) << side;
            EXPECT_EQ(std::ranges::count(fair, cell), std::ranges::count(fair, board.rotated(cell))) << side;
        }
    }
}

TEST(Swap, FollowsWhatIsEstablishedOnTheLargerBoards) {
    // How many first moves lose, with some on either side of the border.
    const std::tuple<int, int, const char*, const char*> boards[] = {
        {9, 28, "h1 d2 g2 a3 i3", "i1 a2 c2 h2 b3 i4"},
        {10, 38, "a2 h2 j3", "i2 j4"},
        {11, 42, "c2 i2 k3", "j2 b4 h3 k4"},
        {12, 46, "b2 j2 l3", "l1 l6"},
        {13, 50, "k2 a3 m3", "a7 f3 g3 h3 j3 m4"},
        {14, 56, "l2 g3 n3", "h3 i3 e3"},
        {15, 62, "f3 g3 o3", "e3 j3"},
        {17, 76, "o2 g3 q3", "p2 d3 m3 a4"},
        {19, 90, "q2 f3 m3 s3", "r2 d3 o3 s5 j4"}};
    for (const auto& [side, losing, weak, strong] : boards) {
        const Geometry board(side);
        CellSet swapped;
        for (const Cell cell : board.cells()) {
            if (worth_swapping(board, cell)) swapped.insert(cell);
        }
        EXPECT_EQ(board.cell_count() - swapped.size(), losing) << side;
        EXPECT_FALSE(cells_named(board, weak).intersects(swapped)) << side;
        EXPECT_TRUE(cells_named(board, strong).subset_of(swapped)) << side;
    }
    EXPECT_EQ(name(Geometry(14), std::span(fair_openings(Geometry(14)).data(), 1)), "f3");
}

TEST(Swap, AgreesWithTheSolvedOpeningsAndYieldsToAProof) {
    for (const char* file : {"openings-7x7.tsv", "openings-8x8.tsv"}) {
        for (const auto& [position, mover, winner] : read_positions(file))
            EXPECT_EQ(worth_swapping(position.geometry(), position.occupied().front()), winner == "black")
                << position;
    }
    const Geometry board(13);
    EXPECT_TRUE(worth_swapping(board, board.cell(0, 0), Color::Black));
    EXPECT_FALSE(worth_swapping(board, board.cell(6, 6), Color::White));
}

TEST(Swap, TheRuleOfThumbAgreesWithTheSolverOnSmallBoards) {
    Engine engine(kSmall);
    for (const int side : {2, 3, 4, 5, 6}) {
        const Geometry board(side);
        const CellSet winning = engine.solve_all_moves(Position(board), Color::Black, {})->moves.winning;
        for (const Cell cell : board.cells()) {
            EXPECT_EQ(worth_swapping(board, cell), winning.contains(cell)) << side << " " << index(cell);
        }
    }
}

TEST(WinningMoves, UseThePairingOfAnUnequalBoard) {
    Engine engine(kSmall);
    const Position empty(Geometry(10, 9));
    for (const Color mover : kColors) {
        const WinningMoves moves = engine.solve_all_moves(empty, mover, {.nodes = 1})->moves;
        EXPECT_EQ(moves.winning, mover == Color::Black ? empty.empty_cells() : CellSet());
        EXPECT_TRUE(moves.unknown.empty());
    }
}

TEST(WinningMoves, IncludeEarlierProofsWhenStoppedAtOnce) {
    Engine engine(kSmall);
    const Position empty(Geometry(6));
    const CellSet winning = engine.solve_all_moves(empty, Color::Black, {})->moves.winning;
    EXPECT_EQ(engine.solve_all_moves(empty, Color::Black, {.nodes = 1})->moves.winning, winning);
}

TEST(Engine, LeavesAHardMoveForLaterOnlyIfTheMovesTakeTurns) {
    for (const Turns turns : {Turns::IfLimited, Turns::Always}) {
        Engine engine({.memory_mb = 16});
        CellSet tried;
        bool came_back = false;
        const SolverWatcher watcher = [&](const SolverProgress& progress) {
            for (const Cell move : progress.line) {
                came_back = came_back || tried.contains(move);
                tried.insert(move);
            }
        };
        ASSERT_TRUE(engine.solve_all_moves(Position(Geometry(6)), Color::Black, {}, turns, watcher).ok());
        EXPECT_EQ(came_back, turns == Turns::Always);
    }
}

}  // namespace
}  // namespace ziggurat
