#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/player/thinking.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

// With the solver left out, every proof has to climb the graph from H-search at the leaves.
SearchRequest without_solver(const Position& position, Color mover) {
    return {.position = position, .mover = mover, .wants_value = true, .solver_effort = 0};
}

void check_proof(Searcher& searcher, const Position& position) {
    if (position.winner()) return;
    for (const Color mover : kColors) {
        const SearchResult result = searcher.search(without_solver(position, mover), {});
        const Solution solution = searcher.recall(position, mover);
        const Color winner = Oracle(position).winner(mover);
        ASSERT_EQ(result.likely_winner, winner);
        ASSERT_EQ(solution.winner, winner);

        Position conceded = position;
        conceded.place(opponent(winner), position.empty_cells() - solution.proof);
        EXPECT_EQ(Oracle(conceded).winner(mover), winner);
        if (winner == mover) {
            EXPECT_EQ(Oracle(position).winner_after(mover, solution.move.value()), mover);
        }
    }
}

TEST(BestFirst, ProvesWhatExhaustiveSearchFinds) {
    on_small_boards(40, check_proof);
    on_large_boards(2, check_proof);
}
TEST(SlowBestFirst, ProvesWhatExhaustiveSearchFinds) { on_small_boards(3000, check_proof); }

// These take many nodes, so that proofs pass through transpositions, other threads and dropped nodes.
TEST(BestFirst, ProvesListedPositionsWithAnyThreadsAndMemory) {
    int row = 0;
    int searched = 0;
    for (const auto& [position, mover, answer] : read_positions("winning-moves.tsv")) {
        if (position.geometry().cell_count() > 36 || position.winner()) continue;
        ++row;
        const std::unique_ptr<Kernel> kernel =
            make_kernel({.geometry = position.geometry(),
                         .threads = 1 + row % 3,
                         .memory_bytes = row % 2 == 0 ? 1U << 16 : 1U << 22,
                         .tuning = {.connection_visits = 3}});
        Budget budget({.nodes = 300});
        const Solution solution =
            think(*kernel, without_solver(position, mover), budget, {.solver_share = 0}).solution;
        if (!solution.winner) continue;
        searched += budget.nodes() > 10 ? 1 : 0;
        ASSERT_EQ(solution.winner, answer == "-" ? opponent(mover) : mover) << position;
        if (solution.winner == mover) {
            EXPECT_TRUE(cells_named(position.geometry(), answer).contains(solution.move.value())) << position;
        }
    }
    EXPECT_GT(searched, 5);
}

// The low temperature gives one move nearly all of the policy, whatever the weights.
TEST(BestFirst, OpensTheLikeliestMoveFirstBelowTheRoot) {
    for (const char* moves : {"a6", "c2 f6 g4", "k3 e7 d7"}) {
        Position position = after_moves(Geometry(11), moves);
        const std::unique_ptr<Kernel> kernel = make_kernel(
            {.geometry = position.geometry(), .tuning = {.exploration = 10, .policy_temperature = 0.1}});
        Searcher& searcher = kernel->searcher(0);
        position.place(Color::White,
                       searcher.search(without_solver(position, Color::White), {.nodes = 10}).move);
        const CellScore likeliest =
            std::ranges::max(searcher.predict(position, Color::Black).policy, {}, &CellScore::score);
        EXPECT_TRUE(searcher.known_result(position.with(Color::Black, likeliest.cell), Color::White))
            << moves;
    }
}

TEST(BestFirst, KeepsItsGraphFromOneMoveToTheNext) {
    Position position = after_moves(Geometry(11), "a6");
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    const SearchResult first = kernel->searcher(0).search({position, Color::White}, {.nodes = 200});
    EXPECT_EQ(first.nodes, 200);
    position.place(Color::White, first.move);
    kernel->age();
    EXPECT_GT(kernel->searcher(0).search({position, Color::Black}, {.nodes = 1}).visits, 10);
}

// Both values come from one graph, so they differ only in how it is read.
TEST(BestFirst, TheValueDoesNotSwingToWhoeverIsToMove) {
    const std::vector<const char*> openings{"a2", "b2", "c2", "d2", "g2", "h2",
                                            "a3", "h3", "i3", "a4", "b4", "i4"};
    double swing = 0;
    for (const char* opening : openings) {
        const Position position = after_moves(Geometry(9), opening);
        const std::unique_ptr<Kernel> kernel =
            make_kernel({.geometry = position.geometry(), .memory_bytes = 1 << 22});
        Searcher& searcher = kernel->searcher(0);
        const SearchResult before = searcher.search(without_solver(position, Color::White), {.nodes = 100});
        swing += before.value +
                 searcher.known_result(position.with(Color::White, before.move), Color::Black).value().value;
    }
    EXPECT_NEAR(swing / static_cast<double>(openings.size()), 0, 0.045);
}

TEST(BestFirst, NoWellVisitedMoveShowsAFarBetterChanceThanTheChosenOne) {
    constexpr std::string_view kGame =
        "h11 h9 i9 h10 j9 e4 d4 d5 g5 h4 f4 g4 f5 g2 f3 g8 j6 e8 h7 i10 h8 i6 h5 g9";
    const Position position = after_moves(Geometry(11), kGame);
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    SearchRequest request = without_solver(position, Color::Black);
    request.wants_moves = true;
    for (int i = 0; i < 20; ++i) {
        const SearchResult result = kernel->searcher(0).search(request, {.nodes = 30});
        ASSERT_FALSE(result.moves.empty());
        const std::uint64_t most = std::ranges::max(result.moves, {}, &RootMove::visits).visits;
        for (const RootMove& move : result.moves) {
            if (move.visits * 6 < most) continue;
            const double caution = Tuning().choice_caution / std::sqrt(move.visits);
            EXPECT_LT(std::tanh(move.value / 2) - std::tanh(result.value / 2), 1.2 * caution);
        }
    }
}

// The graph holds about a quarter of the nodes searched.
TEST(BestFirst, GoesOnWhenItsMemoryIsFull) {
    const Position position = after_moves(Geometry(9), "a3 e5");
    const std::unique_ptr<Kernel> kernel =
        make_kernel({.geometry = position.geometry(), .memory_bytes = 1 << 20});
    SearchRequest request = without_solver(position, Color::Black);
    request.wants_moves = true;
    const SearchResult result = kernel->searcher(0).search(request, {.nodes = 1000});
    EXPECT_EQ(result.nodes, 1000);
    EXPECT_GT(result.visits, 500);
    // Any one line may end early, at a node that has just been replaced.
    EXPECT_TRUE(std::ranges::any_of(result.moves, [](const auto& move) { return move.line.size() > 3; }));
}

TEST(BestFirst, ThreadsAddToOneGraph) {
    const Position position = after_moves(Geometry(11), "a6 f6");
    const std::unique_ptr<Kernel> kernel = make_kernel({.geometry = position.geometry(), .threads = 4});
    Budget budget({.nodes = 400});
    think(*kernel, {position, Color::Black}, budget);
    EXPECT_GT(kernel->searcher(0).known_result(position, Color::Black).value().visits, 300);
}

TEST(BestFirst, SpendsFewerNodesThanItHasThreads) {
    const Position position = after_moves(Geometry(11), "a6 f6");
    const std::unique_ptr<Kernel> kernel = make_kernel({.geometry = position.geometry(), .threads = 4});
    kernel->searcher(0).search({position, Color::Black}, {.nodes = 20});
    Budget budget({.nodes = 3});
    think(*kernel, {position, Color::Black}, budget);
    EXPECT_EQ(budget.nodes(), 3);
}

}  // namespace
}  // namespace ziggurat
