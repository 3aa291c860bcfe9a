#include "engine/kernel/dfpn/guide.h"

#include <cmath>

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr float kIdleOdds = -1;  // A cell is idle below these log-odds of being in the proof set.

Findings links_to_sides(const HSearch& hsearch, const Cells& cells) {
    const Graph& graph = hsearch.graph();
    Findings findings;
    for (const int side : {0, 1}) {
        const Node edge = kEdgeNodes[side];
        for (const Cell cell : cells) {
            const Node node = graph.node_of(cell);
            const VcList& link = hsearch.table()(node, edge);
            if (node == edge || graph.adjacent(edge).contains(node) || !link.fulls.empty()) {
                findings.full_to_side[side].insert(cell);
            } else if (!link.semis.empty()) {
                findings.semi_to_side[side].insert(cell);
            }
        }
    }
    return findings;
}

// For an opinion that says nothing of work.
Outlook plain_outlook(const Cells& moves) {
    return {{}, 0, 1, 1 + 0.7F * std::log(static_cast<float>(moves.size()))};
}

}  // namespace

Guide::Guide(SearchState& state, NetworkInference& player, const Network* weights)
    : state_(state), player_(player) {
    if (weights != nullptr) own_.emplace(state.context(), *weights, nullptr);
}

ByColor<Findings> Guide::findings_of(const ProofEntry& node) const {
    const Color other = opponent(node.key.mover);
    ByColor<Findings> findings;
    const VcState& vcs = state_.vcs();
    for (const Color color : kColors) {
        if (vcs.has_found(color))
            findings[color] =
                links_to_sides(vcs.found(color), state_.grid().all() - node.key.stones[opponent(color)]);
    }
    findings[node.key.mover].at_stake = node.unrefuted;
    if (!vcs.has_found(other)) return findings;
    findings[node.key.mover].choices = node.candidates;
    findings[other].at_stake = node.proof;
    const VcList& threats = vcs.found(other).across();
    for (const int slot : Each(threats.semis.live())) findings[other].choices.insert(threats.keys[slot]);
    return findings;
}

MoveOrder Guide::rank(const ProofEntry& node) {
    Outlook outlook = plain_outlook(node.candidates);
    if (!state_.context().rules.network_order) {
        if (node.candidates.size() == 1) return order_of(outlook, node.candidates);
        state_.measure();
        for (const Cell cell : node.candidates)
            outlook.policy_logits[index(cell)] = std::log(state_.circuit().current(cell) + 1e-4F);
        return order_of(outlook, node.candidates);
    }
    state_.counts().add<&Rules::network_order>();
    const ByColor<Findings> findings = findings_of(node);
    if (listener_) listener_(node, findings);
    NetworkInference& network = own_ ? *own_ : player_;
    outlook.value_logit = network.run(node.key.stones, node.key.mover, own_ ? &findings : nullptr);
    for (const Cell cell : node.candidates) outlook.policy_logits[index(cell)] = network.policy_logit(cell);
    if (own_) {
        outlook.win_work = own_->value(kWorkOfWin);
        outlook.loss_work = own_->value(kWorkOfLoss);
        const Color winner = outlook.value_logit > 0 ? node.key.mover : opponent(node.key.mover);
        for (const Cell cell : state_.empty()) {
            if (own_->chain_logit(winner, cell) < kIdleOdds) outlook.idle.insert(cell);
        }
    }
    return order_of(outlook, node.candidates);
}

ZIGGURAT_KERNEL_END
