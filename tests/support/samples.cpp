#include "tests/support/samples.h"

#include "engine/solver/all_moves.h"

#include <gtest/gtest.h>

namespace ziggurat {
namespace {

bool passes(const Check& check, Kernel& kernel, const Position& position) {
    SCOPED_TRACE(position);
    check(kernel.searcher(0), position);
    return !testing::Test::HasFailure();
}

}  // namespace

void on_every_position(Geometry geometry, const Check& check, const Rules& rules) {
    const std::unique_ptr<Kernel> kernel = make_kernel({geometry, rules});
    for (const Position& position : all_positions(geometry)) {
        if (!passes(check, *kernel, position)) return;
    }
}

void on_small_boards(int count, const Check& check, const Rules& rules) {
    Random random(1);
    for (const Geometry geometry : {Geometry(4), Geometry(5), Geometry(6), Geometry(5, 3), Geometry(3, 6),
                                    Geometry(7, 4), Geometry(2, 7), Geometry(9, 1), Geometry(1, 8)}) {
        const std::unique_ptr<Kernel> kernel = make_kernel({geometry, rules});
        for (int i = 0; i < count; ++i) {
            const int empty_cells = std::min(geometry.cell_count() - i % 2, 7 + i % 7);
            if (!passes(check, *kernel, random_position(geometry, empty_cells, random))) return;
        }
    }
}

void on_large_boards(int count, const Check& check, const Rules& rules) {
    Random random(2);
    for (const Geometry geometry : {Geometry(8), Geometry(11), Geometry(16, 8), Geometry(13), Geometry(16),
                                    Geometry(19), Geometry(7, 19)}) {
        const std::vector<Variant> variants = variants_for(geometry);
        for (const Variant& variant : variants) {
            if (variant.words != variants.front().words) break;
            const std::unique_ptr<Kernel> kernel = variant.make({geometry, rules});
            for (int i = 0; i < 4 * count; ++i) {
                const Position small = random_position(Geometry(4 + i / 4 % 2), 11, random);
                if (!passes(check, *kernel, walled_in(small, geometry, i % 4))) return;
            }
        }
    }
}

CellSet winning_moves_by(Searcher& searcher, const Position& position, Color mover) {
    const PositionSolver solver = [&](const Position& asked, Color turn, const Limits&) {
        return searcher.solve(asked, turn, {});
    };
    Budget budget;
    return map_moves(solver, position, mover, budget, false)->moves.winning;
}

std::shared_ptr<const Network> network_of_even_policy() {
    Network even = *builtin_network();
    std::ranges::fill(even.policy.weights, 0);
    return std::make_shared<Network>(even);
}

}  // namespace ziggurat
