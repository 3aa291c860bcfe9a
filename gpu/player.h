#pragma once

#include <cmath>
#include <cstdint>

#include "engine/types/self_play_recipe.h"
#include "gpu/random.h"
#include "gpu/record.h"
#include "gpu/search.h"
#include "gpu/tree.h"

namespace ziggurat::gpu {

struct Settings {
    const std::int16_t* starts;  // For each real game, kCells + 1 moves, padded with kNoCell.
    std::int32_t start_count;
    float starts_share;
    std::int32_t nodes;
    std::int32_t tree_capacity;  // More than Search::most_visits(nodes).
    Outbox outbox;
};

// Plays one game after another, as engine/api/training/self_play.h does. With no solver to end them, they go
// on until fill-in leaves a chain. All its bytes start as zero.
class Player {
  public:
    DEVICE const Node& leaf() const { return tree_.leaf(); }

    // Takes the network's logits for the last leaf, and goes on to the next.
    DEVICE void advance(const Settings& settings, const float* logits, Node* nodes, std::uint64_t seed) {
        int first_move = kNoCell;
        if (stage_ == Stage::New) {
            tree_.attach(nodes);
            random_ = {Random{seed}.bits()};
            begin_game(settings);
        } else {
            tree_.back_up(logits);
            if (stage_ == Stage::Opening) {
                weigh_opening();
            } else if (!goes_on(first_move) && begin_move(settings)) {
                goes_on(first_move);
            }
        }
        if (stage_ == Stage::Searching || stage_ == Stage::Skipping) tree_.descend(first_move);
        tree_.fill_in_leaf();
    }

  private:
    enum class Stage : std::uint8_t { New, Opening, Planted, Searching, Skipping };

    static constexpr int kCycle = recipe::cycle_of_moves(kSide);
    // By how much a move's chance has to change with the next search.
    static constexpr float kBlindSpot = 0.3F;

    DEVICE void begin_game(const Settings& settings) {
        int length = 0;
        follows_model_ = true;
        replays_ = !replays_ && worst_error_ > kBlindSpot;
        if (replays_) {
            for (int i = 0; i <= kCells; ++i)
                model_[i] = static_cast<std::int16_t>(i < record_.length() ? record_.move(i) : kNoCell);
            length = worst_move_ - random_.below(recipe::kRunUps);
        } else if (settings.start_count > 0 && random_.uniform() < settings.starts_share) {
            const std::int16_t* start = settings.starts + (kCells + 1) * random_.below(settings.start_count);
            for (int i = 0; i <= kCells; ++i) length += (model_[i] = start[i]) != kNoCell ? 1 : 0;
            const float share = random_.uniform();
            length = 1 + static_cast<int>(share * share * static_cast<float>(length - 1));
        } else {
            follows_model_ = false;
        }
        worst_error_ = 0;
        has_searched_ = false;
        expected_ = -1;
        phase_ = follows_model_ ? 0 : random_.below(kCycle);
        if (follows_model_) return open_with_model(length);

        tries_ = 0;
        try_opening(recipe::opening_length(random_.below(recipe::kOpeningLengthDraws)));
    }

    DEVICE void open_with_model(int length) {
        record_.clear();
        for (int i = 0; i < length; ++i) record_.add_to_opening(model_[i]);
        plant();
    }

    DEVICE void try_opening(int length) {
        record_.clear();
        while (record_.length() < length) {
            if (const int cell = random_.below(kCells); record_.stones().empty().contains(cell))
                record_.add_to_opening(cell);
        }
        plant();
        stage_ = Stage::Opening;
    }

    DEVICE void weigh_opening() {
        const int length = record_.length();
        if (const float bias = fabsf(tree_.root().own_value); tries_ == 0 || bias < best_score_) {
            best_score_ = bias;
            for (int i = 0; i < length; ++i) model_[i] = static_cast<std::int16_t>(record_.move(i));
        }
        ++tries_ < recipe::kOpeningCandidates ? try_opening(length) : open_with_model(length);
    }

    DEVICE void plant() {
        tree_.plant(record_.stones(), record_.mover());
        stage_ = Stage::Planted;
    }

