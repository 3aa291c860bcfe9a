#include "engine/solver/link.h"

#include <array>

#include "engine/board/link_game.h"
#include "engine/board/notation.h"
#include "tests/support/command.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

// Ends of every kind, and a region that grows from one of them among scattered stones.
LinkGame random_link(const Geometry& geometry, Random& random) {
    const Color linker = kColors[random() % 2];
    Position position(geometry);
    for (const Cell cell : geometry.cells()) {
        if (random() % 10 == 0) position.place(random() % 3 == 0 ? opponent(linker) : linker, cell);
    }
    const Cell start = random_cell(geometry.cells(), random);
    CellSet region{start};
    for (int cells = 7 + static_cast<int>(random() % 7); cells > 0; --cells) {
        CellSet border;
        for (const Cell cell : region) border |= geometry.neighbours(cell) - region;
        if (border.any()) region.insert(random_cell(border, random));
    }
    const CellSet far = region.without(start) - geometry.neighbours(start);
    const Cell finish = random_cell(far.any() ? far : region.without(start), random);
    for (const Cell cell : {start, finish}) position.remove(cell);
    const int side = static_cast<int>(random() % 2);
    const Endpoint from = random() % 8 == 0 ? Endpoint(edge_of(linker, side)) : start;
    const Endpoint to = random() % 2 == 0 ? Endpoint(edge_of(linker, 1 - side)) : finish;
    return make_link_game(position, linker, from, to, region);
}

Color exhaustive_winner(const LinkGame& game, const Position& position, Color mover) {
    return Oracle(position, game.linker, game.from, game.to, position.empty_cells()).winner(mover);
}

// Checks the winner, the move and the proof set.
void expect_true(const LinkGame& game, Color mover, const Solution& solution) {
    const Color winner = exhaustive_winner(game, game.position, mover);
    ASSERT_EQ(solution.winner, winner);
    Position worst = game.position;
    worst.place(opponent(winner), worst.empty_cells() - solution.proof);
    if (solution.move) worst.place(mover, *solution.move);
    EXPECT_EQ(exhaustive_winner(game, worst, opponent(winner)), winner);
}

void check_random_links(int count) {
    Random random(7);
    int as_positions = 0;
    int searched = 0;
    for (const Geometry geometry :
         {Geometry(4), Geometry(6), Geometry(5, 3), Geometry(7, 1), Geometry(9, 8)}) {
        // With H-search cut short, small regions too need some search.
        const std::array kernels{make_kernel({geometry}),
                                 make_kernel({geometry, {.templates = false, .semi_reach = 0}})};
        for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
            Searcher& searcher = kernels[i % 2]->searcher(0);
            const LinkGame game = random_link(geometry, random);
            SCOPED_TRACE(game.position);
            SCOPED_TRACE(name(geometry, game.from) + " to " + name(geometry, game.to));
            const std::optional<Position> hex = as_hex(game);
            as_positions += static_cast<int>(hex.has_value());
            for (const Color mover : kColors) {
                const Solution solution = searcher.solve_link({game, mover, 1 << 12}, {});
                searched += static_cast<int>(solution.nodes > 1);
                expect_true(game, mover, solution);
                if (hex) expect_true(game, mover, searcher.solve(*hex, mover, {}));
            }
        }
    }
    testing::Test::RecordProperty("searched", searched);
    EXPECT_GT(as_positions, count / 2);
    EXPECT_GT(searched, count / 10);
}

TEST(Links, AgreeWithExhaustiveSearch) { check_random_links(100); }
TEST(SlowLinks, AgreeWithExhaustiveSearch) { check_random_links(4000); }

TEST(Links, TellFullFromSemiFromNone) {
    const Words third_row{"--size", "7", "--black", "d5", "--link", "d5,south", "--region"};
    EXPECT_THAT(solve_text(third_row + Words{"e5 c6:e6 b7:e7"}),
                HasSubstr("link: d5 to south, for black\nto move: white\nholds: yes\nconnection: full\n"
                          "carrier: e5 c6 d6 e6 b7 c7 d7 e7\n"));

    const Json semi = solve_json(third_row + Words{"c6 b7 c7"});
    EXPECT_EQ(semi["holds"], false);
    EXPECT_EQ(semi["connection"], "semi");
    EXPECT_EQ(semi["key"], "c6");
    EXPECT_THAT(semi["blocked_by"], testing::AnyOf("c6", "b7", "c7"));
    EXPECT_EQ(solve_json(third_row + Words{"c6 b7 c7", "--to-move", "black"})["holds"], true);
    EXPECT_EQ(solve_json(third_row + Words{"c6 b7"})["connection"], "none");

    const Json bridge = solve_json({"--size", "5", "--white", "b2", "--link", "c3,b2"});
    EXPECT_EQ(bridge["color"], "white");
    EXPECT_EQ(bridge["carrier"], Json({"c2", "b3"}));
    EXPECT_EQ(solve_json({"--size", "11", "--link", "b3,j9", "--nodes", "2"}, kUnknown)["holds"], nullptr);
}

TEST(Links, AFifthRowTemplateHoldsWithNoCellToSpare) {
    const Geometry board(10, 6);
    const Cell stone = board.cell(6, 1);
    const CellSet carrier =
        cells_named(board,
                    "f2 h2 e3 f3 g3 h3 i3 c4 d4 e4 f4 g4 h4 i4 j4 b5 c5 d5 e5 f5 g5 h5 i5 j5 "
                    "a6 b6 c6 d6 e6 f6 g6 h6 i6 j6");
    const auto game_in = [&](const CellSet& region) {
        return make_link_game(Position(board), Color::Black, stone, Edge::South, region);
    };
    Solver solver({.memory_mb = 64});
    Budget budget;
    const LinkAnswer whole = solve_link(solver, game_in(carrier), budget).value();
    EXPECT_EQ(whole.holds[Color::White], true);
    EXPECT_EQ(whole.carrier, carrier);
    for (const Cell cell : carrier) {
        const LinkAnswer without = solve_link(solver, game_in(carrier.without(cell)), budget).value();
        EXPECT_EQ(without.holds[Color::White], false) << name(board, cell);
    }

    Searcher& searcher = solver.kernel_for(board).searcher(0);
    EXPECT_EQ(searcher.solve_link({game_in(carrier), Color::White}, {}).winner, Color::Black);
}

}  // namespace
}  // namespace ziggurat
