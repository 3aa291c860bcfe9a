#include "engine/strategy/play.h"

#include <gmock/gmock.h>

#include "engine/api/engine.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/pairing.h"
#include "engine/strategy/strategy_file.h"
#include "storage/files.h"
#include "tests/support/strategy_samples.h"

namespace ziggurat {
namespace {

// `engine` must win the game with no search.
template <class Opponent>
void expect_instant_win(Engine& engine, const Goal& goal, Opponent opponent_move) {
    Position position = goal.position;
    for (Color mover = goal.mover; !position.winner(); mover = opponent(mover)) {
        if (mover != goal.winner) {
            position.place(mover, opponent_move(position));
            continue;
        }
        const Decision decision = engine.choose_move(position, mover, SwapRule::Off, {.nodes = 100});
        ASSERT_EQ(decision.winner, mover) << position;
        ASSERT_EQ(decision.nodes, 0) << position;
        position.place(mover, decision.cell.value());
    }
    EXPECT_EQ(position.winner(), goal.winner);
}

TEST(StrategyPlayer, WinsEveryLineOf4x4Openings) {
    Solver solver = small_solver();
    for (const char* opening : {"a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2"}) {
        EXPECT_TRUE(wins_every_line(strategy_for(solver, after_moves(Geometry(4), opening), Color::White)))
            << opening;
    }
}

void play_from_strategies(const std::vector<Strategy>& strategies, int random_games, int engine_games) {
    Random random(10);
    Engine rival({.memory_mb = 16});
    for (const Strategy& strategy : strategies) {
        const Goal& goal = strategy.goal;
        Engine engine({.memory_mb = 8, .strategy = std::make_shared<const StrategyPlayer>(strategy)});
        for (int game = 0; game < random_games + engine_games; ++game) {
            expect_instant_win(engine, goal, [&](const Position& position) {
                if (game < random_games || random() % 8 == 0)
                    return random_cell(position.empty_cells(), random);
                return rival.choose_move(position, opponent(goal.winner), SwapRule::Off, {.nodes = 100})
                    .cell.value();
            });
        }
    }
}

TEST(StrategyPlayer, WinsOn7x7) {
    play_from_strategies(
        {parse_file(ZIGGURAT_TEST_DATA "/c5-v1.strategy", kMaxStrategyMiB, parse_strategy).value()}, 50, 2);
}

TEST(SlowStrategyPlayer, WinsEvery7x7Opening) {
    Solver solver = small_solver();
    std::vector<Strategy> strategies;
    for (const LabelledPosition& opening : read_positions("openings-7x7.tsv")) {
        strategies.push_back(strategy_for(solver, opening.position, opening.mover));
    }
    play_from_strategies(strategies, 1000, 20);
}

TEST(StrategyPlayer, KnowsWhatItCovers) {
    const StrategyPlayer player(
        parse_strategy(
            "ziggurat strategy 1\nsize 3\nblack b2\nto-move w\nwinner b\nroot (b1|c1).(a3|b3)\nend")
            .value());
    const Geometry board(3);
    EXPECT_EQ(player.move(picture("OO./.XO/X..")), board.cell(2, 0));
    EXPECT_EQ(player.move(picture(".X./.X./O..")), board.cell(1, 2));
    EXPECT_EQ(player.move(picture(".O./.X./O..")), std::nullopt);
    EXPECT_EQ(player.move(picture(".O./.../...")), std::nullopt);
    EXPECT_EQ(player.move(after_moves(Geometry(4), "b2 b1")), std::nullopt);
}

void play_unequal_boards(int step) {
    Random random(11);
    Engine engine({.memory_mb = 8});
    int board = 0;
    for (int columns = 1; columns <= kMaxSide; ++columns) {
        for (int rows = 1; rows <= kMaxSide; ++rows) {
            if (columns == rows || board++ % step != 0) continue;
            const Position empty(Geometry(columns, rows));
            const Color winner = rows < columns ? Color::Black : Color::White;
            for (const Color mover : kColors) {
                const Strategy strategy =
                    parse_strategy(to_text(crossing_strategy(empty, mover).value())).value();
                ASSERT_EQ(strategy.goal.winner, winner);
                ASSERT_EQ(find_flaw(strategy), std::nullopt);
                expect_instant_win(engine, strategy.goal, [&](const Position& position) {
                    return random_cell(position.empty_cells(), random);
                });
            }
        }
    }
}

TEST(UnequalBoards, AreWonWithoutSearch) { play_unequal_boards(31); }
TEST(SlowUnequalBoards, AreWonWithoutSearch) { play_unequal_boards(1); }

}  // namespace
}  // namespace ziggurat
