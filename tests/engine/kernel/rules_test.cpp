// All the pruning rules together, against searches that have none.

#include <gtest/gtest.h>

#include <iostream>

#include "engine/player/thinking.h"
#include "engine/solver/endgame.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

// With weak connections, small positions need real trees, in which the solver's own rules get their turn.
constexpr Rules weakened(Rules rules, bool templates) {
    rules.semi_reach = 0;
    rules.all_hard = true;
    rules.templates = rules.captured_overlap = templates;
    return rules;
}

// The first two, with every rule on, share the positions asked for. The last gets half as many again.
constexpr std::array kSubjectRules{kEveryRule, weakened(kEveryRule, true), weakened(kEveryRule, false)};

// Solves, and keeps count of the rules that fire.
class Subject {
  public:
    Subject(Geometry board, const Rules& rules)
        : kernel_(make_kernel({.geometry = board, .rules = rules, .memory_bytes = std::size_t{16} << 20})) {}

    Solution solve(const Position& position, Color mover) {
        return kernel_->searcher(0).solve(position, mover, {});
    }

    void add_counts_to(RuleCounts& total) const {
        const RuleCounts& counts = kernel_->searcher(0).inspector().counts();
        for (std::size_t i = 0; i < total.fired.size(); ++i) total.fired[i] += counts.fired[i];
    }

  private:
    std::unique_ptr<Kernel> kernel_;
};

// The position once the loser has all that the proof does not claim, and the winning move is played.
Position worst_case(Position position, const Solution& solution) {
    position.place(opponent(*solution.winner), position.empty_cells() - solution.proof);
    if (solution.move) position.place(*solution.winner, *solution.move);
    return position;
}

Color next_mover(Color mover, const Solution& solution) { return solution.move ? opponent(mover) : mover; }

// A position that is its own half turn, or the same for both players, or one stone short of that.
Position symmetric_position(Geometry board, int empty_cells, Random& random) {
    const bool mirror = board.square() && random() % 2 == 0;
    Position position(board);
    for (int tries = 0; tries < 1000 && position.empty_cells().size() > empty_cells; ++tries) {
        const Cell cell = random_cell(position.empty_cells(), random);
        const Cell image = mirror ? board.transposed(cell) : board.rotated(cell);
        const Color color = kColors[random() % 2];
        if (image == cell) continue;
        position.place(color, cell);
        position.place(mirror ? opponent(color) : color, image);
    }
    if (mirror && position.occupied().any() && position.empty_cells().size() < empty_cells) {
        position.remove(random_cell(position.occupied(), random));
    }
    return position;
}

Position sample(Geometry board, int empty_cells, Random& random) {
    switch (random() % 8) {
        case 0:
            return symmetric_position(board, empty_cells, random);
        case 1:
        case 2:
            return random_position(board, empty_cells, random);
        default:
            return empty_cells < 9 ? random_position(board, empty_cells, random)
                                   : position_with_ziggurats(board, empty_cells, random);
    }
}

// If the worst case is won, then the winner, the move and the proof set are all right.
void compare_with_exhaustive_search(int count, RuleCounts& counts) {
    const std::array boards{Geometry(4), Geometry(5), Geometry(5, 4), Geometry(4, 6), Geometry(6)};
    Random random(11);
    for (const Geometry board : boards) {
        for (const Rules& rules : kSubjectRules) {
            Subject subject(board, rules);
            for (std::size_t i = 0; i < count / (2 * boards.size()); ++i) {
                const Position position = sample(board, 7 + static_cast<int>(i % 6), random);
                const Color mover = kColors[random() % 2];
                const Solution solution = subject.solve(position, mover);
                ASSERT_TRUE(solution.winner) << position;
                ASSERT_EQ(Oracle(worst_case(position, solution)).winner(next_mover(mover, solution)),
                          solution.winner)
                    << position << mover;
            }
            subject.add_counts_to(counts);
        }
    }
}

