#include "match/report.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <numeric>

namespace ziggurat::match {
namespace {

using absl::StrCat;
using absl::StrFormat;
using Row = std::vector<std::string>;

std::size_t width(const std::string& utf8) {
    return std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

// The first column is aligned on the left, and the others on the right.
std::string table(const Table& rows) {
    std::vector<std::size_t> widths(rows[0].size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width(row[i]), ' ');
            text += i == 0 ? row[i] + padding : "  " + padding + row[i];
        }
        text += '\n';
    }
    return text;
}

std::string score_text(int wins, int losses) { return wins + losses == 0 ? "." : StrCat(wins, "-", losses); }

std::string percent(int part, int whole) { return StrFormat("%.1f%%", 100.0 * part / std::max(whole, 1)); }

std::string elo_text(const Estimate& score) {
    const Estimate elo = elo_of(score);
    return StrFormat("%+.0f [%+.0f, %+.0f]", elo.value, elo.low, elo.high);
}

std::string counts_text(const ReasonCounts& counts, Reason from) {
    Row parts;
    for (auto i = static_cast<std::size_t>(from); i < counts.size(); ++i) {
        if (counts[i] > 0) parts.push_back(StrCat(kReasonNames[i], " ", counts[i]));
    }
    return parts.empty() ? "none" : absl::StrJoin(parts, ", ");
}

// The best score first.
std::vector<int> ranking(const Standings& standings) {
    std::vector<int> order(standings.engines().size());
    std::iota(order.begin(), order.end(), 0);
    const auto share = [&](int engine) {
        const Tally& total = standings.engines()[engine].total;
        return static_cast<double>(total.won()) / std::max(total.won() + total.lost(), 1);
    };
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return share(a) > share(b); });
    return order;
}

std::string by_opening(const Manifest& manifest, const Standings& standings) {
    constexpr std::size_t kMostListed = kMaxSide * kMaxSide;
    if (const std::size_t openings = standings.openings().size(); openings > kMostListed) {
        return StrCat("The results of each of the ", openings, " openings are in summary.json.\n");
    }
    return table(opening_table(manifest, standings));
}

std::string by_color(const Manifest& manifest, const Standings& standings) {
    const int black = standings.color_wins()[Color::Black];
    const int white = standings.color_wins()[Color::White];
    std::string text = StrFormat("Black won %d (%s) and White won %d (%s).", black,
                                 percent(black, black + white), white, percent(white, black + white));
    if (manifest.settings.swap) absl::StrAppend(&text, " Swaps: ", standings.swaps(), ".");
    return StrCat(text, "\nEndings: ", counts_text(standings.reasons(), Reason::Connection), ".\n");
}

std::string unpaired_games(const Standings& standings) {
    int unpaired = 0;  // Each game counts for both its engines.
    for (const EngineResults& results : standings.engines()) {
        const PairCounts& pairs = results.total.pairs;
        unpaired += results.total.won() + results.total.lost() - 2 * (pairs[0] + pairs[1] + pairs[2]);
    }
    return unpaired == 0 ? "" : StrCat("Elo counts whole pairs. Games left out of it: ", unpaired / 2, ".\n");
}

std::string head_to_head(const Manifest& manifest, const Standings& standings) {
    std::string text;
    const Schedule schedule(manifest.settings);
    for (const auto& [first, second] : schedule.pairings()) {
        const PairCounts& pairs = standings.engines()[first].against[second].pairs;
        const std::optional<Estimate> score = estimate_score(pairs);
        if (!score) continue;
        absl::StrAppendFormat(
            &text, "%s against %s: %.1f%% [%.1f%%, %.1f%%], Elo %s. Pairs won %d, split %d, lost %d.\n",
            manifest.players[first].name, manifest.players[second].name, 100 * score->value, 100 * score->low,
            100 * score->high, elo_text(*score), pairs[2], pairs[1], pairs[0]);
    }
    return text;
}

std::string sprt_text(const Manifest& manifest, const Standings& standings) {
    if (!standings.sprt()) return "";
    if (manifest.shard.count > 1) return "SPRT: merge the shards for the verdict.\n";
    const auto& [pairs, llr, verdict] = *standings.sprt();
    return StrFormat("SPRT of %g against %g Elo: %s%s after %d pairs, LLR %.2f [%.2f, %.2f].\n",
                     manifest.settings.sprt->elo0, manifest.settings.sprt->elo1,
                     kVerdictNames[static_cast<std::size_t>(verdict)], standings.decided() ? " accepted" : "",
                     pairs[0] + pairs[1] + pairs[2], llr, -kSprtBound, kSprtBound);
}

}  // namespace

