#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <ostream>
#include <span>

#include "queries/query.h"

namespace ziggurat::queries {

// Reading pauses while this many tasks wait, or tasks from this many bytes of input.
inline constexpr std::size_t kMostWaitingTasks = 4096;
inline constexpr std::size_t kMostWaitingBytes = std::size_t{8} << 20;

// Answers a query for each line, with a thread for each engine. Returns once the input has ended and all is
// answered.
void serve(std::istream& input, std::ostream& output, std::span<const std::unique_ptr<Engine>> engines,
           const Defaults& defaults);

}  // namespace ziggurat::queries
