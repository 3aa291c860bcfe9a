#include "engine/player/engine.h"

#include <algorithm>
#include <random>
#include <thread>

#include "engine/kernel/kernel.h"
#include "engine/player/book.h"
#include "engine/player/crossing.h"
#include "engine/player/endgame.h"
#include "engine/player/held_proof.h"
#include "engine/player/main_line.h"
#include "engine/player/opening.h"
#include "engine/player/thinking.h"
#include "engine/player/watched_solve.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

// Games vary because moves that the search finds about equal get a random bonus, most of all early on.
double noise_for(const Position& position, const EngineSettings& settings) {
    constexpr int kOpeningStones = 4;
    constexpr double kOpeningNoise = 0.3;
    constexpr double kNoise = 0.02;
    constexpr double kCircuitScale = 0.2;  // Its values are smaller than log-odds.
    const double usual = position.occupied().size() < kOpeningStones ? kOpeningNoise : kNoise;
    return std::max(usual, handicap_at(settings.level).value_or(Handicap{}).noise) *
           (settings.evaluator == Evaluator::Circuit ? kCircuitScale : 1);
}

}  // namespace

struct Engine::State {
    explicit State(const EngineSettings& chosen) : settings(chosen), random(chosen.seed) {}

    Kernel& kernel_for(const Position& position) {
        ponderer = {};
        if (!kernel || geometry != position.geometry()) {
            kernel.reset();  // First, so that two sets of tables never exist at once.
            geometry = position.geometry();
            Rules rules = settings.rules;
            if (settings.evaluator == Evaluator::Circuit) rules.network_order = false;
            kernel = make_kernel({.geometry = geometry,
                                  .rules = rules,
                                  .threads = settings.threads,
                                  .memory_bytes = settings.memory_mb << 20,
                                  .evaluator = settings.evaluator,
                                  .network = settings.network});
            load_book();
        }
        return *kernel;
    }

    // The book was sound when it was opened. Should it fail later, the game goes on without its help.
    void load_book() { book_has_board = book && load_records(*book, geometry, *kernel).value_or(false); }
    Solution consult_book(const Position& position, Color mover) {
        Kernel& current = kernel_for(position);
        if (const Solution paired = solve_by_pairing(position, mover); paired.winner) return paired;
        return book_has_board ? look_ahead(*book, current, position, mover).value_or(Solution{}) : Solution{};
    }

    Worker& worker_for(const Position& position) { return kernel_for(position).worker(0); }
    Study& study_of(const Position& position) {
        Study& study = worker_for(position).study();
        study.reset(position);
        return study;
    }

    Decision play_win(const Position& position, Color mover, const ProvedWin& found, Budget& budget) {
        const ProvedWin win = quickest_win(worker_for(position), position, mover, found, budget);
        proofs[mover] = win.after;
        return {.cell = win.move, .winner = mover};
    }

    std::optional<Decision> known_win(const Position& position, Color mover, Budget& budget);
    Thought think_at_level(const Position& position, Color mover, Budget& budget,
                           const RankingWatcher& watcher);
    Decision choose(const Position& position, Color mover, SwapRule swap, Budget& budget,
                    const RankingWatcher& watcher);

    EngineSettings settings;
    std::mt19937_64 random;
    Geometry geometry{1};
    std::unique_ptr<Kernel> kernel;
    std::optional<Database> book;
    bool book_has_board = false;
    bool studied = false;                      // Whether the tables hold work done at full strength.
    ByColor<std::optional<HeldProof>> proofs;  // Each player's last proved win.
    std::jthread ponderer;                     // Last, so that it ends before the kernel goes.
};

// A win that needs no new search.
std::optional<Decision> Engine::State::known_win(const Position& position, Color mover, Budget& budget) {
    Worker& worker = worker_for(position);
    if (const std::optional<ShortWin> win = worker.shortest_win(position, mover, {.nodes = 1})) {
        return Decision{.cell = win->move, .winner = mover};
    }
    if (settings.strategy && settings.strategy->goal().winner == mover) {
        if (const std::optional<Cell> move = settings.strategy->move(position))
            return Decision{.cell = move, .winner = mover};
    }
    if (instinct_at(settings.level)) return std::nullopt;
    if (settings.level == kFullStrength) {
        if (const std::optional<Cell> move = solve_by_pairing(position, mover).move)
            return Decision{.cell = move, .winner = mover};
        if (const Solution known = consult_book(position, mover); known.move) {
            return play_win(position, mover, win_by(worker, position, mover, *known.move, known.proof),
                            budget);
        }
    }
    const std::optional<HeldProof>& held = proofs[mover];
    const std::optional<ProvedWin> win =
        held ? follow_proof(worker, *held, position, mover, budget) : std::nullopt;
    return win ? std::optional(play_win(position, mover, *win, budget)) : std::nullopt;
}

