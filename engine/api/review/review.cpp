#include "engine/api/review/review.h"

#include <algorithm>

#include "engine/api/review/explanation.h"

namespace ziggurat {
namespace {

constexpr double kProvingShare = 0.4;
constexpr double kGapShare = 0.3;
constexpr double kSecondPassShare = 0.3;   // Of what the solver leaves.
constexpr double kExplainingShare = 0.15;  // Of what the first pass leaves.
constexpr int kRivalMoves = 6;
constexpr Seconds kReviewLineTime{0.05};

std::optional<Cell> stone_played_from(const std::vector<Stage>& stages, std::size_t number) {
    const std::optional<Move> move = played_from(stages, number);
    return move && move->kind() == Move::Kind::Stone ? std::optional(move->cell()) : std::nullopt;
}

void prove(Stage& stage, Color winner) {
    stage.winner = winner;
    stage.chance = winner == stage.mover ? 1 : 0;
}

// A move into a position that its player has won is a winning move.
void inherit_proof(std::vector<Stage>& stages, std::size_t number) {
    Stage& stage = stages[number];
    if (const std::optional<Color> winner = stage.position.winner()) return prove(stage, *winner);
    const std::optional<Cell> played = stone_played_from(stages, number);
    if (stage.winner || !played || stages[number + 1].winner != stage.mover) return;
    prove(stage, stage.mover);
    stage.best_line = stages[number + 1].best_line;
    stage.best_line.insert(stage.best_line.begin(), *played);
}

void solve_stage(Engine& engine, Stage& stage, const Limits& limits) {
    const Solution solution = engine.solve(stage.position, stage.mover, limits).value_or(Solution{});
    // Nash's argument names no move, and would keep the search from finding one.
    if (!solution.winner || solution.by_stealing) return;
    prove(stage, *solution.winner);
    stage.best_line = engine.main_line(stage.position, stage.mover, solution,
                                       {.time = kReviewLineTime, .stop = limits.stop});
    if (stage.best_line.empty() && solution.move) stage.best_line = {*solution.move};
}

void rank_stage(Engine& engine, Stage& stage, std::optional<Cell> played, const Limits& limits) {
    const CellSet listed = played ? CellSet{*played} : CellSet();
    const Ranking ranking = engine.rank({stage.position, stage.mover, listed, kRivalMoves}, limits);
    stage.chance = ranking.moves.front().win_chance;
    stage.best_line = ranking.moves.front().line;
    if (ranking.winner) prove(stage, *ranking.winner);
    if (played)
        stage.played_chance = std::ranges::find(ranking.moves, *played, &RankedMove::cell)->win_chance;
}

void guess_chance(Engine& engine, Stage& stage) {
    stage.chance = Calibration::of(engine.settings()).win_chance(engine.predict(stage.position, stage.mover));
}

// Any move but a swap from a lost position leaves it lost. That proves no line, so the guessed line
// goes.
void pass_losses_on(std::vector<Stage>& stages) {
    for (std::size_t number = 0; number < stages.size(); ++number) {
        const Color other = opponent(stages[number].mover);
        const std::optional<Move> played = played_from(stages, number);
        if (stages[number].winner != other || !played || played->is_swap() || stages[number + 1].winner)
            continue;
        prove(stages[number + 1], other);
        stages[number + 1].best_line.clear();
    }
}

// A swap leaves the same position but for its colours, so what is proved on one side of it holds on the
// other.
void carry_proof_across_swap(std::vector<Stage>& stages) {
    for (std::size_t number = 0; number < stages.size(); ++number) {
        const std::optional<Move> played = played_from(stages, number);
        if (!played || !played->is_swap() ||
            stages[number].winner.has_value() == stages[number + 1].winner.has_value())
            continue;
        const Stage& known = stages[stages[number].winner ? number : number + 1];
        Stage& open = stages[stages[number].winner ? number + 1 : number];
        prove(open, known.winner == known.mover ? open.mover : opponent(open.mover));
        open.best_line = known.best_line;
        if (played == Move::swap_sides()) continue;
        for (Cell& cell : open.best_line) cell = open.position.geometry().transposed(cell);
    }
}

bool should_swap(const Stage& stage) {
    const Geometry& geometry = stage.position.geometry();
    if (stage.winner || !geometry.square()) return stage.chance < 0.5;
    return worth_swapping(geometry, stage.opening_as_blacks());
}

// The searches know nothing of the rule. Under it, whoever may swap has the better of the two sides.
void apply_swap_rule(Stage& stage) {
    if (stage.swap == SwapRule::Off || stage.position.winner()) return;
    if (stage.swap == SwapRule::OpponentMaySwap) {
        stage.winner.reset();
        stage.chance = 0.5;
        stage.best_line.clear();
    } else if (should_swap(stage)) {
        stage.swap_is_best = true;
        stage.chance = 1 - stage.chance;
        stage.best_line.clear();
        stage.played_chance.reset();
        if (stage.winner) stage.winner = stage.mover;
    }
}

// With all that follows from the proofs and from the swap rule.
std::vector<Stage> concluded(std::vector<Stage> stages) {
    for (std::size_t number = stages.size(); number-- > 0;) inherit_proof(stages, number);
    carry_proof_across_swap(stages);
    pass_losses_on(stages);
    std::ranges::for_each(stages, apply_swap_rule);
    return stages;
}

// Searches the positions on both sides of each suspected mistake again. Returns the mistakes that it got to.
std::vector<Mistake> look_again(Engine& engine, std::vector<Stage>& stages, std::vector<Mistake> suspected,
                                Budget& budget) {
    std::erase_if(suspected,
                  [](const Mistake& mistake) { return mistake.proved || mistake.against_knowledge; });
    for (std::size_t done = 0; done < suspected.size(); ++done) {
        Budget own(budget.share(1.0 / static_cast<double>(suspected.size() - done)));
        if (own.exhausted()) {
            suspected.resize(done);
            break;
        }
        const std::size_t after = suspected[done].stage;
        for (const std::size_t number : {after, after - 1}) {
            const bool shared = number == after && !stages[after - 1].winner;
            if (!stages[number].winner && stages[number].swap != SwapRule::OpponentMaySwap)
                rank_stage(engine, stages[number], stone_played_from(stages, number),
                           own.share(shared ? 0.4 : 1));
        }
    }
    return suspected;
}

std::optional<std::size_t> first_decided(const std::vector<Stage>& stages) {
    const std::optional<Color> winner = stages.back().winner;
    if (!winner) return std::nullopt;
    std::size_t number = stages.size() - 1;
    // A colour before a swap of sides was the other player's. After a right swap there is more to show.
    while (number > 0 && stages[number - 1].winner == winner && !stages[number].follows_swap_of_sides() &&
           !stages[number - 1].swap_is_best) {
        --number;
    }
    return number;
}

}  // namespace

const Mistake* Review::mistake_at(std::size_t stage) const {
    const auto found = std::ranges::find(mistakes, stage, &Mistake::stage);
    return found == mistakes.end() ? nullptr : &*found;
}

const Mistake* Review::losing_move() const {
    const auto found =
        std::ranges::find_if(mistakes, [&](const Mistake& each) { return is_losing_move(each); });
    return found == mistakes.end() ? nullptr : &*found;
}

Limits review_limits(MoveCaps caps, const std::vector<Stage>& stages, Seconds longest) {
    if (caps.time == Seconds::zero() && caps.nodes == 0)
        caps.time = std::min(longest, Seconds(stages.size()));
    return analysis_limits(caps);
}

// The solver and the first pass go backwards, since what is learned of a position helps with those before it.
Review review_game(Engine& engine, std::vector<Stage> stages, const Limits& limits,
                   const ReviewWatcher& watcher, std::size_t most_mistakes) {
    Budget budget(limits);
    const auto open_before = [&](std::size_t end) {
        return static_cast<int>(std::count_if(stages.begin(),
                                              stages.begin() + static_cast<std::ptrdiff_t>(end),
                                              [](const Stage& stage) { return !stage.winner; }));
    };
    const int total = static_cast<int>(stages.size());
    const auto progress = [&](int done) {
        if (watcher) watcher(done, stages);
    };

    Budget proving(budget.share(kProvingShare));
    // A won position can be far easier than the lost one after it, so one failure does not end the pass.
    int failures = 0;
    for (std::size_t number = stages.size(); number-- > 0 && failures < 2 && !proving.interrupted();) {
        inherit_proof(stages, number);
        if (!stages[number].winner && stages[number].swap != SwapRule::OpponentMaySwap)
            solve_stage(engine, stages[number], proving.share(0.5));
        failures = stages[number].winner ? 0 : failures + 1;
        progress(total - open_before(stages.size()));
    }

    Budget first_pass(budget.share(1 - kSecondPassShare));
    for (std::size_t number = stages.size(); number-- > 0;) {
        inherit_proof(stages, number);
        Stage& stage = stages[number];
        const std::optional<Cell> played = stone_played_from(stages, number);
        if (budget.interrupted()) {
            if (!stage.winner) guess_chance(engine, stage);
            continue;
        }
        if (!stage.winner && stage.swap != SwapRule::OpponentMaySwap) {
            const Limits share = first_pass.share(1 / (open_before(number + 1) + 0.5));
            rank_stage(engine, stage, played, share);
        }
        // Whether a move keeps a proved win is worth another try.
        if (stage.winner && played && !stages[number + 1].winner)
            solve_stage(engine, stages[number + 1], first_pass.share(kGapShare));
        progress(total - open_before(number));
    }

    Budget second_pass(budget.share(1 - kExplainingShare));
    const std::vector<Mistake> suspected =
        look_again(engine, stages, worst_mistakes(concluded(stages), most_mistakes), second_pass);
    stages = concluded(std::move(stages));
    Review review{.mistakes = worst_mistakes(stages, most_mistakes)};
    mark_unsure(review.mistakes, suspected);
    if (const std::optional<std::size_t> first = first_decided(stages))
        review.explanation = explain(engine, stages, *first, budget);
    progress(total);
    review.stages = std::move(stages);
    return review;
}

}  // namespace ziggurat
