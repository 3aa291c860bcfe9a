#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "engine/connections/hsearch.h"
#include "engine/connections/link_shelf.h"
#include "engine/evaluation/circuit.h"
#include "engine/inferior/rich_fill_in.h"
#include "engine/kernel/results.h"
#include "engine/knowledge/context.h"

ZIGGURAT_KERNEL_BEGIN

// What connections say about a position, for the player to move.
struct Verdict {
    std::optional<Color> winner;
    std::optional<Cell> key;  // The mover's winning move. If the mover wins without one, any move wins.
    Cells mustplay;           // While there is no winner: every move outside it loses.
    // With a winner, the proof set. Without, the carriers of the threats that narrow must-play.
    Cells proof;
};

// A sequence of positions that one thread walks down and back up, and the knowledge about the last.
//
// Knowledge comes in tiers, each computed only when asked for: the stones, their fill-in, and the
// connections. Connections resume from the nearest earlier position for which they were kept.
class Line {
  public:
    Line(const Context& context, std::size_t bytes);

    const Context& context() const { return context_; }
    const Grid& grid() const { return context_.grid; }
    int depth() const { return depth_; }
    RuleCounts& counts() const { return counts_; }

    // Tier 1: stones.
    void reset(const Stones& stones);
    void play(Color color, Cell cell);
    void push(const Stones& stones);  // Any position that has all the present stones, and more.
    void undo() { --depth_; }
    const Stones& stones() const { return positions_[depth_]; }
    Cells empty() const { return grid().empty(stones()); }

    // Tier 2: adds fill-in to the stones, and returns the cells that each player's part of it relies on.
    Stones fill_in() { return fill_in_with_reasons().carriers; }
    Filling fill_in_with_reasons();
    Cells useful_moves(Color mover, const Cells& mustplay,
                       std::vector<InferiorMove>* reasons = nullptr) const;

    // Tier 3. Both are sound but incomplete if the budget is interrupted.
    const HSearch& connections(Color color, HSearch::Goal goal, const Budget& budget);
    Verdict judge(Color mover, const Budget& budget);

    // Has this position's connections found anew, by a wide H-search, when they are next asked for.
    void widen();

    // Until the next reset, a position that has nothing to resume from gets a wide H-search too.
    void widen_fresh_starts() { fresh_reach_ = HSearch::Reach::Wide; }

    // The verdict by the opponent's connections alone, with the links learned since they were found.
    Verdict threats(Color mover, const Budget& budget);
    LinkShelf& shelf(Color color) { return shelves_[color]; }

    // Cells that the connections found show to be captured: the carrier of a full between two groups, if
    // it lies in regions that touch no third. Filling them leaves the rest of those regions dead.
    Stones captured_regions() const;

    // Runs H-search from scratch and to its end, telling `recorder` of each step.
    const HSearch& record(Color color, Recorder& recorder, const Budget& budget);

    // Saves the connections found, so that later positions can resume from them.
    void keep_connections();
    bool has_kept_connections() const;
    void forget_connections();

    // Measures both circuits and returns the logarithms of the resistances. The first uses the
    // connections found so far; the second only which cells touch, and needs no H-search.
    ByColor<float> measure();
    ByColor<float> measure_stones();
    const Circuit& circuit() const { return circuit_; }

  private:
    HSearch& search(Color color) { return color == Color::Black ? black_ : white_; }

    const Context& context_;
    std::array<Stones, kMaxCells + 4> positions_;
    int depth_ = 0;
    HSearch black_;
    HSearch white_;
    ByColor<bool> started_;
    HSearch::Reach fresh_reach_ = HSearch::Reach::Usual;
    ByColor<LinkShelf> shelves_;
    ByColor<std::uint64_t> seeded_;  // Each shelf's count when it last seeded the search.
    SnapshotArena snapshots_;
    Graph plain_graph_;
    Circuit circuit_;
    mutable RuleCounts counts_;
};

ZIGGURAT_KERNEL_END
