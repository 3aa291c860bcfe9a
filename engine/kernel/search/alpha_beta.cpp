#include "engine/kernel/search/alpha_beta.h"

#include <algorithm>
#include <cmath>
#include <random>

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr int kMaxDepth = 100 * kPly;

// A child's score as its parent sees it, and the reverse for a bound.
Score from_child(Score score) {
    return score > kDecided ? 1 - score : score < -kDecided ? -1 - score : -score;
}
Score to_child(Score score) { return score > kDecided ? -1 - score : score < -kDecided ? 1 - score : -score; }

// Draws the best move's score towards the node's static value. Evaluations err independently, so a mean
// along the line errs less than the last value alone. This keeps the order of scores, so pruning stays exact.
struct Blend {
    static constexpr int kWhole = 16;
    Score static_value;
    int static_weight;

    Score apply(Score best) const {
        return decided(best) ? best : (static_weight * static_value + (kWhole - static_weight) * best) >> 4;
    }

    // The least score that blends to `bound` or more.
    Score reaching(Score bound) const {
        if (decided(bound)) return bound;
        const double least = std::ceil(static_cast<double>(kWhole * bound - static_weight * static_value) /
                                       (kWhole - static_weight));
        return std::clamp(static_cast<Score>(least), -kDecided, kDecided + 1);
    }
};

void promote(SearchEntry& node, int index) {
    std::rotate(node.moves.begin(), node.moves.begin() + index, node.moves.begin() + index + 1);
}

// Puts first the move that an earlier search of the position found best.
void inherit_best(SearchEntry& node, const SearchEntry& earlier) {
    if (earlier.depth <= 0) return;
    for (int i = 0; i < node.move_count; ++i) {
        if (node.moves[i].cell == earlier.moves[0].cell) promote(node, i);
    }
}

}  // namespace

SearchResult AlphaBeta::run(const SearchRequest& request) {
    state_.reset(stones_of(request.position));
    state_.fill_in();
    const PositionKey key{state_.stones(), request.mover};
    SearchEntry root = evaluate(key, true, proofs_.find(key));
    if (const std::optional<SearchEntry> known = table_.entries.find(key)) inherit_best(root, *known);
    state_.vcs().keep();

    add_noise(root, request);

    Score score = root.static_value;
    int finished = 0;
    for (int depth = kPly; depth <= kMaxDepth && root.move_count > 0 && !aborted_; depth += kPly) {
        met_horizon_ = false;
        const Choice choice = search_moves(root, depth, {-kUnbounded, kUnbounded});
        // An unfinished iteration counts too: it began with the previous iteration's best move.
        if (choice.score == -kUnbounded) break;
        promote(root, choice.index);
        if (aborted_ && choice.score < -kDecided) break;
        score = choice.score;
        if (!aborted_) finished = depth;
        if (!aborted_ && request.on_progress) request.on_progress(result_of(root, score, finished));
        if (decided(score) || !met_horizon_ || (root.move_count == 1 && !request.wants_value)) break;
    }
    SearchResult result = result_of(root, score, finished);
    if (result.line.empty()) result.move = guess(request.position);
    return result;
}

SearchResult AlphaBeta::result_of(const SearchEntry& root, Score score, int depth) {
    SearchResult result{.value = score / kScorePerValue, .depth = depth / kPly, .nodes = budget_.nodes()};
    if (decided(score)) result.likely_winner = score > 0 ? root.key.mover : opponent(root.key.mover);
    for (std::optional<SearchEntry> node = root; node && node->move_count > 0;) {
        result.line.push_back(node->moves[0].cell);
        state_.play(node->key.mover, result.line.back());
        state_.fill_in();
        node = table_.entries.find(PositionKey{state_.stones(), opponent(node->key.mover)});
    }
    while (state_.depth() > 0) state_.undo();
    if (!result.line.empty()) result.move = result.line.front();
    return result;
}

