#include "engine/kernel/search/best_first.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>
#include <tuple>

#include "engine/base/random.h"
#include "engine/kernel/search/graph_prover.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr std::uint32_t kMostVisits = 1U << 31;
constexpr std::size_t kLongestVariation = 40;
constexpr double kValuePerLogit = 0.25;  // The slope at a typical value.

// Of moves with equal visits the one of higher value, and before any visit the likeliest.
const GraphEdge* most_visited(const GraphNode& node) {
    const auto best = std::ranges::max_element(node.edges, {}, [](const GraphEdge& edge) {
        return std::tuple(edge.visits, edge.visits > 0 ? edge.value : edge.prior);
    });
    return best == node.edges.end() ? nullptr : &*best;
}

std::uint32_t edge_visits(const GraphNode& node) {
    std::uint32_t visits = 0;
    for (const GraphEdge& edge : node.edges) visits += edge.visits;
    return visits;
}

}  // namespace

float value_of_logit(float logit) { return std::tanh(logit / 2); }

double logit_of_value(double value) {
    constexpr double kSurest = 0.9999;
    return 2 * std::atanh(std::clamp(value, -kSurest, kSurest));
}

BestFirst::BestFirst(Reasoner& reasoner, Guide& guide, NetworkInference& inference, SearchGraph& graph,
                     const Tuning& tuning, const SearchRequest& request, Budget& budget)
    : reasoner_(reasoner),
      guide_(guide),
      state_(reasoner.state()),
      inference_(inference),
      graph_(graph),
      tuning_(tuning),
      request_(request),
      budget_(budget) {
    state_.reset(stones_of(request.position));
    state_.fill_in();
    root_key_ = {state_.stones(), request.mover};
    if (request.noise == 0) return;
    std::mt19937_64 random(request.noise_seed);
    for (const Cell cell : state_.empty())
        root_noise_[index(cell)] = static_cast<float>(request.noise * uniform(random));
}

SearchResult BestFirst::run() {
    for (std::uint64_t next_report = 1;; visit()) {
        Lock lock(graph_.mutex());
        const GraphNode& node = *graph_.get(ready_root(lock));
        if (node.winner || budget_.exhausted() || has_decided(node)) return result_of(node);
        if (request_.on_progress && budget_.nodes() >= next_report) {
            constexpr std::uint64_t kReportNodes = 128;
            next_report = budget_.nodes() + std::min(budget_.nodes(), kReportNodes);
            const SearchResult result = result_of(node);
            lock.unlock();
            request_.on_progress(result);
        }
    }
}

std::optional<SearchResult> BestFirst::known_result() {
    const Lock lock(graph_.mutex());
    const GraphNode* node = graph_.get(graph_.find(root_key_));
    return node != nullptr ? std::optional(result_of(*node)) : std::nullopt;
}

void BestFirst::visit(std::optional<Cell> first_move) {
    Lock lock(graph_.mutex());
    path_.clear();
    back_up(descend(ready_root(lock), first_move, lock), lock);
}

GraphNode BestFirst::root() {
    Lock lock(graph_.mutex());
    return *graph_.get(ready_root(lock));
}

// However tight the limits, the root gets the network and a look from the solver. In a graph too small even
// for that, it goes without the look.
NodeHandle BestFirst::ready_root(Lock& lock) {
    NodeHandle handle = find_or_add(root_key_, lock);
    if (const GraphNode& found = *graph_.get(handle);
        !found.winner && !found.proving && found.proof_visits == 0) {
        prove(handle, lock);
        handle = find_or_add(root_key_, lock);
    }
    GraphNode& node = *graph_.get(handle);
    graph_.touch(node);
    while (!node.unopened.empty()) node.open_next();  // Noise may favour any of them.
    return handle;
}

