#include "engine/kernel/dfpn/reasoner.h"

#include <algorithm>

#include "engine/kernel/connections/cut_groups.h"
#include "engine/kernel/dfpn/proof_sets.h"
#include "engine/kernel/dfpn/symmetry.h"
#include "engine/kernel/inferior/inferior_moves.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// A threat, or a refutation: every move outside `carrier` loses.
void narrow(ProofEntry& node, const Cells& carrier, const Cells& mustplay) {
    node.proof |= carrier;
    node.unrefuted &= mustplay;
    node.candidates &= mustplay;
}

// `proof` is that of the theorem's premise, which makes the reply a threat too. False if that is no help.
bool refute_probes(ProofEntry& node, const Probing& probing, const Cells& proof) {
    const Cells mustplay = proof.with(probing.reply) - probing.losing;
    if (node.candidates.subset_of(mustplay)) return false;
    narrow(node, proof | probing.carrier, mustplay);
    return true;
}

Cells move_of(const ProofEntry& node) { return node.move ? Cells::of(*node.move) : Cells(); }

}  // namespace

ProofEntry Reasoner::expand(Color mover, Effort effort, const Budget& budget) {
    collect_links();
    Verdict verdict = state_.vcs().compute(mover, budget, effort.only, effort.idle);
    if (effort.wide && !verdict.winner) {
        state_.counts().add<&Rules::wide_search>();
        state_.vcs().widen();
        verdict = state_.vcs().compute(mover, budget, effort.only, effort.idle);
    }
    ProofEntry node{.key = {state_.stones(), mover},
                    .proof = verdict.proof,
                    .move = verdict.key,
                    .expanded = true,
                    .only = effort.only};
    if (verdict.winner) {
        conclude(node, *verdict.winner);
        return node;
    }
    node.unrefuted = verdict.mustplay;
    node.candidates = state_.useful_moves(mover, verdict.mustplay);
    if (node.candidates.empty()) return node;
    // A likely winner tries one move, for which resuming from the position before is as quick.
    if (effort.only != mover) state_.vcs().keep();
    node.captured = state_.vcs().captured_regions(state_.counts());
    if (node.captured != Stones{}) return node;

    if (rules().symmetry && same_after_half_turn(board(), node.key.stones)) {
        for (const Cell cell : node.candidates) {
            if (board().rotated(cell) < cell && node.candidates.contains(board().rotated(cell))) {
                node.candidates.erase(cell);
                state_.counts().add<&Rules::symmetry>();
            }
        }
    }
    if (rules().splits) find_part(node);
    return node;
}

// If all of a player's ways across pass one group, the board decomposes into parts. The smallest is solved
// first.
void Reasoner::find_part(ProofEntry& node) {
    if (node.candidates.size() < 2) return;
    for (const Color color : kColors) {
        pieces_.clear();
        split_at_cut_groups(state_.grid(), color, node.key.stones[color], state_.empty(), pieces_);
        if (pieces_.size() < 2) continue;
        node.part = std::ranges::min(pieces_, {}, [](const LearnedVc& piece) {
                        return piece.carrier.size();
                    }).carrier;
        node.part_owner = color;
        state_.counts().add<&Rules::splits>();
        return;
    }
}

Reasoner::Successor Reasoner::filled_in(const Stones& stones, Color mover) const {
    state_.push(stones);
    const Stones captured = state_.fill_in();
    const Successor next{{state_.stones(), mover}, captured};
    state_.undo();
    return next;
}

Cells Reasoner::proof_before(const Successor& next, const ProofEntry& result) const {
    const Color winner = result.winner();
    return proof_before_fill_in(state_.grid(), next.key.stones, winner, result.proof, next.captured[winner]);
}

Reasoner::Successor Reasoner::after_move(const ProofEntry& node, Cell move) const {
    Stones stones = node.key.stones;
    stones[node.key.mover].insert(move);
    return filled_in(stones, opponent(node.key.mover));
}

void Reasoner::absorb_move(ProofEntry& node, Cell move, const Successor& child,
                           const ProofEntry& result) const {
    const Cells proof = proof_before(child, result);
    if (result.winner() == node.key.mover) {
        node.proof = proof.with(move);
        node.move = move;
        conclude(node, node.key.mover);
        return;
    }
    narrow(node, proof, proof);
    if (!rules().conditional_probes || !result.move) return;
    const std::optional<Probing> probing =
        conditional_probing(state_.grid(), node.key.stones, node.key.mover, move, *result.move);
    if (probing && refute_probes(node, *probing, proof)) state_.counts().add<&Rules::conditional_probes>();
}

void Reasoner::absorb_known_moves(ProofEntry& node) const {
    for (const Cell move : Cells(node.unrefuted)) {
        if (node.solved() || !node.unrefuted.contains(move)) continue;
        const Successor child = after_move(node, move);
        const std::optional<ProofEntry> known = shared_.table.find(child.key);
        if (known && known->solved()) absorb_move(node, move, child, *known);
    }
}

std::optional<ProofEntry> Reasoner::known_child(const ProofEntry& node, Cell move) const {
    return shared_.table.find(after_move(node, move).key);
}

