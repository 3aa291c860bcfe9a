#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "engine/kernel/connections/hsearch.h"
#include "engine/kernel/connections/learned_vcs.h"
#include "engine/kernel/state/context.h"

ZIGGURAT_KERNEL_BEGIN

// The positions from a root down to the present node.
struct Path {
    std::array<Stones, kMaxCells + 4> positions;
    int depth = 0;
};

// What connections say about a position, for the player to move.
struct Verdict {
    std::optional<Color> winner;
    std::optional<Cell> key;  // The mover's winning move. If the mover wins without one, any move wins.
    Cells mustplay;           // While there is no winner: every move outside it loses.
    // With a winner, the proof set. Without, the carriers of the threats that narrow must-play.
    Cells proof;
};

// Both players' virtual connections in the last position of a path. They are computed when asked for, and
// resume from the nearest earlier position for which they were kept. If a budget is interrupted they are
// incomplete, but sound.
class VcState {
  public:
    VcState(const Context& context, const Path& path, std::size_t bytes, std::size_t learned_bytes);

    // A search that resumes passes over `idle` cells, here and below.
    const HSearch& connections(Color color, HSearch::Goal goal, const Budget& budget, const Cells& idle = {});

    // Both players' connections, as far as they decide the game or narrow must-play, or `only` one player's.
    Verdict compute(Color mover, const Budget& budget, std::optional<Color> only = {},
                    const Cells& idle = {});

    // The verdict by the opponent's connections alone, with any learned since they were found. Must-play
    // comes from here.
    Verdict threats(Color mover, const Budget& budget, const Cells& idle = {});

    // Runs H-search from scratch and to its end, telling `recorder` of each step.
    const HSearch& record(Color color, Recorder& recorder, const Budget& budget);

    // The next four read what the calls above have found in this position.
    bool has_found(Color color) const;
    const HSearch& found(Color color) const;

    // The carrier of a full connection between two groups is captured, if it lies in regions that touch no
    // third. Filling it leaves the rest of those regions dead.
    Stones captured_regions(RuleCounts& counts) const;

    // Saves the connections, so that later positions can resume from them.
    void keep();
    bool kept() const;

    // Has the connections found in this position found anew, by a wide H-search, when they are next asked
    // for.
    void widen();

    // Until the next root, a position that has nothing to resume from gets a wide H-search too.
    void widen_fresh_starts() { fresh_reach_ = HSearch::Reach::Wide; }

    LearnedVcCache& learned(Color color) { return learned_vcs_[color]; }

    void on_new_root() {
        started_ = {};
        fresh_reach_ = HSearch::Reach::Usual;
    }
    void clear();

  private:
    const Grid& grid() const { return context_.grid; }
    const Stones& stones() const { return path_.positions[path_.depth]; }
    HSearch& search(Color color) { return color == Color::Black ? black_ : white_; }

    const Context& context_;
    const Path& path_;
    HSearch black_;
    HSearch white_;
    ByColor<bool> started_;
    HSearch::Reach fresh_reach_ = HSearch::Reach::Usual;
    ByColor<LearnedVcCache> learned_vcs_;
    ByColor<std::uint64_t> seeded_;  // Each cache's count when it last seeded the search.
    SnapshotArena snapshots_;
};

ZIGGURAT_KERNEL_END
