#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/network/network.h"
#include "engine/types/rules.h"
#include "engine/types/tuning.h"

namespace ziggurat {

class StrategyPlayer;

inline constexpr int kFullStrength = 10;

enum class EvaluatorKind : std::uint8_t { Network, Circuit };
enum class SearchKind : std::uint8_t { BestFirst, AlphaBeta };

struct EngineSettings {
    int threads = 1;
    std::size_t memory_mb = 512;  // At least 1.
    std::uint64_t seed = 0;
    bool ponder = false;        // After choosing a move, think about the replies until the next call.
    int level = kFullStrength;  // Of choose_move() alone.
    Rules rules{};
    EvaluatorKind evaluator = EvaluatorKind::Network;
    SearchKind search = SearchKind::BestFirst;  // The circuit is always searched by alpha-beta.
    Tuning tuning{};
    std::shared_ptr<const Network> network = builtin_network();
    std::shared_ptr<const StrategyPlayer>
        strategy{};  // For winning the game. It is played wherever it applies.

    // As much as the address space allows.
    std::size_t memory_bytes() const { return std::min<std::size_t>(memory_mb, PTRDIFF_MAX >> 20) << 20; }
    bool operator==(const EngineSettings&) const = default;
};

}  // namespace ziggurat
