#include <gtest/gtest.h>

#include "engine/network/input_planes.h"
#include "engine/solver/endgame.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

void check_solutions(Searcher& searcher, const Position& position) {
    Oracle oracle(position);
    for (const Color mover : kColors) {
        const Color winner = oracle.winner(mover);
        const Solution solution = searcher.solve(position, mover, {});
        ASSERT_EQ(solution.winner, winner);
        ASSERT_EQ(solution.move.has_value(), winner == mover && !position.winner());

        Position worst = position;
        worst.place(opponent(winner), position.empty_cells() - solution.proof);
        Oracle within_proof(worst);
        EXPECT_EQ(
            solution.move ? within_proof.winner_after(mover, *solution.move) : within_proof.winner(mover),
            winner);

        EXPECT_EQ(winning_moves_by(searcher, position, mover), oracle.winning_moves(mover));
    }
}

// With H-search this weak, small positions need real trees, which tests the proof sets of inner nodes.
constexpr Rules kWeakConnections{.templates = false, .captured_overlap = false, .semi_reach = 0};

TEST(Solver, IsRightOnEvery3x3Position) { on_every_position(Geometry(3), check_solutions); }
TEST(Solver, IsRightOnTheTiniestBoards) {
    for (const Geometry geometry :
         {Geometry(1), Geometry(2), Geometry(1, 4), Geometry(4, 1), Geometry(2, 3)}) {
        on_every_position(geometry, check_solutions);
    }
}
// The winning move here is a forcing one, and the cell it threatens must stay in the proof set.
TEST(Solver, TheWinningMoveWinsWithinTheProofSet) {
    const Position position = picture("...X / ..O. / .... / O...");
    check_solutions(make_kernel({position.geometry()})->searcher(0), position);
}
TEST(Solver, IsRightOnSmallBoards) { on_small_boards(100, check_solutions); }
TEST(Solver, IsRightOnLargeBoards) { on_large_boards(3, check_solutions); }
TEST(Solver, IsRightWithoutKnowledge) { on_small_boards(30, check_solutions, kNoRules); }
TEST(Solver, IsRightWithWeakConnections) { on_small_boards(100, check_solutions, kWeakConnections); }
TEST(SlowSolver, IsRight) { on_small_boards(5000, check_solutions); }
TEST(SlowSolver, IsRightWithWeakConnections) { on_small_boards(5000, check_solutions, kWeakConnections); }

// Beyond the oracle's reach, a solver with its knowledge off checks each winner and proof set.
void compare_with_plain_solver(int count, const std::shared_ptr<const Network>& guide = builtin_guide()) {
    const Geometry board(6);
    const std::unique_ptr<Kernel> plain = make_kernel({board, kNoRules});
    Random random(5);
    for (const Rules& rules : {Rules{}, kWeakConnections}) {
        const std::unique_ptr<Kernel> kernel =
            make_kernel({.geometry = board, .rules = rules, .guide = guide});
        for (int i = 0; i < count; ++i) {
            Position position = random_position(board, 20 + i % 11, random);
            const Color mover = kColors[i % 2];
            const Solution solution = kernel->searcher(0).solve(position, mover, {});
            ASSERT_TRUE(solution.winner);
            SCOPED_TRACE(position);
            position.place(opponent(*solution.winner), position.empty_cells() - solution.proof);
            if (solution.move) position.place(mover, *solution.move);
            ASSERT_EQ(plain->searcher(0).solve(position, solution.move ? opponent(mover) : mover, {}).winner,
                      solution.winner);
        }
    }
}

