#pragma once

#include <functional>
#include <optional>

#include "engine/kernel/dfpn/move_order.h"
#include "engine/kernel/inference/network_inference.h"
#include "engine/kernel/state/search_state.h"

ZIGGURAT_KERNEL_BEGIN

// Forms the solver's opinion of a node, for one thread. It only ever chooses an order, and never prunes.
class Guide {
  public:
    using Listener = std::function<void(const ProofEntry&, const ByColor<Findings>&)>;

    // With no `weights`, which is how the first ones are learned, the player's network stands in.
    Guide(SearchState& state, NetworkInference& player, const Network* weights);

    // The state must be at the node, with its connections found.
    MoveOrder rank(const ProofEntry& node);

    // `listener`, unless it is empty, hears of each node that is ranked from now on.
    void tell(Listener listener) { listener_ = std::move(listener); }

  private:
    ByColor<Findings> findings_of(const ProofEntry& node) const;

    SearchState& state_;
    NetworkInference& player_;
    std::optional<NetworkInference> own_;
    Listener listener_;
};

ZIGGURAT_KERNEL_END
