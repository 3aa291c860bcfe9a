#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/board/link_game.h"
#include "engine/strategy/strategy.h"
#include "engine/types/play.h"
#include "engine/types/results.h"
#include "engine/types/settings.h"
#include "engine/types/solver_record.h"

namespace ziggurat {

inline constexpr Seconds kMainLineTime{1};

// The engine as its clients see it. It takes any position of any size, and keeps what it has learned
// between calls. One call runs at a time. Nothing large is allocated before the first call.
class Engine {
  public:
    explicit Engine(const EngineSettings& settings);
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    // A change of threads, memory, rules, evaluation, search or tuning empties the tables. A change of seed
    // restarts the random choices.
    void configure(const EngineSettings& settings);

    // Plays and solves with these from now on, and empties the tables. Where a call below can fail, the error
    // is that of a store other than the book, unless the call names more.
    void use_stores(SolverStores stores);

    // Reads what the stores have for a board now, rather than on the clock.
    absl::Status prepare(const Geometry& geometry);

    // Writes the solver's new work to its own store, as a long solve also does now and then.
    absl::Status save();

    void set_observer(NodeObserver observer);

    const EngineSettings& settings() const;

    // Every other call does this too.
    void stop_pondering();

    // Forgets all searches and proofs but the stores'.
    void clear();

    // Forgets the searches, and keeps the proofs.
    void clear_search();

    // The position must have an empty cell. A legal move comes back however tight the limits are. The
    // game's `history` helps to find the way back to a win that the book has left off.
    Decision choose_move(const Position& position, Color mover, SwapRule swap, const MoveLimits& limits,
                         const RankingWatcher& watcher = {}, std::span<const Game::Step> history = {});

    Ranking rank(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher = {});

    // The moves as one search shares its visits among them, each with its prior.
    Ranking survey(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher = {});

    // What is proved already. This searches nothing.
    absl::StatusOr<Solution> recall(const Position& position, Color mover);

    // How far the solver has got, by its table and the stores. This looks along one line, and searches no
    // further.
    absl::StatusOr<SolverProgress> progress(const Position& position, Color mover);

    // However few the nodes, H-search sees the position itself.
    absl::StatusOr<Solution> solve(const Position& position, Color mover, const Limits& limits,
                                   const SolverWatcher& watcher = {});

    // Every move, inferior ones included.
    absl::StatusOr<MoveMap> solve_all_moves(const Position& position, Color mover, const Limits& limits,
                                            Turns turns = Turns::IfLimited,
                                            const SolverWatcher& watcher = {});

    // For both movers.
    absl::StatusOr<LinkAnswer> solve_link(const LinkGame& game, const Limits& limits);

    // The principal variation of a solved position, and otherwise nothing.
    std::vector<Cell> main_line(const Position& position, Color mover, const Solution& solution,
                                const Limits& limits);

    // Up to `count` unsolved positions that the proof most likely needs first, for other machines to solve.
    // None only if the root is solved. Fewer if time runs out.
    absl::StatusOr<std::vector<OpenPosition>> split(const OpenPosition& root, std::size_t count,
                                                    const Limits& limits);

    // These give strategies that the checker has accepted, and take no others. The error is DeadlineExceeded
    // if the limits leave none, and NotFound if the goal cannot be reached.
    absl::StatusOr<Strategy> make_strategy(const Goal& goal, const Limits& limits);
    absl::StatusOr<Strategy> shrink_support(const Strategy& strategy, const Limits& limits);
    absl::StatusOr<Strategy> with_fewer_patterns(const Strategy& strategy, const Limits& limits);

    // Fill-in and inferior moves alone, with no H-search.
    Analysis inferior_cells(const Position& position, Color mover);

    // Those and must-play. Once stopped, this and the calls below use the connections found so far.
    Analysis analyze(const Position& position, Color mover, const std::stop_token& stop);

    // The fulls and semis of `color` between two endpoints, on the board without fill-in. Neither
    // endpoint may be the opponent's.
    std::vector<Connection> connections(const Position& position, Color color, Endpoint from, Endpoint to,
                                        const std::stop_token& stop);

    // All of them, between groups, edges and empty cells.
    std::vector<VcSet> links(const Position& position, Color color, const std::stop_token& stop);

    Evaluation evaluate(const Position& position, const std::stop_token& stop);

    Prediction predict(const Position& position, Color mover);

    // The same for clients: the chance is calibrated, and every empty cell has a chance above 0.
    Prediction glance(const Position& position, Color mover);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ziggurat
