#include "cli/commands/solve/solve_report.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/board/notation.h"
#include "render/answers.h"

namespace ziggurat::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kEndedByLimit = "a limit or a signal ended the work";

std::string color_word(const std::optional<Color>& color) {
    return std::string(color ? name(*color) : "unknown");
}

Json cell_json(const Geometry& geometry, const std::optional<Cell>& cell) {
    return cell ? Json(name(geometry, *cell)) : Json();
}

double to_milliseconds(Seconds time) { return std::round(time.count() * 1000) / 1000; }

std::string field(const char* label, const std::string& value) {
    return absl::StrFormat("%s: %s\n", label, value.empty() ? "none" : value);
}

std::string cost_fields(std::uint64_t nodes, Seconds time) {
    return absl::StrFormat("nodes: %d\ntime: %.3f s\n", nodes, time.count());
}

std::string strategy_field(const std::optional<WrittenStrategy>& written, const char* why_none) {
    if (!written) return "";
    if (!written->file) return absl::StrCat("strategy: none written; ", why_none, "\n");
    return absl::StrFormat("strategy: %s, verified; %d moves in %d parts, %.3f s\n", *written->file,
                           written->moves, written->parts, written->time.count());
}

std::string json_line(Json json, const std::optional<WrittenStrategy>& written) {
    if (written) {
        json["strategy"] = !written->file ? Json()
                                          : Json{{"file", *written->file},
                                                 {"moves", written->moves},
                                                 {"parts", written->parts},
                                                 {"seconds", to_milliseconds(written->time)}};
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

CellSet losing_moves(const Position& position, const WinningMoves& moves) {
    return position.empty_cells() - moves.winning - moves.unknown;
}

std::string move_map(const Position& position, const WinningMoves& moves) {
    const std::string board = marked_diagram(position, [&](Cell cell) {
        return moves.winning.contains(cell) ? '+' : moves.unknown.contains(cell) ? '?' : '-';
    });
    return board + "\n+ wins, - loses" + (moves.unknown.any() ? ", ? is unknown\n" : "\n");
}

std::string move_text(const SolveReport& report) {
    const auto& [position, mover, swap] = report.question.given;
    if (report.proof.solution.move) return name(position.geometry(), *report.proof.solution.move);
    if (report.proof.swap_wins) return "swap";
    if (report.proof.solution.by_stealing && position.occupied().any())
        return "unknown; a swap or a stone wins, and a limit ended the search";
    if (report.proof.solution.by_stealing) {
        return "none to give; Nash's strategy-stealing argument proves the win, but names no move";
    }
    return position.winner() ? "none; the game is over" : "none; every move loses";
}

std::string outlook_fields(const Geometry& geometry, const SolverProgress& progress) {
    if (!progress.outlook) return "";
    const SolverOutlook& outlook = *progress.outlook;
    return field("likely winner", color_word(outlook.likely_winner)) +
           field("replies refuted", absl::StrCat(outlook.refuted, " of ", outlook.replies)) +
           field("working on", absl::StrJoin(cell_names(geometry, progress.line), " ")) +
           absl::StrFormat("work so far: %d nodes\nwork left: about %d nodes\n", outlook.work,
                           outlook.work_left);
}

}  // namespace

std::string as_note(const Geometry& geometry, const SolverProgress& progress) {
    const SolverOutlook outlook = progress.outlook.value_or(SolverOutlook{});
    return absl::StrFormat("likely %s, %d of %d replies refuted, about %d nodes left, on %s",
                           color_word(outlook.likely_winner), outlook.refuted, outlook.replies,
                           outlook.work_left, absl::StrJoin(cell_names(geometry, progress.line), " "));
}

std::string as_text(const SolveReport& report) {
    const auto& [position, mover, swap] = report.question.given;
    const Geometry& geometry = position.geometry();
    std::string text =
        report.question.number > 0 ? absl::StrFormat("line: %d\n", report.question.number) : "";
    text += field("to move", color_word(mover)) + field("winner", color_word(report.proof.solution.winner));
    if (report.proof.solution.winner) text += field("move", move_text(report));
    text += outlook_fields(geometry, report.progress);
    if (!report.proof.main_line.empty())
        text += field("main line", absl::StrJoin(main_line_names(geometry, report.proof), " "));
    if (report.proof.moves)
        text += field("winning moves", absl::StrJoin(winning_names(geometry, report.proof), " "));
    text += cost_fields(report.proof.solution.nodes, report.proof.time) +
            strategy_field(report.strategy,
                           report.proof.solution.by_stealing ? "the argument gives none" : kEndedByLimit);
    text += field("position", as_flags(position, mover));
    return report.proof.moves ? text + "\n" + move_map(position, *report.proof.moves) : text;
}

std::string as_json(const SolveReport& report) {
    const auto& [position, mover, swap] = report.question.given;
    const Geometry& geometry = position.geometry();
    const Solution& solution = report.proof.solution;
    Json json;
    if (report.question.number > 0) json["line"] = report.question.number;
    json["columns"] = geometry.columns();
    json["rows"] = geometry.rows();
    for (const Color color : kColors) json[color_word(color)] = cell_names(geometry, position.stones(color));
    json["to_move"] = color_word(mover);
    json["winner"] = color_word(solution.winner);
    json["move"] = report.proof.swap_wins ? Json("swap") : cell_json(geometry, solution.move);
    json["main_line"] = main_line_names(geometry, report.proof);
    json["proof_set"] = cell_names(geometry, solution.proof);
    json["strategy_stealing"] = report.proof.solution.by_stealing;
    if (report.proof.moves) {
        json["winning"] = winning_names(geometry, report.proof);
        json["losing"] = cell_names(geometry, losing_moves(position, *report.proof.moves));
        json["unknown"] = cell_names(geometry, report.proof.moves->unknown);
    }
    json["nodes"] = solution.nodes;
    json["work"] = solution.work;
    if (const std::optional<SolverOutlook>& outlook = report.progress.outlook) {
        json["progress"] = {{"likely_winner", color_word(outlook->likely_winner)},
                            {"refuted", outlook->refuted},
                            {"replies", outlook->replies},
                            {"line", cell_names(geometry, report.progress.line)},
                            {"work_left", outlook->work_left}};
    }
    json["seconds"] = to_milliseconds(report.proof.time);
    return json_line(std::move(json), report.strategy);
}

std::string batch_heading(const SolveReport& report) {
    return absl::StrCat("# line\tto move\twinner\tmove\tnodes\tseconds",
                        report.strategy ? "\tstrategy moves\tstrategy seconds\n" : "\n");
}

std::string as_batch_row(const SolveReport& report) {
    const auto& [position, mover, swap] = report.question.given;
    const Solution& solution = report.proof.solution;
    std::string row = absl::StrFormat("%d\t%s\t%s\t%s\t%d\t%.3f", report.question.number, color_word(mover),
                                      color_word(solution.winner),
                                      solution.move            ? name(position.geometry(), *solution.move)
                                      : report.proof.swap_wins ? "swap"
                                                               : "-",
                                      solution.nodes, report.proof.time.count());
    if (const std::optional<WrittenStrategy>& written = report.strategy) {
        absl::StrAppendFormat(&row, "\t%s\t%.3f", written->file ? absl::StrCat(written->moves) : "-",
                              written->time.count());
    }
    return row + "\n";
}

std::string as_text(const LinkReport& report) {
    const Geometry& geometry = report.game.position.geometry();
    const LinkAnswer& answer = report.answer;
    const std::optional<bool> holds = answer.holds[report.mover];
    std::string text = absl::StrFormat("link: %s to %s, for %s\n", name(geometry, report.game.from),
                                       name(geometry, report.game.to), color_word(report.game.linker));
    text += field("to move", color_word(report.mover));
    text += field("holds", !holds ? "unknown" : *holds ? "yes" : "no");
    text += field("connection", connection_word(report.game.linker, answer));
    if (answer.key) text += field("key", name(geometry, *answer.key));
    if (answer.block) text += field("blocked by", name(geometry, *answer.block));
    if (answer.holds[report.game.linker].value_or(false))
        text += field("carrier", name(geometry, answer.carrier));
    return text + cost_fields(report.nodes, report.time) +
           strategy_field(report.strategy, answer.holds[report.game.linker].value_or(true)
                                               ? kEndedByLimit
                                               : "there is no connection");
}

std::string as_json(const LinkReport& report) {
    const Geometry& geometry = report.game.position.geometry();
    const LinkAnswer& answer = report.answer;
    const std::optional<bool> holds = answer.holds[report.mover];
    Json json;
    json["columns"] = geometry.columns();
    json["rows"] = geometry.rows();
    json["from"] = name(geometry, report.game.from);
    json["to"] = name(geometry, report.game.to);
    json["color"] = color_word(report.game.linker);
    json["to_move"] = color_word(report.mover);
    json["holds"] = holds ? Json(*holds) : Json();
    json["connection"] = connection_word(report.game.linker, answer);
    json["key"] = cell_json(geometry, answer.key);
    json["blocked_by"] = cell_json(geometry, answer.block);
    json["carrier"] = cell_names(geometry, answer.carrier);
    json["nodes"] = report.nodes;
    json["seconds"] = to_milliseconds(report.time);
    return json_line(std::move(json), report.strategy);
}

}  // namespace ziggurat::cli
