#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "match/settings.h"

// The two games of an opening are far from independent, so the unit of all statistics is the pair.
namespace ziggurat::match {

// The pairs of which a player won no game, one game and both.
using PairCounts = std::array<int, 3>;

struct Estimate {
    double value;
    double low;  // Of the 95% interval.
    double high;
};

// The share of games won. Nothing if there are no pairs.
std::optional<Estimate> estimate_score(const PairCounts& pairs);

// On the logistic scale. Infinite for a score of 0 or 1.
double elo_of(double score);
Estimate elo_of(const Estimate& score);

enum class Verdict : std::uint8_t { Undecided, H0, H1 };
inline constexpr std::array kVerdictNames{"undecided", "H0", "H1"};

// ln((1 - beta) / alpha), for 5% of errors of each kind.
inline constexpr double kSprtBound = 2.9444389791664403;

// Of elo1 against elo0, each with the likeliest distribution of pair results that has its mean score.
double log_likelihood_ratio(const PairCounts& pairs, const Sprt& sprt);

Verdict verdict_of(double log_likelihood_ratio);

}  // namespace ziggurat::match
