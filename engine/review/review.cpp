#include "engine/review/review.h"

#include <algorithm>

#include "engine/records/replay.h"
#include "engine/review/explanation.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

constexpr double kProvingShare = 0.4;
constexpr double kGapShare = 0.3;
constexpr double kExplainingShare = 0.04;
constexpr int kRivalMoves = 6;
constexpr double kLeastCost = 0.1;
constexpr std::size_t kMostMistakes = 5;
constexpr Seconds kReviewLineTime{0.05};

// The stone played from a stage, unless the players do not take turns there.
std::optional<Cell> played_from(const std::vector<Stage>& stages, std::size_t number) {
    if (number + 1 == stages.size()) return std::nullopt;
    const Stage& next = stages[number + 1];
    const bool stone = next.turn && next.turn->move.kind() == Move::Kind::Stone;
    return stone && next.mover != stages[number].mover ? std::optional(next.turn->move.cell()) : std::nullopt;
}

void prove(Stage& stage, Color winner) {
    stage.winner = winner;
    stage.chance = winner == stage.mover ? 1 : 0;
}

// A move into a position that its player has won is a winning move.
void inherit_proof(std::vector<Stage>& stages, std::size_t number) {
    Stage& stage = stages[number];
    if (const std::optional<Color> winner = stage.position.winner()) return prove(stage, *winner);
    const std::optional<Cell> played = played_from(stages, number);
    if (stage.winner || !played || stages[number + 1].winner != stage.mover) return;
    prove(stage, stage.mover);
    stage.best_line = stages[number + 1].best_line;
    stage.best_line.insert(stage.best_line.begin(), *played);
}

void solve_stage(Engine& engine, Stage& stage, const Limits& limits, Budget& budget) {
    const Solution solution = engine.solve(stage.position, stage.mover, limits);
    budget.charge(solution.nodes);
    if (!solution.winner) return;
    prove(stage, *solution.winner);
    stage.best_line =
        engine.main_line(stage.position, stage.mover, {.time = kReviewLineTime, .stop = limits.stop});
    if (stage.best_line.empty() && solution.move) stage.best_line = {*solution.move};
}

void rank_stage(Engine& engine, Stage& stage, std::optional<Cell> played, const Limits& limits,
                Budget& budget) {
    const CellSet listed = played ? CellSet{*played} : CellSet();
    const Ranking ranking = engine.rank({stage.position, stage.mover, listed, kRivalMoves}, limits);
    budget.charge(ranking.nodes);
    stage.chance = ranking.moves.front().win_chance;
    stage.best_line = ranking.moves.front().line;
    if (ranking.winner) prove(stage, *ranking.winner);
    if (played)
        stage.played_chance = std::ranges::find(ranking.moves, *played, &RankedMove::cell)->win_chance;
}

void glance_at(Engine& engine, Stage& stage) {
    stage.chance = win_chance(engine.predict(stage.position, stage.mover));
}

// Any move from a lost position leaves it lost. That proves no line, so the one that was guessed goes.
void pass_losses_on(std::vector<Stage>& stages) {
    for (std::size_t number = 0; number < stages.size(); ++number) {
        const Color other = opponent(stages[number].mover);
        if (stages[number].winner != other || !played_from(stages, number) || stages[number + 1].winner)
            continue;
        prove(stages[number + 1], other);
        stages[number + 1].best_line.clear();
    }
}

// Unproved, between two stages with one winner. That is far likelier a hard proof than two mistakes.
bool is_gap(const std::vector<Stage>& stages, std::size_t number) {
    return number > 0 && number + 1 < stages.size() && !stages[number].winner && stages[number - 1].winner &&
           stages[number - 1].winner == stages[number + 1].winner;
}

std::optional<Mistake> judge_move(const std::vector<Stage>& stages, std::size_t number) {
    const Stage& before = stages[number];
    const std::optional<Cell> played = played_from(stages, number);
    if (!played || before.best_line.empty() || before.best_line.front() == *played) return std::nullopt;
    const Stage& after = stages[number + 1];
    const bool proved = before.winner == before.mover && after.winner == after.mover;
    // Under the swap rule a weak first move is deliberate, and a record does not say if the rule applied.
    const bool swapped =
        number + 2 < stages.size() && stages[number + 2].turn && stages[number + 2].turn->move.is_swap();
    if (before.position.occupied().empty() && (swapped || !proved)) return std::nullopt;

    // Both the search before the move and the search after it must find it worse.
    const double left =
        std::max(after.chance_for(before.mover), after.winner ? 0 : before.played_chance.value_or(0));
    if (is_gap(stages, number) || is_gap(stages, number + 1)) return std::nullopt;
    // A guess is always less than a proof, so it must at least put the player behind.
    if (before.winner && left > 0.5 - kLeastCost) return std::nullopt;
    const double cost = before.chance - left;
    return cost >= kLeastCost ? std::optional(Mistake{number + 1, cost, proved}) : std::nullopt;
}

