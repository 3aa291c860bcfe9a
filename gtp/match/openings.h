#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gtp/match/settings.h"

namespace ziggurat {
class Engine;
}

namespace ziggurat::match {

// The openings of a match. Each depends on the settings and its number alone. Not for two threads at once.
class Openings {
  public:
    explicit Openings(const Settings& settings);
    ~Openings();

    // The sizes take turns, and a list that has run out starts again.
    Opening at(int number);

  private:
    Opening first_move(Geometry geometry, int number) const;
    Opening balanced(Geometry geometry, int number);
    double imbalance(const Opening& opening);

    const Settings& settings_;
    std::unique_ptr<Engine> judge_;
};

// How many openings it takes to play each one, if they come from a list.
std::optional<int> listed_openings(const Settings& settings);

// A line of an opening file: a size if it has one, then moves from Black's first. A line with no size
// gives an opening for each of `sizes`, and one with only a comment gives none.
absl::StatusOr<std::vector<Opening>> parse_openings(const std::string& line, std::span<const Geometry> sizes);

std::string opening_line(const Opening& opening);

}  // namespace ziggurat::match
