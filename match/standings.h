#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "match/played_game.h"
#include "match/schedule.h"
#include "match/statistics.h"

namespace ziggurat::match {

// One engine's results against another, or against all.
struct Tally {
    ByColor<int> wins{};  // By the colour it had.
    ByColor<int> losses{};
    PairCounts pairs{};

    int won() const { return wins[Color::Black] + wins[Color::White]; }
    int lost() const { return losses[Color::Black] + losses[Color::White]; }
};

using ReasonCounts = std::array<int, kReasonNames.size()>;

struct EngineResults {
    Tally total{};
    std::vector<Tally> against{};
    Usage usage{};
    ReasonCounts losses{};
};

struct OpeningResults {
    int first_game = 0;
    ByColor<int> color_wins{};
    std::vector<int> engine_wins{};
};

// The test takes pairs in the schedule's order and ends at its first verdict, so it is not swayed by
// which games finish sooner, nor by how they were shared out.
struct SprtState {
    PairCounts pairs{};
    double llr = 0;
    Verdict verdict = Verdict::Undecided;
};

// All that is counted over a match's games, which may be added in any order.
class Standings {
  public:
    explicit Standings(const Settings& settings);

    void add(const PlayedGame& game);

    int games() const { return color_wins_[Color::Black] + color_wins_[Color::White]; }
    const std::vector<EngineResults>& engines() const { return engines_; }
    const ByColor<int>& color_wins() const { return color_wins_; }
    const ReasonCounts& reasons() const { return reasons_; }
    int swaps() const { return swaps_; }
    // As lines of an opening file, in the schedule's order.
    std::vector<std::pair<std::string, OpeningResults>> openings() const;

    // For the first engine. Nothing unless the match has a test.
    const std::optional<SprtState>& sprt() const { return sprt_; }
    bool decided() const { return sprt_ && sprt_->verdict != Verdict::Undecided; }

  private:
    void add_to_pair(const Fixture& fixture, Color winner);
    void advance_sprt();

    Schedule schedule_;
    std::optional<Sprt> test_;
    std::vector<EngineResults> engines_;
    ByColor<int> color_wins_;
    ReasonCounts reasons_{};
    int swaps_ = 0;
    std::map<std::string, OpeningResults> openings_;
    std::map<int, int> half_played_;  // For each such pair, the wins of its first engine.
    std::map<int, int> untested_;     // The same for whole pairs that wait for an earlier pair.
    std::optional<SprtState> sprt_;
};

}  // namespace ziggurat::match
