#include "match/standings.h"

#include <algorithm>

#include "match/openings.h"

namespace ziggurat::match {

Standings::Standings(const Settings& settings)
    : schedule_(settings),
      test_(settings.sprt),
      engines_(settings.engines.size(), {.against = std::vector<Tally>(settings.engines.size())}) {
    if (test_) sprt_ = SprtState{};
}

void Standings::add(const PlayedGame& game) {
    const Fixture fixture = schedule_.fixture(game.number);
    const int winner = fixture.engine(game.winner);
    const int loser = fixture.engine(opponent(game.winner));
    for (Tally* tally : {&engines_[winner].total, &engines_[winner].against[loser]})
        ++tally->wins[game.winner];
    for (Tally* tally : {&engines_[loser].total, &engines_[loser].against[winner]}) {
        ++tally->losses[opponent(game.winner)];
    }
    for (const Color color : kColors) engines_[fixture.engine(color)].usage += game.usage[color];
    ++engines_[loser].losses[static_cast<std::size_t>(game.reason)];
    ++reasons_[static_cast<std::size_t>(game.reason)];
    ++color_wins_[game.winner];
    swaps_ += game.moves.size() > 1 && game.moves[1].is_swap();

    const OpeningResults unplayed{.first_game = game.number,
                                  .engine_wins = std::vector<int>(engines_.size())};
    OpeningResults& opening = openings_.try_emplace(opening_line(game.opening), unplayed).first->second;
    opening.first_game = std::min(opening.first_game, game.number);
    ++opening.color_wins[game.winner];
    ++opening.engine_wins[winner];

    if (winner != loser) add_to_pair(fixture, game.winner);
}

std::vector<std::pair<std::string, OpeningResults>> Standings::openings() const {
    std::vector<std::pair<std::string, OpeningResults>> rows(openings_.begin(), openings_.end());
    std::sort(rows.begin(), rows.end(),
              [](const auto& a, const auto& b) { return a.second.first_game < b.second.first_game; });
    return rows;
}

void Standings::add_to_pair(const Fixture& fixture, Color winner) {
    const int won = fixture.seat[winner] == 0;
    const auto [other_game, is_first] = half_played_.try_emplace(fixture.pair, won);
    if (is_first) return;
    const int wins = won + other_game->second;
    half_played_.erase(other_game);

    const auto [first, second] = fixture.pairing;
    for (Tally* tally : {&engines_[first].total, &engines_[first].against[second]}) ++tally->pairs[wins];
    for (Tally* tally : {&engines_[second].total, &engines_[second].against[first]}) ++tally->pairs[2 - wins];
    if (!sprt_) return;
    untested_[fixture.pair] = wins;
    advance_sprt();
}

void Standings::advance_sprt() {
    PairCounts& pairs = sprt_->pairs;
    while (!decided()) {
        const auto next = untested_.extract(pairs[0] + pairs[1] + pairs[2]);
        if (next.empty()) return;
        ++pairs[next.mapped()];
        sprt_->llr = log_likelihood_ratio(pairs, *test_);
        sprt_->verdict = verdict_of(sprt_->llr);
    }
}

}  // namespace ziggurat::match