// Returns whether the walk found a value that counts as a visit of its path.
bool BestFirst::descend(NodeHandle root, std::optional<Cell> first_move, Lock& lock) {
    for (NodeHandle handle = root;;) {
        GraphNode& node = *graph_.get(handle);
        graph_.touch(node);
        if (node.winner) return false;
        if (proof_is_due(node, path_.empty())) {
            prove(handle, lock);
            return false;
        }
        GraphEdge* edge =
            path_.empty() && first_move ? node.edge_for(*first_move) : select(node, path_.empty());
        if (edge == nullptr) {
            // Other threads are at work on all its moves.
            lock.unlock();
            std::this_thread::yield();
            lock.lock();
            return false;
        }
        path_.push_back({handle, edge->cell});
        ++edge->in_flight;
        const GraphNode* child = graph_.get(edge->child);
        if (child == nullptr) {
            open_child(path_.back(), lock);
            return true;
        }
        // What other lines have learned of the child is news to this edge, and costs no evaluation.
        if (child->visits >= edge->visits + edge->in_flight) return true;
        handle = edge->child;
    }
}

GraphEdge* BestFirst::select(GraphNode& node, bool at_root) {
    constexpr double kGrowthVisits = 500;
    double visits = 1;
    double prior_visited = 0;
    for (const GraphEdge& edge : node.edges) {
        visits += edge.visits + edge.in_flight;
        if (edge.visits > 0) prior_visited += edge.prior;
    }
    const double exploration =
        (tuning_.exploration + tuning_.exploration_growth * std::log1p(visits / kGrowthVisits)) *
        std::sqrt(visits);
    const double first_play = node.value - tuning_.first_play_reduction * std::sqrt(prior_visited);

    GraphEdge* best = nullptr;
    double highest = -HUGE_VAL;
    for (GraphEdge& edge : node.edges) {
        const GraphNode* child = graph_.get(edge.child);
        if (child != nullptr ? child->winner.has_value() : edge.in_flight > 0) continue;
        // Virtual loss: each thread below the edge counts as a lost visit, which steers the others elsewhere.
        double value = edge.visits == 0 ? first_play
                                        : (double{edge.value} * edge.visits - edge.in_flight) /
                                              (edge.visits + edge.in_flight);
        double prior = edge.prior;
        if (const float noise = at_root ? root_noise_[index(edge.cell)] : 0; noise != 0) {
            value += kValuePerLogit * noise;
            prior *= std::exp(3 * (noise - request_.noise / 2));
        }
        const double score = value + exploration * prior / (1 + edge.visits + edge.in_flight);
        if (score > highest) best = &edge;
        highest = std::max(highest, score);
    }
    if (node.unopened.empty()) return best;
    const double next_prior = node.unopened.back().prior / GraphNode::Unopened::kPriorUnit;
    return first_play + exploration * next_prior > highest ? &node.open_next() : best;
}

void BestFirst::open_child(const Step& step, Lock& lock) {
    const PositionKey parent = graph_.get(step.node)->key;
    lock.unlock();
    state_.reset(parent.stones);
    state_.play(parent.mover, step.move);
    state_.fill_in();
    const PositionKey key{state_.stones(), opponent(parent.mover)};
    lock.lock();
    const NodeHandle child = find_or_add(key, lock);
    GraphNode* node = graph_.get(step.node);
    if (GraphEdge* edge = node != nullptr ? node->edge_for(step.move) : nullptr) edge->child = child;
}

NodeHandle BestFirst::find_or_add(const PositionKey& key, Lock& lock) {
    if (const NodeHandle known = graph_.find(key); graph_.get(known) != nullptr) return known;
    lock.unlock();
    GraphNode node = evaluate(key);
    lock.lock();
    const NodeHandle meanwhile = graph_.find(key);
    return graph_.get(meanwhile) != nullptr ? meanwhile : graph_.insert(std::move(node));
}

GraphNode BestFirst::evaluate(const PositionKey& key) {
    GraphNode node{.key = key};
    const Grid& grid = state_.grid();
    std::optional<ProofEntry> known = reasoner_.shared().table.find(key);
    const bool ended = grid.spans(Color::Black, key.stones[Color::Black]) ||
                       grid.spans(Color::White, key.stones[Color::White]);
    if (ended) known = prove_position(reasoner_, guide_, key, {}, 0, 0, budget_);
    if (known && known->solved()) {
        adopt_proof(node, *known);
        return node;
    }

    budget_.count_nodes();
    node.value = node.static_value = value_of_logit(inference_.run(key.stones, key.mover));
    const Cells moves =
        known && known->expanded && known->candidates.any() ? known->candidates : grid.empty(key.stones);
    std::array<float, kMaxCells> weights;  // NOLINT(*-member-init)
    float highest = -HUGE_VALF;
    for (const Cell cell : moves)
        highest = std::max(highest, weights[index(cell)] = inference_.policy_logit(cell));
    const auto temperature = static_cast<float>(tuning_.policy_temperature);
    float total = 0;
    for (const Cell cell : moves)
        total += weights[index(cell)] = std::exp((weights[index(cell)] - highest) / temperature);
    node.unopened.reserve(moves.size());
    for (const Cell cell : moves) {
        const float prior = weights[index(cell)] / total * GraphNode::Unopened::kPriorUnit;
        node.unopened.push_back({cell, static_cast<std::uint16_t>(std::max(prior, 1.0F))});
    }
    std::ranges::sort(node.unopened, {}, [](const GraphNode::Unopened& move) {
        return std::pair(move.prior, index(move.cell));
    });
    return node;
}

