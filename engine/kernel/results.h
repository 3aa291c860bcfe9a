#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/cell_set.h"

// What the engine reports, in types that do not depend on the kernel's cell-set width.
namespace ziggurat {

// A full connection holds even if the opponent moves first. A semi holds if we start, at its key.
enum class ConnectionKind : std::uint8_t { Full, Semi };

// The step that gave a connection.
enum class Rule : std::uint8_t { Base, And, Or, Template, Ladder };

struct Connection {
    ConnectionKind kind{};
    Rule rule{};
    Endpoint from{};
    Endpoint to{};
    CellSet carrier{};
    std::optional<Cell> key{};  // Of a semi; it is in the carrier.
};

// Stones that can be added without changing the winner, whoever moves.
struct FillIn {
    ByColor<CellSet> dead{};  // By the colour each was given.
    ByColor<CellSet> captured{};
    ByColor<CellSet> inferior{};  // Permanently inferior cells, and those of an equivalent corner.
};

// A move that need not be tried, and the cell that shows why.
struct InferiorMove {
    enum class Reason : std::uint8_t {
        Vulnerable,  // The opponent's reply at `because` kills the stone.
        Reversible,  // The opponent's reply at `because` leaves the move worse than none.
        Dominated,   // A move at `because` is at least as good.
    };
    Cell cell{};
    Reason reason{};
    Cell because{};
};

// What is known about a position without search.
struct Analysis {
    FillIn fill_in{};
    std::vector<InferiorMove> inferior{};
    std::optional<Color> winner{};  // If fill-in or connections decide the game.
    // Among the cells that fill-in leaves empty, every move outside this set loses. In a position known
    // to be won it is all of them, and in one known to be lost it is empty.
    CellSet mustplay{};
};

struct CellScore {
    Cell cell{};
    double score = 0;
};

// Anshelevich's circuit.
struct Evaluation {
    ByColor<double> log_resistance{};   // Always finite: a joined or cut circuit is clamped.
    std::vector<CellScore> currents{};  // For each empty cell, in row order, added over both circuits.

    double value(Color color) const { return log_resistance[opponent(color)] - log_resistance[color]; }
};

struct Solution {
    std::optional<Color> winner{};  // Nothing if a limit ended the search.
    std::optional<Cell> move{};     // A winning move, when the mover wins a game that is not over.
    CellSet proof{};                // The winner still wins if the loser gets all other empty cells.
    std::uint64_t nodes = 0;
    std::uint64_t work = 0;  // The nodes that the proof took, in this call or earlier ones.
};

struct WinningMoves {
    CellSet winning{};
    CellSet unknown{};  // Moves that a limit left undecided.
    std::uint64_t nodes = 0;
};

}  // namespace ziggurat
