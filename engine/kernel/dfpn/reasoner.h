#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/budget.h"
#include "engine/kernel/dfpn/dfpn_shared.h"
#include "engine/kernel/inferior/probes.h"

ZIGGURAT_KERNEL_BEGIN

// Every step by which one thread of the solver changes what is proved of a node. The search only chooses
// among these steps, so it cannot make a proof wrong. Each needs the state to be at the node.
class Reasoner {
  public:
    // A position that was reached from a node by adding stones, and then filled in.
    struct Successor {
        PositionKey key;
        Stones captured;  // What each player's share of that fill-in relies on.
    };

    // How much H-search a new node gets.
    struct Effort {
        bool wide = false;            // A second, longer look.
        std::optional<Color> only{};  // The other player's connections are not looked for.
        Cells idle{};                 // Nor, with `only`, are those that end on these cells.
    };

    Reasoner(SearchState& state, DfpnShared& shared) : state_(state), shared_(shared) {}

    // Takes over the connections that other threads have learned.
    void collect_links() { shared_.collect(state_, links_collected_); }

    SearchState& state() const { return state_; }
    DfpnShared& shared() const { return shared_; }

    // All that can be said without search.
    ProofEntry expand(Color mover, Effort effort, const Budget& budget);

    Successor after_move(const ProofEntry& node, Cell move) const;
    void absorb_move(ProofEntry& node, Cell move, const Successor& child, const ProofEntry& result) const;

    // Takes in every move that the table has solved. That restores a node of which only the numbers were
    // kept.
    void absorb_known_moves(ProofEntry& node) const;

    // What the table has of the position after the move.
    std::optional<ProofEntry> known_child(const ProofEntry& node, Cell move) const;

    // If the move lets the opponent steal any strategy, this drops it and returns true.
    bool drop_if_stolen(ProofEntry& node, Cell move, const Successor& child) const;

    // The position whose loss would refute several probes at once.
    Successor premise(const ProofEntry& node, const Probing& probing) const;
    void absorb_premise(ProofEntry& node, const Probing& probing, const Successor& premise,
                        const ProofEntry& result) const;

    // Where to go from a node with captured cells or a part, instead of trying its moves.
    Successor detour(const ProofEntry& node) const;
    void absorb_detour(ProofEntry& node, const Successor& next, const ProofEntry& result) const;

    // Looks again for the opponent's connections, with the connections learned since.
    void reconsider(ProofEntry& node, const Budget& budget);

    // The node has no candidates left.
    void conclude_loss(ProofEntry& node) const;

    // Stores the node. If it is solved, the pieces and images of its proof are kept too.
    void record(const ProofEntry& node);

    // Takes back a node that an earlier run recorded, with the pieces of its proof. The state may be
    // anywhere.
    void remember(const ProofEntry& node);

  private:
    const Rules& rules() const { return state_.context().rules; }
    const Geometry& board() const { return state_.grid().geometry(); }

    Successor filled_in(const Stones& stones, Color mover) const;
    Cells proof_before(const Successor& next, const ProofEntry& result) const;
    void find_part(ProofEntry& node);
    void conclude(ProofEntry& node, Color winner) const;
    void learn_links(const ProofEntry& node);

    SearchState& state_;
    DfpnShared& shared_;
    std::uint64_t links_collected_ = 0;
    std::vector<LearnedVc> pieces_;  // Scratch.
};

ZIGGURAT_KERNEL_END
