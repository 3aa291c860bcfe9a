#pragma once

// The numbers that shape the training games, whether the engine plays them or gpu/ does.
namespace ziggurat::recipe {

// A game begins with the most even of a few random openings, whose length is drawn from these.
inline constexpr int kOpeningCandidates = 4;
inline constexpr int kOpeningLengthDraws = 16;
constexpr int opening_length(int draw) {
    constexpr int kLengths[kOpeningLengthDraws] = {0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 5};
    return kLengths[draw];
}
// A search sees its error only when it is too late, so a blind spot is played again from a little earlier.
inline constexpr int kRunUps = 8;

// The value learns a game's positions by heart, so many games are each searched in part. A stretch of
// searched moves is followed by one that the policy plays alone.
inline constexpr int kSearchedMoves = 8;
constexpr int cycle_of_moves(int side) { return kSearchedMoves + 3 * side / 2; }
// There it draws again if the value says that its move loses this much of its chance.
inline constexpr double kMistake = 0.06;
inline constexpr int kMostPolicyDraws = 3;

inline constexpr double kThoroughShare = 0.35;
inline constexpr int kQuickDivisor = 4;

// A thorough search draws a move only if the policy and its noise leave it within kReach nats of the first.
inline constexpr int kMostDrawn = 12;
inline constexpr int kFewestDrawn = 3;
inline constexpr double kReach = 4;
inline constexpr int kHalvingRounds = 3;
// Search meets positions after poor moves too, so now and then any drawn move is played.
inline constexpr double kExplorationRate = 0.08;

// The power to which the old policy is raised. At 1 it would grow ever sharper.
inline constexpr double kPolicyMemory = 0.8;
// A move with few visits is drawn towards the position's own value, and an unvisited move has only that.
inline constexpr double kPriorVisits = 0.5;
// A value adds this times the tanh of its log-odds over kExactLogOdds to a move's logit, since values far
// from even are less exact.
inline constexpr double kMostValueBonus = 15;
inline constexpr double kExactLogOdds = 3;
// A policy target leaves out the moves with less.
inline constexpr double kLeastChance = 0.004;

// A position is drawn for fitting in proportion to its surprise, cut to this range.
inline constexpr double kLeastWeight = 0.2;
inline constexpr double kMostWeight = 1.5;
inline constexpr double kValueSurpriseWeight = 4;

}  // namespace ziggurat::recipe
