#pragma once

#include <random>

#include "engine/board/position.h"
#include "engine/types/learning.h"

namespace ziggurat {

class Searcher;

struct PolicyMove {
    Cell cell{};
    Prediction after{};  // For the opponent.
};

// A sound move for the price of one to three evaluations: it is drawn from the policy, and drawn again if the
// value calls it a mistake. A leader may give the lead away, since even positions teach most.
// `now` must have a move.
PolicyMove policy_move(Searcher& searcher, const Position& position, Color mover, Prediction now,
                       std::mt19937_64& random);

}  // namespace ziggurat
