#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/api/engine.h"
#include "engine/api/review/mistakes.h"
#include "engine/api/time_management.h"

// What the engine makes of a game.
namespace ziggurat {

// Why a stage is lost.
struct Explanation {
    struct Try {
        Cell move;
        Cell reply;
    };
    std::size_t stage = 0;
    Color winner{};
    bool by_swap = false;  // There is then no more to say.
    std::optional<Cell>
        move{};  // The winner's, if it is their turn. The rest is about the position after it.
    Position position;
    CellSet needed{};
    std::vector<VcSet> links{};
    bool connected = false;  // Whether `needed` carries a full connection from edge to edge.
    std::vector<Try> tries{};
};

struct Review {
    std::vector<Stage> stages{};
    std::vector<Mistake> mistakes{};  // The worst first.
    // The first stage from which every position is proved won by one player. Nothing if the last is unproved.
    std::optional<Explanation> explanation{};

    const Mistake* mistake_at(std::size_t stage) const;
    // Whether the game was given up, or lost on time, in a position proved won.
    bool thrown_away() const {
        return stages.back().ending && stages.back().winner == stages.back().ending->loser;
    }
    // Whether the game was proved won before this move, and lost from then on.
    bool is_losing_move(const Mistake& mistake) const {
        return mistake.proved && explanation && explanation->stage == mistake.stage && !thrown_away();
    }
    const Mistake* losing_move() const;
};

inline constexpr std::size_t kWorstMistakes = 5;

// With no cap, a second for each stage, and at most `longest`.
Limits review_limits(MoveCaps caps, const std::vector<Stage>& stages, Seconds longest = Seconds(55));

// Is told how many stages are done, and what is known of each so far. May be empty.
using ReviewWatcher = std::function<void(int done, const std::vector<Stage>&)>;

// The limits are for the whole game.
Review review_game(Engine& engine, std::vector<Stage> stages, const Limits& limits,
                   const ReviewWatcher& watcher = {}, std::size_t most_mistakes = kWorstMistakes);

}  // namespace ziggurat