// A proof climbs the path at once, for as far as it settles nodes.
void BestFirst::back_up(bool counts, Lock& lock) {
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
        GraphNode* node = graph_.get(step->node);
        if (node == nullptr || node->winner) continue;
        if (GraphEdge* edge = node->edge_for(step->move)) {
            if (edge->in_flight > 0) --edge->in_flight;
            if (counts && node->visits < kMostVisits) {
                ++edge->visits;
                ++node->visits;
            }
        }
        update_value(*node);
        if (!node->proving && has_proved_child(*node) && !budget_.interrupted()) prove(step->node, lock);
    }
}

// A refuted move will never be played, so it leaves the mean.
void BestFirst::update_value(GraphNode& node) {
    double sum = node.static_value;
    double weight = 1;
    for (GraphEdge& edge : node.edges) {
        if (const GraphNode* child = graph_.get(edge.child)) {
            edge.value = -child->value;
            if (child->winner == child->key.mover) continue;
        }
        sum += double{edge.value} * edge.visits;
        weight += edge.visits;
    }
    node.value = static_cast<float>(sum / weight);
}

bool BestFirst::has_proved_child(const GraphNode& node) {
    return std::ranges::any_of(node.edges, [&](const GraphEdge& edge) {
        const GraphNode* child = graph_.get(edge.child);
        return child != nullptr && child->winner;
    });
}

// After its first look, the solver returns each time that the visits have doubled.
bool BestFirst::proof_is_due(const GraphNode& node, bool at_root) {
    if (node.proving) return false;
    if (has_proved_child(node)) return true;
    const auto first_look = static_cast<std::uint32_t>(tuning_.connection_visits);
    if (node.proof_visits == 0) return node.visits >= first_look;
    return node.visits / 2 >= std::max(node.proof_visits, first_look / 2) &&
           (at_root || solver_nodes_for(node) > 0);
}

std::uint64_t BestFirst::solver_nodes_for(const GraphNode& node) const {
    // With so few empty cells the solver is often done first, whatever the value.
    constexpr int kFewCells = 64;
    constexpr double kLeastRootShare = 0.01;
    const bool near = std::abs(node.value) >= tuning_.proof_near;
    double share = near ? tuning_.solver_share : 0;
    if (node.key == root_key_) {
        const bool small = state_.grid().empty(node.key.stones).size() <= kFewCells;
        share = near || small ? tuning_.root_solver_share : kLeastRootShare;
    }
    return static_cast<std::uint64_t>(request_.solver_effort * share * (node.visits - node.proof_visits));
}

void BestFirst::prove(NodeHandle handle, Lock& lock) {
    GraphNode* node = graph_.get(handle);
    std::vector<ProvedChild> children;
    for (const GraphEdge& edge : node->edges) {
        const GraphNode* child = graph_.get(edge.child);
        if (child != nullptr && child->winner) children.push_back({edge.cell, proof_of(*child)});
    }
    const PositionKey key = node->key;
    const std::uint32_t visits = node->visits;
    const bool scheduled = children.empty() || node->proof_visits == 0;
    const std::uint64_t solver_nodes = children.empty() ? solver_nodes_for(*node) : 0;
    node->proving = true;
    lock.unlock();
    const ProofEntry entry = prove_position(reasoner_, guide_, key, children, solver_nodes, visits, budget_);
    lock.lock();

    node = graph_.get(handle);
    if (node == nullptr) return;
    node->proving = false;
    if (scheduled) node->proof_visits = visits;
    adopt_proof(*node, entry);
    if (!node->winner) update_value(*node);
}