    // False if a new root has to be evaluated first.
    DEVICE bool begin_move(const Settings& settings) {
        const Node& root = tree_.root();
        if (root.over) {
            const Color winner = root.own_value > 0 ? root.mover : opponent(root.mover);
            if (has_searched_) record_.post(settings.outbox, ++games_, winner, root.stones.chain(winner));
            begin_game(settings);
            return false;
        }
        // Little is left to learn where the solver would take over, so stretches there are short and quick.
        const bool decided = fabsf(root.own_value) > 0.97F;
        if (!has_searched_ && fabsf(root.own_value) > 0.8F) phase_ = 0;
        if (has_searched_ && decided && phase_ < recipe::kSearchedMoves && random_.uniform() < 0.4F)
            phase_ = recipe::kSearchedMoves;
        const bool searches = phase_ < recipe::kSearchedMoves;

        // What a line filled in move by move may differ from what the game's own position does.
        if (stage_ != Stage::Planted &&
            (tree_.size() + Search::most_visits(settings.nodes) > settings.tree_capacity ||
             (searches ? filled_in(record_.stones()) != root.stones : root.child != kNoNode))) {
            plant();
            return false;
        }
        stage_ = searches ? Stage::Searching : Stage::Skipping;
        tries_ = 0;
        const int suggestion = follows_model_ ? model_[record_.length()] : kNoCell;
        if (!searches) return true;
        if (!decided &&
            (random_.uniform() < float{recipe::kThoroughShare} || suggestion != kNoCell || !has_searched_)) {
            search_.begin_thorough(root, settings.nodes, suggestion, random_);
        } else {
            search_.begin_quick(1 + settings.nodes / (recipe::kQuickDivisor * (decided ? 3 : 1)));
        }
        return true;
    }

    // Whether the move at hand needs another visit. If not, it is played.
    DEVICE bool goes_on(int& first_move) {
        if (stage_ == Stage::Skipping) return draws_again(first_move);
        if (stage_ != Stage::Searching) return false;
        if (search_.next_visit(tree_, first_move)) return true;

        Search::Result result;
        search_.conclude(tree_, random_, result);
        if (const float error = fabsf(result.value - expected_); expected_ >= 0 && error > worst_error_) {
            worst_error_ = error;
            worst_move_ = record_.length() - 1;
        }
        expected_ = 1 - result.move_value;
        has_searched_ = true;
        record_.add_searched(result,
                             fminf(fmaxf(result.surprise, recipe::kLeastWeight), recipe::kMostWeight));
        play(result.cell);
        return false;
    }

    // The policy plays alone, but draws again when the value calls its move a mistake.
    DEVICE bool draws_again(int& cell) {
        const Node& root = tree_.root();
        if (tries_ > 0) {
            if (const float chance = chance_of(-leaf().own_value); tries_ == 1 || chance > best_score_) {
                best_score_ = chance;
                best_cell_ = leaf().cell;
            }
            if (tries_ == recipe::kMostPolicyDraws || root.next_cell == kNoCell ||
                best_score_ >= fminf(chance_of(root.own_value) - float{recipe::kMistake}, 0.5F)) {
                expected_ = -1;
                record_.add_unsearched(best_cell_);
                play(best_cell_);
                return false;
            }
        }
        ++tries_;
        const Cells unopened = root.unopened;
        const auto weight = [&](int i) {
            return unopened.contains(i) ? root.prior_of(i) * root.prior_of(i) : 0;
        };
        float rest = 0;
        for (int i = 0; i < kCells; ++i) rest += weight(i);
        rest *= random_.uniform();
        int drawn = root.next_cell;
        for (int i = 0; i < kCells && rest > 0; ++i) {
            if (weight(i) > 0) drawn = i;
            rest -= weight(i);
        }
        cell = drawn;
        return true;
    }

    DEVICE void play(int cell) {
        follows_model_ = follows_model_ && model_[record_.length() - 1] == cell;
        phase_ = (phase_ + 1) % kCycle;
        tree_.play(cell);
    }

    Tree tree_;
    Random random_;
    Search search_;
    Stage stage_;
    bool has_searched_;
    bool follows_model_;
    bool replays_;  // The last game's blind spot.
    int games_;
    int phase_;  // In the cycle of searched and unsearched moves.
    int tries_;  // Of openings, or of moves without a search.
    float best_score_;
    int best_cell_;
    float expected_;  // The mover's chance by the last move's search, or less than 0.
    float worst_error_;
    int worst_move_;
    std::int16_t model_[kCells + 1];
    Record record_;
};

}  // namespace ziggurat::gpu