Thought Engine::State::think_at_level(const Position& position, Color mover, Budget& budget,
                                      const RankingWatcher& watcher) {
    const std::optional<Handicap> handicap = handicap_at(settings.level);
    SearchRequest request{position, mover, random(), noise_for(position, settings)};
    if (watcher) {
        request.on_depth = [&](const SearchResult& found) {
            const double chance = win_chance(found.value, settings.evaluator);
            watcher({.moves = {{found.move, chance, {}, found.line, found.nodes}}, .nodes = found.nodes});
        };
    }
    kernel->age();
    return think(*kernel, request, budget, handicap ? Teamwork{handicap->solver_share, true} : Teamwork{});
}

Decision Engine::State::choose(const Position& position, Color mover, SwapRule swap, Budget& budget,
                               const RankingWatcher& watcher) {
    if (const std::optional<Color> winner = position.winner()) {
        return {.cell = position.empty_cells().front(), .winner = winner};
    }
    if (swap == SwapRule::OpponentMaySwap && position.geometry().square()) {
        const std::vector<Cell> openings = fair_openings(position.geometry());
        return {.cell = openings[random() % openings.size()]};
    }
    if (const std::optional<Decision> win = known_win(position, mover, budget)) return *win;
    Worker& worker = worker_for(position);
    const bool tempting =
        swap == SwapRule::WeMaySwap && worth_swapping(geometry, position.stones(opponent(mover)).front());
    if (const std::optional<Instinct> instinct = instinct_at(settings.level)) {
        if (tempting) return {};
        return {.cell = move_by_instinct(worker, position, mover, *instinct, settings.evaluator, random)};
    }

    const Thought thought = think_at_level(position, mover, budget, watcher);
    const Solution& solution = thought.solution;
    if (solution.move) {
        return play_win(position, mover, win_by(worker, position, mover, *solution.move, solution.proof),
                        budget);
    }
    if (tempting || (swap == SwapRule::WeMaySwap && solution.winner)) return {.winner = solution.winner};
    if (solution.winner) proofs[*solution.winner].emplace(position, *solution.winner, solution.proof);
    if (const std::optional<ShortWin> threat = worker.shortest_win(position, opponent(mover), {.nodes = 1})) {
        return {.cell = threat->move, .winner = solution.winner};
    }
    if (solution.winner) {
        return {.cell = toughest_defence(worker, position, mover, solution.proof, budget),
                .winner = solution.winner};
    }
    return {.cell = thought.search.move, .value = thought.search.value, .depth = thought.search.depth};
}

Engine::Engine(const EngineSettings& settings) : state_(std::make_unique<State>(settings)) {}

Engine::~Engine() = default;

void Engine::configure(const EngineSettings& settings) {
    stop_pondering();
    const EngineSettings& old = state_->settings;
    if (settings.threads != old.threads || settings.memory_mb != old.memory_mb ||
        settings.rules != old.rules || settings.evaluator != old.evaluator ||
        settings.network != old.network) {
        state_->kernel.reset();
    }
    if (settings.seed != old.seed) state_->random.seed(settings.seed);
    state_->settings = settings;
}

absl::Status Engine::open_book(const std::string& path) {
    stop_pondering();
    if (path == (state_->book ? state_->book->path() : "")) return absl::OkStatus();
    if (path.empty()) {
        state_->book.reset();
    } else {
        ASSIGN_OR_RETURN(state_->book, Database::open(path, Database::Access::Read));
    }
    state_->kernel.reset();
    return absl::OkStatus();
}

void Engine::prepare(const Geometry& geometry) {
    stop_pondering();
    if (state_->book) state_->kernel_for(Position(geometry));
}

void Engine::stop_pondering() { state_->ponderer = {}; }

void Engine::clear() {
    stop_pondering();
    if (state_->kernel) {
        state_->kernel->clear();
        state_->load_book();
    }
    state_->proofs = {};
    state_->studied = false;
}

