#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

Evaluation evaluate(const Position& position, Tier tier) {
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    kernel->searcher(0).inspector().reset(position);
    return kernel->searcher(0).inspector().evaluate(tier, {});
}

// Black's resistance on a board without Black stones, by relaxing voltages until they settle.
double relaxed_resistance(const Position& position) {
    const Geometry& board = position.geometry();
    const CellSet empty = position.empty_cells();
    const CellSet north = board.cells_along(Edge::North);
    const CellSet south = board.cells_along(Edge::South);
    std::vector<double> voltages(board.cell_count());
    for (double change = 1; change > 1e-9;) {
        change = 0;
        for (const Cell cell : empty) {
            double inflow = north.contains(cell) ? 2 : 0;
            double conductance = inflow + (south.contains(cell) ? 2 : 0);
            for (const Cell neighbour : board.neighbours(cell) & empty) {
                inflow += voltages[index(neighbour)];
                conductance += 1;
            }
            const double voltage = conductance > 0 ? inflow / conductance : 0;
            change = std::max(change, std::abs(voltage - voltages[index(cell)]));
            voltages[index(cell)] = voltage;
        }
    }
    double current = 0;
    for (const Cell cell : south& empty) current += 2 * voltages[index(cell)];
    return 1 / current;
}

TEST(Circuit, AddsResistorsInSeriesAndInParallel) {
    const Evaluation column = evaluate(Position(Geometry(1, 5)), Tier::Stones);
    EXPECT_NEAR(std::exp(column.log_resistance[Color::Black]), 5, 1e-4);
    EXPECT_NEAR(std::exp(column.log_resistance[Color::White]), 0.2, 1e-4);
    EXPECT_NEAR(std::exp(evaluate(picture(". / X / X / . / ."), Tier::Stones).log_resistance[Color::Black]),
                3, 1e-4);
}

TEST(Circuit, AgreesWithRelaxation) {
    Random random(6);
    for (const Geometry board : {Geometry(4), Geometry(7), Geometry(11, 6), Geometry(19, 4)}) {
        Position position(board);
        for (int i = board.cell_count() / 5; i > 0; --i) {
            position.place(Color::White, random_cell(position.empty_cells(), random));
        }
        EXPECT_NEAR(evaluate(position, Tier::Stones).log_resistance[Color::Black],
                    std::log(relaxed_resistance(position)), 1e-4)
            << position;
    }
}

TEST(Circuit, FavoursTheCentreAndTheSideWithMoreStones) {
    const Geometry board(9);
    const Evaluation empty = evaluate(Position(board), Tier::Connections);
    EXPECT_NEAR(empty.value(Color::Black), 0, 0.02);
    EXPECT_GT(empty.currents[index(board.cell(4, 4))].score, empty.currents[index(board.cell(0, 0))].score);
    EXPECT_GT(evaluate(after_moves(board, "e5"), Tier::Connections).value(Color::Black), 0.1);
}

TEST(Circuit, StaysFiniteWhenCutOrJoined) {
    on_every_position(Geometry(3, 2), [](Searcher& searcher, const Position& position) {
        for (const Tier tier : {Tier::Stones, Tier::FillIn, Tier::Connections}) {
            searcher.inspector().reset(position);
            const Evaluation evaluation = searcher.inspector().evaluate(tier, {});
            EXPECT_TRUE(std::isfinite(evaluation.value(Color::Black)));
            EXPECT_EQ(evaluation.currents.size(), position.empty_cells().size());
            for (const CellScore& current : evaluation.currents) EXPECT_TRUE(std::isfinite(current.score));
            if (const std::optional<Color> winner = position.winner()) {
                EXPECT_GT(evaluation.value(*winner), 0);
            }
        }
    });
}

}  // namespace
}  // namespace ziggurat