void compare_with(Kernel& plain, const Position& position, Color mover, const Solution& solution) {
    ASSERT_TRUE(solution.winner) << position;
    ASSERT_EQ(plain.searcher(0).solve(worst_case(position, solution), next_mover(mover, solution), {}).winner,
              solution.winner)
        << position << mover;
}

// Only positions that take the subject some search are counted.
void compare_with_the_rules_off(int count, RuleCounts& counts) {
    const std::array boards{Geometry(6), Geometry(7), Geometry(6, 5), Geometry(5, 7), Geometry(8)};
    Random random(12);
    for (const Geometry board : boards) {
        const std::unique_ptr<Kernel> plain = make_kernel({board, kNoRules});
        for (const Rules& rules : kSubjectRules) {
            Subject subject(board, rules);
            for (std::size_t searched = 0; searched < count / (2 * boards.size());) {
                const Position position = sample(board, 24 + static_cast<int>(random() % 7), random);
                const Color mover = kColors[random() % 2];
                const Solution solution = subject.solve(position, mover);
                ASSERT_NO_FATAL_FAILURE(compare_with(*plain, position, mover, solution));
                searched += static_cast<std::size_t>(solution.nodes > 1);
            }
            subject.add_counts_to(counts);
        }
    }
}

// Strategy stealing fires in the first two, and conditional pruning of probes in the rest.
void compare_where_rare_rules_fire(RuleCounts& counts) {
    for (const char* rows : {"..O..X / ...... / X....X / ...... / ...... / O.OO..",
                             ".O..O. / X...X. / ...... / ...... / XO.... / ......",
                             "....O. / ...X.. / ..X... / ..O... / X..... / O.....",
                             "..O.O. / ...... / ...X.. / ...O.. / ...... / ..O..X",
                             "..X.O. / .O.... / ...X.. / ...O.. / O..... / ......",
                             "..O.O. / ...X.. / ..OX.. / ...O.. / ...... / ......"}) {
        const Position position = picture(rows);
        Subject subject(position.geometry(), kSubjectRules[1]);
        compare_with(*make_kernel({position.geometry(), kNoRules}), position, Color::Black,
                     subject.solve(position, Color::Black));
        subject.add_counts_to(counts);
    }
}

void check_all_rules(int small_positions, int larger_positions) {
    RuleCounts small;
    RuleCounts larger;
    compare_with_exhaustive_search(small_positions, small);
    compare_with_the_rules_off(larger_positions, larger);
    compare_where_rare_rules_fire(larger);
    for (std::size_t i = 0; i < small.fired.size(); ++i) {
        const RuleSwitch& rule = kRuleSwitches[i];
        if (!rule.counted) continue;
        std::cout << rule.name << '\t' << small.fired[i] << '\t' << larger.fired[i] << '\n';
        EXPECT_GT(small.fired[i] + larger.fired[i], 0) << rule.name << " never fired";
    }
}

