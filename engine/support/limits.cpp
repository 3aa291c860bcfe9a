#include "engine/support/limits.h"

#include <algorithm>

namespace ziggurat {

// Inlined, these make g++ 12 warn wrongly that the stop token is used after it is freed.
Limits Limits::at_most(std::uint64_t cap) const { return {time, std::min(nodes.value_or(cap), cap), stop}; }
Limits Limits::at_most(Seconds cap) const { return {std::min(time.value_or(cap), cap), nodes, stop}; }

}  // namespace ziggurat
