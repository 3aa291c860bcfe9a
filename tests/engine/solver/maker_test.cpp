#include <gmock/gmock.h>

#include "engine/board/notation.h"
#include "engine/solver/extract/maker.h"
#include "engine/strategy/analysis/local_patterns.h"
#include "engine/strategy/analysis/shape.h"
#include "engine/strategy/analysis/trivial_cells.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/measures.h"
#include "engine/strategy/strategy_file.h"
#include "tests/support/strategy_samples.h"

namespace ziggurat {
namespace {

void make_for_random_positions(int rounds) {
    Random random(8);
    Solver solver = small_solver();
    for (const Geometry geometry : {Geometry(5), Geometry(7), Geometry(6, 8), Geometry(9)}) {
        for (int round = 0; round < rounds; ++round) {
            const Strategy strategy =
                random_strategy(solver, geometry, std::min(geometry.cell_count() - 3, 30), random);
            ASSERT_EQ(find_flaw(strategy), std::nullopt);
            ASSERT_TRUE(!geometry.square() || has_all_subgoals(strategy)) << to_text(strategy);
        }
    }
}

TEST(Maker, NeedsNoSatForRandomPositions) { make_for_random_positions(25); }
TEST(SlowMaker, NeedsNoSatForRandomPositions) { make_for_random_positions(2500); }

TEST(SlowMaker, CoversTheOpeningsAndTheLargeBoardGames) {
    Solver solver = small_solver();
    for (const char* file : {"openings-6x6.tsv", "openings-7x7.tsv", "solve.tsv"}) {
        for (const auto& [position, mover, winner] : read_positions(file)) {
            const Strategy strategy = parse_strategy(to_text(strategy_for(solver, position, mover))).value();
            EXPECT_EQ(name(strategy.goal.winner), winner);
            EXPECT_EQ(find_flaw(strategy), std::nullopt);
        }
    }
}

TEST(Maker, SaysWhenItCannot) {
    Solver solver = small_solver();
    const Position position = after_moves(Geometry(6), "a3");
    Budget endless;
    EXPECT_TRUE(
        absl::IsNotFound(make_strategy(solver, {position, Color::White, Color::White}, endless).status()));
    Budget tiny({.nodes = 5});
    EXPECT_TRUE(absl::IsDeadlineExceeded(
        make_strategy(solver, {position, Color::White, Color::Black}, tiny).status()));
}

// The proof tree played out: each intrusion into each live part, and the first branch that avoids it.
Count replies_below(const Strategy& strategy, const std::vector<CellSet>& supports,
                    const std::vector<int>& live) {
    Count replies = 0;
    for (const int part : live) {
        for (const Cell intrusion : supports[part]) {
            std::vector<int> next =
                std::ranges::find_if(strategy.parts[part].branches, [&](const And& branch) {
                    return !support_of(branch, supports).contains(intrusion);
                })->parts;
            std::ranges::remove_copy(live, std::back_inserter(next), part);
            replies += 1 + replies_below(strategy, supports, next);
        }
    }
    return replies;
}

TEST(Measures, CountTheProofTree) {
    Random random(9);
    Solver solver = small_solver();
    for (int round = 0; round < 40; ++round) {
        const Strategy strategy = random_strategy(solver, Geometry(4), 13, random);
        const Count expected = replies_below(strategy, part_supports(strategy), strategy.root.parts);
        EXPECT_EQ(std::llround(measure(strategy).proof_tree), expected + (strategy.root.cell ? 1 : 0));
    }
}

TEST(LocalPatterns, AShapeIsTheSameHoweverItIsPlaced) {
    const Geometry board(11);
    const CellSet region = cells_named(board, "f6 e7 f7 g7 d8 e8 f8 g8");
    const Subgoal subgoal{cells_named(board, "f6 e7 f7"), cells_named(board, "d8 e8 f8 g8")};
    const PartShape shape = shape_of(board, region, subgoal);
    for (int turn = 0; turn < Placement::kTurns; ++turn) {
        const Placement placement(board, turn, region.front(), board.cell(4, 5));
        EXPECT_EQ(shape_of(board, placement.image(region), placement.image(Subgoal{subgoal[1], subgoal[0]})),
                  shape);
    }
    EXPECT_NE(shape_of(board, region, {cells_named(board, "f6 e7"), subgoal[1]}), shape);
}

TEST(LocalPatterns, BecomeFewerAndAnswerEveryIntrusion) {
    Solver solver = small_solver();
    const Strategy first = strategy_for(solver, after_moves(Geometry(6), "b3"), Color::White);
    const Strategy fewer = with_fewer_patterns(solver, first, {.nodes = 1500}).value();
    EXPECT_TRUE(support_of(fewer).subset_of(support_of(first)));
    const LocalPatterns split = split_into_patterns(fewer).value();
    EXPECT_LT(split.patterns.size(), split_into_patterns(first).value().patterns.size());
    for (const LocalPattern& pattern : split.patterns) {
        CellSet answered;
        for (const LocalPattern::Reply& reply : pattern.replies) {
            answered |= reply.intrusions;
            for (const LocalPattern::Use& use : reply.then) {
                EXPECT_TRUE(use.region.subset_of(pattern.region - reply.intrusions));
                EXPECT_EQ(split.patterns[use.pattern].region.size(), use.region.size());
            }
        }
        EXPECT_EQ(answered, pattern.region);
    }
}

TEST(TrivialCells, CanAllGoToTheLoserAndRefuteOpenings) {
    Solver solver = small_solver();
    for (const char* opening : {"c3", "b2", "a1"}) {
        const Strategy first = strategy_for(solver, after_moves(Geometry(5), opening), Color::White);
        Strategy shrunk = shrink_support(solver, first, {}).value();
        EXPECT_LE(support_of(shrunk).size(), support_of(first).size());
        int refuted = 0;
        const absl::Status status = refute_openings(shrunk, [&](Cell cell, const Strategy& refutation) {
            Budget budget;
            EXPECT_EQ(refutation.goal.position, Position(Geometry(5)).with(Color::Black, cell));
            EXPECT_EQ(solver.solve(refutation.goal.position, Color::White, budget.share())->winner,
                      Color::White);
            EXPECT_TRUE(naively_sound(refutation));
            ++refuted;
            return absl::OkStatus();
        });
        EXPECT_TRUE(status.ok());
        EXPECT_GE(refuted, trivial_cells(shrunk).size());
        EXPECT_GT(refuted, 0);
        shrunk.goal.position.place(opponent(shrunk.goal.winner), trivial_cells(shrunk));
        EXPECT_EQ(find_flaw(shrunk), std::nullopt);
    }
}

TEST(TrivialCells, StayTrivialWhereNoOpeningsFollow) {
    Solver solver = small_solver();
    const Strategy first = strategy_for(solver, after_moves(Geometry(6), "c4 d2 b3"), Color::White);
    EXPECT_TRUE(support_of(shrink_support(solver, first, {}).value()).subset_of(support_of(first)));
}

// As many as Yang, Liao and Pawlak found.
TEST(TrivialCells, RefuteFourteenOpeningsOf7x7) {
    Solver solver = small_solver();
    const Strategy first = strategy_for(solver, after_moves(Geometry(7), "c5"), Color::White);
    int refuted = 0;
    const absl::Status status =
        refute_openings(shrink_support(solver, first, {}).value(), [&](Cell, const Strategy&) {
            ++refuted;
            return absl::OkStatus();
        });
    EXPECT_TRUE(status.ok());
    EXPECT_GE(refuted, 14);
}

}  // namespace
}  // namespace ziggurat
