#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/budget.h"
#include "engine/board/swap_rule.h"
#include "engine/types/learning.h"
#include "engine/types/settings.h"

// Requests to choose or to rank moves, and their answers.
namespace ziggurat {

struct MoveLimits {
    std::optional<Seconds> time{};  // The first three are as in Limits.
    std::optional<std::uint64_t> nodes{};
    std::stop_token stop{};
    Seconds
        longest{};  // If more than the usual time, a move may go on until then while its choice is in doubt.
    Seconds overtime{};  // The time that a move may take instead, rather than let a proved win go.

    Limits usual() const { return {time, nodes, stop}; }
};

struct Decision {
    std::optional<Cell> cell{};     // Nothing means swap.
    std::optional<Color> winner{};  // If the position before the move is proved.
    double value = 0;               // The search's estimate for the mover, when nothing is proved.
    int depth = 0;
    std::uint64_t nodes = 0;
};

struct RankedMove {
    Cell cell{};
    double win_chance = 0;          // For the mover. 0 or 1 only if proved.
    std::optional<Color> winner{};  // After it, if proved.
    std::vector<Cell> line{};       // The principal variation, from this move on.
    std::uint64_t nodes = 0;
    double prior = 0;   // The policy's chance for the move. Only a survey gives it.
    bool swap = false;  // The move swaps the stone on `cell`, and `line` is what follows a swap of pieces.
};

struct Ranking {
    std::vector<RankedMove> moves{};  // The best first.
    std::optional<Color> winner{};    // Of the position, if proved.
    std::uint64_t nodes = 0;
};

// Called on the caller's thread. May be empty.
using RankingWatcher = std::function<void(const Ranking&)>;

inline constexpr int kRankedMoves = 10;

struct RankRequest {
    Position position;  // The game must not be over.
    Color mover{};
    CellSet listed{};           // Empty cells, which all get a full share of the search.
    int others = kRankedMoves;  // How many more the engine may choose.
    bool with_poor_moves =
        false;          // Whether it makes up that number with moves that lose at once or are inferior.
    CellSet avoided{};  // Never among those others. Some empty cell must be left to rank.
};

// For the moves that a client allows, which may be all or none. Nothing if the game is over or none is legal.
std::optional<RankRequest> survey_request(const Position& position, Color mover, const CellSet& allowed);

// For the listed moves alone, or for the engine's choice if there are none, which is of `others` moves. Fails
// if it cannot be answered.
absl::StatusOr<RankRequest> rank_request(const Position& position, Color mover, const CellSet& listed,
                                         int others = kRankedMoves);

// From the values of a search to chances of winning, which are never 0 or 1.
struct Calibration {
    static Calibration of(const EngineSettings& settings) {
        return {settings.evaluator, settings.network->calibration};
    }

    EvaluatorKind evaluator{};
    double network_slope = 1;

    double win_chance(double value) const;
    double win_chance(const Prediction& prediction) const;
};

}  // namespace ziggurat
