#pragma once

#include <absl/status/status.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/board/game.h"
#include "engine/database/sqlite.h"
#include "engine/kernel/learning.h"
#include "engine/kernel/results.h"
#include "engine/kernel/rules.h"
#include "engine/network/network.h"
#include "engine/player/level.h"
#include "engine/player/opening.h"
#include "engine/player/ranking.h"
#include "engine/strategy/play.h"
#include "engine/support/limits.h"

namespace ziggurat {

struct EngineSettings {
    int threads = 1;
    std::size_t memory_mb = 512;  // At least 1.
    std::uint64_t seed = 0;
    bool ponder = false;        // After choosing a move, think about the replies until the next call.
    int level = kFullStrength;  // Of choose_move() alone.
    Rules rules{};
    Evaluator evaluator = Evaluator::Network;
    SearchKind search = SearchKind::BestFirst;  // The circuit is always searched by alpha-beta.
    Tuning tuning{};
    std::shared_ptr<const Network> network = builtin_network();
    std::shared_ptr<const StrategyPlayer>
        strategy{};  // For winning the game. It is played wherever it applies.

    Calibration calibration() const { return {evaluator, network->calibration}; }
    bool operator==(const EngineSettings&) const = default;
};

struct Decision {
    std::optional<Cell> cell{};     // Nothing means swap.
    std::optional<Color> winner{};  // If the position before the move is proved.
    double value = 0;               // The search's estimate for the mover, when nothing is proved.
    int depth = 0;
    std::uint64_t nodes = 0;
};

// The engine as its clients see it. It takes any position of any size, and keeps what it has learned
// between calls. One call runs at a time. Nothing large is allocated before the first one.
class Engine {
  public:
    explicit Engine(const EngineSettings& settings);
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    // A change of threads, memory, rules, evaluation, search or tuning empties the tables. A change of seed
    // restarts the random choices.
    void configure(const EngineSettings& settings);

    // Plays and solves with a solver's database, which it only reads, or with none if the path is empty. A
    // change empties the tables. After an error the book stays as it was. `waiter` is asked only during this
    // call.
    absl::Status open_book(const std::string& path, const LockWaiter& waiter = wait_ten_minutes);

    // Reads what the book has for a board now, rather than on the clock.
    void prepare(const Geometry& geometry);

    const EngineSettings& settings() const;

    // Every other call does this too.
    void stop_pondering();

    // Forgets all searches and proofs but the book's.
    void clear();

    // The position must have an empty cell. A legal move comes back however tight the limits are. The
    // game's `history` helps to find the way back to a win that the book has left off.
    Decision choose_move(const Position& position, Color mover, SwapRule swap, const Limits& limits,
                         const RankingWatcher& watcher = {}, std::span<const Game::Step> history = {});

    Ranking rank(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher = {});

    Solution solve(const Position& position, Color mover, const Limits& limits,
                   const SolverWatcher& watcher = {});

    // Best play from a position that is already solved, and otherwise nothing.
    std::vector<Cell> main_line(const Position& position, Color mover, const Limits& limits);

    // Every move after which `mover` wins, inferior ones included.
    WinningMoves winning_moves(const Position& position, Color mover, const Limits& limits,
                               const SolverWatcher& watcher = {});

    // Fill-in and inferior moves alone, with no H-search.
    Analysis inferior_cells(const Position& position, Color mover);

    // Those and must-play. Once stopped, this and the calls below use the connections found so far.
    Analysis analyze(const Position& position, Color mover, const std::stop_token& stop);

    // The fulls and semis of `color` between two endpoints, on the board without fill-in. Neither
    // endpoint may be the opponent's.
    std::vector<Connection> connections(const Position& position, Color color, Endpoint from, Endpoint to,
                                        const std::stop_token& stop);

    // All of them, between groups, edges and empty cells.
    std::vector<Links> links(const Position& position, Color color, const std::stop_token& stop);

    Evaluation evaluate(const Position& position, const std::stop_token& stop);

    Prediction predict(const Position& position, Color mover);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ziggurat