// On a clock, a choice that has most of the visits takes less than its usual time, and one in doubt takes
// more.
bool BestFirst::has_decided(const GraphNode& root) const {
    constexpr double kSettledShare = 0.9;
    constexpr double kUnsettledShare = 0.35;
    if (root.visits >= kMostVisits || (root.edges.size() == 1 && !request_.wants_value)) return true;
    if (!request_.usual_time) return false;
    const GraphEdge& best = *most_visited(root);
    const bool has_rival = std::ranges::any_of(root.edges, [&](const GraphEdge& edge) {
        return edge.visits > best.visits / 8 && edge.value > best.value;
    });
    const double share = best.visits / std::max<double>(edge_visits(root), 1);
    const double doubt =
        has_rival ? 1 : std::clamp((kSettledShare - share) / (kSettledShare - kUnsettledShare), 0.0, 1.0);
    return budget_.elapsed() >=
           *request_.usual_time * std::lerp(tuning_.settled_time, tuning_.unsettled_time, doubt * doubt);
}

// Of the moves with a fair share of the visits, the one whose value has the highest lower confidence bound.
const GraphEdge* BestFirst::best_edge(const GraphNode& node, bool at_root) const {
    constexpr double kLeastShare = 1.0 / 6;
    const GraphEdge* favourite = most_visited(node);
    if (favourite == nullptr || favourite->visits == 0) return favourite;
    return &*std::ranges::max_element(node.edges, {}, [&](const GraphEdge& edge) {
        if (edge.visits < kLeastShare * favourite->visits) return -HUGE_VAL;
        const double noise = at_root ? kValuePerLogit * root_noise_[index(edge.cell)] : 0;
        return edge.value + noise - tuning_.choice_caution / std::sqrt(edge.visits);
    });
}

std::vector<Cell> BestFirst::variation_from(const GraphEdge& first) {
    std::vector<Cell> line{first.cell};
    for (const GraphNode* node = graph_.get(first.child);
         node != nullptr && line.size() < kLongestVariation;) {
        const GraphEdge* edge = best_edge(*node, false);
        if (edge == nullptr || edge->visits == 0) break;
        line.push_back(edge->cell);
        node = graph_.get(edge->child);
    }
    return line;
}

// The mean over the replies flatters the mover, since the opponent will pick the best, and the mean below
// that reply flatters the opponent in turn. This many logits lead halfway there, so that the chance does not
// zigzag from move to move.
double BestFirst::flattery_of(const GraphEdge& edge) {
    constexpr double kMostFlattery = 0.2;  // More is news about this move alone.
    const GraphNode* child = graph_.get(edge.child);
    const GraphEdge* reply = child != nullptr ? best_edge(*child, false) : nullptr;
    if (reply == nullptr || reply->visits == 0) return 0;
    return std::clamp((logit_of_value(edge.value) + logit_of_value(reply->value)) / 2, -kMostFlattery,
                      kMostFlattery);
}

SearchResult BestFirst::result_of(const GraphNode& root) {
    // The caller will look for the proof in the table, which may have lost it.
    if (root.winner) reasoner_.shared().table.store(proof_of(root));
    SearchResult result{.value = logit_of_value(root.value),
                        .likely_winner = root.winner,
                        .nodes = budget_.nodes(),
                        .visits = root.visits};
    double flattery = 0;  // The best move's is taken from all, which keeps their order.
    if (const GraphEdge* best = best_edge(root, true)) {
        flattery = flattery_of(*best);
        // The mean over all of a player's moves understates the chances of a player who picks the best.
        if (best->visits > 0) result.value = logit_of_value(best->value) - flattery;
        result.line = variation_from(*best);
    }
    result.depth = static_cast<int>(result.line.size());
    const CellSet empty = request_.position.empty_cells();
    result.move = result.line.empty() ? root.winning_move.value_or(empty.any() ? empty.front() : Cell{})
                                      : result.line.front();
    for (const GraphEdge& edge : root.edges) {
        if (edge.visits > root.visits / 16) result.contenders.insert(edge.cell);
        if (request_.wants_moves && edge.visits > 0)
            result.moves.push_back(
                {variation_from(edge), logit_of_value(edge.value) - flattery, edge.visits});
    }
    return result;
}

ZIGGURAT_KERNEL_END
