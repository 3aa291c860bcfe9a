#pragma once

#include <array>
#include <vector>

#include "engine/kernel/dfpn/guide.h"
#include "engine/kernel/dfpn/reasoner.h"
#include "engine/types/solver_record.h"

ZIGGURAT_KERNEL_BEGIN

// Focused depth-first proof-number search (FDFPN; Arneson, Hayward and Henderson, 2010), for one thread.
// step_down() updates a node's proof and disproof numbers.
//
// Hex branches too evenly for proof numbers to guide a search alone, so each node looks only at a window of
// its best unrefuted moves. All threads search from the root. Where the guide expects the mover to lose,
// every move must be refuted, so each thread in a child inflates that child's number: a virtual proof number
// (Kaneko, 2010). Elsewhere the threads stay together.
class Dfpn {
  public:
    Dfpn(Reasoner& reasoner, Guide& guide, Budget& budget)
        : reasoner_(reasoner),
          guide_(guide),
          state_(reasoner.state()),
          shared_(reasoner.shared()),
          budget_(budget) {}

    // Works on the state's position, which must be filled in, until it is solved or the budget is gone.
    ProofEntry solve(Color mover);

    OpenNode open_node(Color mover);

  private:
    static constexpr int kMaxWindow = 8;

    struct Child {
        Cell move{};
        Reasoner::Successor position;
        ProofNumbers numbers;
    };

    // The children's numbers stay here while their parent is searched, so that progress is made even if
    // the table forgets them.
    struct Window {
        std::array<Child, kMaxWindow> children;
        int size = 0;

        std::span<Child> open() { return std::span(children).first(size); }
    };

    struct Choice {
        Child* child;
        std::uint64_t disproof_threshold;  // The child's number at which another would be chosen.
    };

    // A node on this thread's way down, and the last news of it that was seen.
    struct Visit {
        DfpnShared::NodeActivity* activity;
        std::uint32_t news;
        std::uint64_t nodes_before;
        Reasoner::Effort below{};
        const MoveOrder* move_order = nullptr;  // If the way goes on by a move.
    };

    ProofEntry search(Color mover, ProofNumbers thresholds);
    ProofEntry expand(Color mover, const Visit& above);
    void restore(ProofEntry& node);
    Reasoner::Effort effort_below(const ProofEntry& node) const;
    void work_on(ProofEntry& node, ProofNumbers thresholds);
    std::uint64_t work_so_far(const ProofEntry& node) const;
    bool search_reduced(ProofEntry& node, ProofNumbers thresholds);
    void try_probe_theorem(ProofEntry& node);
    bool step_down(ProofEntry& node, Window& window, ProofNumbers thresholds);
    void refill(ProofEntry& node, Window& window);
    Choice choose(const ProofEntry& node, Window& window);

    void take_over_news(ProofEntry& node) const;
    void catch_up(ProofEntry& node, Window& window);
    void announce(ProofEntry& node);
    bool must_return() const;

    Reasoner& reasoner_;
    Guide& guide_;
    SearchState& state_;
    DfpnShared& shared_;
    Budget& budget_;
    std::array<Visit, kMaxCells + 4> path_{};
    int path_length_ = 0;
};

ZIGGURAT_KERNEL_END
