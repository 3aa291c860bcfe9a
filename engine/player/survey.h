#pragma once

#include "engine/base/budget.h"
#include "engine/kernel/kernel.h"
#include "engine/types/play.h"

// Analysis in the form that KataGo's clients know: the network's raw opinion, and a search's visits.
namespace ziggurat {

// The calibrated chance, which is 0 or 1 if fill-in decides the game, and a chance above 0 for every empty
// cell.
Prediction glance_at(Searcher& searcher, const Calibration& calibration, const Position& position,
                     Color mover);

// One best-first search of the position, with the moves that it visited or refuted, the best first. Where
// that search does not apply, this ranks the moves instead: with alpha-beta, a choice of moves, or a proved
// position.
Ranking survey_moves(Kernel& kernel, const Calibration& calibration, const RankRequest& request,
                     const Solution& known, Budget& budget, const RankingWatcher& watcher);

}  // namespace ziggurat
