#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/api/engine.h"

// Analysis under the swap rule. The searches know nothing of the rule, so it is applied to their answers.
namespace ziggurat {

// White's replies include the swap, unless the request lists moves. First moves come in the order of their
// fairness, each with the chance that is left to its player once the opponent has chosen a side.
Ranking rank_under(SwapRule rule, Engine& engine, const RankRequest& request, const Limits& limits,
                   const RankingWatcher& watcher = {}, decltype(&Engine::rank) method = &Engine::rank);

struct Proof {
    // With no move and `by_stealing`, White faces one stone and a limit ended the search: a swap or a stone
    // wins, and it is not known which.
    Solution solution{};
    bool swap_wins = false;  // The proof set and the main line are then those after a swap of pieces.
    std::optional<WinningMoves> moves{};
    std::vector<Cell> main_line{};
    Seconds time{};  // Without the main line's.
};

struct ProofRequest {
    bool all_moves = false;
    bool main_line = true;
    Limits limits{};
};

// The solver's whole answer. Before the first move the rule alone gives White the game.
absl::StatusOr<Proof> solve_under(SwapRule rule, Engine& engine, const OpenPosition& given,
                                  const ProofRequest& request, const SolverWatcher& watcher = {});

struct Opening {
    enum class Source : std::uint8_t { Proved, Established, Estimated };

    Cell cell{};
    bool swap = false;  // Whether White should.
    Source source{};
    double chance = 0;  // Black's if White does not swap, by this search alone.
};

// Every first move of a square board, in row order.
absl::StatusOr<std::vector<Opening>> swap_map(Engine& engine, const Geometry& geometry, const Limits& limits);

}  // namespace ziggurat
