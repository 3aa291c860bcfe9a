#pragma once

#include <cstdint>
#include <random>
#include <variant>

#include "engine/kernel/kernel.h"

// Playing below full strength.
namespace ziggurat {

// A low level does not look ahead and knows no connections. The level draws among the moves that look best.
struct SamplingLevel {
    int choices = 0;
    double temperature = 1;  // Above 1 evens out their chances.
    double contact = 0;      // How often to play next to a stone, as beginners do.
    bool blocks = true;      // Whether to see that the opponent is about to complete a chain.
};

// A middle level searches a little, on one thread, and misjudges the moves that it compares.
struct Handicap {
    std::uint64_t nodes = 0;
    Seconds time{};
    double solver_share = 0;
    double noise = 0;  // In logits.
};

struct FullStrength {};

using Level = std::variant<SamplingLevel, Handicap, FullStrength>;

// From 1 to kFullStrength.
Level level_numbered(int number);

// The position must have an empty cell.
Cell sample_move(Searcher& searcher, const Position& position, Color mover, const SamplingLevel& sampling,
                 EvaluatorKind evaluator, std::mt19937_64& random);

}  // namespace ziggurat