TEST(AllRules, AgreeWithPlainSearch) { check_all_rules(3'000, 500); }
TEST(SlowAllRules, AgreeWithPlainSearch) { check_all_rules(1'000'000, 10'000); }

TEST(AllRules, EachCanBeSwitchedOffAlone) {
    const Position position = after_moves(Geometry(6), "a3");
    for (const RuleSwitch& rule : kRuleSwitches) {
        Rules rules = kEveryRule;
        rules.*rule.on = false;
        const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry(), rules});
        EXPECT_EQ(kernel->searcher(0).solve(position, Color::White, {}).winner, Color::Black) << rule.name;
        EXPECT_EQ(kernel->searcher(0).inspector().counts().fired[&rule - kRuleSwitches], 0) << rule.name;
    }
}

void compare_threads_with_one(int count) {
    const Geometry board(7);
    const std::unique_ptr<Kernel> team = make_kernel({.geometry = board, .threads = 4});
    const std::unique_ptr<Kernel> alone = make_kernel({board});
    Random random(13);
    for (int i = 0; i < count; ++i) {
        const Position position = random_position(board, 44 - i % 3, random);
        const Color mover = kColors[i % 2];
        ASSERT_NO_FATAL_FAILURE(
            compare_with(*alone, position, mover, solve_together(*team, position, mover, {})));
    }
}

TEST(SolverThreads, AgreeWithOne) { compare_threads_with_one(40); }
TEST(SlowSolverThreads, AgreeWithOne) { compare_threads_with_one(2'000); }

// White's winning moves, which must be the same with every rule on and with none.
CellSet white_wins_by(const Position& position) {
    const auto with = [&](const Rules& rules) {
        const std::unique_ptr<Kernel> kernel = make_kernel({position.geometry(), rules});
        EXPECT_EQ(kernel->searcher(0).solve(position, Color::White, {}).winner, Color::White) << position;
        return winning_moves_by(kernel->searcher(0), position, Color::White);
    };
    for (const Rules& rules : kSubjectRules) EXPECT_EQ(with(rules), with(kNoRules)) << position;
    return with(kNoRules);
}

// Each position has a 4-3-2 of Black's to the south edge, numbered as in probe_theorems.h.
TEST(Probes, EachOf1And2And4CanBeTheOnlyWinningMove) {
    for (const auto& [rows, probe] : std::initializer_list<std::pair<const char*, const char*>>{
             {"XXOOOXX / OX.XOX. / OOXOOOX / X.XXOX. / OOOX.OX / .O...OX / X....X.", "e5"},
             {"OOXOOXX / OOXOOOX / XXXOOOO / XOX...X / O.OX.XO / XX....X / O.....O", "c6"},
             {".XXOOX / .OOXOX / O.XOXX / OOX..X / .....O / ....OX", "d5"}}) {
        const Position position = picture(rows);
        EXPECT_EQ(white_wins_by(position), cells_named(position.geometry(), probe));
    }
}

TEST(Probes, EachOf3And5And6And7CanBeTheOnlyWinningProbe) {
    struct Case {
        const char* rows;
        const char* carrier;
        const char* probe;
    };
    for (const auto& [rows, carrier, probe] : std::initializer_list<Case>{
             {"XOOXOO / .OOXOO / .OX... / OO..X. / OO.... / O.....", "f4 d5 e5 f5 c6 d6 e6 f6", "e5"},
             {"..OOO. / ..X... / ..X... / .X.X.O / O....O / ......", "e4 c5 d5 e5 b6 c6 d6 e6", "b6"},
             {".X.... / O.O... / ..X... / O.X... / O...OX / ....X.", "d4 b5 c5 d5 a6 b6 c6 d6", "b6"},
             {"OOX.OO / XO.X.. / OOXO.X / XO.X.. / .....O / O....X", "e4 c5 d5 e5 b6 c6 d6 e6", "d6"}}) {
        const Position position = picture(rows);
        const Geometry& board = position.geometry();
        EXPECT_EQ(white_wins_by(position) & cells_named(board, carrier), cells_named(board, probe));
    }
}

TEST(ClassicalResults, BlackWinsTheEmptyBoardAndTheAcuteCornerLoses) {
    for (int side = 1; side <= 6; ++side) {
        const Position empty{Geometry(side)};
        const std::unique_ptr<Kernel> kernel = make_kernel({empty.geometry(), side < 6 ? kNoRules : Rules{}});
        EXPECT_EQ(kernel->searcher(0).solve(empty, Color::Black, {}).winner, Color::Black) << side;
        EXPECT_EQ(kernel->searcher(0).solve(after_moves(empty.geometry(), "a1"), Color::White, {}).winner,
                  side == 1 ? Color::Black : Color::White)
            << side;
    }
}

}  // namespace
}  // namespace ziggurat
