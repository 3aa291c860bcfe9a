#include "engine/strategy/analysis/trivial_cells.h"

#include "engine/base/try.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/measures.h"

namespace ziggurat {

CellSet winner_stones(const Strategy& strategy) {
    const CellSet& stones = strategy.goal.position.stones(strategy.goal.winner);
    return strategy.root.cell ? stones.with(*strategy.root.cell) : stones;
}

CellSet trivial_cells(const Strategy& strategy) {
    return strategy.goal.position.empty_cells() - support_of(strategy);
}

bool wins_from_one_stone(const Strategy& strategy) {
    return strategy.goal.wins_the_game() && strategy.goal.position.geometry().square() &&
           winner_stones(strategy).size() == 1;
}

absl::Status refute_openings(const Strategy& strategy, const RefutationSink& sink) {
    const Geometry& geometry = strategy.goal.position.geometry();
    Strategy white = strategy;
    white.root.cell = winner_stones(strategy).front();
    if (strategy.goal.winner == Color::Black) {
        white = moved(std::move(white), [&](Cell cell) { return geometry.transposed(cell); });
    }
    Strategy turned = moved(white, [&](Cell cell) { return geometry.rotated(cell); });
    const CellSet support = support_of(white);
    for (const Cell opening : geometry.cells() - (support & geometry.rotated(support))) {
        Strategy& refutation = support.contains(opening) ? turned : white;
        refutation.goal = {Position(geometry).with(Color::Black, opening), Color::White, Color::White};
        ASSIGN_OR_RETURN(refutation, checked(std::move(refutation)));
        RETURN_IF_ERROR(sink(opening, refutation));
    }
    return absl::OkStatus();
}

}  // namespace ziggurat
