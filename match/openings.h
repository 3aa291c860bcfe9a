#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match/settings.h"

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

// An opening file has one on each line. A line with no size gives an opening for each of `sizes`.
absl::Status read_openings(std::string_view text, const std::string& source,
                           const std::vector<Geometry>& sizes,
                           const std::function<absl::Status(const Opening&)>& use);

// Its size and its moves, and back.
std::string opening_line(const Opening& opening);
absl::StatusOr<Opening> parse_opening_line(const std::string& line);

}  // namespace ziggurat::match
