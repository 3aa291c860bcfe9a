#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/api/review/stage.h"

namespace ziggurat {

struct Mistake {
    std::size_t stage = 0;           // After the move. The better one is the best move of the stage before.
    double cost = 0;                 // In winning chance.
    bool proved = false;             // The move turned a proved win into a proved loss.
    bool against_knowledge = false;  // The move goes against what is known of which first moves to swap.
};

// The move played from a stage, unless the players do not take turns there.
std::optional<Move> played_from(const std::vector<Stage>& stages, std::size_t number);

// The worst first.
std::vector<Mistake> worst_mistakes(const std::vector<Stage>& stages);

}  // namespace ziggurat
