#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <random>

#include "engine/board/cell_set.h"

namespace ziggurat {

// Seeded choices that repeat on every system. Without a seed nothing happens, and each choice is the first.
class Chance {
  public:
    Chance() = default;
    explicit Chance(std::uint64_t seed) : random_(seed) {}

    // From 0 up to 1.
    double fraction() { return random_ ? std::ldexp(static_cast<double>((*random_)() >> 32), -32) : 0; }
    bool happens(double probability) { return fraction() > 1 - probability; }
    int below(std::size_t count) { return static_cast<int>(fraction() * static_cast<double>(count)); }
    Cell any_of(const CellSet& cells) { return *std::ranges::next(cells.begin(), below(cells.size())); }

  private:
    std::optional<std::mt19937_64> random_;
};

}  // namespace ziggurat