Reasoner::Successor Reasoner::premise(const ProofEntry& node, const Probing& probing) const {
    Stones stones = node.key.stones;
    stones[node.key.mover] |= probing.given;
    stones[opponent(node.key.mover)].insert(probing.reply);
    return filled_in(stones, node.key.mover);
}

void Reasoner::absorb_premise(ProofEntry& node, const Probing& probing, const Successor& premise,
                              const ProofEntry& result) const {
    if (result.lost() && refute_probes(node, probing, proof_before(premise, result))) {
        state_.counts().add<&Rules::multi_move_probes>();
    }
}

bool Reasoner::drop_if_stolen(ProofEntry& node, Cell move, const Successor& child) const {
    if (!rules().strategy_stealing || !same_for_both_players(board(), child.key.stones)) return false;
    const Cells others = state_.empty().without(move);
    narrow(node, others, others);
    state_.counts().add<&Rules::strategy_stealing>();
    return true;
}

// With captured cells filled in, the winner is the same. For a part, its owner is given all the other empty
// cells, and the opponent moves first.
Reasoner::Successor Reasoner::detour(const ProofEntry& node) const {
    Stones stones = node.key.stones;
    if (node.captured == Stones{}) {
        stones[node.part_owner] |= state_.empty() - node.part;
        return filled_in(stones, opponent(node.part_owner));
    }
    for (const Color color : kColors) stones[color] |= node.captured[color];
    Successor next = filled_in(stones, node.key.mover);
    for (const Color color : kColors) next.captured[color] |= node.captured[color];
    return next;
}

void Reasoner::absorb_detour(ProofEntry& node, const Successor& next, const ProofEntry& result) const {
    const Color winner = result.winner();
    const Cells proof = proof_before(next, result);
    const bool about_part = node.captured == Stones{};
    if (about_part && winner == node.part_owner) {
        // The owner links across the part even moving second, and can gain no more from it.
        node.captured[winner] = proof.any() ? proof : node.part;
    } else if (about_part && node.key.mover == node.part_owner && result.move) {
        // The opponent threatens to cut across the part.
        narrow(node, proof, proof);
    } else {
        node.move = result.move;
        node.proof = proof;
        conclude(node, winner);
    }
    node.part = {};
}

void Reasoner::reconsider(ProofEntry& node, const Budget& budget) {
    if (node.only == node.key.mover) node.only.reset();
    const Verdict verdict = state_.vcs().threats(node.key.mover, budget);
    if (verdict.winner) {
        node.proof = verdict.proof;
        conclude(node, *verdict.winner);
        if (rules().learned_links) state_.counts().add<&Rules::learned_links>();
        return;
    }
    state_.vcs().keep();
    if (verdict.mustplay.subset_of(node.unrefuted)) {
        node.proof = {};  // These threats refute all that is refuted so far.
    } else if (node.candidates.subset_of(verdict.mustplay)) {
        return;
    }
    narrow(node, verdict.proof, verdict.mustplay);
}

void Reasoner::conclude_loss(ProofEntry& node) const {
    if (rules().inferior_moves)
        add_killers(state_.grid(), rules(), node.key.stones, node.key.mover, node.unrefuted, node.proof);
    if (rules().symmetry && same_after_half_turn(board(), node.key.stones)) {
        node.proof |= half_turn(board(), node.proof);
    }
    conclude(node, opponent(node.key.mover));
}

void Reasoner::conclude(ProofEntry& node, Color winner) const {
    node.numbers = ProofNumbers::settled(winner == node.key.mover);
    if (!rules().fill_in) return;
    // The winning move is played first. Shrinking keeps the winner, but not each way of winning.
    const Cells move = move_of(node);
    Stones stones = node.key.stones;
    stones[winner] |= move;
    node.proof = shrink_proof(state_.grid(), rules(), stones, winner, node.proof - move) | move;
}

void Reasoner::record(const ProofEntry& node) {
    constexpr std::uint64_t kWorthImages = 30;
    shared_.store(node);
    // A loss is learned with the win that leads to it, which lacks the fill-in and so fits more positions.
    if (rules().learned_links && node.won()) learn_links(node);
    if (rules().symmetry && node.solved() && node.work >= kWorthImages) {
        for (const ProofEntry& image : images_of(board(), node)) shared_.store(image);
    }
}

void Reasoner::remember(const ProofEntry& node) {
    shared_.table.store(node);
    if (rules().learned_links && node.won()) learn_links(node);
}

void Reasoner::learn_links(const ProofEntry& node) {
    constexpr int kSmallestCarrier = 5;  // H-search seldom misses a smaller connection.
    const Color winner = node.key.mover;
    pieces_.clear();
    split_at_cut_groups(state_.grid(), winner, node.key.stones[winner] | move_of(node),
                        node.proof - move_of(node), pieces_);
    for (LearnedVc& piece : pieces_) {
        piece.worth = static_cast<std::uint32_t>(std::min<std::uint64_t>(node.work, UINT32_MAX));
        if (piece.carrier.size() >= kSmallestCarrier && state_.vcs().learned(winner).add(piece))
            shared_.publish(winner, piece);
    }
}

ZIGGURAT_KERNEL_END
