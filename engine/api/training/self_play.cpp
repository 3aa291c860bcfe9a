#include "engine/api/training/self_play.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "engine/api/training/policy_move.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/kernel/kernel.h"
#include "engine/types/self_play_recipe.h"

namespace ziggurat {
namespace {

// The leaves of a search get no H-search, so the network must see some positions that it would decide.
constexpr double kResignChance = 0.3;
constexpr double kHopeless = 0.02;

class TrainingPlayer {
  public:
    TrainingPlayer(const SelfPlaySettings& settings, std::uint32_t number) : settings_(settings) {
        std::seed_seq seeds{static_cast<std::uint32_t>(settings.seed),
                            static_cast<std::uint32_t>(settings.seed >> 32), number};
        random_.seed(seeds);
        if (const auto spot = settings.blind_spots.find(number); spot != settings.blind_spots.end()) {
            model_ = &spot->second;
            game_.moves = run_up_to(*model_);
        } else if (!settings.starts.empty() && uniform(random_) < settings.starts_share) {
            model_ = &settings.starts[random_() % settings.starts.size()];
            game_.moves = start_of(*model_);
        }
        game_.number = number;
        game_.side = model_ != nullptr ? model_->side : settings.sides[random_() % settings.sides.size()];
        kernel_ =
            make_kernel({.geometry = Geometry(game_.side),
                         .memory_bytes = std::size_t{16} << 20,
                         .network = settings.network,
                         .remote_network = settings.remote_network ? &settings.remote_network : nullptr});
    }

    std::optional<TrainingGame> play(const std::stop_token& stop) {
        if (model_ == nullptr) game_.moves = even_opening();
        game_.opening = static_cast<int>(game_.moves.size());
        Position position = game_.position_after(game_.moves.size());
        const int cycle = recipe::cycle_of_moves(game_.side);
        for (int phase = model_ != nullptr ? 0 : static_cast<int>(random_() % cycle); !position.winner();
             phase = (phase + 1) % cycle) {
            if (phase >= recipe::kSearchedMoves && !may_skip(outlook(position))) phase = 0;
            const std::optional<Cell> move =
                phase < recipe::kSearchedMoves ? choose(position, stop) : skip(position);
            if (stop.stop_requested()) return std::nullopt;
            if (!move) break;
            position.place(mover(), *move);
            game_.moves.push_back(*move);
        }
        game_.winner = position.winner().value_or(opponent(mover()));
        game_.chain = winning_chain(searcher(), position, mover());
        return std::move(game_);
    }

  private:
    Searcher& searcher() { return kernel_->searcher(0); }
    Color mover() const { return mover_after(game_.moves.size()); }

    // Most start early, since that is where self-play is slowest to find what people know.
    std::vector<Cell> start_of(const TrainingGame& model) {
        const double share = std::pow(uniform(random_), 2);
        const auto moves =
            1 + static_cast<std::ptrdiff_t>(share * static_cast<double>(model.moves.size() - 1));
        return {model.moves.begin(), model.moves.begin() + moves};
    }

    std::vector<Cell> run_up_to(const TrainingGame& spot) {
        const int moves = std::max(0, spot.opening - static_cast<int>(random_() % recipe::kRunUps));
        return {spot.moves.begin(), spot.moves.begin() + moves};
    }

    // Of a few random ones, that which the network finds most even.
    std::vector<Cell> even_opening() {
        const auto draw = static_cast<int>(random_() % recipe::kOpeningLengthDraws);
        const int length = std::min(recipe::opening_length(draw), game_.side - 1);
        TrainingGame best;
        double least = HUGE_VAL;
        for (int i = 0; i < recipe::kOpeningCandidates && length > 0; ++i) {
            TrainingGame candidate{.side = game_.side};
            while (std::ssize(candidate.moves) < length) {
                const auto cell =
                    static_cast<Cell>(random_() % static_cast<unsigned>(game_.side * game_.side));
                if (std::ranges::count(candidate.moves, cell) == 0) candidate.moves.push_back(cell);
            }
            const double bias = std::abs(
                searcher().predict(candidate.position_after(length), mover_after(length)).win_chance - 0.5);
            if (bias < least) best = std::move(candidate);
            least = std::min(least, bias);
        }
        return best.moves;
    }

