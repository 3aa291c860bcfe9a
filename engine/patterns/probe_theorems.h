#pragma once

#include <array>
#include <initializer_list>

#include "engine/patterns/patterns.h"

// Henderson and Hayward's results on probes of the 4-3-2 edge template. X's stone is the centre:
//
//          X 1
//         2 3 4
//        5 6 7 8
//       X X X X X
namespace ziggurat {

// The cells with those numbers.
Spots probes(std::initializer_list<int> numbers);

// If O, to move, loses once O has `given` and X has `reply`, then O's probes in `losing` lose.
struct ProbeTheorem {
    Spots given = 0;
    Spots reply = 0;
    Spots losing = 0;
};

// The template in one orientation.
struct Ziggurat {
    Spots stones = 0;
    Spots carrier = 0;
    std::array<ProbeTheorem, 2> conditional{};  // Each begins with a single probe.
    ProbeTheorem multi_move{};
};

// The first is the one drawn above.
const std::array<Ziggurat, kSymmetries>& ziggurats();

}  // namespace ziggurat
