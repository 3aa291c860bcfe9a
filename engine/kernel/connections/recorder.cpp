#include "engine/kernel/connections/recorder.h"

#include <algorithm>

ZIGGURAT_KERNEL_BEGIN

void Recorder::record(Rule rule, const Claim& claim, std::optional<Cell> key, std::span<const Claim> premises,
                      const Cells& captured) {
    if (watched_ && *watched_ != std::pair<Node, Node>(std::minmax(claim.from, claim.to))) return;
    Derivation step{.connection = {claim.kind, rule, endpoint_of(claim.from, color_),
                                   endpoint_of(claim.to, color_), CellSet(claim.carrier), key},
                    .captured = CellSet(captured)};
    if (watched_) premises = {};
    for (const Claim& premise : premises) step.premises.push_back(step_of(premise));
    step_numbers_[key_of(claim)] = static_cast<int>(steps_.size());
    steps_.push_back(std::move(step));
}

int Recorder::step_of(const Claim& claim) {
    if (claim.carrier.empty() && !step_numbers_.contains(key_of(claim))) {
        // Not yet recorded, so nothing derived it: the nodes touch.
        step_numbers_[key_of(claim)] = static_cast<int>(steps_.size());
        steps_.push_back({.connection = {claim.kind, Rule::Base, endpoint_of(claim.from, color_),
                                         endpoint_of(claim.to, color_)}});
    }
    return step_numbers_.at(key_of(claim));
}

Recorder::Key Recorder::key_of(const Claim& claim) {
    std::array<std::uint64_t, kWords> words{};
    for (int i = 0; i < kWords; ++i) words[i] = claim.carrier.word(i);
    return {claim.kind, std::min(claim.from, claim.to), std::max(claim.from, claim.to), words};
}

ZIGGURAT_KERNEL_END
