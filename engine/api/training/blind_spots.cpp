#include "engine/api/training/blind_spots.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "engine/api/training/sample_file.h"
#include "engine/base/try.h"

namespace ziggurat {
namespace {

struct Misjudgement {
    float error = 0;
    TrainingGame game{};
};

Misjudgement worst_in(const TrainingGame& game) {
    Misjudgement worst{.game = {.number = game.number, .side = game.side, .moves = game.moves}};
    const std::vector<float> targets = game.value_targets();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const float error = std::abs(targets[i] - game.samples[i].value);
        if (!game.samples[i].searched() || error <= worst.error) continue;
        worst.error = error;
        worst.game.opening = game.opening + static_cast<int>(i);
    }
    return worst;
}

}  // namespace

absl::StatusOr<BlindSpots> find_blind_spots(std::string_view file) {
    // A share, not a least error: a new network misjudges every game, and would never play an opening.
    constexpr std::size_t kGamesPerSpot = 5;
    ASSIGN_OR_RETURN(const std::vector<std::string_view> frames, split_frames(file));
    std::vector<Misjudgement> found;
    for (const std::string_view frame : frames) {
        ASSIGN_OR_RETURN(const TrainingGame game, parse_frame(frame));
        if (Misjudgement worst = worst_in(game); worst.error > 0) found.push_back(std::move(worst));
    }
    // The order of a file's games depends on the threads that played them, so it must not break ties.
    std::ranges::sort(found, std::greater(),
                      [](const Misjudgement& each) { return std::pair(each.error, each.game.number); });
    found.resize(std::min(found.size(), frames.size() / kGamesPerSpot));
    BlindSpots spots;
    for (Misjudgement& each : found) spots.emplace(each.game.number, std::move(each.game));
    return spots;
}

}  // namespace ziggurat
