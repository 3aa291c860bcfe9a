#include "engine/player/engine.h"

#include <algorithm>
#include <random>
#include <thread>

#include "engine/kernel/kernel.h"
#include "engine/player/all_moves.h"
#include "engine/player/book.h"
#include "engine/player/crossing.h"
#include "engine/player/endgame.h"
#include "engine/player/held_proof.h"
#include "engine/player/main_line.h"
#include "engine/player/thinking.h"
#include "engine/player/watched_solve.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

// How long to wait for a book that another process is writing.
constexpr Seconds kPatienceOnTheClock{0.005};
constexpr Seconds kPatienceOffTheClock{1};

// Games vary because moves that the search finds about equal get a random bonus, most of all early on.
double noise_for(const Position& position, const EngineSettings& settings) {
    constexpr int kOpeningStones = 4;
    constexpr double kCircuitScale = 0.2;  // Its values are smaller than log-odds.
    const double usual =
        position.occupied().size() < kOpeningStones ? settings.tuning.opening_noise : settings.tuning.noise;
    return std::max(usual, handicap_at(settings.level).value_or(Handicap{}).noise) *
           (settings.evaluator == Evaluator::Circuit ? kCircuitScale : 1);
}

struct MoveRequest {
    const Position& position;
    Color mover;
    SwapRule swap;
    std::optional<Seconds> usual_time;
    Seconds overtime;
    std::span<const Game::Step> history;
};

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
                                  .network = settings.network,
                                  .search = settings.search,
                                  .tuning = settings.tuning});
            book_has_board.reset();
        }
        return *kernel;
    }

    // Only play at full strength and analysis come here, so the lower levels never see the book's records.
    // It was sound when it was opened. While it fails or is locked, the game goes on without its help.
    bool load_book() {
        if (book && !book_has_board) {
            studied = true;
            if (const absl::StatusOr<bool> any = load_records(*book, geometry, *kernel); any.ok())
                book_has_board = *any;
        }
        return book_has_board.value_or(false);
    }
    Solution consult_book(const Position& position, Color mover) {
        Kernel& current = kernel_for(position);
        if (const Solution paired = solve_by_pairing(position, mover); paired.winner) return paired;
        if (!load_book()) return {};
        return look_ahead(*book, current, position, mover).value_or(Solution{});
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

    std::optional<Decision> known_win(const MoveRequest& request, Budget& budget);
    std::optional<ProvedWin> win_beyond_book(const MoveRequest& request, Budget& budget);
    Thought think_at_level(const MoveRequest& asked, Budget& budget, const RankingWatcher& watcher);
    Decision choose(const MoveRequest& request, Budget& budget, const RankingWatcher& watcher);

    EngineSettings settings;
    std::mt19937_64 random;
    Geometry geometry{1};
    std::unique_ptr<Kernel> kernel;
    std::optional<Database> book;
    std::optional<bool> book_has_board;  // Nothing while the table lacks its records.
    Seconds book_patience = kPatienceOnTheClock;
    bool studied = false;                      // Whether the tables hold work done at full strength.
    ByColor<std::optional<HeldProof>> proofs;  // Each player's last proved win.
    std::jthread ponderer;                     // Last, so that it ends before the kernel goes.
};

// A win that needs no new search.
std::optional<Decision> Engine::State::known_win(const MoveRequest& request, Budget& budget) {
    const Position& position = request.position;
    const Color mover = request.mover;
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
    const Budget overtime({.time = request.overtime});
    std::optional<ProvedWin> win =
        held ? follow_proof(worker, *held, position, mover, budget, request.overtime) : std::nullopt;
    if (!win && settings.level == kFullStrength && book_has_board.value_or(false)) {
        MoveRequest rest = request;
        rest.overtime = *overtime.share(1).time;
        win = win_beyond_book(rest, budget);
    }
    return win ? std::optional(play_win(position, mover, *win, budget)) : std::nullopt;
}

// A book leaves out short proofs. They must be found again, even when the clock allows no other search.
std::optional<ProvedWin> Engine::State::win_beyond_book(const MoveRequest& request, Budget& budget) {
    constexpr Seconds kLongestShortProof{1};
    const auto& [position, mover, swap, usual_time, overtime, history] = request;
    Worker& worker = kernel->worker(0);
    if (const std::optional<HeldProof> held =
            look_back(*book, *kernel, position, mover).value_or(std::nullopt))
        return follow_proof(worker, *held, position, mover, budget, overtime);
    if (overtime <= Seconds::zero() || !was_won(*book, *kernel, history, mover).value_or(false))
        return std::nullopt;
    const Solution found = worker.solve(
        position, mover, {.time = std::min(overtime, kLongestShortProof), .stop = budget.share(1).stop});
    budget.charge(found.nodes);
    return found.move ? std::optional(win_by(worker, position, mover, *found.move, found.proof))
                      : std::nullopt;
}