TEST(Solver, AgreesWithThePlainSolver) { compare_with_plain_solver(200); }
TEST(SlowSolver, AgreesWithThePlainSolver) { compare_with_plain_solver(20'000); }

// These prefer the worst moves, and take the needed cells for idle. They are so sure of the winner, rightly
// or wrongly, that H-search is mostly run for one player alone.
TEST(Solver, IsRightHoweverWrongItsGuideIs) {
    for (const float sign : {-1.0F, 1.0F}) {
        Network guide = *builtin_guide();
        for (Network::Head* head : {&guide.policy, &guide.chains.front(), &guide.chains.back()}) {
            for (std::int16_t& weight : head->weights) weight = static_cast<std::int16_t>(-weight);
        }
        for (float& weight : guide.value.weights) weight *= 4 * sign;
        compare_with_plain_solver(60, std::make_shared<const Network>(guide));
    }
}

TEST(Solver, TeachesItsGuideWhatIsTrue) {
    const Geometry board(5);
    const std::unique_ptr<Kernel> kernel = make_kernel({board, kWeakConnections});
    int checked = 0;
    kernel->searcher(0).study(after_moves(board, "a2"), Color::White, {}, [&](const Lesson& lesson) {
        Position seen(board);  // Black is the mover.
        for (const Cell cell : board.cells()) {
            const std::int8_t* planes = &lesson.inputs[std::size_t{Network::kInputs} * index(cell)];
            if (planes[InputPlanes::kStone] != 0) seen.place(Color::Black, cell);
            if (planes[InputPlanes::kPlanesPerPlayer + InputPlanes::kStone] != 0)
                seen.place(Color::White, cell);
        }
        if (!lesson.solved) return;
        const std::unique_ptr<Kernel> judge = make_kernel({board});
        EXPECT_EQ(judge->searcher(0).solve(seen, Color::Black, {}).winner == Color::Black, lesson.value == 1)
            << seen;
        for (const Cell cell : board.cells()) {
            if (lesson.value == 0 || lesson.policy[index(cell)] != 1) continue;
            EXPECT_EQ(judge->searcher(0).solve(seen.with(Color::Black, cell), Color::White, {}).winner,
                      Color::Black);
            ++checked;
        }
    });
    EXPECT_GT(checked, 5);
}

TEST(Solver, ItsJournalKeepsWhatTheTableLoses) {
    const Position position = after_moves(Geometry(7), "a3");
    const std::unique_ptr<Kernel> kernel =
        make_kernel({.geometry = position.geometry(), .memory_bytes = 16384});
    kernel->keep_journal(2);
    kernel->searcher(0).solve(position, Color::White, {.nodes = 400});
    const std::vector<SolverRecord> records = kernel->take_journal();
    const auto dear = std::ranges::count_if(records, [](const SolverRecord& each) { return each.work >= 2; });
    EXPECT_GT(dear, kernel->record_capacity());
    for (const SolverRecord& record : records) {
        const auto is_open_above = [&](const SolverRecord& above) {
            return above.work >= 2 && !above.winner && above.mover != record.mover &&
                   above.position.occupied().subset_of(record.position.occupied());
        };
        EXPECT_TRUE(record.work >= 2 || std::ranges::any_of(records, is_open_above));
    }
    EXPECT_TRUE(kernel->take_journal().empty());
}

// A stone of the loser's outside the proof set makes a position that no table has.
TEST(Solver, LearnsLinksAgainFromItsRecords) {
    const Position position = after_moves(Geometry(7), "a1");
    const std::unique_ptr<Kernel> first = make_kernel({position.geometry()});
    first->keep_journal(1);
    const Solution solution = first->searcher(0).solve(position, Color::White, {});
    ASSERT_GT(solution.nodes, 20);
    const std::unique_ptr<Kernel> second = make_kernel({.geometry = position.geometry(), .threads = 2});
    for (const SolverRecord& record : first->take_journal()) second->remember(record);
    const Position near = position.with(Color::Black, (position.empty_cells() - solution.proof).front());
    EXPECT_LE(second->searcher(1).solve(near, Color::White, {}).nodes, 1);
}

void check_listed_winning_moves(int smallest, int largest) {
    int checked = 0;
    for (const auto& [position, mover, answer] : read_positions("winning-moves.tsv")) {
        const Geometry& board = position.geometry();
        if (board.columns() < smallest || board.columns() > largest) continue;
        EXPECT_EQ(winning_moves_by(make_kernel({board})->searcher(0), position, mover),
                  cells_named(board, answer == "-" ? "" : answer))
            << position;
        ++checked;
    }
    EXPECT_GT(checked, 20);
}

TEST(Solver, ListsTheWinningMovesOfSmallPositions) { check_listed_winning_moves(1, 7); }
TEST(SlowSolver, ListsTheWinningMovesOfLargerPositions) { check_listed_winning_moves(8, kMaxSide); }

TEST(Solver, FindsThe7x7OpeningMap) {
    const Geometry board(7);
    CellSet expected = cells_named(board, "a4 a6 a7 b3 b4 b5 b6 c2 c3 c4 c5 c6 d3 d4");
    for (const Cell cell : expected) expected.insert(board.rotated(cell));
    const std::unique_ptr<Kernel> kernel = make_kernel({board});
    for (const Cell cell : board.cells()) {
        const Solution solution =
            kernel->searcher(0).solve(Position(board).with(Color::Black, cell), Color::White, {});
        EXPECT_EQ(solution.winner == Color::Black, expected.contains(cell)) << index(cell);
    }
}

TEST(SlowSolver, IsRightOnPositionsFromLargeBoardGames) {
    for (const auto& [position, mover, answer] : read_positions("solve.tsv")) {
        EXPECT_EQ(make_kernel({position.geometry()})->searcher(0).solve(position, mover, {}).winner,
                  answer == "black" ? Color::Black : Color::White)
            << position;
    }
}

TEST(Solver, ATinyTableOnlySlowsItDown) {
    const Position position = after_moves(Geometry(6), "a3");
    const Solution roomy = make_kernel({position.geometry()})->searcher(0).solve(position, Color::White, {});
    const Solution cramped = make_kernel({.geometry = position.geometry(), .memory_bytes = 4096})
                                 ->searcher(0)
                                 .solve(position, Color::White, {});
    ASSERT_TRUE(roomy.winner);
    EXPECT_EQ(cramped.winner, roomy.winner);
}

TEST(Solver, GoesOnWhereALimitStoppedIt) {
    const Position position = after_moves(Geometry(7), "d1");
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    Solution solution = kernel->searcher(0).solve(position, Color::White, {.nodes = 10});
    EXPECT_FALSE(solution.winner);
    EXPECT_EQ(solution.nodes, 10);
    for (int i = 0; i < 1000 && !solution.winner; ++i)
        solution = kernel->searcher(0).solve(position, Color::White, {.nodes = 10});
    EXPECT_EQ(solution.winner, Color::White);
    EXPECT_EQ(kernel->searcher(0).recall(position, Color::White).move, solution.move);
    kernel->clear();
    EXPECT_FALSE(kernel->searcher(0).recall(position, Color::White).winner);
}

TEST(ShortWins, TakeAsFewStonesAsExhaustiveSearchNeeds) {
    on_small_boards(40, [](Searcher& searcher, const Position& position) {
        if (position.winner() || position.empty_cells().size() > 9) return;
        Oracle oracle(position);
        const std::optional<ShortWin> win = searcher.shortest_win(position, Color::Black, {});
        ASSERT_EQ(win.has_value(), oracle.winner(Color::Black) == Color::Black);
        if (!win) return;
        EXPECT_EQ(win->stones, oracle.stones_to_win());
        EXPECT_EQ(Oracle(position, Color::Black, Edge::North, Edge::South, win->proof)
                      .winner_after(Color::Black, win->move),
                  Color::Black);
    });
}

}  // namespace
}  // namespace ziggurat
