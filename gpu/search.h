#pragma once

#include <cmath>

#include "engine/types/self_play_recipe.h"
#include "gpu/random.h"
#include "gpu/tree.h"

namespace ziggurat::gpu {

constexpr float chance_of(float value) { return (1 + value) / 2; }

// The search of engine/kernel/search/gumbel_self_play.h, a visit at a time. It works in floats, as doubles
// are slow on a GPU.
class Search {
  public:
    struct Result {
        int cell;
        float value;  // Chances, as in a TrainingSample.
        float move_value;
        float surprise;
        float policy[kCells];
    };

    DEVICE void begin_quick(int nodes) {
        nodes_left_ = nodes;
        drawn_ = 0;
    }

    DEVICE void begin_thorough(const Node& root, int nodes, int suggestion, Random& random) {
        draw(root, suggestion, random);
        suggestion_ = suggestion;
        const int share = drawn_ < recipe::kMostDrawn / 2 ? recipe::kMostDrawn / 2
                          : drawn_ > recipe::kMostDrawn   ? recipe::kMostDrawn
                                                          : drawn_;
        nodes_left_ = nodes_per_round_ = nodes * share / recipe::kMostDrawn / recipe::kHalvingRounds;
        round_ = turn_ = 0;
    }

    // Whether there is to be another visit, and which first move it has to take.
    DEVICE bool next_visit(const Tree& tree, int& first_move) {
        first_move = kNoCell;
        if (drawn_ == 0) return nodes_left_-- > 0;
        for (;; ++turn_) {
            if (turn_ == drawn_) {
                turn_ = 0;
                if (nodes_left_ <= 0 && !end_round(tree)) return false;
            }
            if (turn_ < rivals() || draws_[turn_].cell == suggestion_) break;
        }
        first_move = draws_[turn_++].cell;
        --nodes_left_;
        return true;
    }

    DEVICE void conclude(const Tree& tree, Random& random, Result& result) const {
        const Node& root = tree.root();
        const Node& best = best_child(tree);
        const Node& played = drawn_ == 0 ? best : tree[tree.child_for(drawn_to_play(random))];
        result.cell = played.cell;
        result.value = chance_of(-best.value());
        result.move_value = chance_of(-played.value());

        const float unvisited = expf(value_bonus(root.value()));
        float prior_total = 0;
        for (int i = 0; i < kCells; ++i) {
            prior_total += remembered(root, i);
            result.policy[i] = remembered(root, i) * unvisited;
        }
        for (int child = root.child; child != kNoNode; child = tree[child].sibling)
            result.policy[tree[child].cell] = expf(improved_logit(root, tree[child]));
        float total = 0;
        for (const float weight : result.policy) total += weight;
        float surprise = 0;
        for (int i = 0; i < kCells; ++i)
            surprise += divergence(result.policy[i] /= total, remembered(root, i) / prior_total);
        const float expected = chance_of(root.own_value);
        result.surprise = fmaxf(surprise, 0) +
                          float{recipe::kValueSurpriseWeight} * (divergence(result.value, expected) +
                                                                 divergence(1 - result.value, 1 - expected));
    }

    // A round ends only after each of its moves has had the same number of visits.
    static constexpr int most_visits(int nodes) {
        return nodes + recipe::kHalvingRounds * (recipe::kMostDrawn + 1);
    }

  private:
    struct Draw {
        int cell;
        float gumbel_noise;
        float score;
    };

    DEVICE static float remembered(const Node& root, int cell) {
        return root.priors[cell] > 0 ? powf(root.prior_of(cell), float{recipe::kPolicyMemory}) : 0;
    }

    DEVICE static float value_bonus(float value) {
        constexpr float kSurest = 0.9999F;
        return float{recipe::kMostValueBonus} *
               tanhf(2 * atanhf(fminf(fmaxf(value, -kSurest), kSurest)) / float{recipe::kExactLogOdds});
    }

    DEVICE static float improved_logit(const Node& root, const Node& child) {
        return float{recipe::kPolicyMemory} * logf(child.prior) +
               value_bonus((float{recipe::kPriorVisits} * root.value() - child.sum) /
                           (static_cast<float>(child.visits) + float{recipe::kPriorVisits}));
    }

    DEVICE static float divergence(float chance, float expected) {
        return chance > 1e-9F ? chance * logf(chance / fmaxf(expected, 1e-6F)) : 0;
    }

    DEVICE static const Node& best_child(const Tree& tree) {
        int most = 0;
        for (int child = tree.root().child; child != kNoNode; child = tree[child].sibling)
            most = tree[child].visits > most ? tree[child].visits : most;
        int best = tree.root().child;
        float highest = -INFINITY;
        for (int child = best; child != kNoNode; child = tree[child].sibling) {
            const float logit =
                tree[child].visits >= most / 3 ? improved_logit(tree.root(), tree[child]) : -INFINITY;
            if (logit > highest) best = child;
            highest = fmaxf(highest, logit);
        }
        return tree[best];
    }

    // Moves the draw at `place` forward, past those with a lower score.
    DEVICE void settle(int place, const Draw draw) {
        for (; place > 0 && draws_[place - 1].score < draw.score; --place) draws_[place] = draws_[place - 1];
        draws_[place] = draw;
    }

    DEVICE void draw(const Node& root, int suggestion, Random& random) {
        Draw suggested{kNoCell, 0, 0};
        int count = 0;
        for (int i = 0; i < kCells; ++i) {
            if (root.priors[i] == 0) continue;
            const float noise = -logf(fmaxf(-logf(random.uniform()), 1e-7F));
            const Draw each{i, noise, float{recipe::kPolicyMemory} * logf(root.prior_of(i)) + noise};
            if (i == suggestion) suggested = each;
            settle(count, each);
            if (count < recipe::kMostDrawn) ++count;
        }
        while (count > recipe::kFewestDrawn &&
               draws_[count - 1].score <= draws_[0].score - float{recipe::kReach})
            --count;
        for (int i = 0; i < count; ++i) {
            if (draws_[i].cell == suggestion) suggested.cell = kNoCell;
        }
        if (suggested.cell != kNoCell) draws_[count++] = suggested;
        drawn_ = count;
    }

    DEVICE int drawn_to_play(Random& random) const {
        return draws_[random.uniform() < float{recipe::kExplorationRate} ? random.below(drawn_) : 0].cell;
    }

    DEVICE int rivals() const { return drawn_ >> round_ >= 2 ? drawn_ >> round_ : drawn_ < 2 ? drawn_ : 2; }

    // Leaves the best in front, and returns whether another round follows.
    DEVICE bool end_round(const Tree& tree) {
        for (int i = 0; i < rivals(); ++i) {
            Draw each = draws_[i];
            each.score = improved_logit(tree.root(), tree[tree.child_for(each.cell)]) + each.gumbel_noise;
            settle(i, each);
        }
        nodes_left_ += nodes_per_round_;
        return ++round_ < recipe::kHalvingRounds;
    }

    Draw draws_[recipe::kMostDrawn + 1];
    int drawn_;
    int suggestion_;
    int nodes_per_round_;
    int nodes_left_;
    int round_;
    int turn_;
};

}  // namespace ziggurat::gpu
