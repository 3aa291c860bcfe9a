#include <gmock/gmock.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

void expect_links_hold(const Position& position, Color color, const std::vector<VcSet>& all) {
    for (const VcSet& links : all) {
        for (const CellSet& carrier : links.fulls) {
            ASSERT_TRUE(carrier.subset_of(position.empty_cells()));
            ASSERT_EQ(Oracle(position, color, links.from, links.to, carrier).winner(opponent(color)), color)
                << "full on " << carrier;
        }
        for (const auto& [carrier, key] : links.semis) {
            ASSERT_TRUE(carrier.subset_of(position.empty_cells()) && carrier.contains(key));
            ASSERT_EQ(Oracle(position, color, links.from, links.to, carrier).winner_after(color, key), color)
                << "semi on " << carrier;
        }
    }
}

void check_connections(Searcher& searcher, const Position& position) {
    searcher.inspector().reset(position);
    for (const Color color : kColors) expect_links_hold(position, color, searcher.inspector().links(color));
}

// Takes stones off, and puts them back a few at a time, resuming the connections at each step.
void check_resumed_connections(Searcher& searcher, const Position& position) {
    Random random(position.occupied().word(0));
    Position earlier = position;
    for (int i = 0; i < 5 && earlier.occupied().any(); ++i)
        earlier.remove(random_cell(earlier.occupied(), random));
    Inspector& inspector = searcher.inspector();
    inspector.reset(earlier);
    for (const Cell cell : position.occupied() - earlier.occupied()) {
        for (const Color color : kColors) {
            if (random() % 4 != 0) inspector.connect(color, {});
        }
        inspector.play(position.stones(Color::Black).contains(cell) ? Color::Black : Color::White, cell);
    }
    for (const Color color : kColors) expect_links_hold(position, color, inspector.links(color));
}

std::vector<CellSet> fulls_between(const Position& position, Endpoint from, Endpoint to,
                                   const Rules& rules = {}) {
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry(), rules});
    Inspector& inspector = kernel->searcher(0).inspector();
    inspector.reset(position);
    std::vector<CellSet> carriers;
    for (const Connection& connection : inspector.between(Color::Black, from, to, {})) {
        if (connection.kind == ConnectionKind::Full) carriers.push_back(connection.carrier);
    }
    return carriers;
}

constexpr Rules kAllPairs{.semi_reach = Rules::kAnyDistance};

TEST(Connections, HoldOnEvery3x3Position) { on_every_position(Geometry(3), check_connections); }
TEST(Connections, HoldOnSmallBoards) { on_small_boards(30, check_connections); }
TEST(Connections, HoldAtAnyDistance) { on_small_boards(15, check_connections, kAllPairs); }
TEST(Connections, HoldOnLargeBoards) { on_large_boards(1, check_connections); }
TEST(Connections, HoldWhenResumed) { on_small_boards(30, check_resumed_connections); }
TEST(Connections, HoldWhenResumedOnLargeBoards) { on_large_boards(1, check_resumed_connections); }
TEST(SlowConnections, Hold) { on_small_boards(1500, check_connections, kAllPairs); }
TEST(SlowConnections, HoldWhenResumed) { on_small_boards(1500, check_resumed_connections); }

TEST(Connections, QueriesBetweenAnyTwoCellsHold) {
    on_small_boards(40, [](Searcher& searcher, const Position& position) {
        Random random(position.occupied().word(0));
        const CellSet usable = position.geometry().cells() - position.stones(Color::White);
        const Cell from = random_cell(usable, random);
        const Endpoint to = random() % 2 == 0 ? Endpoint(Edge::South) : Endpoint(random_cell(usable, random));
        searcher.inspector().reset(position);
        for (const Connection& found : searcher.inspector().between(Color::Black, from, to, {})) {
            Oracle oracle(position, Color::Black, from, to, found.carrier);
            EXPECT_EQ(found.key ? oracle.winner_after(Color::Black, *found.key) : oracle.winner(Color::White),
                      Color::Black);
        }
    });
}

TEST(Connections, FindTheBridge) {
    const Position position = after_moves(Geometry(7), "c3 a1 d4");
    const Geometry& board = position.geometry();
    EXPECT_THAT(fulls_between(position, board.cell(2, 2), board.cell(3, 3)),
                testing::Contains(cells_named(board, "d3 c4")));
}

// In the fourth-row template, any two of the routes have a cell in common.
TEST(Connections, FindALinkThatNeedsThreeRoutes) {
    const Position position = picture("OOOOOOO / OOOO.XO / OO..... / O...... / .......");
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry(), {.templates = false}});
    Inspector& inspector = kernel->searcher(0).inspector();
    inspector.reset(position);
    const std::vector<Derivation> steps = inspector.derive(Color::Black, {});
    const auto link = std::ranges::find_if(steps, [&](const Derivation& step) {
        const Connection& found = step.connection;
        const std::array ends{found.from, found.to};
        return found.kind == ConnectionKind::Full && std::ranges::count(ends, Endpoint(Edge::South)) == 1 &&
               std::ranges::count(ends, Endpoint(position.stones(Color::Black).front())) == 1;
    });
    ASSERT_NE(link, steps.end());
    EXPECT_EQ(link->connection.rule, Rule::Or);
    ASSERT_GE(link->premises.size(), 3);
    for (const int a : link->premises) {
        for (const int b : link->premises) {
            EXPECT_TRUE(steps[a].connection.carrier.intersects(steps[b].connection.carrier));
        }
    }
}

// The ladder's next cell captures the two below it, but the link must do without the first of those.
TEST(Connections, FollowASecondRowLadderWithoutTemplates) {
    const Position position = picture("OOOOOOO / OX...XO / O.....O");
    EXPECT_THAT(fulls_between(position, position.geometry().cell(1, 1), Edge::South, {.templates = false}),
                testing::SizeIs(1));
}

TEST(Connections, UndoBringsBackWhatAMoveBroke) {
    const Position position = after_moves(Geometry(5), "c3");
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    Inspector& inspector = kernel->searcher(0).inspector();
    inspector.reset(position);
    const int before = inspector.connect(Color::Black, {});
    inspector.play(Color::White, position.geometry().cell(2, 1));
    EXPECT_NE(inspector.connect(Color::Black, {}), before);
    inspector.undo();
    EXPECT_EQ(inspector.connect(Color::Black, {}), before);
}

TEST(Connections, StopWhenAsked) {
    const Position position = after_moves(Geometry(19), "j10 c3");
    const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry()});
    Inspector& inspector = kernel->searcher(0).inspector();
    const std::stop_source stopped;
    stopped.request_stop();
    inspector.reset(position);
    const int partial = inspector.connect(Color::Black, {.stop = stopped.get_token()});
    EXPECT_LT(partial, inspector.connect(Color::Black, {}));
}

}  // namespace
}  // namespace ziggurat
