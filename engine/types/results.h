#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/board/position.h"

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

// The connections between two endpoints. A group is named by one of its stones, or by its edge.
struct VcSet {
    struct Semi {
        CellSet carrier;
        Cell key;
    };
    Endpoint from;
    Endpoint to;
    std::vector<CellSet> fulls;
    std::vector<Semi> semis;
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
    std::uint64_t work = 0;    // The nodes that the proof took, in this call or earlier ones.
    bool by_stealing = false;  // Nash's argument alone proves it, which names no move.
};

struct WinningMoves {
    CellSet winning{};
    CellSet unknown{};  // Moves that a limit left undecided.
    std::uint64_t nodes = 0;
};

// One step of H-search. Steps are kept in a list in which premises come before what follows from them.
struct Derivation {
    Connection connection{};
    std::vector<int> premises{};  // Two fulls for AND, the semis for OR; none for the other rules.
    CellSet captured{};  // Cells that the premises may share, since an endpoint or the key captures them.
};

// When the moves of a position take ever longer turns at the solver, so that a hard one does not starve the
// rest. That costs nodes, and pays only if the work may end early.
enum class Turns : bool { IfLimited, Always };

struct MoveMap {
    Solution solution;  // Of the position itself.
    WinningMoves moves;
};

// What the solver expects of a position that it is working on.
struct SolverOutlook {
    Color likely_winner{};
    // The likely loser's moves, at the first turn of theirs on the line in focus, and how many are refuted or
    // inferior.
    int replies = 0;
    int refuted = 0;
    std::uint64_t work = 0;       // The nodes so far, those of earlier runs included.
    std::uint64_t work_left = 0;  // An estimate.
};

struct SolverProgress {
    std::vector<Cell> line{};  // Where it is working.
    CellSet winning{};         // The moves settled so far.
    CellSet losing{};
    std::optional<Color> winner{};
    std::uint64_t nodes = 0;
    int undecided = 0;  // Of the moves, if all are to be solved.
    std::optional<SolverOutlook> outlook{};
};

// Called on the caller's thread. May be empty.
using SolverWatcher = std::function<void(const SolverProgress&)>;

struct LinkAnswer {
    ByColor<std::optional<bool>> holds{};  // By who moves first. Nothing if a limit ended the search.
    CellSet carrier{};                     // The empty cells that the strongest link found relies on.
    std::optional<Cell> key{};             // If the linker must move first, where.
    std::optional<Cell> block{};           // And then where the blocker, moving first, breaks the link.
};

struct OpenPosition {
    Position position;
    Color mover{};
};

}  // namespace ziggurat
