#include "engine/kernel/dfpn/lessons.h"

#include <algorithm>

ZIGGURAT_KERNEL_BEGIN

namespace {

// Of the nodes that took less than this, a share is kept. Those left open at once teach least.
constexpr std::uint32_t kAlwaysKept = 4;

bool is_kept(const ProofEntry& found) {
    const std::uint64_t weight = !found.solved() && found.work <= 1 ? 1 : 4 * found.work;
    return (found.key.hash() >> 40) % (std::uint64_t{4} * kAlwaysKept) < weight;
}

}  // namespace

Lessons::Lessons(Reasoner& reasoner, Guide& guide, NetworkInference& player)
    : reasoner_(reasoner), guide_(guide), player_(player) {
    guide.tell([this](const ProofEntry& node, const ByColor<Findings>& findings) {
        shown_.push_back({node, findings});
    });
}

void Lessons::give(const std::function<void(const Lesson&)>& learn) {
    for (const Shown& shown : shown_) {
        const std::optional<ProofEntry> found = reasoner_.shared().table.find(shown.node.key);
        if (found && is_kept(*found)) learn(lesson_of(shown, *found));
    }
}

Lesson Lessons::lesson_of(const Shown& shown, const ProofEntry& found) {
    const Stones& stones = found.key.stones;
    const Color mover = found.key.mover;
    const Cells& candidates = shown.node.candidates;
    const int cells = reasoner_.state().grid().geometry().cell_count();
    Lesson lesson{.inputs = player_.inputs(stones, mover, &shown.findings),
                  .policy = std::vector<float>(cells, -1),
                  .proof = std::vector<std::int8_t>(cells),
                  .value = found.won() ? 1.0F : 0.0F,
                  .solved = found.solved(),
                  .work = static_cast<float>(found.work),
                  .win_work_left = static_cast<float>(found.numbers.proof) / ProofNumbers::kPerNode,
                  .loss_work_left = static_cast<float>(found.numbers.disproof) / ProofNumbers::kPerNode};
    const auto policy = [&](Cell cell) -> float& { return lesson.policy[player_.place(mover, cell)]; };
    if (found.solved()) {
        for (const Cell cell : found.proof) lesson.proof[player_.place(mover, cell)] = 1;
    }
    if (found.won()) {
        for (const Cell cell : candidates) policy(cell) = cell == found.move ? 1 : 0;
    } else if (found.lost()) {
        reasoner_.state().reset(stones);
        float total = 0;
        for (const Cell cell : candidates) {
            const std::optional<ProofEntry> child = reasoner_.known_child(found, cell);
            total += policy(cell) = child && child->solved() ? static_cast<float>(child->work) : 0;
        }
        for (const Cell cell : candidates) policy(cell) /= std::max(total, 1.0F);
    } else {
        const Prediction prediction = player_.predict(stones, mover, candidates);
        lesson.value = static_cast<float>(prediction.win_chance);
        for (const CellScore& move : prediction.policy) policy(move.cell) = static_cast<float>(move.score);
    }
    return lesson;
}

ZIGGURAT_KERNEL_END