Thought Engine::State::think_at_level(const MoveRequest& asked, Budget& budget,
                                      const RankingWatcher& watcher) {
    const std::optional<Handicap> handicap = handicap_at(settings.level);
    SearchRequest request{asked.position, asked.mover, random(), noise_for(asked.position, settings)};
    request.usual_time = asked.usual_time;
    if (watcher) {
        request.on_progress = [&](const SearchResult& found) {
            const double chance = settings.calibration().win_chance(found.value);
            watcher({.moves = {{found.move, chance, {}, found.line, found.nodes}}, .nodes = found.nodes});
        };
    }
    kernel->age();
    return think(*kernel, request, budget, handicap ? Teamwork{handicap->solver_share, true} : Teamwork{});
}

Decision Engine::State::choose(const MoveRequest& request, Budget& budget, const RankingWatcher& watcher) {
    const auto& [position, mover, swap, usual_time, overtime, history] = request;
    if (const std::optional<Color> winner = position.winner()) {
        return {.cell = position.empty_cells().front(), .winner = winner};
    }
    if (swap == SwapRule::OpponentMaySwap && position.geometry().square()) {
        const std::vector<Cell> openings = fair_openings(position.geometry());
        return {.cell = openings[random() % openings.size()]};
    }
    if (const std::optional<Decision> win = known_win(request, budget)) return *win;
    Worker& worker = worker_for(position);
    const bool tempting =
        swap == SwapRule::WeMaySwap && worth_swapping(geometry, position.stones(opponent(mover)).front());
    if (const std::optional<Instinct> instinct = instinct_at(settings.level)) {
        if (tempting) return {};
        return {.cell = move_by_instinct(worker, position, mover, *instinct, settings.evaluator, random)};
    }

    const Thought thought = think_at_level(request, budget, watcher);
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
        settings.network != old.network || settings.search != old.search || settings.tuning != old.tuning) {
        state_->kernel.reset();
    }
    if (settings.seed != old.seed) state_->random.seed(settings.seed);
    state_->settings = settings;
}

absl::Status Engine::open_book(const std::string& path, const LockWaiter& waiter) {
    stop_pondering();
    if (path == (state_->book ? state_->book->path() : "")) return absl::OkStatus();
    if (path.empty()) {
        state_->book.reset();
    } else {
        const auto opening = std::make_shared<LockWaiter>(waiter);
        absl::StatusOr<Database> opened =
            Database::open(path, Database::Access::Read,
                           [state = state_.get(), opening](const std::string& file, Seconds waited) {
                               return *opening ? (*opening)(file, waited) : waited < state->book_patience;
                           });
        *opening = nullptr;
        ASSIGN_OR_RETURN(state_->book, std::move(opened));
    }
    state_->kernel.reset();
    return absl::OkStatus();
}

void Engine::prepare(const Geometry& geometry) {
    stop_pondering();
    if (!state_->book || state_->settings.level != kFullStrength) return;
    state_->kernel_for(Position(geometry));
    state_->book_patience = kPatienceOffTheClock;
    state_->load_book();
    state_->book_patience = kPatienceOnTheClock;
}

const EngineSettings& Engine::settings() const { return state_->settings; }

void Engine::stop_pondering() { state_->ponderer = {}; }

void Engine::clear() {
    stop_pondering();
    state_->proofs = {};
    state_->studied = false;
    state_->book_has_board.reset();
    if (!state_->kernel) return;
    state_->kernel->clear();
    prepare(state_->geometry);
}

Decision Engine::choose_move(const Position& position, Color mover, SwapRule swap, const Limits& limits,
                             const RankingWatcher& watcher, std::span<const Game::Step> history) {
    const std::optional<Handicap> handicap = handicap_at(state_->settings.level);
    if (state_->settings.level != kFullStrength && state_->studied) clear();
    state_->studied |= state_->settings.level == kFullStrength;
    const Limits allowed = handicap ? handicap->tighten(limits) : limits;
    const bool by_need = allowed.longest > allowed.time.value_or(Seconds::max()) &&
                         state_->settings.search == SearchKind::BestFirst &&
                         state_->settings.evaluator == Evaluator::Network;
    Budget budget({by_need ? allowed.longest : allowed.time, allowed.nodes, allowed.stop});
    stop_pondering();
    Decision decision = state_->choose(
        {position, mover, swap, by_need ? allowed.time : std::nullopt, allowed.overtime, history}, budget,
        watcher);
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
    return rank_moves(*state_->kernel, state_->settings.calibration(), request, known, budget, watcher);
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
    const PositionSolver solver = [&](const Position& asked, Color turn, Budget& share) {
        Solution solution = state_->consult_book(asked, turn);
        if (solution.winner || share.exhausted()) return solution;
        solution = solve_together(*state_->kernel, asked, turn, share.share(1));
        share.charge(solution.nodes);
        return solution;
    };
    solver(position, mover, budget).IgnoreError();  // A loss settles every move at once.
    return solve_all_moves(solver, position, mover, budget, /*may_end_early=*/true, watcher)->moves;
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

}  // namespace ziggurat
