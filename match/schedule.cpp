#include "match/schedule.h"

namespace ziggurat::match {
namespace {

// SplitMix64's output function, which is one to one.
std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

}  // namespace

Schedule::Schedule(const Settings& settings)
    : games_per_pairing_(settings.games), games_per_pair_(settings.selfplay() ? 1 : 2) {
    if (settings.selfplay()) pairings_.push_back({0, 0});
    const int engines = static_cast<int>(settings.engines.size());
    const int hosts = settings.tournament == Tournament::Gauntlet ? 1 : engines;
    for (int first = 0; first < hosts; ++first) {
        for (int second = first + 1; second < engines; ++second) pairings_.push_back({first, second});
    }
}

Fixture Schedule::fixture(int number) const {
    const int pairings = static_cast<int>(pairings_.size());
    const int opening = (number - 1) / (games_per_pair_ * pairings);
    const int place = (number - 1) % (games_per_pair_ * pairings);
    // With an odd number of games, each pairing plays the last opening once.
    const int length = (opening + 1) * games_per_pair_ > games_per_pairing_ ? 1 : games_per_pair_;
    const int pairing = place / length;
    const int black = place % length;
    return {.number = number,
            .pair = opening * pairings + pairing,
            .opening = opening,
            .pairing = pairings_[pairing],
            .seat = {{black, 1 - black}}};
}

bool Schedule::in_shard(int number, Shard shard) const {
    return fixture(number).pair % shard.count == shard.index - 1;
}

int Schedule::games_in(Shard shard) const {
    int count = 0;
    for (int number = 1; number <= games(); ++number) count += in_shard(number, shard);
    return count;
}

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t use) { return scramble(scramble(seed) + use); }

}  // namespace ziggurat::match
