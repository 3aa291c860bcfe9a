#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "engine/base/budget.h"
#include "engine/base/ring_queue.h"
#include "engine/kernel/connections/graph.h"
#include "engine/kernel/connections/recorder.h"
#include "engine/kernel/connections/snapshot.h"
#include "engine/kernel/connections/templates.h"
#include "engine/kernel/connections/vc_table.h"
#include "engine/types/rules.h"

ZIGGURAT_KERNEL_BEGIN

// H-search (Anshelevich, 2002) for one player: virtual connections (VCs) built by the AND and OR rules. A
// full is a full connection, and a semi a semi-connection.
//
// full(x, y, C) means: if we own x and y, and the opponent owns every other empty cell outside C, we link
// x to y even when the opponent starts. A semi means the same when we start, at its key. By this
// definition a connection survives any stone of ours, and any of the opponent's outside it, which is
// why a search can resume from the connections of an earlier position.
//
// Everything in the table is true at all times, so an interrupted search is merely less complete.
class HSearch {
  public:
    // What to look for between the two edges; the search pauses as soon as it has it.
    enum class Goal : std::uint8_t { Semi, Full, Everything };

    // How far apart two empty cells may be to get a semi. A wide search is several times dearer, but the
    // fulls it finds are handed down to all that resume from it.
    enum class Reach : std::uint8_t { Usual, Wide };

    HSearch(const Grid& grid, const Templates& templates, const Rules& rules, Color color, std::size_t bytes);

    // `recorder`, if given, hears of each connection found until the next start or resume.
    void start(const Stones& stones, Reach reach = Reach::Usual, Recorder* recorder = nullptr);

    // Takes over what still holds of an earlier position, whose stones must all be among `stones`. `idle`
    // cells may lie in carriers, but the rules make no connection that ends on one. That only loses some.
    void resume(const Stones& stones, const Snapshot& earlier, const Cells& idle = {});

    // Adds a connection that was proved elsewhere: a semi if it has a key.
    void assume(Node from, Node to, const Cells& carrier, std::optional<Cell> key);

    // Applies the AND and OR rules until the goal is met or nothing new follows. False if interrupted.
    bool run(Goal goal, const Budget& budget);

    // Only a search that has run to its end is saved.
    void save(SnapshotArena& arena) const;

    const Stones& stones() const { return stones_; }
    const Graph& graph() const { return graph_; }
    const VcTable& table() const { return table_; }
    const VcList& across() const { return table_(kEdgeNodes[0], kEdgeNodes[1]); }
    bool reached(Goal goal) const {
        return graph_.joined() || (goal != Goal::Everything && !across().fulls.empty()) ||
               (goal == Goal::Semi && !across().semis.empty());
    }

  private:
    struct Full {
        Node from;
        Node to;
        Cells carrier;
    };

    // Setting up: hsearch_setup.cpp.
    void prepare(const Stones& stones, const Cells& old_names);
    void find_captures();
    void seed_base(Node node);
    void seed_templates(const Cells& cells);
    void copy_link(Node from, Node to, std::span<const Cells> fulls, std::span<const Cells> semis,
                   const Cell* keys, const Cells& lost);
    void merge_link(Node from, Node to, std::span<const Cells> fulls, std::span<const Cells> semis,
                    const Cell* keys, const Cells& lost, bool same_ends);

    // The rules: hsearch.cpp.
    void apply_and(VcList& link);
    void extend(Node end, Node middle, const Cells& carrier);
    template <ConnectionKind Kind>
    [[gnu::flatten]] void extend_as(Node end, Node middle, const Cells& carrier);
    template <ConnectionKind Kind>
    void conclude(const Full& first, const Full& second, const Cells& captured);
    [[gnu::flatten]] void apply_or(VcList& link);
    bool unite(VcList& link, Slots semis, const Cells& avoided);

    bool add_full(Node from, Node to, const Cells& carrier);
    bool add_semi(Node from, Node to, const Cells& carrier, Cell key);
    void queue_or(VcList& link);
    void mark_combined(VcList& link, Slots fulls);
    Slots semis_to_save(const VcList& link) const;
    NodeSet linkable(Node end, ConnectionKind kind) const;
    const Cells& captures(Node node) const { return captures_[index(node)]; }

    const Grid& grid_;
    const Templates& templates_;
    Rules rules_;
    Color color_;
    Reach reach_ = Reach::Usual;
    std::array<std::array<Cells, kMaxCells>, 2> semi_reach_;  // By Reach.

    Stones stones_;
    Cells idle_;
    Graph graph_;
    std::array<Cells, kMaxNodes> captures_;    // The cells that owning each node captures.
    std::array<NodeSet, kMaxNodes> partners_;  // The nodes to which each has a combined full.
    VcTable table_;
    RingQueue<VcList*> and_queue_;  // Each VcList is in each queue at most once.
    RingQueue<VcList*> or_queue_;
    Recorder* recorder_ = nullptr;
};

ZIGGURAT_KERNEL_END
