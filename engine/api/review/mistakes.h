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
    bool unsure = false;             // It is unproved, and the two passes do not both find it costly.
};

// The move played from a stage, unless the players do not take turns there.
std::optional<Move> played_from(const std::vector<Stage>& stages, std::size_t number);

// The worst first.
std::vector<Mistake> worst_mistakes(const std::vector<Stage>& stages, std::size_t most);

// `suspected` are the mistakes that a first pass found and a second has looked at again.
void mark_unsure(std::vector<Mistake>& mistakes, const std::vector<Mistake>& suspected);

}  // namespace ziggurat
