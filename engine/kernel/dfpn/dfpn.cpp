#include "engine/kernel/dfpn/dfpn.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/kernel/dfpn/move_order.h"
#include "engine/kernel/dfpn/records.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr std::uint64_t kInfinite = ProofNumbers::kInfinite;

constexpr std::uint64_t kHardWork = 6;  // Nodes spent on a position before a probe theorem is tried.
// The proof number at which the premise of a probe theorem is given up.
constexpr std::uint64_t kPremiseWork = 100;
// A node with this much work and this many empty cells has a wide H-search for each new child.
constexpr std::uint64_t kWideWork = 300;
constexpr int kWideCells = 56;
// The children of a node with less work than this get H-search for one player alone, if the log-odds of that
// player's win reach the first bound. A child for which they then fall below the second gets both.
constexpr std::uint64_t kOneSidedWork = 30;
constexpr float kSureOdds = 2.5F;
constexpr float kDoubtfulOdds = 0.5F;
// What each thread in a child adds to its price, as a multiple, where the mover seems to be lost.
constexpr int kVirtualProof = 4;

bool takes_detour(const ProofEntry& node) { return node.captured != Stones{} || node.part.any(); }

// The logarithm of the odds that the guide gives that player.
float odds_for(Color color, const ProofEntry& node) {
    return (color == node.key.mover ? 1.0F : -1.0F) * value_logit_of(node.move_order);
}

// The 1+epsilon trick (Pawlewicz and Lew, 2007): a child is left only once its number is well past the
// runner-up's. Where a loss is nearer than a win, each refutation is finished, since it serves for other
// moves too. Elsewhere the quickest win is worth looking for.
std::uint64_t well_past(double number, const ProofEntry& node) {
    const double factor = node.numbers.disproof < node.numbers.proof ? 3 : 1.06;
    return static_cast<std::uint64_t>(std::min(factor * number, double{kInfinite - 1})) + 1;
}

}  // namespace

ProofEntry Dfpn::solve(Color mover) { return search(mover, {kInfinite, kInfinite}); }

OpenNode Dfpn::open_node(Color mover) {
    ProofEntry node = search(mover, {0, 0});
    if (node.solved()) return {};
    const auto in_nodes = [](std::uint64_t number) { return 1 + number / ProofNumbers::kPerNode; };
    OpenNode open{.candidates = node.candidates.size(),
                  .work = node.work,
                  .win_work = in_nodes(node.numbers.proof),
                  .loss_work = in_nodes(node.numbers.disproof)};
    const auto add = [&](const PositionKey& key, std::optional<Cell> move, ProofNumbers numbers) {
        open.moves.push_back({position_of(state_.grid().geometry(), key.stones), key.mover, move,
                              numbers.proof, numbers.disproof,
                              shared_.table.find(key).value_or(ProofEntry{}).work});
    };
    if (takes_detour(node)) {
        const PositionKey key = reasoner_.detour(node).key;
        add(key, {}, key.mover == mover ? node.numbers : node.numbers.for_opponent());
        return open;
    }
    Window window;
    refill(node, window);
    for (const Child& child : window.open()) add(child.position.key, child.move, child.numbers);
    std::ranges::stable_sort(open.moves, {}, &OpenMove::disproof_number);
    return open;
}

// Returns once either of the node's numbers reaches its threshold.
ProofEntry Dfpn::search(Color mover, ProofNumbers thresholds) {
    const PositionKey key{state_.stones(), mover};
    const std::optional<ProofEntry> known = shared_.table.find(key);
    if (known && known->solved()) return *known;

    DfpnShared::NodeActivity& activity = shared_.activity(key);
    ++activity.visitors;
    path_[path_length_++] = {&activity, activity.news, budget_.nodes()};
    const bool root = path_length_ == 1;
    const bool fresh = !known || !known->expanded || (root && known->only);
    ProofEntry node = fresh ? expand(mover, root ? Visit{} : path_[path_length_ - 2]) : *known;
    // An expansion that was cut short is sound, but not worth keeping.
    if (node.solved() || !fresh || !budget_.interrupted()) {
        if (known) node.work = known->work;
        if (known && !known->expanded && !node.solved() && !takes_detour(node)) restore(node);
        if (fresh && !node.solved() && shared_.several()) shared_.table.store(node);
        if (!node.solved()) work_on(node, thresholds);
        if (shared_.several()) take_over_news(node);
        node.work = work_so_far(node);
        reasoner_.record(node);
        if (node.solved()) announce(node);
    }
    --path_length_;
    --activity.visitors;
    return node;
}

ProofEntry Dfpn::expand(Color mover, const Visit& above) {
    budget_.count_nodes();
    for (Reasoner::Effort effort = above.below;; effort = {}) {
        ProofEntry node = reasoner_.expand(mover, effort, budget_);
        if (node.solved() || node.candidates.empty() || node.captured != Stones{}) return node;
        const bool forced =
            above.move_order != nullptr && effort.only == opponent(mover) && node.candidates.size() == 1;
        node.move_order =
            forced ? forced_order(*above.move_order, node.candidates.front()) : guide_.rank(node);
        if (!effort.only || odds_for(*effort.only, node) >= kDoubtfulOdds) return node;
    }
}

