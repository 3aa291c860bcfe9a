// KataHex's commands that report a search's visits.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <thread>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/coordinates.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

constexpr int kMostCentiseconds = 100'000'000;
constexpr std::array kIdleKeys{
    "minmoves", "ownership",    "ownershipstdev", "movesownership", "movesownershipstdev",
    "pvvisits", "pvedgevisits", "rootinfo"};

struct AnalyzeArguments {
    Color mover;
    CellSet allowed;
    std::optional<Seconds> interval{};
    int most_moves = kMaxSide * kMaxSide;
};

// With commas between. A doubled point has one inside too.
absl::StatusOr<CellSet> parse_vertices(Session& session, const std::string& list) {
    CellSet cells;
    std::string word;
    for (const auto part : absl::StrSplit(list, ',', absl::SkipEmpty())) {
        absl::StrAppend(&word, word.empty() ? "" : ",", part);
        if (word.starts_with('(') && word.find(',') == std::string::npos) continue;
        ASSIGN_OR_RETURN(const Move move,
                         parse_client_move(session.options().coordinates, session.game().geometry(),
                                           std::exchange(word, {})));
        if (move.kind() == Move::Kind::Stone) cells.insert(move.cell());
    }
    if (!word.empty()) return is_not(word, "a cell");
    return cells;
}

absl::StatusOr<std::optional<Seconds>> parse_interval(const std::string& word) {
    ASSIGN_OR_RETURN(const int centiseconds, parse_integer(word, 0, kMostCentiseconds));
    return centiseconds > 0 ? std::optional(Seconds(centiseconds / 100.0)) : std::nullopt;
}

absl::StatusOr<AnalyzeArguments> read_analyze_arguments(Session& session,
                                                        std::span<const std::string> words) {
    const auto take = [&] { return std::exchange(words, words.subspan(1)).front(); };
    AnalyzeArguments asked{session.game().to_move(), session.game().geometry().cells()};
    if (!words.empty() && parse_color(words[0]).ok()) asked.mover = *parse_color(take());
    if (!words.empty() && parse_interval(words[0]).ok()) asked.interval = *parse_interval(take());
    while (!words.empty()) {
        const std::string key = lower(take());
        const bool restricts = key == "allow" || key == "avoid";
        if (!restricts && key != "interval" && key != "maxmoves" && std::ranges::count(kIdleKeys, key) == 0)
            return is_not(key, "a colour, an interval, or one of interval, maxmoves, allow and avoid");
        if (std::ssize(words) < (restricts ? 3 : 1))
            return absl::InvalidArgumentError(
                key + (restricts ? " needs a colour, cells and a depth" : " needs a value"));
        const std::string value = take();
        if (key == "interval") {
            ASSIGN_OR_RETURN(asked.interval, parse_interval(value));
        } else if (key == "maxmoves") {
            ASSIGN_OR_RETURN(asked.most_moves, parse_integer(value, 1, INT32_MAX));
        } else if (restricts) {
            ASSIGN_OR_RETURN(const Color player, parse_color(value));
            ASSIGN_OR_RETURN(const CellSet cells, parse_vertices(session, take()));
            RETURN_IF_ERROR(parse_integer(take(), 1, INT32_MAX).status());
            if (player == asked.mover)
                asked.allowed = key == "allow" ? asked.allowed & cells : asked.allowed - cells;
        }
    }
    return asked;
}

std::string info_line(Session& session, const Ranking& ranking, int most_moves) {
    const auto vertex = [&](Cell cell) {
        return client_name(session.options().coordinates, session.game().geometry(), Move::stone(cell));
    };
    std::string text;
    for (int order = 0; order < std::min<std::ptrdiff_t>(most_moves, std::ssize(ranking.moves)); ++order) {
        const RankedMove& move = ranking.moves[order];
        absl::StrAppendFormat(&text, "%sinfo move %s visits %d winrate %.6f prior %.6f order %d pv",
                              order == 0 ? "" : " ", vertex(move.cell), move.nodes, move.win_chance,
                              move.prior, order);
        for (const Cell cell : move.line) absl::StrAppend(&text, " ", vertex(cell));
    }
    return text;
}

