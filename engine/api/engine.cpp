#include "engine/api/engine.h"

#include "engine/base/try.h"
#include "engine/player/player.h"
#include "engine/player/ranking.h"
#include "engine/player/survey.h"
#include "engine/solver/endgame.h"
#include "engine/solver/extract/maker.h"
#include "engine/solver/link.h"
#include "engine/solver/split.h"

namespace ziggurat {

struct Engine::State {
    explicit State(const EngineSettings& settings) : owned_solver(settings) {}

    Solver& solver() {
        player.stop_pondering();
        return owned_solver;
    }

    Searcher& searcher_for(const Position& position) {
        return solver().kernel_for(position.geometry()).searcher(0);
    }

    Inspector& inspector_of(const Position& position) {
        Inspector& inspector = searcher_for(position).inspector();
        inspector.reset(position);
        return inspector;
    }

    Ranking rank_by(decltype(rank_moves)* method, const RankRequest& request, const Limits& limits,
                    const RankingWatcher& watcher) {
        Budget budget(limits);
        const Solution known = solver().consult(request.position, request.mover).value_or(Solution{});
        Kernel& kernel = owned_solver.kernel_for(request.position.geometry());
        kernel.age();
        return method(kernel, Calibration::of(owned_solver.settings()), request, known, budget, watcher);
    }

    Solver owned_solver;
    Player player{owned_solver};  // Last, so that pondering ends before the kernel goes.
};

Engine::Engine(const EngineSettings& settings) : state_(std::make_unique<State>(settings)) {}

Engine::~Engine() = default;

const EngineSettings& Engine::settings() const { return state_->owned_solver.settings(); }

void Engine::configure(const EngineSettings& settings) {
    if (settings.seed != this->settings().seed) state_->player.reseed(settings.seed);
    state_->solver().configure(settings);
}

void Engine::use_stores(SolverStores stores) { state_->solver().use_stores(std::move(stores)); }

absl::Status Engine::prepare(const Geometry& geometry) {
    stop_pondering();
    return state_->player.prepare(geometry);
}

absl::StatusOr<SolverProgress> Engine::progress(const Position& position, Color mover) {
    return state_->solver().progress(position, mover);
}

absl::Status Engine::save() { return state_->solver().save(); }

void Engine::set_observer(NodeObserver observer) { state_->solver().set_observer(std::move(observer)); }

void Engine::stop_pondering() { state_->player.stop_pondering(); }

void Engine::clear() {
    Solver& solver = state_->solver();
    solver.clear();
    state_->player.forget_proofs();
    if (const std::optional<Geometry> board = solver.board()) prepare(*board).IgnoreError();
}

void Engine::clear_search() {
    Solver& solver = state_->solver();
    if (const std::optional<Geometry> board = solver.board()) solver.kernel_for(*board).clear_search();
}

Decision Engine::choose_move(const Position& position, Color mover, SwapRule swap, const MoveLimits& limits,
                             const RankingWatcher& watcher, std::span<const Game::Step> history) {
    stop_pondering();
    return state_->player.choose_move({position, mover, swap, limits, watcher, history});
}

Ranking Engine::rank(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher) {
    return state_->rank_by(rank_moves, request, limits, watcher);
}

Ranking Engine::survey(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher) {
    return state_->rank_by(survey_moves, request, limits, watcher);
}

absl::StatusOr<Solution> Engine::solve(const Position& position, Color mover, const Limits& limits,
                                       const SolverWatcher& watcher) {
    Limits allowed = limits;
    if (allowed.nodes == 0U) allowed.nodes = 1;
    ASSIGN_OR_RETURN(const Solution solution, state_->solver().solve(position, mover, allowed, watcher));
    if (solution.winner == opponent(mover))
        state_->player.hold_proof(position, opponent(mover), solution.proof);
    return solution;
}

absl::StatusOr<Solution> Engine::recall(const Position& position, Color mover) {
    return state_->solver().recall(position, mover);
}

absl::StatusOr<MoveMap> Engine::solve_all_moves(const Position& position, Color mover, const Limits& limits,
                                                Turns turns, const SolverWatcher& watcher) {
    return state_->solver().solve_all_moves(position, mover, limits, turns, watcher);
}

absl::StatusOr<LinkAnswer> Engine::solve_link(const LinkGame& game, const Limits& limits) {
    Budget budget(limits);
    return ziggurat::solve_link(state_->solver(), game, budget);
}

std::vector<Cell> Engine::main_line(const Position& position, Color mover, const Solution& solution,
                                    const Limits& limits) {
    return find_main_line(state_->searcher_for(position), position, mover, solution, limits);
}

absl::StatusOr<std::vector<OpenPosition>> Engine::split(const OpenPosition& root, std::size_t count,
                                                        const Limits& limits) {
    return ziggurat::split(state_->solver(), root, count, Budget(limits));
}

absl::StatusOr<Strategy> Engine::make_strategy(const Goal& goal, const Limits& limits) {
    Budget budget(limits);
    return ziggurat::make_strategy(state_->solver(), goal, budget);
}

absl::StatusOr<Strategy> Engine::shrink_support(const Strategy& strategy, const Limits& limits) {
    return ziggurat::shrink_support(state_->solver(), strategy, limits);
}

absl::StatusOr<Strategy> Engine::with_fewer_patterns(const Strategy& strategy, const Limits& limits) {
    return ziggurat::with_fewer_patterns(state_->solver(), strategy, limits);
}

Analysis Engine::inferior_cells(const Position& position, Color mover) {
    return state_->inspector_of(position).analyze(mover, Tier::FillIn, {});
}

Analysis Engine::analyze(const Position& position, Color mover, const std::stop_token& stop) {
    return state_->inspector_of(position).analyze(mover, Tier::Connections, {.stop = stop});
}

std::vector<Connection> Engine::connections(const Position& position, Color color, Endpoint from, Endpoint to,
                                            const std::stop_token& stop) {
    return state_->inspector_of(position).between(color, from, to, {.stop = stop});
}

std::vector<VcSet> Engine::links(const Position& position, Color color, const std::stop_token& stop) {
    Inspector& inspector = state_->inspector_of(position);
    inspector.connect(color, {.stop = stop});
    return stop.stop_requested() ? std::vector<VcSet>() : inspector.links(color);
}

Evaluation Engine::evaluate(const Position& position, const std::stop_token& stop) {
    return state_->inspector_of(position).evaluate(Tier::Connections, {.stop = stop});
}

Prediction Engine::predict(const Position& position, Color mover) {
    return state_->searcher_for(position).predict(position, mover);
}

Prediction Engine::glance(const Position& position, Color mover) {
    return glance_at(state_->searcher_for(position), Calibration::of(settings()), position, mover);
}

}  // namespace ziggurat
