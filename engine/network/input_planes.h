#pragma once

#include <cstdint>

#include "engine/network/network.h"

namespace ziggurat {

// What the network is told of a position: for each cell, sixteen numbers about the mover and then the same
// sixteen about the opponent. None is negative: a signed number takes two planes. Saved networks depend on
// their meaning.
struct InputPlanes {
    // A half turn of the board exchanges the members of each of the first four pairs.
    enum Plane : std::uint8_t {
        kNearEdge = 0,  // For each side: falls off over four rows.
        kLinked = 2,    // For each side: joined to it by stones, bridges and single-stone templates.
        kDistance = 4,  // For each side: two-distance, as a share of the best way across.
        kVoltage = 6,   // Signed, from halfway between the sides.
        kCurrent = 8,
        kStone,
        kOnBestWay,     // How little the two-distance across through this cell exceeds the best.
        kCarrier,       // Of a bridge.
        kResistance,    // Its logarithm, signed, and the same on each cell.
        kBestWay = 14,  // The least two-distance across, likewise.
        kPlanesPerPlayer = 16,
    };
    // The guide gets these in place of the voltages, the resistance and the best way. A half turn exchanges
    // the members of the first two pairs.
    enum GuidePlane : std::uint8_t {
        kFullToSide = kVoltage,     // For each side: H-search has a full to it.
        kSemiToSide = kResistance,  // For each side: H-search has a semi to it.
        kAtStake = kBestWay,        // The mover's must-play, and the carriers of the opponent's threats.
        kChoices,                   // The mover's candidates, and the keys of the opponent's threats.
    };
    static_assert(2 * kPlanesPerPlayer == Network::kInputs);
};

// The circuit behind those planes.
struct CircuitInputs {
    // Resistances of cells. A wire has those of its two ends.
    static constexpr float kOwnStone = 0.02F;
    static constexpr float kOwnCarrier = 0.3F;
    static constexpr float kEmptyCell = 1;
    static constexpr float kTheirCarrier = 1.5F;
    static constexpr float kTheirStone = 2000;  // Finite, so that each cell has a voltage.
    // Conductances.
    static constexpr float kTemplateWire = 2;
    static constexpr float kThroughTheirBridge = 0.02F;
};

}  // namespace ziggurat
