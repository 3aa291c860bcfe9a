#pragma once

#include <cstddef>

// Input past these is refused. Between them they bound the memory and time that one file can take.
namespace ziggurat {

inline constexpr std::size_t kMaxRecordFileMiB = 256;
inline constexpr std::size_t kMaxListLineMiB = 16;        // Outside SGF and JSON.
inline constexpr std::size_t kMaxRecordNodes = 100'000;   // In one game, variations included.
inline constexpr std::size_t kMaxRecordValues = 500'000;  // Of all one game's properties.
// Nodes after the root in one line of play. Each variation begins with a node, so this bounds nesting too.
inline constexpr std::size_t kMaxRecordDepth = 10'000;

}  // namespace ziggurat
