#include "engine/patterns/shapes.h"

#include <gtest/gtest.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

// A game that Black wins, moving second, exactly if the shape holds against the south edge: a chain runs
// from its end to the north edge, and White has everything else outside it.
Position shape_as_game(const Shape& shape) {
    const Geometry board(kMaxSide, 6);
    for (int offset = 0; offset < kMaxSide; ++offset) {
        const auto at = [&](Spot spot) { return locate(board, Edge::South, offset, true, spot, shape.end); };
        const auto fits = [&](Spot spot) { return at(spot).has_value(); };
        if (!std::ranges::all_of(shape.carrier, fits)) continue;
        if (!at(shape.end) || !std::ranges::all_of(shape.stones, fits)) continue;
        CellSet carrier;
        for (const Spot spot : shape.carrier) carrier.insert(at(spot).value());
        CellSet black;
        for (const Spot spot : shape.stones) black.insert(at(spot).value());

        // The chain must give the end no new neighbours.
        const Cell end = at(shape.end).value();
        const CellSet allowed = board.neighbours(end).with(end);
        const CellSet cells = black | carrier;
        for (int row = board.row(end); row >= 0; --row) {
            const Cell link = board.cell(board.column(end), row);
            EXPECT_TRUE((board.neighbours(link).with(link) & cells).subset_of(allowed));
            black.insert(link);
        }
        return {board, {{black, board.cells() - black - carrier}}};
    }
    ADD_FAILURE() << "a shape does not fit the largest board";
    return Position(board);
}

class Shapes : public testing::Test {
  protected:
    bool holds(const Position& game) {
        return kernel_->searcher(0).solve(game, Color::White, {}).winner == Color::Black;
    }

    void expect_minimal(const Position& game) {
        for (const Cell cell : game.empty_cells()) EXPECT_FALSE(holds(game.with(Color::White, cell))) << game;
    }

    static bool linked_by_hsearch(Kernel& kernel, const Position& game) {
        Inspector& inspector = kernel.searcher(0).inspector();
        inspector.reset(game);
        return std::ranges::any_of(
            inspector.between(Color::Black, Edge::North, Edge::South, {}),
            [](const Connection& found) { return found.kind == ConnectionKind::Full; });
    }

    std::unique_ptr<Kernel> kernel_ = make_kernel({Geometry(kMaxSide, 6), {.templates = false}});
};

TEST_F(Shapes, TheSolverProvesEveryEdgeTemplate) {
    ASSERT_GE(edge_templates().size(), 5);
    for (const Shape& shape : edge_templates()) {
        const Position game = shape_as_game(shape);
        EXPECT_TRUE(holds(game)) << game;
        expect_minimal(game);
    }
}

TEST_F(Shapes, TheSolverProvesEveryLadderAtEveryLength) {
    ASSERT_GE(ladders().size(), 100);
    for (const Shape& shape : ladders()) {
        const Position game = shape_as_game(shape);
        EXPECT_TRUE(holds(game)) << game;
    }
}

TEST_F(Shapes, TheSolverProvesEveryMinedTemplate) {
    ASSERT_GE(mined_templates().size(), 100);
    for (const Shape& shape : mined_templates()) {
        const Position game = shape_as_game(shape);
        ASSERT_TRUE(holds(game)) << game;
    }
}

// Mined templates are too large for exhaustive search, so the solver checks what was matched on a board.
TEST(ShapesOnABoard, AreMatchedOnlyWhereTheyHold) {
    Random random(8);
    for (const Geometry board : {Geometry(7), Geometry(9, 6), Geometry(6, 10)}) {
        const std::unique_ptr<Kernel> seeded = make_kernel({board});
        const std::unique_ptr<Kernel> plain = make_kernel({board, {.templates = false}});
        for (int i = 0; i < 60; ++i) {
            Position position = random_position(board, board.cell_count() - 8 - i % 8, random);
            const Color mover = kColors[i % 2];
            const Solution solution = seeded->searcher(0).solve(position, mover, {.nodes = 3});
            if (!solution.winner) continue;
            position.place(opponent(*solution.winner), position.empty_cells() - solution.proof);
            EXPECT_EQ(plain->searcher(0).solve(position, mover, {}).winner, solution.winner) << position;
        }
    }
}

TEST(ShapesOnABoard, KeepTheirDistancesOnEveryEdge) {
    const Geometry board(13, 11);
    for (const Shape& shape : edge_templates()) {
        for (const Edge edge : {Edge::North, Edge::South, Edge::West, Edge::East}) {
            for (const bool mirrored : {false, true}) {
                const auto at = [&](Spot spot) { return locate(board, edge, 4, mirrored, spot, shape.end); };
                for (const Spot a : shape.carrier) {
                    if (!at(a)) continue;
                    EXPECT_EQ(board.cells_along(edge).contains(*at(a)), a.height == 0);
                    const int rise = std::abs(a.height - shape.end.height);
                    const int run = std::abs(a.along - shape.end.along);
                    EXPECT_EQ(board.distance(*at(a), at(shape.end).value()),
                              rise + std::max(0, (run - rise) / 2));
                }
            }
        }
    }
}

TEST_F(Shapes, SeededLaddersNeedNoSearch) {
    const std::unique_ptr<Kernel> seeded = make_kernel({Geometry(kMaxSide, 6)});
    int beyond_the_rules = 0;
    for (const Shape& shape : ladders()) {
        const Position game = shape_as_game(shape);
        EXPECT_TRUE(linked_by_hsearch(*seeded, game)) << game;
        beyond_the_rules += static_cast<int>(!linked_by_hsearch(*kernel_, game));
    }
    EXPECT_GT(beyond_the_rules, 0);
}

}  // namespace
}  // namespace ziggurat
