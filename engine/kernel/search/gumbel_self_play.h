#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "engine/kernel/search/best_first.h"

ZIGGURAT_KERNEL_BEGIN

// Plays a move of a training game, and says what the network should learn from the position.
//
// A thorough move follows "Policy improvement by planning with Gumbel" (Danihelka and others, 2022): a few
// moves are drawn from the policy, and sequential halving shares the visits among them. A quick move is plain
// PUCT with no noise, so that most of a game is played as well as few nodes allow (playout cap randomisation;
// Wu, 2019). Either way the policy's target is its logits plus a bonus for each move's value.
class GumbelSelfPlay {
  public:
    // The search must have the same budget, with no node limit.
    GumbelSelfPlay(BestFirst& search, const Budget& budget, const TrainingRequest& request)
        : search_(search), budget_(budget), request_(request), random_(request.seed) {}

    // Only the winner and the value are set if the position is proved.
    TrainingMove run();

  private:
    struct Draw {
        Cell cell;
        double gumbel_noise;
    };

    double uniform();
    std::vector<Draw> draw(const GraphNode& root);
    void halve(std::vector<Draw>& draws);
    void visit_until(std::span<const Draw> draws, std::uint64_t nodes);

    BestFirst& search_;
    const Budget& budget_;
    const TrainingRequest& request_;
    std::mt19937_64 random_;
};

ZIGGURAT_KERNEL_END