// For a node that a database gave. The guide now sees other links than it did then, and the moves that were
// being worked on must not fall out of the window for that.
void Dfpn::restore(ProofEntry& node) {
    reasoner_.absorb_known_moves(node);
    if (node.solved()) return;
    std::array<std::uint64_t, MoveOrder::kMoves> works{};
    for (int i = 0; i < node.move_order.count; ++i) {
        const std::optional<ProofEntry> child = reasoner_.known_child(node, node.move_order.cells[i]);
        if (child) works[i] = child->work;
    }
    sort_by_work(node.move_order, works);
}

// H-search for the player who loses is wasted, unless the guide is wrong about who that is.
Reasoner::Effort Dfpn::effort_below(const ProofEntry& node) const {
    const Rules& rules = state_.context().rules;
    const std::uint64_t work = work_so_far(node);
    Reasoner::Effort effort{
        .wide = rules.wide_search &&
                ((work >= kWideWork && state_.empty().size() >= kWideCells) || rules.all_hard)};
    for (const Color color : kColors) {
        if (odds_for(color, node) >= kSureOdds && work < kOneSidedWork) effort.only = color;
    }
    if (effort.only) effort.idle = node.move_order.idle;
    return effort;
}

void Dfpn::work_on(ProofEntry& node, ProofNumbers thresholds) {
    Window window;
    for (bool more = true; more;) {
        if (shared_.several()) catch_up(node, window);
        if (node.solved()) return;
        const int progress = node.progress();
        more = takes_detour(node) ? search_reduced(node, thresholds) : step_down(node, window, thresholds);
        if (node.solved()) return;
        if (node.progress() > progress) announce(node);
    }
}

std::uint64_t Dfpn::work_so_far(const ProofEntry& node) const {
    return node.work + budget_.nodes() - path_[path_length_ - 1].nodes_before;
}

// Searches the node's detour. Returns whether to go on with the node.
bool Dfpn::search_reduced(ProofEntry& node, ProofNumbers thresholds) {
    if (must_return()) return false;
    const Reasoner::Successor next = reasoner_.detour(node);
    const bool same_mover = next.key.mover == node.key.mover;
    Visit& visit = path_[path_length_ - 1];
    visit.move_order = nullptr;
    if (path_length_ > 1) visit.below = path_[path_length_ - 2].below;
    visit.below.wide = false;
    state_.push(next.key.stones);
    const ProofEntry result = search(next.key.mover, same_mover ? thresholds : thresholds.for_opponent());
    state_.undo();
    if (result.solved()) {
        reasoner_.absorb_detour(node, next, result);
        return true;
    }
    node.numbers = same_mover ? result.numbers : result.numbers.for_opponent();
    return node.numbers.proof < thresholds.proof && node.numbers.disproof < thresholds.disproof;
}

// This pays only at a node that has proved hard.
void Dfpn::try_probe_theorem(ProofEntry& node) {
    node.probed = true;
    const std::optional<Probing> probing =
        multi_move_probing(state_.grid(), node.key.stones, node.key.mover, node.candidates);
    if (!probing) return;
    const Reasoner::Successor premise = reasoner_.premise(node, *probing);
    state_.push(premise.key.stones);
    const ProofEntry result = search(premise.key.mover, {kPremiseWork, kPremiseWork});
    state_.undo();
    reasoner_.absorb_premise(node, *probing, premise, result);
}

// Sets the node's proof number to the least of its children's disproof numbers, and its disproof number to
// the sum of their proof numbers. Then searches the most proving child. Returns whether to go on with the
// node.
bool Dfpn::step_down(ProofEntry& node, Window& window, ProofNumbers thresholds) {
    const Rules& rules = state_.context().rules;
    if (rules.multi_move_probes && !node.probed && node.candidates.size() > 2 &&
        (work_so_far(node) >= kHardWork || rules.all_hard)) {
        try_probe_theorem(node);
    }
    Reasoner::Effort& below = path_[path_length_ - 1].below;
    below = effort_below(node);
    path_[path_length_ - 1].move_order = &node.move_order;
    if (below.wide) state_.vcs().widen_fresh_starts();
    refill(node, window);
    if (node.solved()) return false;
    std::uint64_t proof = kInfinite;
    std::uint64_t disproof = 0;
    Cells waiting = node.candidates;
    for (const Child& child : window.open()) {
        proof = std::min(proof, child.numbers.disproof);
        disproof += child.numbers.proof;
        waiting.erase(child.move);
    }
    node.numbers = {proof, ProofNumbers::finite(disproof + waiting_cost(node.move_order, waiting))};
    if (node.numbers.proof >= thresholds.proof || node.numbers.disproof >= thresholds.disproof ||
        must_return())
        return false;

    const auto [child, disproof_threshold] = choose(node, window);
    const Color other = opponent(node.key.mover);
    const std::uint64_t links_before = state_.vcs().learned(other).count();
    state_.push(child->position.key.stones);
    // A thread that was steered to a dearer child must still get some work done there.
    const std::uint64_t now = child->numbers.disproof;
    const std::uint64_t least = (now > proof ? ProofNumbers::finite(now + now / 4) : now) + 1;
    const ProofEntry result =
        search(other, {.proof = thresholds.disproof - node.numbers.disproof + child->numbers.proof,
                       .disproof = std::max(least, std::min(thresholds.proof, disproof_threshold))});
    state_.undo();
    child->numbers = result.numbers;
    if (result.solved()) reasoner_.absorb_move(node, child->move, child->position, result);
    const bool more_threats =
        node.only == node.key.mover || state_.vcs().learned(other).count() != links_before;
    if (result.won() && node.candidates.any() && more_threats) reasoner_.reconsider(node, budget_);
    return true;
}

