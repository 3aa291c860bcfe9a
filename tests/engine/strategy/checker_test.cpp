#include "engine/strategy/checker/checker.h"

#include <gmock/gmock.h>

#include "engine/strategy/checker/sat_check.h"
#include "engine/strategy/expression.h"
#include "engine/strategy/pairing.h"
#include "engine/strategy/strategy_file.h"
#include "tests/support/oracle.h"
#include "tests/support/strategy_samples.h"

namespace ziggurat {
namespace {

std::string flaw_of(const Position& position, Color mover, const std::string& text) {
    Strategy strategy{{position, mover, Color::Black}};
    strategy.root = parse_expression(text, strategy).value();
    return find_flaw(trimmed(strategy)).value_or("none");
}

TEST(Checker, NamesTheSharedCellOrTheUnlinkedSet) {
    const Position empty(Geometry(3));
    EXPECT_EQ(flaw_of(empty, Color::Black, "b2.(b1|c1).(a3|b3)"), "none");
    EXPECT_EQ(flaw_of(empty, Color::Black, "b2.(b1|c1).(a3|c3)").substr(0, 14), "the cell set {");
    EXPECT_EQ(flaw_of(picture("..O/.X./..."), Color::White, "(b1|a1).(a3|b3)").substr(0, 17),
              "the cell set {a1 ");
    EXPECT_EQ(flaw_of(empty, Color::Black, "b2.(b1|c1).(a3|a3)"), "a3 is common to all branches of (a3|a3)");
    EXPECT_EQ(flaw_of(empty, Color::Black, "b2.(b1|b2)"), "b2 is shared by two parts of b2.(b1|b2)");
    EXPECT_EQ(flaw_of(empty, Color::White, "b2.(b1|c1).(a3|b3)"),
              "it begins with the move b2, but black is not to move");
    EXPECT_EQ(flaw_of(picture(".O./.../..."), Color::Black, "b2.(b1|c1).(a3|b3)"),
              "it uses b1, which is not empty");
}

TEST(Checker, RejectsOverlappingPartsThoughEveryCellSetLinks) {
    EXPECT_EQ(flaw_of(picture("..."), Color::White, "(a1|b1).(a1|c1)"),
              "a1 is shared by two parts of (a1|b1).(a1|c1)");
}

TEST(Checker, AcceptsBranchesThatOverlapInPairs) {
    EXPECT_EQ(flaw_of(picture("......"), Color::White, "a1.(d1|e1)|b1.(e1|f1)|c1.(f1|d1)"), "none");
}

void compare_with_naive_judge(int rounds) {
    Random random(5);
    Solver solver = small_solver();
    int accepted = 0;
    int unlinked = 0;
    int breakable = 0;
    for (const Geometry geometry : {Geometry(3), Geometry(4), Geometry(5, 3), Geometry(3, 4), Geometry(5)}) {
        for (int round = 0; round < rounds; ++round) {
            const int empty_cells = std::min(geometry.cell_count(), 7 + static_cast<int>(random() % 5));
            const Strategy sound = random_strategy(solver, geometry, empty_cells, random);
            ASSERT_TRUE(naively_sound(sound)) << to_text(sound);
            for (int change = 0; change < 6; ++change) {
                Strategy strategy = change == 0 ? sound : mutated(sound, random);
                if (change == 4) strategy = mutated(strategy, random);
                if (change == 5) {
                    for (Or& part : strategy.parts) part.subgoal = {};
                }
                const std::optional<std::string> flaw = find_flaw(strategy);
                ASSERT_EQ(!flaw, naively_sound(strategy)) << flaw.value_or("") << "\n" << to_text(strategy);
                ++(!flaw ? accepted : flaw->starts_with("the cell set") ? unlinked : breakable);
                if (flaw) continue;
                const Goal& goal = strategy.goal;
                ASSERT_TRUE(wins_every_line(strategy)) << to_text(strategy);
                Oracle oracle(goal.position, goal.winner, goal.from, goal.to, support_of(strategy));
                ASSERT_EQ(oracle.winner(goal.mover), goal.winner) << to_text(strategy);
            }
        }
    }
    std::cout << accepted << " accepted, " << unlinked << " unlinked, " << breakable
              << " otherwise rejected\n";
    for (const int count : {accepted, unlinked, breakable}) EXPECT_GT(count, rounds);
}

TEST(Checker, AgreesWithTheNaiveJudge) { compare_with_naive_judge(100); }
TEST(SlowChecker, AgreesWithTheNaiveJudge) { compare_with_naive_judge(4000); }

// Deep parts with subgoals, where SAT looks only below the one that changed.
TEST(Checker, AgreesWithPlainSatOnLargerStrategies) {
    Random random(6);
    Solver solver = small_solver();
    int unlinked = 0;
    for (const char* opening : {"a1", "a3", "b2", "d2"}) {
        const Strategy sound = strategy_for(solver, after_moves(Geometry(5), opening), Color::White);
        for (int round = 0; round < 60; ++round) {
            const Strategy strategy = mutated(sound, random);
            const std::optional<std::string> flaw = find_flaw(strategy);
            if (flaw && !flaw->starts_with("the cell set")) continue;
            EXPECT_EQ(flaw.has_value(),
                      find_unlinked_set(strategy, {&strategy.root}, Budget()).value().has_value())
                << to_text(strategy);
            unlinked += static_cast<int>(flaw.has_value());
        }
    }
    EXPECT_GT(unlinked, 20);
}

TEST(Checker, KnowsThePairingAmongOtherParts) {
    Strategy strategy = crossing_strategy(Position(Geometry(19, 17)), Color::White).value();
    strategy.root.parts.push_back(parse_expression("s1|s2|s3", strategy).value().parts[0]);
    EXPECT_EQ(find_flaw(strategy), std::nullopt);
}

// SAT would take far longer than any test.
TEST(Checker, GivesNoVerdictOnceItsTimeIsUp) {
    const Strategy strategy = crossing_strategy(Position(Geometry(19, 18)), Color::White).value();
    const Budget budget({.time = Seconds(0.01)});
    EXPECT_TRUE(absl::IsDeadlineExceeded(find_unlinked_set(strategy, {&strategy.root}, budget).status()));
}

TEST(Checker, ThePairingTheoremAgreesWithSat) {
    for (int side = 1; side <= 5; ++side) {
        for (const Geometry geometry : {Geometry(side + 1, side), Geometry(side, side + 2)}) {
            const Color winner = geometry.rows() == side ? Color::Black : Color::White;
            Strategy strategy = crossing_strategy(Position(geometry), opponent(winner)).value();
            EXPECT_EQ(strategy.goal.winner, winner);
            EXPECT_EQ(find_unlinked_set(strategy, {&strategy.root}, Budget()).value(), std::nullopt);
            strategy.root.parts.pop_back();
            EXPECT_NE(find_flaw(trimmed(strategy)), std::nullopt);
        }
    }
}

}  // namespace
}  // namespace ziggurat
