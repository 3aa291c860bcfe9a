#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/base/budget.h"
#include "engine/kernel/dfpn/guide.h"
#include "engine/kernel/dfpn/reasoner.h"
#include "engine/kernel/inference/network_inference.h"
#include "engine/kernel/kernel.h"
#include "engine/kernel/search/search_graph.h"

ZIGGURAT_KERNEL_BEGIN

// One thread's share of a best-first search: PUCT (Rosin, 2011; Silver and others, 2017) over a graph of
// filled-in positions, with visits counted on edges so that transpositions stay sound (Czech and others,
// 2021).
//
// A node first gets only the network. Once it has some visits, H-search cuts its moves to the useful
// must-play ones or proves it, and where the value says that a proof is near, the solver gets a share of the
// nodes.
class BestFirst {
  public:
    BestFirst(Reasoner& reasoner, Guide& guide, NetworkInference& inference, SearchGraph& graph,
              const Tuning& tuning, const SearchRequest& request, Budget& budget);

    SearchResult run();

    // The result so far, if the graph has the position.
    std::optional<SearchResult> known_result();

    // Walks down to one new position, and backs its value up. `first_move` overrides the choice at the root.
    void visit(std::optional<Cell> first_move = std::nullopt);

    // A copy, with an edge for each move that is still worth playing. H-search has seen it.
    GraphNode root();

  private:
    using Lock = std::unique_lock<std::mutex>;

    struct Step {
        NodeHandle node;
        Cell move;
    };

    NodeHandle ready_root(Lock& lock);
    bool descend(NodeHandle root, std::optional<Cell> first_move, Lock& lock);
    GraphEdge* select(GraphNode& node, bool at_root);
    void open_child(const Step& step, Lock& lock);
    NodeHandle find_or_add(const PositionKey& key, Lock& lock);
    GraphNode evaluate(const PositionKey& key);
    void back_up(bool counts, Lock& lock);
    void update_value(GraphNode& node);

    bool has_proved_child(const GraphNode& node);
    bool proof_is_due(const GraphNode& node, bool at_root);
    std::uint64_t solver_nodes_for(const GraphNode& node) const;
    void prove(NodeHandle handle, Lock& lock);

    bool has_decided(const GraphNode& root) const;
    const GraphEdge* best_edge(const GraphNode& node, bool at_root) const;
    std::vector<Cell> variation_from(const GraphEdge& first);
    double flattery_of(const GraphEdge& edge);
    SearchResult result_of(const GraphNode& root);

    Reasoner& reasoner_;
    Guide& guide_;
    SearchState& state_;
    NetworkInference& inference_;
    SearchGraph& graph_;
    const Tuning& tuning_;
    const SearchRequest& request_;
    Budget& budget_;
    PositionKey root_key_;
    std::array<float, kMaxCells> root_noise_{};  // In logits.
    std::vector<Step> path_;
};

// Between the network's logit and a value from -1 to 1.
float value_of_logit(float logit);
double logit_of_value(double value);

ZIGGURAT_KERNEL_END