// A move with a bonus also counts as more likely, or it might never be tried.
void AlphaBeta::add_noise(SearchEntry& root, const SearchRequest& request) {
    constexpr int kBonusPerPolicyCost = 6;
    std::mt19937_64 random(request.noise_seed);
    const auto spread = static_cast<std::uint64_t>(request.noise * kScorePerValue) + 1;
    for (const Cell cell : state_.empty()) root_bonus_[index(cell)] = static_cast<Score>(random() % spread);
    for (SearchEntry::Move& move : std::span(root.moves).first(root.move_count)) {
        move.policy_cost = static_cast<std::uint8_t>(
            std::max(0, move.policy_cost - root_bonus_[index(move.cell)] / kBonusPerPolicyCost));
    }
}

// A move to fall back on that needs no H-search. Without connections the current crowds into the corners,
// so the outer rows count for less.
Cell AlphaBeta::guess(const Position& position) {
    constexpr int kOuterRows = 3;
    state_.reset(stones_of(position));
    state_.measure_stones();
    const Geometry& board = position.geometry();
    Cell best = state_.empty().front();
    float highest = 0;
    for (const Cell cell : state_.empty()) {
        const Cell turned = board.rotated(cell);
        const int inset = std::min(
            {board.row(cell), board.column(cell), board.row(turned), board.column(turned), kOuterRows});
        const float score = state_.circuit().current(cell) * static_cast<float>(1 + inset);
        if (score > highest) best = cell;
        highest = std::max(highest, score);
    }
    return best;
}

SearchEntry AlphaBeta::look_up(const PositionKey& key, bool with_vcs,
                               const std::optional<ProofEntry>& proof) {
    const std::optional<SearchEntry> known = table_.entries.find(key);
    if (known && (known->with_vcs || !with_vcs)) return *known;
    aborted_ = aborted_ || budget_.exhausted();
    if (aborted_) return {};
    SearchEntry node = evaluate(key, with_vcs, proof);
    if (known) inherit_best(node, *known);
    if (!aborted_) table_.entries.store(node);
    return node;
}

SearchEntry AlphaBeta::evaluate(const PositionKey& key, bool with_vcs,
                                const std::optional<ProofEntry>& proof) {
    budget_.count_nodes();
    SearchEntry node{.key = key, .age = table_.age, .with_vcs = with_vcs};
    std::optional<Color> winner;
    Cells moves = state_.empty();
    if (with_vcs) {
        const Verdict verdict = state_.vcs().compute(key.mover, budget_);
        winner = verdict.winner;
        if (!winner) moves = state_.useful_moves(key.mover, verdict.mustplay);
    } else {
        for (const Color color : kColors) {
            if (state_.grid().spans(color, key.stones[color])) winner = color;
        }
    }
    // The solver may have refuted more moves than the connections do.
    if (proof && proof->candidates.any()) moves = proof->candidates;
    if (winner || moves.empty()) {
        node.with_vcs = true;
        node.score = node.static_value = winner == key.mover ? kWon : -kWon;
        return node;
    }
    aborted_ = aborted_ || (with_vcs && budget_.interrupted());
    if (aborted_) return node;
    evaluator_.evaluate(moves, node);
    node.score = node.static_value;
    return node;
}

