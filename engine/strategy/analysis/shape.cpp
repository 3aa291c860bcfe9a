#include "engine/strategy/analysis/shape.h"

#include <algorithm>
#include <climits>

namespace ziggurat {
namespace {

constexpr int kTurns = Placement::kTurns;

// The step from a1 to the cell, after a sixth of a turn that many times. The later turns are mirrored too.
Step turned(const Geometry& geometry, Cell cell, int turn) {
    Step step{geometry.column(cell), geometry.row(cell)};
    if (turn >= kTurns / 2) step = {step.rows, step.columns};
    for (int i = 0; i < turn % (kTurns / 2); ++i) step = {-step.rows, step.columns + step.rows};
    return step;
}

}  // namespace

Placement::Placement(const Geometry& geometry, int turn, Cell from, Cell to)
    : geometry_(geometry), turn_(turn) {
    const Step step = turned(geometry, from, turn);
    shift_ = {geometry.column(to) - step.columns, geometry.row(to) - step.rows};
}

std::optional<Cell> Placement::image(Cell cell) const {
    const Step step = turned(geometry_, cell, turn_);
    const int column = step.columns + shift_.columns;
    const int row = step.rows + shift_.rows;
    return geometry_.contains(column, row) ? std::optional(geometry_.cell(column, row)) : std::nullopt;
}

CellSet Placement::image(const CellSet& cells) const {
    CellSet images;
    for (const Cell cell : cells) images.insert(*image(cell));
    return images;
}

Subgoal Placement::image(Subgoal subgoal) const {
    for (CellSet& group : subgoal) group = image(group);
    return subgoal;
}

PartShape shape_of(const Geometry& geometry, const CellSet& region, const Subgoal& subgoal) {
    PartShape least;
    for (int turn = 0; turn < kTurns; ++turn) {
        // Numbers whose differences depend only on the step from one cell to another.
        const auto number = [&](Cell cell) {
            const Step step = turned(geometry, cell, turn);
            return step.rows * 4 * kMaxSide + step.columns;
        };
        int origin = INT_MAX;
        for (const Cell cell : region) origin = std::min(origin, number(cell));
        PartShape shape;
        const auto add = [&](const CellSet& cells) {
            std::vector<int>& numbers = shape.emplace_back();
            for (const Cell cell : cells) numbers.push_back(number(cell) - origin);
            std::ranges::sort(numbers);
        };
        add(region);
        std::ranges::for_each(subgoal, add);
        if (!subgoal.empty()) {
            std::sort(shape.begin() + 1, shape.begin() + 3);
            std::sort(shape.begin() + 3, shape.end());
        }
        if (turn == 0 || shape < least) least = std::move(shape);
    }
    return least;
}

}  // namespace ziggurat
