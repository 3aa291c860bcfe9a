#include "cli/commands/match/match_table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <span>

#include "cli/common/output_files.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/protocol/message.h"
#include "match/child_process.h"

namespace ziggurat::cli {
namespace {

using match::EngineSpec;
using Text = const std::string&;

constexpr int kMaxConcurrency = 256;
constexpr int kMaxOpeningMoves = 2 * kMaxSide - 2;

absl::StatusOr<Seconds> parse_wait(Text text) {
    ASSIGN_OR_RETURN(const Seconds time, parse_seconds(text));
    if (time == Seconds::zero()) return is_not(text, "more than 0");
    return time;
}

// GTP carries milliseconds at best, and 0 would mean no limit.
absl::StatusOr<Seconds> parse_clock(Text text) {
    ASSIGN_OR_RETURN(const Seconds time, parse_seconds(text));
    if (time > Seconds::zero() && time < Seconds(0.001)) return is_not(text, "0 or at least 0.001");
    return time;
}

absl::StatusOr<std::string> parse_line(Text text) {
    const bool printable =
        std::none_of(text.begin(), text.end(), [](char c) { return absl::ascii_iscntrl(c) && c != '\t'; });
    if (!printable || absl::StripAsciiWhitespace(text).empty()) return is_not(text, "a line of text");
    return text;
}

absl::StatusOr<match::Sprt> parse_sprt(Text text) {
    constexpr double kMostElo = 1000;
    const std::vector<std::string> words = absl::StrSplit(text, ',');
    match::Sprt sprt;
    if (words.size() == 2 && absl::SimpleAtod(words[0], &sprt.elo0) &&
        absl::SimpleAtod(words[1], &sprt.elo1) && -kMostElo <= sprt.elo0 && sprt.elo0 < sprt.elo1 &&
        sprt.elo1 <= kMostElo) {
        return sprt;
    }
    return is_not(text, "two rising Elo differences within 1000, such as 0,50");
}

absl::Status add_engine(MatchDraft& draft, Text command) {
    RETURN_IF_ERROR(in_context(excerpt(command), match::split_command(command).status()));
    draft.plan.settings.engines.push_back({.command = command});
    return absl::OkStatus();
}

// An engine does not answer a line that holds no command.
absl::Status add_init(EngineSpec& engine, Text command) {
    if (!parse_line(command).ok() || !gtp::parse_request(command)) return is_not(command, "one GTP command");
    engine.init.push_back(command);
    return absl::OkStatus();
}

absl::Status set_openings(MatchDraft& draft, Text text) {
    const auto kind = parse_choice<match::OpeningKind>(std::span(match::kOpeningKindNames).first(3), text);
    draft.plan.settings.openings = kind.value_or(match::OpeningKind::File);
    return assign(draft.opening_file, parse_line(text));
}

}  // namespace

absl::StatusOr<match::Shard> parse_shard(const std::string& text) {
    const std::vector<std::string> words = absl::StrSplit(text, '/');
    if (words.size() != 2) return is_not(text, "of the form K/N, such as 1/4");
    match::Shard shard;
    ASSIGN_OR_RETURN(shard.count, parse_integer(words[1], 1, match::kMaxShards));
    ASSIGN_OR_RETURN(shard.index, parse_integer(words[0], 1, shard.count));
    return shard;
}

const std::vector<MatchOption>& match_table() {
    using Draft = MatchDraft&;
    static const std::vector<MatchOption> table{
        {.flag =
             {"engine", "COMMAND",
              "Add an engine. The next five flags apply to the engine before them, or to all if they come "
              "before any."},
         .set = add_engine},
        {.flag = {"name", "NAME", "Its name in the results. By default it is asked."},
         .set_for_engine = [](EngineSpec& e, Text text) { return assign(e.name, parse_line(text)); }},
        {.flag = {"dir", "DIR", "Its working directory."},
         .set_for_engine = [](EngineSpec& e, Text text) { return assign(e.directory, parse_line(text)); }},
        {.flag = {"init", "GTP", "A command to send it at start-up. May be repeated."},
         .set_for_engine = add_init},
        {.flag = {"restart", "WHEN",
                  "A new process for each game: always, never, or auto, the default, which keeps only "
                  "ziggurat's."},
         .set_for_engine =
             [](EngineSpec& e, Text text) {
                 return assign(e.restart, parse_choice<match::Restart>(match::kRestartNames, text));
             }},
        {.flag = {"forgive-overrun", "0|1", "It never loses on time.", "1"},
         .set_for_engine = [](EngineSpec& e,
                              Text text) { return assign(e.forgive_overrun, parse_bool(text)); }},

        {.flag = output_flag("out", "DIR", "The folder for the games. If it has some, the run carries on."),
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.run.out, parse_line(text)); }},
        {.flag =
             {"games", "N",
              "Games for each pairing. The default is 100, or enough for each listed opening, or 20000 for "
              "an SPRT."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.games, parse_integer(text, 1, match::kMaxGames)); }},
        {.flag = {"size", "SIZES",
                  "The board: 11, the default, or 5x4, or sizes to take in turn: 7,9 or 1-19."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.sizes, parse_sizes(text)); }},
        {.flag = {"swap", "0|1", "Play by the swap rule.", "1"},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.settings.swap, parse_bool(text)); }},
        {.flag = {"openings", "KIND|FILE",
                  "random (balanced ones; the default), all (every first move), none, or a file with one a "
                  "line."},
         .selfplay = true,
         .set = set_openings},
        {.flag = {"opening-moves", "N",
                  "The length of a random opening. The default is 3, or 1 with --swap."},
         .selfplay = true,
         .set = [](Draft d,
                   Text text) { return assign(d.opening_moves, parse_integer(text, 1, kMaxOpeningMoves)); }},
        {.flag = {"seed", "N", "Fixes the openings and ziggurat's random choices. The default is 1."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.settings.seed, parse_count(text)); }},
        {.flag = {"time", "SECONDS", "Time for each move. With no clock, engines keep their own settings."},
         .set = [](Draft d, Text text) { return assign(d.plan.settings.clocks.move, parse_clock(text)); }},
        {.flag = {"game-time", "SECONDS", "Each player's time for a whole game."},
         .set = [](Draft d, Text text) { return assign(d.plan.settings.clocks.game, parse_clock(text)); }},
        {.flag = {"increment", "SECONDS", "Added to the game time after each move."},
         .set = [](Draft d,
                   Text text) { return assign(d.plan.settings.clocks.increment, parse_clock(text)); }},
        {.flag = {"time-margin", "SECONDS", "How late a move may be without losing. The default is 0.1."},
         .set = [](Draft d,
                   Text text) { return assign(d.plan.settings.clocks.margin, parse_seconds(text)); }},
        {.flag =
             {"adjudicate", "NODES",
              "End a game once the solver proves it, given this many nodes a move: 1000 for the flag alone.",
              "1000"},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.settings.adjudication, parse_count(text)); }},
        {.flag = {"tournament", "KIND",
                  "round-robin, the default, or gauntlet: the first engine against the rest."},
         .set =
             [](Draft d, Text text) {
                 return assign(d.plan.settings.tournament,
                               parse_choice<match::Tournament>(match::kTournamentNames, text));
             }},
        {.flag = {"sprt", "ELO0,ELO1",
                  "Stop once it is clear which is the first engine's lead over the second."},
         .set = [](Draft d, Text text) { return assign(d.plan.settings.sprt, parse_sprt(text)); }},
        {.flag = {"concurrency", "N", "Games to play at once. The default is 1."},
         .selfplay = true,
         .set =
             [](Draft d, Text text) {
                 return assign(d.plan.run.concurrency, parse_integer(text, 1, kMaxConcurrency));
             }},
        {.flag = {"shard", "K/N", "Play only share K of N, counted from 1. ziggurat merge joins them."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.run.shard, parse_shard(text)); }},
        {.flag = {"extend", "0|1", "Allow more --games than the folder was begun with.", "1"},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.run.extend, parse_bool(text)); }},
        {.flag =
             {"timeout", "SECONDS",
              "An engine silent for this long past its clock has hung. The default is 10 if it has lost on "
              "time anyway, and otherwise 120."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.run.patience.reply, parse_wait(text)); }},
        {.flag = {"start-timeout", "SECONDS", "How long an engine may take to start. The default is 30."},
         .selfplay = true,
         .set = [](Draft d, Text text) { return assign(d.plan.run.patience.start, parse_wait(text)); }},
    };
    return table;
}

}  // namespace ziggurat::cli
