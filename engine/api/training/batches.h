#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "engine/api/training/training_game.h"
#include "engine/api/training/unseen_lead.h"

namespace ziggurat {

class Kernel;

// Positions of one board, each turned so that the mover joins top and bottom, with cells in row order.
struct TrainingBatch {
    int side = 0;
    std::vector<std::int8_t> inputs{};  // Network::kInputs for each cell.
    std::vector<float> policy{};        // For each cell, and -1 where fill-in leaves no move.
    std::vector<float> values{};
    std::vector<std::int8_t> chains{};  // On the winner's chain, 1 if that is the mover's and otherwise -1.
};

// The games to learn from. They stay in their stored form, a few kilobytes each, and the inputs of a
// position are made only when it is drawn.
class TrainingWindow {
  public:
    explicit TrainingWindow(std::uint64_t seed) : random_(seed) {}

    absl::Status add(std::string_view frame);

    std::size_t games() const { return games_; }
    std::size_t positions() const { return positions_; }

    // Positions are drawn by weight, and half of them get a half turn. There must be one.
    TrainingBatch draw(int size);

  private:
    struct Board {
        std::vector<std::string> frames;
        std::vector<double> running_weight;
        UnseenLead lead;
        std::shared_ptr<Kernel> kernel;
    };

    void draw_position(Board& board, TrainingBatch& batch);

    std::mt19937_64 random_;
    std::map<int, Board> boards_;  // By side.
    std::size_t games_ = 0;
    std::size_t positions_ = 0;
};

}  // namespace ziggurat
