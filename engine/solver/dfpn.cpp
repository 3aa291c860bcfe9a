#include "engine/solver/dfpn.h"

#include <algorithm>

#include "engine/inferior/inferior_moves.h"
#include "engine/solver/proof_sets.h"
#include "engine/solver/records.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr std::uint32_t kInfinite = ProofNumbers::kInfinite;

// Transpositions inflate sums, which must never pass for a proof.
std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinite - 1));
}

// The numbers of a child not yet expanded. The lower it ranks, the less likely it is to be the mover's win.
constexpr int kUnseenChild = 2;
constexpr int kPerRank = 1;
// What each candidate outside the window adds to the work of proving a loss.
constexpr int kWaitingMove = 4;
constexpr int kCandidatesPerWindowSlot = 4;

int window_size(int candidates) { return 2 + (candidates - 1) / kCandidatesPerWindowSlot; }

ProofNumbers unseen(int rank) {
    return {.win = kUnseenChild, .loss = static_cast<std::uint32_t>(kUnseenChild + kPerRank * rank)};
}

std::optional<Cell> best_of(const ProofEntry& node, const Cells& moves) {
    for (int i = 0; i < node.ranked_count; ++i) {
        if (moves.contains(node.ranked[i])) return node.ranked[i];
    }
    return moves.any() ? std::optional(moves.front()) : std::nullopt;
}

}  // namespace

ProofEntry Dfpn::solve(Color mover) { return search(mover, {kInfinite, kInfinite}); }

std::vector<OpenMove> Dfpn::open_moves(Color mover) {
    ProofEntry node = search(mover, {0, 0});
    std::vector<OpenMove> moves;
    if (node.solved()) return moves;
    const auto add = [&](const PositionKey& key, std::optional<Cell> move, ProofNumbers numbers) {
        moves.push_back({position_of(line_.grid().geometry(), key.stones), key.mover, move, numbers.win,
                         numbers.loss, table_.find(key).value_or(ProofEntry{}).work});
    };
    if (node.captured != Stones{}) {
        line_.push({{node.key.stones[Color::Black] | node.captured[Color::Black],
                     node.key.stones[Color::White] | node.captured[Color::White]}});
        line_.fill_in();
        add({line_.stones(), mover}, {}, node.numbers);
        line_.undo();
        return moves;
    }
    Window window;
    refill(node, window);
    for (const Child& child : std::span(window.children).first(window.size)) {
        add({child.stones, opponent(mover)}, child.move, child.numbers);
    }
    std::ranges::stable_sort(moves, {}, &OpenMove::loss_number);
    return moves;
}

// Returns once either of the node's numbers reaches its threshold.
ProofEntry Dfpn::search(Color mover, ProofNumbers thresholds) {
    const PositionKey key{line_.stones(), mover};
    const std::uint64_t nodes_before = budget_.nodes();
    const std::optional<ProofEntry> known = table_.find(key);
    if (known && known->solved()) return *known;
    const bool fresh = !known || !known->expanded;
    ProofEntry node = fresh ? expand(key) : *known;
    if (known) node.work = known->work;
    if (!node.solved()) {
        if (fresh && budget_.interrupted()) return node;  // Half-made: not worth storing.
        if (node.captured == Stones{}) {
            search_moves(node, thresholds);
        } else {
            search_filled(node, thresholds);
        }
    }
    node.work = finite(node.work + budget_.nodes() - nodes_before);
    table_.store(node);
    return node;
}

void Dfpn::search_moves(ProofEntry& node, ProofNumbers thresholds) {
    Window window;
    for (refill(node, window); !node.solved(); refill(node, window)) {
        Child* best = window.children.data();
        std::uint32_t runner_up = kInfinite;
        std::uint64_t loss = std::uint64_t(node.candidates.size() - window.size) * kWaitingMove;
        for (Child& child : std::span(window.children).first(window.size)) {
            loss += child.numbers.win;
            if (&child == best) continue;
            runner_up = std::min(runner_up, std::max(child.numbers.loss, best->numbers.loss));
            if (child.numbers.loss < best->numbers.loss) best = &child;
        }
        node.numbers = {best->numbers.loss, finite(loss)};
        if (node.numbers.win >= thresholds.win || node.numbers.loss >= thresholds.loss) return;
        if (budget_.exhausted()) return;

        line_.push(best->stones);
        const ProofEntry result =
            search(opponent(node.key.mover), {.win = thresholds.loss - node.numbers.loss + best->numbers.win,
                                              .loss = std::min(thresholds.win, runner_up + 1)});
        line_.undo();
        best->numbers = result.numbers;
        if (result.solved()) absorb(node, *best, result);
    }
}

