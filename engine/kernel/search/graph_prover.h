#pragma once

#include <span>

#include "engine/kernel/dfpn/guide.h"
#include "engine/kernel/dfpn/reasoner.h"
#include "engine/kernel/search/search_graph.h"

// Where best-first search meets the solver. The graph proves nothing by itself: each of its proofs is made by
// the solver's Reasoner and stored in the solver's table, with the proof set that it takes to play it out.
ZIGGURAT_KERNEL_BEGIN

struct ProvedChild {
    Cell move;
    ProofEntry result;
};

// The solver's entry for a node that has a winner.
ProofEntry proof_of(const GraphNode& node);

// What H-search, the proved children and up to `solver_nodes` of proof-number search make of a position. It
// is credited with at least `work`. This needs no lock.
ProofEntry prove_position(Reasoner& reasoner, Guide& guide, const PositionKey& key,
                          std::span<const ProvedChild> children, std::uint64_t solver_nodes,
                          std::uint32_t work, Budget& budget);

// Gives the node the entry's winner, or else cuts its moves down to the entry's candidates.
void adopt_proof(GraphNode& node, const ProofEntry& entry);

ZIGGURAT_KERNEL_END
