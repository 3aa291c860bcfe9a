#include "engine/player/player.h"

#include <algorithm>

#include "engine/player/thinking.h"
#include "engine/solver/endgame.h"
#include "engine/solver/look_up.h"
#include "engine/strategy/pairing.h"
#include "engine/strategy/play.h"

namespace ziggurat {
namespace {

// Games vary because moves that the search finds about equal get a random bonus, most of all early on.
double noise_for(const Position& position, const EngineSettings& settings, double least) {
    constexpr int kOpeningStones = 4;
    constexpr double kCircuitScale = 0.2;  // The circuit's values are smaller than logits.
    const double usual =
        position.occupied().size() < kOpeningStones ? settings.tuning.opening_noise : settings.tuning.noise;
    return std::max(usual, least) * (settings.evaluator == EvaluatorKind::Circuit ? kCircuitScale : 1);
}

bool wants_to_swap(const Player::Request& request) {
    return request.swap == SwapRule::WeMaySwap &&
           worth_swapping(request.position.geometry(),
                          request.position.stones(opponent(request.mover)).front());
}

}  // namespace

absl::Status Player::prepare(const Geometry& geometry) {
    if (settings().level != kFullStrength || !solver_.has_stores()) return absl::OkStatus();
    return solver_.prepare(geometry, Solver::Clock::Off);
}

// The one place where the level chooses how to play.
Decision Player::choose_move(const Request& request) {
    const Level level = level_numbered(settings().level);
    // A lower level must not profit from the book, or from work done at full strength.
    if (!std::holds_alternative<FullStrength>(level) && solver_.prepared()) {
        solver_.clear();
        forget_proofs();
    }
    return std::visit([&](const auto& kind) { return play_at(kind, request); }, level);
}

Decision Player::play_at(const SamplingLevel& level, const Request& request) {
    if (const std::optional<Decision> given = given_move(request)) return *given;
    if (wants_to_swap(request)) return {};
    return {.cell = sample_move(searcher(request), request.position, request.mover, level,
                                settings().evaluator, random_)};
}

Decision Player::play_at(const Handicap& level, const Request& request) {
    Budget budget(request.limits.usual().at_most(level.nodes).at_most(level.time));
    std::optional<Decision> decision = given_move(request);
    if (!decision) decision = held_win(request, budget, Seconds::zero());
    if (!decision) decision = search(request, budget, level, std::nullopt);
    decision->nodes = budget.nodes();
    return *decision;
}

Decision Player::play_at(FullStrength, const Request& request) {
    Limits limits = request.limits.usual();
    std::optional<Seconds> usual_time;
    if (solver_.best_first() && request.limits.longest > limits.time.value_or(Seconds::max()))
        usual_time = std::exchange(limits.time, request.limits.longest);
    Budget budget(limits);
    const Solution known = solver_.consult(request.position, request.mover).value_or(Solution{});
    std::optional<Decision> decision = given_move(request);
    if (!decision) decision = stored_win(request, known, budget);
    if (!decision) decision = held_win(request, budget, request.limits.overtime);
    if (!decision) decision = search(request, budget, std::nullopt, usual_time);
    decision->nodes = budget.nodes();
    if (ZIGGURAT_THREADS && settings().ponder && decision->cell && !decision->winner) {
        ponderer_ =
            std::jthread(ponder, std::ref(solver_.kernel_for(request.position.geometry())),
                         request.position.with(request.mover, *decision->cell), opponent(request.mover));
    }
    return *decision;
}

// What every level plays without thought: a fair opening, a win in one, or the move of the user's strategy.
std::optional<Decision> Player::given_move(const Request& request) {
    const Position& position = request.position;
    if (const std::optional<Color> winner = position.winner())
        return Decision{.cell = position.empty_cells().front(), .winner = winner};
    if (request.swap == SwapRule::OpponentMaySwap && position.geometry().square()) {
        const std::vector<Cell> openings = fair_openings(position.geometry());
        return Decision{.cell = openings[random_() % openings.size()]};
    }
    std::optional<Cell> win;
    if (const std::optional<ShortWin> last =
            searcher(request).shortest_win(position, request.mover, {.nodes = 1})) {
        win = last->move;
    } else if (settings().strategy && settings().strategy->goal().winner == request.mover) {
        win = settings().strategy->move(position);
    }
    return win ? std::optional(Decision{.cell = win, .winner = request.mover}) : std::nullopt;
}

std::optional<Decision> Player::stored_win(const Request& request, const Solution& known, Budget& budget) {
    if (!known.move) return std::nullopt;
    // A pairing needs no proof to be held, and no search.
    if (known.move == solve_by_pairing(request.position, request.mover).move)
        return Decision{.cell = known.move, .winner = request.mover};
    return play_win(request,
                    win_by(searcher(request), request.position, request.mover, *known.move, known.proof),
                    budget);
}

std::optional<Decision> Player::held_win(const Request& request, Budget& budget, Seconds overtime) {
    const Budget extra({.time = overtime});
    std::optional<ProvedWin> win;
    if (const std::optional<HeldProof>& held = proofs_[request.mover])
        win = follow_proof(searcher(request), *held, request.position, request.mover, budget, overtime);
    if (!win && solver_.book() != nullptr) win = win_beyond_book(request, budget, extra.time_left());
    return win ? std::optional(play_win(request, *win, budget)) : std::nullopt;
}

// A book leaves out short proofs. They must be found again, even when the clock allows no other search.
std::optional<ProvedWin> Player::win_beyond_book(const Request& request, Budget& budget, Seconds overtime) {
    constexpr Seconds kLongestShortProof{1};
    const Position& position = request.position;
    const Color mover = request.mover;
    Kernel& kernel = solver_.kernel_for(position.geometry());
    if (const std::optional<HeldProof> held =
            look_back(*solver_.book(), kernel, position, mover).value_or(std::nullopt))
        return follow_proof(searcher(request), *held, position, mover, budget, overtime);
    if (overtime <= Seconds::zero() ||
        !was_won(*solver_.book(), kernel, request.history, mover).value_or(false))
        return std::nullopt;
    const Solution found = searcher(request).solve(
        position, mover,
        {.time = std::min(overtime, kLongestShortProof), .stop = budget.stop(), .payer = &budget});
    if (!found.move) return std::nullopt;
    return win_by(searcher(request), position, mover, *found.move, found.proof);
}

Decision Player::search(const Request& request, Budget& budget, const std::optional<Handicap>& handicap,
                        std::optional<Seconds> usual_time) {
    const Position& position = request.position;
    const Color mover = request.mover;
    SearchRequest asked{position, mover, random_(),
                        noise_for(position, settings(), handicap ? handicap->noise : 0)};
    asked.usual_time = usual_time;
    if (request.watcher) {
        asked.on_progress = [&](const SearchResult& found) {
            const double chance = Calibration::of(settings()).win_chance(found.value);
            request.watcher(
                {.moves = {{found.move, chance, {}, found.line, found.nodes}}, .nodes = found.nodes});
        };
    }
    Kernel& kernel = solver_.kernel_for(position.geometry());
    kernel.age();
    const auto [solution, best] =
        think(kernel, asked, budget, handicap ? Teamwork{handicap->solver_share, true} : Teamwork{});

    if (solution.move)
        return play_win(request, win_by(searcher(request), position, mover, *solution.move, solution.proof),
                        budget);
    if (wants_to_swap(request) || (request.swap == SwapRule::WeMaySwap && solution.winner))
        return {.winner = solution.winner};
    if (solution.winner) hold_proof(position, *solution.winner, solution.proof);
    if (const std::optional<ShortWin> threat =
            searcher(request).shortest_win(position, opponent(mover), {.nodes = 1}))
        return {.cell = threat->move, .winner = solution.winner};
    if (solution.winner)
        return {.cell = toughest_defence(searcher(request), position, mover, solution.proof, budget),
                .winner = solution.winner};
    return {.cell = best.move, .value = best.value, .depth = best.depth};
}

Decision Player::play_win(const Request& request, const ProvedWin& found, Budget& budget) {
    const ProvedWin win = quickest_win(searcher(request), request.position, request.mover, found, budget);
    proofs_[request.mover] = win.after;
    return {.cell = win.move, .winner = request.mover};
}

}  // namespace ziggurat
