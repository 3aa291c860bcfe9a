#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "match/settings.h"

namespace ziggurat::match {

// Two engines, by their places in the settings. The first has Black in the first game of each pair.
using Pairing = std::array<int, 2>;

struct Fixture {
    int number;
    int pair;     // From 0. Both games of a pair have the same opening and pairing.
    int opening;  // From 0.
    Pairing pairing;
    ByColor<int> seat;  // Which of the pairing has each colour.

    int engine(Color color) const { return pairing[seat[color]]; }
};

// Which game has which number. Every pairing plays an opening before any plays the next, and more games
// only add to the end. In self-play, where exchanging colours changes nothing, a pair is one game.
// Stored games are known by their numbers, so this order is part of the folder's format.
class Schedule {
  public:
    explicit Schedule(const Settings& settings);

    int games() const { return games_per_pairing_ * static_cast<int>(pairings_.size()); }
    const std::vector<Pairing>& pairings() const { return pairings_; }
    Fixture fixture(int number) const;

    // Shards take whole pairs in turn.
    bool in_shard(int number, Shard shard) const;
    int games_in(Shard shard) const;

  private:
    std::vector<Pairing> pairings_;
    int games_per_pairing_;
    int games_per_pair_;
};

// A seed for one use, from the match's. Different uses get different seeds.
std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t use);

}  // namespace ziggurat::match