    // The move that was really played, for as long as the game follows its model.
    std::optional<Cell> suggestion() const {
        const std::size_t played = game_.moves.size();
        const bool follows = model_ != nullptr && played < model_->moves.size() &&
                             std::equal(game_.moves.begin(), game_.moves.end(), model_->moves.begin());
        return follows ? std::optional(model_->moves[played]) : std::nullopt;
    }

    bool has_searched() const { return std::ranges::any_of(game_.samples, &TrainingSample::searched); }

    Prediction& outlook(const Position& position) {
        if (!outlook_) outlook_ = searcher().predict(position, mover());
        return *outlook_;
    }

    // A game that is about to end with no search, as on a small board, gets one.
    bool may_skip(const Prediction& now) const {
        constexpr double kDecided = 0.4;
        return !now.policy.empty() && (std::abs(now.win_chance - 0.5) < kDecided || has_searched());
    }

    // Like choose(), but with no search and so with nothing to learn.
    std::optional<Cell> skip(const Position& position) {
        if (outlook(position).win_chance < kHopeless &&
            searcher().solve(position, mover(), {.nodes = 1}).winner == opponent(mover()))
            return std::nullopt;
        PolicyMove move = policy_move(searcher(), position, mover(), std::move(outlook(position)), random_);
        outlook_ = std::move(move.after);
        // Its chances mean nothing, but a game that ended in a run of zeros would look cut short in a file.
        game_.samples.push_back({.value = 0.5, .move_value = 0.5, .weight = 0});
        return move.cell;
    }

    // Adds the position's sample. Nothing means resign.
    std::optional<Cell> choose(const Position& position, const std::stop_token& stop) {
        outlook_.reset();
        TrainingRequest request{
            .position = position, .mover = mover(), .seed = random_(), .suggestion = suggestion()};
        request.thorough = uniform(random_) < recipe::kThoroughShare || request.suggestion || !has_searched();
        request.nodes = request.thorough
                            ? settings_.nodes
                            : std::max<std::uint64_t>(1, settings_.nodes / recipe::kQuickDivisor);
        kernel_->age();
        TrainingMove move = searcher().train(request, stop);
        if (move.winner) return play_on(position, move.winner == mover());
        add_sample(move.value, move.move_value, move.surprise, std::move(move.policy));
        return move.cell;
    }

    std::optional<Cell> play_on(const Position& position, bool won) {
        const Prediction prediction = searcher().predict(position, mover());
        const double expected = won ? prediction.win_chance : 1 - prediction.win_chance;
        const double surprise = -recipe::kValueSurpriseWeight * std::log(std::max(expected, 1e-6));
        if (won) {
            const Cell move = searcher().solve(position, mover(), {}).move.value();
            add_sample(1, 1, surprise, {{move, 1}});
            return move;
        }
        add_sample(0, 0, surprise, {});
        if (prediction.policy.empty() || prediction.win_chance < kHopeless ||
            uniform(random_) < kResignChance)
            return std::nullopt;
        return draw_by_weight(prediction.policy, &CellScore::score, random_)->cell;
    }

    void add_sample(double value, double move_value, double surprise, std::vector<CellScore> policy) {
        game_.samples.push_back(
            {static_cast<float>(value), static_cast<float>(move_value),
             static_cast<float>(std::clamp(surprise, recipe::kLeastWeight, recipe::kMostWeight)),
             std::move(policy)});
    }

    const SelfPlaySettings& settings_;
    std::mt19937_64 random_;
    const TrainingGame* model_ = nullptr;
    TrainingGame game_;
    std::optional<Prediction> outlook_;  // Of the position at hand, if the network has seen it.
    std::unique_ptr<Kernel> kernel_;
};

}  // namespace

absl::StatusOr<std::vector<int>> parse_sides(const std::string& text) {
    const absl::StatusOr<std::vector<Geometry>> sizes = parse_sizes(text);
    RETURN_IF_ERROR(in_context("size", sizes.status()));
    std::vector<int> sides;
    for (const Geometry& board : *sizes) {
        if (!board.square())
            return absl::InvalidArgumentError("size: boards must be square, as in 9 or 9-13");
        sides.push_back(board.rows());
    }
    return sides;
}

std::optional<TrainingGame> play_training_game(const SelfPlaySettings& settings, std::uint32_t number,
                                               const std::stop_token& stop) {
    return TrainingPlayer(settings, number).play(stop);
}

}  // namespace ziggurat
