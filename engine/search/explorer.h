#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "engine/search/alpha_beta.h"

ZIGGURAT_KERNEL_BEGIN

// Plays a move of a training game, and says what the network should learn from the position.
//
// It follows "Policy improvement by planning with Gumbel" (Danihelka and others, 2022), with alpha-beta to
// score the moves: a few are drawn from the policy, and the better half of them is searched deeper, twice.
class Explorer {
  public:
    // The search must have the same line, and a budget with no node limit.
    Explorer(Line& line, Predictor& predictor, AlphaBeta& search, const Budget& budget, std::uint64_t seed)
        : line_(line), predictor_(predictor), search_(search), budget_(budget), random_(seed) {}

    // `nodes` is met only roughly, since each round of scoring is finished.
    Lesson run(const Position& position, Color mover, std::uint64_t nodes);

  private:
    struct Option {
        Cell cell;
        double preference;
        double luck;
        double value = 0;  // Log-odds, once scored.

        double bonus() const;
        double merit() const { return preference + luck + bonus(); }
    };

    double uniform();
    Lesson play_on(const Position& position, Color mover, const Verdict& verdict, double estimate);
    std::vector<Option> draw(const Cells& moves);
    void score(std::span<Option> options, Color mover, std::uint64_t nodes);
    static Lesson summarize(std::span<const Option> options, std::size_t scored, const Option& played);

    Line& line_;
    Predictor& predictor_;
    AlphaBeta& search_;
    const Budget& budget_;
    std::mt19937_64 random_;
};

ZIGGURAT_KERNEL_END
