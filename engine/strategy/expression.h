#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>
#include <string_view>

#include "engine/strategy/strategy.h"

// Strategies in the notation of game courses: b2.(b1|c1).(a3|b3), or the same with ∧ and ∨.
namespace ziggurat {

// Each level of a sound strategy has a cell of its own, so none is deeper.
inline constexpr int kMaxDepth = kMaxSide * kMaxSide;
// Nor does a node need more branches, parts or groups than there are cells.
inline constexpr std::size_t kMaxWidth = std::size_t{kMaxSide} * kMaxSide;

// Finds the part that a number in the text stands for.
using PartFinder = std::function<absl::StatusOr<int>(int number)>;

// Appends the text's ORs to `strategy.parts`, and returns the AND that the whole text is.
absl::StatusOr<And> parse_expression(std::string_view text, Strategy& strategy,
                                     const PartFinder& find = nullptr);

// A part's number is its index plus one, unless a file gave it another.
int number_of(const Strategy& strategy, int part);

// `levels` of parts are written out. Those below are written as their numbers.
std::string expression(const Strategy& strategy, const And& node, int levels);
std::string expression(const Strategy& strategy, const Or& part, int levels);

struct ShortExpression {
    std::string text;
    bool whole;
};

// With as many levels written out as fit in about `length` characters.
ShortExpression short_expression(const Strategy& strategy, const And& node, std::size_t length);

}  // namespace ziggurat
