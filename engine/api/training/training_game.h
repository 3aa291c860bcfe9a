#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/position.h"
#include "engine/types/learning.h"

namespace ziggurat {

class Searcher;

// What a search found in one position of a training game. Chances are the mover's.
struct TrainingSample {
    float value = 0;
    float move_value = 0;  // After the move that was played, which need not be the best.
    float weight = 1;      // How often it is drawn for fitting.
    std::vector<CellScore> policy{};

    // Otherwise it only holds the place of a move.
    bool searched() const { return weight > 0; }
};

// The moves alternate from Black on a square board. There is a sample before each move after the opening, and
// there may be one more for the last position.
struct TrainingGame {
    std::uint32_t number = 0;
    int side = 1;
    std::vector<Cell> moves{};
    int opening = 0;
    std::vector<TrainingSample> samples{};
    Color winner{};
    CellSet chain{};                        // Where the winner's chain runs, if that is known.
    ByColor<std::optional<int>> ratings{};  // Of a real game's players. A file of samples leaves them out.

    Position position_after(std::size_t count) const;

    // For each sample, the search's value corrected by how the later searches turned out: TD(lambda), with
    // the known cost of an exploratory move taken out. The trace ends at a move that had no search.
    std::vector<float> value_targets() const;
};

constexpr Color mover_after(std::size_t moves) { return kColors[moves % 2]; }

// The stones and cells of the winner's shortest ways across, if a short search proves the position.
CellSet winning_chain(Searcher& searcher, const Position& position, Color mover);

// The same for the end of a game, with a kernel of its own.
CellSet winning_chain(const TrainingGame& game);

}  // namespace ziggurat