// A low level, a fair opening or a known win may give a move that the search has not visited.
void put_first(Engine& engine, RankRequest request, Cell cell, Ranking& ranking) {
    if (std::ranges::count(ranking.moves, cell, &RankedMove::cell) == 0) {
        request.listed = {cell};
        request.others = 0;
        ranking.moves.push_back(engine.survey(request, {.nodes = 1}).moves.front());
    }
    std::stable_partition(ranking.moves.begin(), ranking.moves.end(),
                          [&](const RankedMove& move) { return move.cell == cell; });
}

// Returns false if the stop came first.
bool sleep_for(Seconds time, const std::stop_token& stop) {
    // Short, since only a Heartbeat may be listening for the stop.
    constexpr std::chrono::milliseconds kNap(5);
    for (const Budget budget({.time = time, .stop = stop}); !budget.interrupted();)
        std::this_thread::sleep_for(kNap);
    return !stop.stop_requested();
}

}  // namespace

// Once all is proved the search ends, and its last line is repeated.
Reply kata_analyze(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const AnalyzeArguments asked, read_analyze_arguments(session, request.arguments));
    if (!request.stream) return absl::FailedPreconditionError("there is no client to report to");
    request.stream("");
    bool reported = false;
    Throttle throttle(asked.interval.value_or(Seconds::zero()));
    RankingWatcher watcher;
    if (asked.interval) {
        watcher = [&](const Ranking& so_far) {
            if (!throttle.due()) return;
            request.stream(info_line(session, so_far, asked.most_moves));
            reported = true;
        };
    }
    std::string last;
    if (const auto moves =
            survey_request(session.game().position_for(asked.mover), asked.mover, asked.allowed))
        last = info_line(session, session.engine().survey(*moves, {.stop = request.overtaken}, watcher),
                         asked.most_moves);
    if (!reported || !request.overtaken.stop_requested()) request.stream(last);
    while (sleep_for(asked.interval.value_or(Seconds(1)), request.overtaken)) {
        if (asked.interval) request.stream(last);
    }
    return "";
}

// The move is genmove's. The report reads what its search has left in the graph.
Reply kata_genmove_analyze(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const AnalyzeArguments asked, read_analyze_arguments(session, request.arguments));
    const Position position = session.game().position_for(asked.mover);
    if (asked.allowed != position.geometry().cells())
        return absl::InvalidArgumentError("allow and avoid are for kata-analyze alone");
    Throttle throttle(asked.interval.value_or(Seconds::zero()));
    RankingWatcher watcher;
    if (asked.interval && request.stream) {
        request.stream("");
        watcher = [&, policy = session.engine().glance(position, asked.mover).policy](Ranking so_far) {
            for (RankedMove& move : so_far.moves)
                move.prior = std::ranges::find(policy, move.cell, &CellScore::cell)->score;
            if (throttle.due()) request.stream(info_line(session, so_far, asked.most_moves));
        };
    }
    ASSIGN_OR_RETURN(const std::string played, play_own_move(session, asked.mover, request, watcher));
    std::string text = watcher ? "" : "\n";
    if (const auto moves = survey_request(position, asked.mover, asked.allowed)) {
        Ranking ranking = session.engine().survey(*moves, {.nodes = 1});
        const std::optional<Move> move =
            played == "resign" ? std::nullopt : session.game().history().back().move;
        if (move && move->kind() == Move::Kind::Stone)
            put_first(session.engine(), *moves, move->cell(), ranking);
        absl::StrAppend(&text, info_line(session, ranking, asked.most_moves), "\n");
    }
    return absl::StrCat(text, "play ", played);
}

}  // namespace ziggurat::gtp
