#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/kernel/solver_record.h"
#include "engine/knowledge/line.h"
#include "engine/solver/proof_table.h"
#include "engine/support/budget.h"

ZIGGURAT_KERNEL_BEGIN

// Focused depth-first proof-number search with proof sets, for one thread.
//
// Hex branches too evenly for proof numbers to guide a search alone, so each node looks only at a window
// of its best unrefuted moves. A refutation's proof set refutes every sibling outside it as well.
class Dfpn {
  public:
    Dfpn(Line& line, ProofTable& table, Budget& budget) : line_(line), table_(table), budget_(budget) {}

    // Works on the line's position, which must be filled in, until it is solved or the budget is gone.
    ProofEntry solve(Color mover);

    std::vector<OpenMove> open_moves(Color mover);

  private:
    static constexpr int kMaxWindow = 8;

    struct Child {
        Cell move{};
        Stones stones;    // After fill-in,
        Stones captured;  // which captured these.
        ProofNumbers numbers;
    };

    // The children's numbers stay here while their parent is searched, so that progress is made even if
    // the table forgets them.
    struct Window {
        std::array<Child, kMaxWindow> children;
        int size = 0;
    };

    ProofEntry search(Color mover, ProofNumbers thresholds);
    void search_moves(ProofEntry& node, ProofNumbers thresholds);
    void search_filled(ProofEntry& node, ProofNumbers thresholds);
    ProofEntry expand(const PositionKey& key);
    void refill(ProofEntry& node, Window& window);
    void absorb(ProofEntry& node, const Child& child, const ProofEntry& result);
    void conclude(ProofEntry& node, Color winner) const;

    Line& line_;
    ProofTable& table_;
    Budget& budget_;
};

ZIGGURAT_KERNEL_END
