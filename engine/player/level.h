#pragma once

#include <cstdint>
#include <random>

#include "engine/kernel/kernel.h"

// Playing below full strength.
namespace ziggurat {

inline constexpr int kFullStrength = 10;

// A low level does not look ahead and knows no connections. It draws one of the moves that look best.
struct Instinct {
    int choices = 0;
    double temperature = 1;  // Above 1 evens out their chances.
    double contact = 0;      // How often it just plays next to a stone, as beginners do.
    bool blocks = true;      // Whether it sees that the opponent is about to complete a chain.
};

// A middle level searches a little, on one thread, and misjudges the moves that it compares.
struct Handicap {
    std::uint64_t nodes = 0;
    Seconds time{};
    double solver_share = 0;
    double noise = 0;  // In log-odds.

    Limits tighten(const Limits& limits) const;
};

// At most one of these is given for a level from 1 to kFullStrength.
std::optional<Instinct> instinct_at(int level);
std::optional<Handicap> handicap_at(int level);

// The position must have an empty cell.
Cell move_by_instinct(Worker& worker, const Position& position, Color mover, const Instinct& instinct,
                      Evaluator evaluator, std::mt19937_64& random);

}  // namespace ziggurat
