#pragma once

#include <string_view>

// The one home of the numbers that shape play and that only matches can settle. None can make a proof wrong.
namespace ziggurat {

struct Tuning {
    double exploration = 0.7;
    double exploration_growth = 0.45;
    double first_play_reduction = 0.25;
    double policy_temperature = 1;
    double choice_caution = 0.7;
    double connection_visits = 90;
    double proof_near = 0.8;
    double solver_share = 0.1;
    double root_solver_share = 0.3;

    double settled_time = 0.4;
    double unsettled_time = 2;

    double opening_noise = 0.5;
    double noise = 0.02;

    double connection_depth = 48;
    double static_weight = 3;
    double policy_penalty = 8;

    bool operator==(const Tuning&) const = default;
};

struct Tunable {
    std::string_view name;
    double Tuning::*value;
    double least;
    double most;
};

// docs/algorithms.md says what each does.
inline constexpr Tunable kTunables[] = {
    {"exploration", &Tuning::exploration, 0.01, 10},
    {"exploration-growth", &Tuning::exploration_growth, 0, 10},
    {"first-play-reduction", &Tuning::first_play_reduction, -1, 2},
    {"policy-temperature", &Tuning::policy_temperature, 0.1, 10},
    {"choice-caution", &Tuning::choice_caution, 0, 100},
    {"connection-visits", &Tuning::connection_visits, 1, 1e6},
    {"proof-near", &Tuning::proof_near, 0, 1},
    {"solver-share", &Tuning::solver_share, 0, 10},
    {"root-solver-share", &Tuning::root_solver_share, 0, 10},
    {"settled-time", &Tuning::settled_time, 0.01, 1},
    {"unsettled-time", &Tuning::unsettled_time, 1, 3},
    {"opening-noise", &Tuning::opening_noise, 0, 4},
    {"noise", &Tuning::noise, 0, 4},
    {"connection-depth", &Tuning::connection_depth, 0, 800},
    {"static-weight", &Tuning::static_weight, 0, 15},
    {"policy-penalty", &Tuning::policy_penalty, 0, 50},
};

}  // namespace ziggurat
