#include "engine/search/explorer.h"

#include <algorithm>
#include <cmath>
#include <functional>

ZIGGURAT_KERNEL_BEGIN

namespace {

// A move is drawn only if the policy and its luck leave it within kReach nats of the first.
constexpr std::size_t kMostDrawn = 12;
constexpr std::size_t kFewestDrawn = 3;
constexpr double kReach = 4;
// The power to which the old policy is raised. At 1 it would grow sharper with every round.
constexpr double kMemory = 0.8;
// Search meets positions after poor moves too, so now and then any drawn move is played.
constexpr double kWhimChance = 0.05;
// The leaves of a search get no H-search, so the network must see some positions that it would decide.
constexpr double kResignChance = 0.3;
constexpr double kHopeless = -4;

double chance_of(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

// What an error in the value adds to a lesson's surprise: a multiple of its Kullback-Leibler divergence.
double surprise_at(double chance, double estimate) {
    constexpr double kWeight = 4;
    const auto part = [](double found, double expected) {
        return found > 0 ? found * std::log(found / expected) : 0;
    };
    return kWeight * (part(chance, chance_of(estimate)) + part(1 - chance, chance_of(-estimate)));
}

}  // namespace

// What a move's value adds to the network's preference. Values far from even are less exact.
double Explorer::Option::bonus() const { return 15 * std::tanh(value / 3); }

Lesson Explorer::run(const Position& position, Color mover, std::uint64_t nodes) {
    line_.reset(stones_of(position));
    line_.fill_in();
    Verdict verdict = line_.judge(mover, budget_);
    line_.keep_connections();
    const double estimate = predictor_.run(line_.stones(), mover);
    const Cells moves = verdict.winner ? Cells() : line_.useful_moves(mover, verdict.mustplay);
    if (moves.empty()) {
        verdict.winner = verdict.winner.value_or(opponent(mover));
        return play_on(position, mover, verdict, estimate);
    }

    std::vector<Option> options = draw(moves);
    const std::size_t near = std::ranges::count_if(
        options, [&](const Option& option) { return option.merit() > options[0].merit() - kReach; });
    const std::size_t scored = std::min(std::clamp(near, kFewestDrawn, kMostDrawn), options.size());
    score(std::span(options).first(scored), mover, nodes * scored / kMostDrawn);
    Lesson lesson = summarize(options, scored, options[uniform() < kWhimChance ? random_() % scored : 0]);
    lesson.surprise += surprise_at(lesson.value, estimate);
    return lesson;
}

// Strictly between 0 and 1. The library's distributions differ from one system to the next.
double Explorer::uniform() { return (static_cast<double>(random_() >> 12) + 0.5) * 0x1p-52; }

Lesson Explorer::play_on(const Position& position, Color mover, const Verdict& verdict, double estimate) {
    const bool won = verdict.winner == mover;
    Lesson lesson{.value = won ? 1.0 : 0.0, .move_value = won ? 1.0 : 0.0};
    lesson.surprise = surprise_at(lesson.value, estimate);
    if (verdict.key) {
        lesson.move = verdict.key;
        lesson.policy = {{*verdict.key, 1}};
    } else if (won || (estimate > kHopeless && uniform() > kResignChance)) {
        lesson.move = draw(line_.empty().any() ? line_.empty() : Cells(position.empty_cells())).front().cell;
    }
    return lesson;
}

// All the moves, in the order of a draw without replacement from the policy.
std::vector<Explorer::Option> Explorer::draw(const Cells& moves) {
    std::vector<Option> options;
    for (const Cell cell : moves) {
        options.push_back({cell, kMemory * predictor_.preference(cell), -std::log(-std::log(uniform()))});
    }
    std::ranges::sort(options, std::greater(), &Option::merit);
    return options;
}

// Leaves the best in front.
void Explorer::score(std::span<Option> options, Color mover, std::uint64_t nodes) {
    constexpr int kStep = kPly * 3 / 4;
    constexpr int kDeepest = 16 * kPly;
    int depth = 0;
    for (const int stage : {0, 1, 2}) {
        const std::span rivals =
            options.first(std::min(options.size(), std::max<std::size_t>(2, options.size() >> stage)));
        const std::uint64_t quota = stage == 0 ? 0 : stage == 1 ? nodes / 3 : nodes * 3 / 4;
        do {
            for (Option& option : rivals) {
                option.value = search_.score_move(mover, option.cell, depth) / kScorePerValue;
            }
            depth += kStep;
        } while (budget_.nodes() < quota && depth < kDeepest);
        std::ranges::sort(rivals, std::greater(), &Option::merit);
    }
}

Lesson Explorer::summarize(std::span<const Option> options, std::size_t scored, const Option& played) {
    constexpr double kLeastChance = 0.002;
    const double highest = std::ranges::max(options, {}, &Option::preference).preference;

    // A move that was not scored is taken to be as good as the policy's moves on average.
    double prior = 0;
    double mean_bonus = 0;
    for (const Option& option : options.first(scored)) {
        prior += std::exp(option.preference - highest);
        mean_bonus += std::exp(option.preference - highest) * option.bonus();
    }
    mean_bonus /= prior;

    const auto improved = [](const Option& option) { return option.preference + option.bonus(); };
    Lesson lesson{.move = played.cell,
                  .value = chance_of(std::ranges::max(options.first(scored), {}, improved).value),
                  .move_value = chance_of(played.value)};
    double total_before = 0;
    double total = 0;
    double weighted_bonus = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const double bonus = i < scored ? options[i].bonus() : mean_bonus;
        const double weight = std::exp(options[i].preference - highest + bonus);
        lesson.policy.push_back({options[i].cell, weight});
        total_before += std::exp(options[i].preference - highest);
        total += weight;
        weighted_bonus += weight * bonus;
    }
    lesson.surprise = std::max(0.0, weighted_bonus / total - std::log(total / total_before));
    for (CellScore& move : lesson.policy) move.score /= total;
    std::erase_if(lesson.policy, [](const CellScore& move) { return move.score < kLeastChance; });
    return lesson;
}

ZIGGURAT_KERNEL_END
