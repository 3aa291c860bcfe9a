#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/board/cell_set.h"

// What the engine tells a watcher while it works.
namespace ziggurat {

struct RankedMove {
    Cell cell{};
    double win_chance = 0;          // For the player who makes it. It is 0 or 1 only if proved.
    std::optional<Color> winner{};  // After it, if proved.
    std::vector<Cell> line{};       // It, and the play expected to follow.
    std::uint64_t nodes = 0;
};

struct Ranking {
    std::vector<RankedMove> moves{};  // The best first.
    std::optional<Color> winner{};    // Of the position, if proved.
    std::uint64_t nodes = 0;
};

struct SolverProgress {
    std::vector<Cell> line{};  // Where it is working.
    CellSet winning{};         // The moves settled so far.
    CellSet losing{};
    std::optional<Color> winner{};
    std::uint64_t nodes = 0;
    int undecided = 0;  // Of the moves, if all are to be solved.
};

// Each is called on the caller's thread, and may be empty.
using RankingWatcher = std::function<void(const Ranking&)>;
using SolverWatcher = std::function<void(const SolverProgress&)>;

}  // namespace ziggurat