std::vector<Mistake> worst_mistakes(const std::vector<Stage>& stages) {
    std::vector<Mistake> mistakes;
    for (std::size_t number = stages.size(); number-- > 0;) {
        if (const std::optional<Mistake> mistake = judge_move(stages, number)) mistakes.push_back(*mistake);
    }
    // Of equal ones the later come first, so that the losing move is never cut off.
    std::ranges::stable_sort(mistakes, std::greater(), &Mistake::cost);
    mistakes.resize(std::min(mistakes.size(), kMostMistakes));
    return mistakes;
}

std::optional<std::size_t> first_decided(const std::vector<Stage>& stages) {
    std::size_t number = stages.size();
    while (number > 0 && !stages[number - 1].winner) --number;
    if (number == 0) return std::nullopt;
    const std::optional<Color> winner = stages[number - 1].winner;
    while (number > 0 && stages[number - 1].winner == winner) --number;
    return number;
}

}  // namespace

const Mistake* Review::mistake_at(std::size_t stage) const {
    const auto found = std::ranges::find(mistakes, stage, &Mistake::stage);
    return found == mistakes.end() ? nullptr : &*found;
}

absl::StatusOr<std::vector<Stage>> stages_of(const Record& record) {
    Game game = literal_game(record.geometry());
    std::vector<Stage> stages{{Record::kRoot, game.position(), game.to_move()}};
    int moves = 0;
    for (const NodeId id : record.main_line()) {
        const Node& node = record[id];
        RETURN_IF_ERROR(play_node(game, {.setup = node.setup}));
        if (game.position() != stages.back().position) {
            if (moves == 0) stages.clear();
            stages.push_back({.node = id, .position = game.position(), .number = moves});
        }
        if (node.turn && node.turn->move != Move::resign()) {
            stages.back().mover = node.turn->color;
            RETURN_IF_ERROR(play_node(game, {.turn = node.turn}));
            stages.push_back({.node = id, .position = game.position(), .turn = node.turn, .number = ++moves});
        }
        RETURN_IF_ERROR(play_node(game, {.to_move = node.to_move}));
        stages.back().mover = game.to_move();
    }
    return stages;
}

// Both passes go backwards, since what is learned of a position helps with those before it.
Review review_game(Engine& engine, std::vector<Stage> stages, const Limits& limits,
                   const std::function<void(int)>& progress) {
    Budget budget(limits);
    const auto open_before = [&](std::size_t end) {
        return static_cast<int>(std::count_if(stages.begin(),
                                              stages.begin() + static_cast<std::ptrdiff_t>(end),
                                              [](const Stage& stage) { return !stage.winner; }));
    };
    const int total = static_cast<int>(stages.size());

    Budget proving(budget.share(kProvingShare));
    // A won position can be far easier than the lost one after it, so one failure does not end the pass.
    int failures = 0;
    for (std::size_t number = stages.size(); number-- > 0 && failures < 2 && !proving.interrupted();) {
        inherit_proof(stages, number);
        if (!stages[number].winner) solve_stage(engine, stages[number], proving.share(0.5), proving);
        failures = stages[number].winner ? 0 : failures + 1;
        progress(total - open_before(stages.size()));
    }
    budget.charge(proving.nodes());

    for (std::size_t number = stages.size(); number-- > 0;) {
        inherit_proof(stages, number);
        Stage& stage = stages[number];
        const std::optional<Cell> played = played_from(stages, number);
        if (budget.interrupted()) {
            if (!stage.winner) glance_at(engine, stage);
            continue;
        }
        if (!stage.winner) {
            const Limits share = budget.share((1 - kExplainingShare) / (open_before(number + 1) + 0.5));
            rank_stage(engine, stage, played, share, budget);
        }
        // Whether a move keeps a proved win is worth another try.
        if (stage.winner && played && !stages[number + 1].winner)
            solve_stage(engine, stages[number + 1], budget.share(kGapShare), budget);
        progress(total - open_before(number));
    }
    pass_losses_on(stages);

    Review review{.mistakes = worst_mistakes(stages)};
    if (const std::optional<std::size_t> first = first_decided(stages))
        review.explanation = explain(engine, stages, *first, budget);
    review.stages = std::move(stages);
    progress(total);
    return review;
}

}  // namespace ziggurat
