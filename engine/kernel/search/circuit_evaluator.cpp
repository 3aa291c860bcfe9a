#include <algorithm>

#include "engine/kernel/search/evaluator.h"

ZIGGURAT_KERNEL_BEGIN

void CircuitEvaluator::evaluate(const Cells& moves, SearchEntry& node) {
    const ByColor<float> logs = state_.measure();
    node.static_value =
        static_cast<Score>(kScorePerValue * (logs[opponent(node.key.mover)] - logs[node.key.mover]));
    std::array<Cell, SearchEntry::kMaxMoves> ranked{};
    node.move_count = static_cast<std::uint8_t>(state_.circuit().rank(moves, ranked));
    for (int i = 0; i < node.move_count; ++i) node.moves[i].cell = ranked[i];
}

Evaluator::Plan CircuitEvaluator::plan(const SearchEntry&, int index, int depth, bool root) const {
    // How many moves a node tries: few just above the leaves, and more with each ply of depth left.
    constexpr int kRootWidth = 16;
    constexpr int kLeafWidth = 3;
    constexpr int kWidthPerPly = 2;
    constexpr int kMaxWidth = 10;
    constexpr int kUnreducedMoves = 2;
    constexpr int kReduction = 2 * kPly;

    const int full = depth - kPly;
    const int width = root ? kRootWidth : std::min(kMaxWidth, kLeafWidth + kWidthPerPly * full / kPly);
    const bool reduced = index >= kUnreducedMoves && full >= kReduction;
    return {.wanted = index < width, .first_depth = reduced ? full - kReduction : full, .full_depth = full};
}

ZIGGURAT_KERNEL_END
