#pragma once

#include <cstddef>
#include <vector>

#include "engine/api/training/training_game.h"

namespace ziggurat {

// How much more often Black wins one board's even positions than the value's targets say. A target looks only
// a few moves ahead, so it misses some of what a weak first move is worth much later. One game's result is
// too noisy to put that right, but the mean of all the results at a stage of the game is not.
class UnseenLead {
  public:
    void add(const TrainingGame& game);

    // The mover's target after so many moves, with the lead added. One that is sure stays so.
    float corrected(float target, std::size_t moves) const;

  private:
    struct Stage {
        double lead = 0;  // Summed over the positions.
        double positions = 0;
    };

    std::vector<Stage> stages_;
};

}  // namespace ziggurat