Table opening_table(const Manifest& manifest, const Standings& standings) {
    const std::size_t engines = manifest.settings.selfplay() ? 0 : manifest.players.size();
    Table rows{{"Wins by opening", "Black", "White"}};
    for (std::size_t i = 0; i < engines; ++i) rows[0].push_back(manifest.players[i].name);
    for (const auto& [line, results] : standings.openings()) {
        rows.push_back(
            {line, StrCat(results.color_wins[Color::Black]), StrCat(results.color_wins[Color::White])});
        for (std::size_t i = 0; i < engines; ++i) rows.back().push_back(StrCat(results.engine_wins[i]));
    }
    return rows;
}

Table engine_table(const Manifest& manifest, const Standings& standings) {
    Table rows{{"Engine", "As Black", "As White", "Moves", "Mean move", "Longest", "Peak memory", "Faults"}};
    for (const int engine : ranking(standings)) {
        const auto& [total, against, usage, losses] = standings.engines()[engine];
        rows.push_back({manifest.players[engine].name,
                        score_text(total.wins[Color::Black], total.losses[Color::Black]),
                        score_text(total.wins[Color::White], total.losses[Color::White]), StrCat(usage.moves),
                        StrFormat("%.3f s", usage.mean().count()), StrFormat("%.3f s", usage.longest.count()),
                        usage.peak_memory_mb > 0 ? StrFormat("%.1f MB", usage.peak_memory_mb) : "unknown",
                        counts_text(losses, Reason::Time)});
    }
    return rows;
}

Table crosstable(const Manifest& manifest, const Standings& standings) {
    const std::vector<int> order = ranking(standings);
    Table rows{{"Crosstable"}};
    for (const int engine : order) rows[0].push_back(manifest.players[engine].name);
    rows[0].insert(rows[0].end(), {"Games", "Score", "Elo [95% interval]"});
    for (const int engine : order) {
        const EngineResults& results = standings.engines()[engine];
        Row& row = rows.emplace_back(Row{manifest.players[engine].name});
        for (const int other : order) {
            row.push_back(score_text(results.against[other].won(), results.against[other].lost()));
        }
        const int games = results.total.won() + results.total.lost();
        const std::optional<Estimate> score = estimate_score(results.total.pairs);
        row.insert(row.end(), {StrCat(games), percent(results.total.won(), games),
                               score ? elo_text(*score) : "no pairs"});
    }
    return rows;
}

std::string conclusions(const Manifest& manifest, const Standings& standings) {
    if (manifest.settings.selfplay()) return by_color(manifest, standings);
    return StrCat(head_to_head(manifest, standings), sprt_text(manifest, standings),
                  unpaired_games(standings), by_color(manifest, standings));
}

std::string running_score(const Manifest& manifest, const Standings& standings) {
    if (manifest.settings.selfplay()) {
        return StrCat("Black ", standings.color_wins()[Color::Black], "-",
                      standings.color_wins()[Color::White], " White");
    }
    if (manifest.players.size() > 2) {
        return absl::StrJoin(ranking(standings), ", ", [&](std::string* text, int engine) {
            const Tally& total = standings.engines()[engine].total;
            absl::StrAppend(text, manifest.players[engine].name, " ", total.won(), "-", total.lost());
        });
    }
    const Tally& total = standings.engines()[0].total;
    std::string text =
        StrCat(manifest.players[0].name, " ", total.won(), "-", total.lost(), " ", manifest.players[1].name);
    if (standings.sprt() && manifest.shard.count == 1) text += StrFormat("  LLR %.2f", standings.sprt()->llr);
    if (const std::optional<Estimate> score = estimate_score(total.pairs))
        text += "  Elo " + elo_text(*score);
    return text;
}

std::string report(const Manifest& manifest, const Standings& standings) {
    if (standings.games() == 0) return "No games have been played.\n";
    std::string text = StrCat(by_opening(manifest, standings), "\n", by_color(manifest, standings), "\n",
                              table(engine_table(manifest, standings)));
    if (manifest.settings.selfplay()) return text;
    return StrCat(text, "\n", table(crosstable(manifest, standings)), unpaired_games(standings), "\n",
                  head_to_head(manifest, standings), sprt_text(manifest, standings));
}

}  // namespace ziggurat::match
