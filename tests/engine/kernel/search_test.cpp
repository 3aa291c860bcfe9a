#include <gtest/gtest.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

SearchResult alpha_beta(EvaluatorKind evaluator, const Position& position, Color mover,
                        const Limits& limits) {
    return make_kernel(
               {.geometry = position.geometry(), .evaluator = evaluator, .search = SearchKind::AlphaBeta})
        ->searcher(0)
        .search({position, mover}, limits);
}

class Search : public testing::TestWithParam<EvaluatorKind> {
  protected:
    static SearchResult search(const Position& position, Color mover, const Limits& limits = {}) {
        return alpha_beta(GetParam(), position, mover, limits);
    }
};

INSTANTIATE_TEST_SUITE_P(With, Search, testing::Values(EvaluatorKind::Network, EvaluatorKind::Circuit),
                         [](const auto& each) {
                             return each.param == EvaluatorKind::Network ? "Network" : "Circuit";
                         });

// With so few cells the search reaches the end of the game, and its widths cut nothing that matters.
TEST_P(Search, FindsTheWinnerOfSmallPositions) {
    int found = 0;
    int positions = 0;
    on_small_boards(25, [&](Searcher&, const Position& position) {
        const SearchResult result = search(position, Color::White);
        EXPECT_TRUE(position.empty_cells().contains(result.move));
        ++positions;
        if (!result.likely_winner) return;
        ++found;
        EXPECT_EQ(result.likely_winner, Oracle(position).winner(Color::White));
    });
    EXPECT_GT(found, 0.9 * positions);  // With only one move to choose, it does not look further.
}

TEST_P(Search, FindsAWinningMoveWithoutTheSolver) {
    int checked = 0;
    for (const auto& [position, mover, answer] : read_positions("winning-moves.tsv")) {
        if (position.geometry() != Geometry(5) || answer == "-") continue;
        const SearchResult result = search(position, mover, {.nodes = 2000});
        if (result.depth == 0) continue;  // Connections decide it, which is the solver's business.
        EXPECT_TRUE(cells_named(position.geometry(), answer).contains(result.move)) << position;
        ++checked;
    }
    EXPECT_GT(checked, 0);
}

TEST_P(Search, GoesDeeperWithMoreNodesAndKeepsToTheLimit) {
    const Position position = after_moves(Geometry(9), "a3 e5");
    const SearchResult brief = search(position, Color::Black, {.nodes = 30});
    EXPECT_EQ(brief.nodes, 30);
    EXPECT_GT(search(position, Color::Black, {.nodes = 600}).depth, brief.depth);
}

}  // namespace
}  // namespace ziggurat