// The position has the same winner as the one with its captured regions filled in.
void Dfpn::search_filled(ProofEntry& node, ProofNumbers thresholds) {
    if (budget_.exhausted()) return;
    Stones stones = node.key.stones;
    for (const Color color : kColors) stones[color] |= node.captured[color];
    line_.push(stones);
    const Stones also_captured = line_.fill_in();
    const ProofEntry result = search(node.key.mover, thresholds);
    line_.undo();
    node.numbers = result.numbers;
    if (!result.solved()) return;
    const Color winner = result.winner();
    node.move = result.move;
    node.proof = proof_before_fill_in(line_.grid(), result.key.stones, winner, result.proof,
                                      node.captured[winner] | also_captured[winner]);
    conclude(node, winner);
}

ProofEntry Dfpn::expand(const PositionKey& key) {
    budget_.count_node();
    const Verdict verdict = line_.judge(key.mover, budget_);
    ProofEntry node;
    node.key = key;
    node.expanded = true;
    node.proof = verdict.proof;
    node.move = verdict.key;
    if (verdict.winner) {
        conclude(node, *verdict.winner);
        return node;
    }
    node.unrefuted = verdict.mustplay;
    node.candidates = line_.useful_moves(key.mover, verdict.mustplay);
    if (node.candidates.empty()) return node;
    line_.keep_connections();
    node.captured = line_.captured_regions();
    if (node.captured != Stones{}) return node;
    if (node.candidates.size() > 1) {
        line_.measure();
        node.ranked_count = static_cast<std::uint8_t>(line_.circuit().rank(node.candidates, node.ranked));
    }
    return node;
}

// Drops refuted moves from the window and admits the next best, or finds that the node is solved.
void Dfpn::refill(ProofEntry& node, Window& window) {
    while (!node.solved()) {
        if (node.candidates.empty()) {
            if (line_.context().rules.inferior_moves) {
                add_killers(line_.grid(), node.key.stones, node.key.mover, node.unrefuted, node.proof);
            }
            conclude(node, opponent(node.key.mover));
            return;
        }
        Cells waiting = node.candidates;
        int kept = 0;
        for (const Child& child : std::span(window.children).first(window.size)) {
            if (!waiting.contains(child.move)) continue;
            waiting.erase(child.move);
            window.children[kept++] = child;
        }
        window.size = kept;
        const std::optional<Cell> move = best_of(node, waiting);
        if (!move || kept >= std::min(kMaxWindow, window_size(node.candidates.size()))) return;

        Child& child = window.children[window.size++];
        line_.play(node.key.mover, *move);
        child.move = *move;
        child.captured = line_.fill_in();
        child.stones = line_.stones();
        line_.undo();
        const PositionKey key{child.stones, opponent(node.key.mover)};
        const std::optional<ProofEntry> known = table_.find(key);
        child.numbers = known ? known->numbers : unseen(kept);
        if (known && known->solved()) absorb(node, child, *known);
    }
}

void Dfpn::absorb(ProofEntry& node, const Child& child, const ProofEntry& result) {
    const Color winner = result.winner();
    const Cells proof =
        proof_before_fill_in(line_.grid(), child.stones, winner, result.proof, child.captured[winner]);
    if (winner == node.key.mover) {
        node.proof = proof.with(child.move);
        node.move = child.move;
        conclude(node, winner);
        return;
    }
    node.proof |= proof;
    node.unrefuted &= proof;
    node.candidates &= proof;
}

void Dfpn::conclude(ProofEntry& node, Color winner) const {
    node.numbers = ProofNumbers::settled(winner == node.key.mover);
    if (!line_.context().rules.fill_in) return;
    // The winning move is played first. Shrinking keeps the winner, but not each way of winning.
    const Cells move = node.move ? Cells::of(*node.move) : Cells();
    Stones stones = node.key.stones;
    stones[winner] |= move;
    node.proof = shrink_proof(line_.grid(), stones, winner, node.proof - move) | move;
}

ZIGGURAT_KERNEL_END
