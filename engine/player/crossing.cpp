#include "engine/player/crossing.h"

#include "engine/strategy/pairing.h"

namespace ziggurat {

Solution solve_by_pairing(const Position& position, Color mover) {
    const std::optional<Strategy> strategy = crossing_strategy(position, mover);
    if (!strategy || position.winner()) return {};
    return {.winner = strategy->goal.winner, .move = strategy->root.cell, .proof = support_of(*strategy)};
}

}  // namespace ziggurat