Decision Engine::choose_move(const Position& position, Color mover, SwapRule swap, const Limits& limits,
                             const RankingWatcher& watcher) {
    const std::optional<Handicap> handicap = handicap_at(state_->settings.level);
    if (handicap && state_->studied) clear();
    state_->studied |= state_->settings.level == kFullStrength;
    Budget budget(handicap ? handicap->tighten(limits) : limits);
    stop_pondering();
    Decision decision = state_->choose(position, mover, swap, budget, watcher);
    decision.nodes = budget.nodes();
    if (state_->settings.ponder && state_->settings.level == kFullStrength && decision.cell &&
        !decision.winner) {
        Kernel& kernel = state_->kernel_for(position);
        state_->ponderer =
            std::jthread(ponder, std::ref(kernel), position.with(mover, *decision.cell), opponent(mover));
    }
    return decision;
}

Ranking Engine::rank(const RankRequest& request, const Limits& limits, const RankingWatcher& watcher) {
    Budget budget(limits);
    state_->studied = true;
    const Solution known = state_->consult_book(request.position, request.mover);
    state_->kernel->age();
    return rank_moves(*state_->kernel, state_->settings.evaluator, request, known, budget, watcher);
}

Solution Engine::solve(const Position& position, Color mover, const Limits& limits,
                       const SolverWatcher& watcher) {
    state_->studied = true;
    Solution solution = state_->consult_book(position, mover);
    if (!solution.winner) {
        solution = watcher ? solve_watched(*state_->kernel, position, mover, limits, watcher)
                           : solve_together(*state_->kernel, position, mover, limits);
    }
    const Color other = opponent(mover);
    if (solution.winner == other) state_->proofs[other].emplace(position, other, solution.proof);
    return solution;
}

std::vector<Cell> Engine::main_line(const Position& position, Color mover, const Limits& limits) {
    Worker& worker = state_->worker_for(position);
    Solution known = state_->consult_book(position, mover);
    if (!known.winner) known = worker.recall(position, mover);
    return find_main_line(worker, position, mover, known, limits);
}

WinningMoves Engine::winning_moves(const Position& position, Color mover, const Limits& limits,
                                   const SolverWatcher& watcher) {
    Budget budget(limits);
    state_->studied = true;
    return find_winning_moves(state_->worker_for(position), position, mover, budget, watcher);
}

Analysis Engine::inferior_cells(const Position& position, Color mover) {
    return state_->study_of(position).analyze(mover, Tier::FillIn, {});
}

Analysis Engine::analyze(const Position& position, Color mover, const std::stop_token& stop) {
    return state_->study_of(position).analyze(mover, Tier::Connections, {.stop = stop});
}

std::vector<Connection> Engine::connections(const Position& position, Color color, Endpoint from, Endpoint to,
                                            const std::stop_token& stop) {
    return state_->study_of(position).between(color, from, to, {.stop = stop});
}

std::vector<Links> Engine::links(const Position& position, Color color, const std::stop_token& stop) {
    Study& study = state_->study_of(position);
    study.connect(color, {.stop = stop});
    return stop.stop_requested() ? std::vector<Links>() : study.links(color);
}

Evaluation Engine::evaluate(const Position& position, const std::stop_token& stop) {
    return state_->study_of(position).evaluate(Tier::Connections, {.stop = stop});
}

Prediction Engine::predict(const Position& position, Color mover) {
    return state_->worker_for(position).predict(position, mover);
}

std::vector<std::int8_t> Engine::network_inputs(const Position& position, Color mover) {
    return state_->worker_for(position).network_inputs(position, mover);
}

CellSet Engine::winning_chain(const Position& position, Color mover, const Limits& limits) {
    Worker& worker = state_->worker_for(position);
    const Solution solution = worker.solve(position, mover, limits);
    if (!solution.winner) return {};
    const Color winner = *solution.winner;
    Position won = position;
    won.place(winner, worker.shortest_paths(position, winner, solution.proof));
    return won.chains_from(winner, position.geometry().cells_along(edge_of(winner, 0))) &
           won.chains_from(winner, position.geometry().cells_along(edge_of(winner, 1)));
}

Lesson Engine::explore(const Position& position, Color mover, std::uint64_t nodes,
                       const std::stop_token& stop) {
    return state_->worker_for(position).explore({position, mover, state_->random()}, nodes, stop);
}

}  // namespace ziggurat
