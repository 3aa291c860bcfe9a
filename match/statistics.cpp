#include "match/statistics.h"

#include <algorithm>
#include <cmath>

namespace ziggurat::match {
namespace {

constexpr std::array kPairScores{0.0, 0.5, 1.0};
constexpr double kNormalQuantile = 1.959963984540054;  // Leaves kTail on each side.
constexpr double kTail = 0.025;

double score_of(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// Among distributions with this mean, the likeliest has p[i] = frequency[i] / (1 + t (score[i] - mean)),
// where t is the Lagrange multiplier. Returns its log-likelihood, less that of the frequencies themselves.
double best_log_likelihood(const std::array<double, 3>& counts, double mean) {
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (int step = 0; step < 60; ++step) {
        const double t = (low + high) / 2;
        double excess = 0;  // Of the distribution's mean. It falls as t grows.
        for (int i = 0; i < 3; ++i) {
            excess += counts[i] * (kPairScores[i] - mean) / (1 + t * (kPairScores[i] - mean));
        }
        (excess > 0 ? low : high) = t;
    }
    double sum = 0;
    for (int i = 0; i < 3; ++i) sum -= counts[i] * std::log1p((low + high) / 2 * (kPairScores[i] - mean));
    return sum;
}

}  // namespace

std::optional<Estimate> estimate_score(const PairCounts& pairs) {
    const double count = pairs[0] + pairs[1] + pairs[2];
    if (count == 0) return std::nullopt;
    const double mean = (pairs[1] * kPairScores[1] + pairs[2]) / count;
    double variance = 0;
    for (int i = 0; i < 3; ++i) variance += pairs[i] * std::pow(kPairScores[i] - mean, 2) / count;

    if (variance == 0) {
        // All pairs ended alike, which does not make the score certain. Other results could still have
        // this share (the Clopper-Pearson bound for none seen).
        const double unseen = 1 - std::pow(kTail, 1 / count);
        return Estimate{mean, mean - unseen * mean, mean + unseen * (1 - mean)};
    }
    const double margin = kNormalQuantile * std::sqrt(variance / count);
    return Estimate{mean, std::max(mean - margin, 0.0), std::min(mean + margin, 1.0)};
}

double elo_of(double score) {
    if (score <= 0 || score >= 1) return score <= 0 ? -HUGE_VAL : HUGE_VAL;
    return 400 * std::log10(score / (1 - score));
}

Estimate elo_of(const Estimate& score) {
    return {elo_of(score.value), elo_of(score.low), elo_of(score.high)};
}

double log_likelihood_ratio(const PairCounts& pairs, const Sprt& sprt) {
    if (pairs == PairCounts{}) return 0;
    constexpr double kUnseen = 1e-3;  // Keeps a result that has not occurred possible.
    std::array<double, 3> counts{};
    for (int i = 0; i < 3; ++i) counts[i] = std::max<double>(pairs[i], kUnseen);
    return best_log_likelihood(counts, score_of(sprt.elo1)) -
           best_log_likelihood(counts, score_of(sprt.elo0));
}

Verdict verdict_of(double log_likelihood_ratio) {
    if (std::abs(log_likelihood_ratio) < kSprtBound) return Verdict::Undecided;
    return log_likelihood_ratio > 0 ? Verdict::H1 : Verdict::H0;
}

}  // namespace ziggurat::match