// Drops refuted moves from the window and admits the next best, or finds that the node is solved.
void Dfpn::refill(ProofEntry& node, Window& window) {
    while (!node.solved()) {
        if (node.candidates.empty()) {
            reasoner_.conclude_loss(node);
            return;
        }
        Cells waiting = node.candidates;
        int kept = 0;
        for (const Child& child : window.open()) {
            if (!waiting.contains(child.move)) continue;
            waiting.erase(child.move);
            window.children[kept++] = child;
        }
        window.size = kept;
        const std::optional<Cell> move = best_of(node.move_order, waiting);
        if (!move || kept >= std::min(kMaxWindow, window_size(node.candidates.size()))) return;

        Child& child = window.children[window.size++];
        child = {*move, reasoner_.after_move(node, *move), {}};
        const std::optional<ProofEntry> known = shared_.table.find(child.position.key);
        child.numbers = known ? known->numbers : unseen_child(node.move_order, *move);
        if (known && known->solved()) {
            reasoner_.absorb_move(node, *move, child.position, *known);
        } else {
            reasoner_.drop_if_stolen(node, *move, child.position);
        }
    }
}

Dfpn::Choice Dfpn::choose(const ProofEntry& node, Window& window) {
    const auto factor = [&](const Child& child) {
        const int others = shared_.several() ? shared_.activity(child.position.key).visitors.load() : 0;
        const int crowding =
            others > 0 && odds_for(node.key.mover, node) <= 0 ? 1 + kVirtualProof * others : 1;
        return crowding * surcharge(node.move_order, child.move);
    };
    Child* best = window.children.data();
    if (window.size == 1) return {best, kInfinite};
    double least = HUGE_VAL;
    double runner_up = HUGE_VAL;
    for (Child& child : window.open()) {
        const double price = static_cast<double>(child.numbers.disproof) * factor(child);
        runner_up = std::min(runner_up, std::max(price, least));
        if (price < least) best = &child;
        least = std::min(least, price);
    }
    return {best, well_past(runner_up / factor(*best), node)};
}

// The entry is taken whole: two lists of candidates that were pruned apart must never be intersected. Its
// work lacks only what threads have done there since they entered, which each adds as it leaves.
void Dfpn::take_over_news(ProofEntry& node) const {
    const std::optional<ProofEntry> theirs = shared_.table.find(node.key);
    if (!theirs) return;
    const std::uint64_t work = std::max(node.work, theirs->work);
    if (theirs->progress() > node.progress()) node = *theirs;
    node.work = work;
}

// Takes over what other threads have found out about the node and its children.
void Dfpn::catch_up(ProofEntry& node, Window& window) {
    Visit& visit = path_[path_length_ - 1];
    if (const std::uint32_t news = visit.activity->news; std::exchange(visit.news, news) != news)
        take_over_news(node);
    for (Child& child : window.open()) {
        if (node.solved() || !node.candidates.contains(child.move)) continue;
        const std::optional<ProofEntry> known = shared_.table.find(child.position.key);
        if (!known) continue;
        child.numbers = known->numbers;
        if (known->solved()) reasoner_.absorb_move(node, child.move, child.position, *known);
    }
}

// Calls back any other threads that are below this node, since their work may now be needless.
void Dfpn::announce(ProofEntry& node) {
    Visit& visit = path_[path_length_ - 1];
    if (!shared_.several() || visit.activity->visitors == 1) return;
    take_over_news(node);
    shared_.table.store(node);
    if (visit.activity->news++ == visit.news) ++visit.news;
}

bool Dfpn::must_return() const {
    const auto has_news = [](const Visit& visit) {
        return visit.activity->news.load(std::memory_order_relaxed) != visit.news;
    };
    return budget_.exhausted() ||
           (shared_.several() && std::any_of(path_.begin(), path_.begin() + path_length_ - 1, has_news));
}

ZIGGURAT_KERNEL_END
