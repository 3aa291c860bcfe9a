#pragma once

#include <optional>
#include <random>
#include <span>
#include <thread>

#include "engine/player/level.h"
#include "engine/solver/held_proof.h"
#include "engine/solver/solver.h"
#include "engine/types/play.h"

namespace ziggurat {

// Chooses moves, with the solver's kernel. docs/algorithms.md lists its steps.
class Player {
  public:
    struct Request {
        const Position& position;
        Color mover;
        SwapRule swap;
        const MoveLimits& limits;
        const RankingWatcher& watcher;
        std::span<const Game::Step> history;
    };

    explicit Player(Solver& solver) : solver_(solver), random_(solver.settings().seed) {}

    Decision choose_move(const Request& request);

    // Has the solver read its stores off the clock, if this level may use them.
    absl::Status prepare(const Geometry& geometry);

    // This must come before any other use of the solver.
    void stop_pondering() { ponderer_ = {}; }

    void reseed(std::uint64_t seed) { random_.seed(seed); }

    // Keeps a proof that `winner` wins with the opponent to move, so as to follow it later.
    void hold_proof(const Position& position, Color winner, const CellSet& proof) {
        proofs_[winner].emplace(position, winner, proof);
    }
    void forget_proofs() { proofs_ = {}; }

  private:
    const EngineSettings& settings() const { return solver_.settings(); }
    Searcher& searcher(const Request& request) {
        return solver_.kernel_for(request.position.geometry()).searcher(0);
    }

    Decision play_at(const SamplingLevel& level, const Request& request);
    Decision play_at(const Handicap& level, const Request& request);
    Decision play_at(FullStrength, const Request& request);

    std::optional<Decision> given_move(const Request& request);
    std::optional<Decision> stored_win(const Request& request, const Solution& known, Budget& budget);
    std::optional<Decision> held_win(const Request& request, Budget& budget, Seconds overtime);
    std::optional<ProvedWin> win_beyond_book(const Request& request, Budget& budget, Seconds overtime);
    Decision search(const Request& request, Budget& budget, const std::optional<Handicap>& handicap,
                    std::optional<Seconds> usual_time);
    Decision play_win(const Request& request, const ProvedWin& found, Budget& budget);

    Solver& solver_;
    std::mt19937_64 random_;
    ByColor<std::optional<HeldProof>> proofs_;  // Each player's last proved win.
    std::jthread ponderer_;
};

}  // namespace ziggurat