// Fail-soft: a score outside the window is a bound.
Score AlphaBeta::search(Color mover, int depth, Window window) {
    const PositionKey key{state_.stones(), mover};
    const std::optional<ProofEntry> proof = proofs_.find(key);
    if (proof && proof->solved()) return proof->won() ? kWon : -kWon;
    const bool with_vcs = evaluator_.computes_vcs(depth);
    SearchEntry node = look_up(key, with_vcs, proof);
    if (node.move_count == 0) return node.static_value;
    if (depth <= 0) {
        met_horizon_ = true;
        return node.static_value;
    }
    if ((decided(node.score) || evaluator_.suffices(node.depth, depth)) &&
        node.bounds(window.alpha, window.beta)) {
        met_horizon_ = true;
        return node.score;
    }

    if (with_vcs && !state_.vcs().kept()) {
        state_.vcs().compute(mover, budget_);
        state_.vcs().keep();
    }
    const Blend blend{node.static_value, evaluator_.static_weight()};
    const Choice choice =
        search_moves(node, depth, {blend.reaching(window.alpha + 1) - 1, blend.reaching(window.beta)});
    if (aborted_) return 0;
    node.score = blend.apply(choice.score);
    node.depth = static_cast<std::int16_t>(depth);
    node.age = table_.age;
    using Bound = SearchEntry::Bound;
    node.bound = node.score >= window.beta   ? Bound::Lower
                 : node.score > window.alpha ? Bound::Exact
                                             : Bound::Upper;
    if (node.bound != Bound::Upper) promote(node, choice.index);
    table_.entries.store(node);
    return node.score;
}

AlphaBeta::Choice AlphaBeta::search_moves(const SearchEntry& node, int depth, Window window) {
    // ABDADA (Weill, 1996). Moves are tried in turns: the wanted moves, the moves that another thread was
    // searching when their turn came, and the rest for as long as every move tried loses.
    enum class Turn : std::uint8_t { Wanted, Deferred, LastResort };
    std::array<Turn, SearchEntry::kMaxMoves> turns{};
    const std::uint64_t node_hash = node.key.hash();
    Choice best;
    for (const Turn turn : {Turn::Wanted, Turn::Deferred, Turn::LastResort}) {
        for (int i = 0; i < node.move_count && best.score < window.beta && !aborted_; ++i) {
            if (turns[i] != turn) continue;
            if (turn == Turn::LastResort && best.score >= -kDecided) {
                met_horizon_ = true;
                break;
            }
            if (turn == Turn::Wanted && !evaluator_.plan(node, i, depth, state_.depth() == 0).wanted) {
                turns[i] = Turn::LastResort;
                continue;
            }
            const std::uint64_t move_hash = node_hash + 0x9e3779b97f4a7c15 * (index(node.moves[i].cell) + 1);
            std::atomic<std::uint64_t>& busy = table_.busy[(move_hash >> 32) % SearchTable::kBusySlots];
            if (turn == Turn::Wanted && i > 0 && busy.load(std::memory_order_relaxed) == move_hash) {
                turns[i] = Turn::Deferred;
                continue;
            }
            busy.store(move_hash, std::memory_order_relaxed);
            const Score score =
                search_move(node, i, depth, {std::max(window.alpha, best.score), window.beta});
            busy.store(0, std::memory_order_relaxed);
            if (!aborted_ && score > best.score) best = {score, i};
        }
    }
    return best;
}

Score AlphaBeta::search_move(const SearchEntry& node, int index, int depth, Window window) {
    const bool root = state_.depth() == 0;
    const Cell move = node.moves[index].cell;
    const Evaluator::Plan plan = evaluator_.plan(node, index, depth, root);
    const Score bonus =
        (root ? root_bonus_[ziggurat::index(move)] : 0) - evaluator_.policy_penalty(node, index, depth);
    const auto without_bonus = [&](Score bound) { return decided(bound) ? bound : bound - bonus; };
    const auto child = [&](int child_depth, Window bounds) {
        const Score score =
            from_child(search(opponent(node.key.mover), child_depth,
                              {to_child(without_bonus(bounds.beta)), to_child(without_bonus(bounds.alpha))}));
        return decided(score) ? score : score + bonus;
    };
    state_.play(node.key.mover, move);
    state_.fill_in();

    const Window scout{window.alpha, window.alpha + 1};
    Score score = kUnbounded;
    if (plan.first_depth < plan.full_depth) score = child(plan.first_depth, scout);
    if (score > window.alpha && index > 0) score = child(plan.full_depth, scout);
    if (index == 0 || (score > window.alpha && score < window.beta)) score = child(plan.full_depth, window);
    state_.undo();
    return score;
}

ZIGGURAT_KERNEL_END
