#include "engine/kernel/search/graph_prover.h"

#include <algorithm>

#include "engine/kernel/dfpn/dfpn.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

void keep_only(GraphNode& node, const Cells& moves) {
    constexpr float kWhole = GraphNode::Unopened::kPriorUnit;
    std::erase_if(node.edges, [&](const GraphEdge& edge) { return !moves.contains(edge.cell); });
    std::erase_if(node.unopened, [&](const GraphNode::Unopened& move) { return !moves.contains(move.cell); });
    Cells missing = moves;
    for (const GraphEdge& edge : node.edges) missing.erase(edge.cell);
    for (const GraphNode::Unopened& move : node.unopened) missing.erase(move.cell);
    // If the table has lost the position and pruned it afresh, other moves may stand for those that were
    // kept.
    for (const Cell cell : missing) node.unopened.insert(node.unopened.begin(), {cell, 1});

    float total = 0;
    for (const GraphEdge& edge : node.edges) total += edge.prior;
    for (const GraphNode::Unopened& move : node.unopened) total += move.prior / kWhole;
    for (GraphEdge& edge : node.edges) edge.prior /= total;
    for (GraphNode::Unopened& move : node.unopened)
        move.prior = static_cast<std::uint16_t>(std::clamp(move.prior / total, 1.0F, kWhole));
}

}  // namespace

ProofEntry proof_of(const GraphNode& node) {
    return {.key = node.key,
            .proof = node.proof,
            .numbers = ProofNumbers::settled(node.winner == node.key.mover),
            .work = node.visits,
            .move = node.winning_move,
            .expanded = true};
}

ProofEntry prove_position(Reasoner& reasoner, Guide& guide, const PositionKey& key,
                          std::span<const ProvedChild> children, std::uint64_t solver_nodes,
                          std::uint32_t work, Budget& budget) {
    reasoner.state().reset(key.stones);
    ProofEntry entry{.key = key, .expanded = true};
    const auto absorb = [&](const ProvedChild& child) {
        reasoner.absorb_move(entry, child.move, reasoner.after_move(entry, child.move), child.result);
    };

    // A winning move needs no H-search.
    const auto winning =
        std::ranges::find_if(children, [](const ProvedChild& child) { return child.result.lost(); });
    if (winning != children.end()) {
        absorb(*winning);
    } else {
        Budget share(budget.share().at_most(solver_nodes));
        entry = Dfpn(reasoner, guide, share).solve(key.mover);
        if (entry.solved() || (children.empty() && entry.candidates.any())) return entry;
        for (const ProvedChild& child : children) {
            if (entry.candidates.contains(child.move)) absorb(child);
        }
        if (entry.candidates.empty()) reasoner.conclude_loss(entry);
    }
    entry.work = std::max<std::uint64_t>(entry.work, work);
    reasoner.record(entry);
    return entry;
}

void adopt_proof(GraphNode& node, const ProofEntry& entry) {
    if (!entry.solved()) return keep_only(node, entry.candidates);
    node.winner = entry.winner();
    node.winning_move = entry.move;
    node.proof = entry.proof;
    node.value = entry.won() ? 1 : -1;
    node.edges = {};
    node.unopened = {};
}

ZIGGURAT_KERNEL_END
