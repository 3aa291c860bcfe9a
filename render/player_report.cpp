#include "render/player_report.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "render/review_json.h"
#include "render/viewer.h"

namespace ziggurat {
namespace {

constexpr std::size_t kWorstMoments = 10;
constexpr std::array kPhases{"Opening", "Middle game", "Ending"};

// The opening has as many moves as the board has rows, and the middle game twice as many.
std::size_t phase_of(const Stage& stage) {
    const int rows = stage.position.geometry().rows();
    return stage.number <= rows ? 0 : stage.number <= 3 * rows ? 1 : 2;
}

std::optional<Cell> cell_named(const Geometry& geometry, const nlohmann::json& word) {
    const absl::StatusOr<Cell> cell = parse_cell(geometry, word.is_string() ? word.get<std::string>() : "");
    return cell.ok() ? std::optional(*cell) : std::nullopt;
}

std::string aligned(const std::vector<std::vector<std::string>>& table) {
    std::vector<int> widths(table.front().size());
    for (const std::vector<std::string>& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
    }
    std::string text;
    for (const std::vector<std::string>& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i)
            absl::StrAppendFormat(&text, "  %*s", i == 0 ? -widths[i] : widths[i], row[i]);
        text += '\n';
    }
    return text;
}

}  // namespace

void PlayerReport::add(int game, const Record& record, const std::vector<Stage>& stages, Color color,
                       const nlohmann::json& findings) {
    add_result(stages, color);
    for (std::size_t number = 0; number < stages.size(); ++number) {
        if (stages[number].turn && final_color(stages, number) == color)
            ++phases_[phase_of(stages[number])].moves;
    }
    const std::string rival = player_name(record, opponent(color));
    for (const nlohmann::json& mistake : findings.at("mistakes")) {
        if (mistake.at("player") != name(color)) continue;
        const Stage& stage = stages.at(mistake.at("position"));
        const std::string move = mistake.at("move");
        const double cost = mistake.at("cost");
        const bool unsure = mistake.at("unsure");
        Phase& phase = phases_[phase_of(stage)];
        ++phase.mistakes;
        phase.proved += mistake.at("proved") ? 1 : 0;
        phase.unsure += unsure ? 1 : 0;
        phase.cost += cost;
        const std::string label = absl::StrFormat("Game %d%s, move %d, %s", game,
                                                  rival.empty() ? "" : " against " + printable(rival),
                                                  mistake.at("number").get<int>(), move);
        moments_.push_back({cost, unsure, label, mistake.at("text"), stage.position,
                            cell_named(record.geometry(), move),
                            cell_named(record.geometry(), mistake.at("better"))});
    }
    std::ranges::stable_sort(moments_, {},
                             [](const Moment& each) { return std::pair(each.unsure, -each.cost); });
    if (moments_.size() > kWorstMoments) moments_.erase(moments_.begin() + kWorstMoments, moments_.end());
}

// An opening and its image under the half turn count as one.
void PlayerReport::add_result(const std::vector<Stage>& stages, Color color) {
    const std::optional<Color> winner = stages.back().game_winner();
    const auto count = [&](Results& results) {
        ++results.games;
        if (winner) ++(winner == color ? results.wins : results.losses);
    };
    count(results_);
    if (stages.size() < 2 || !stages[1].turn || stages[1].position.occupied().size() != 1) return;
    const Geometry& geometry = stages[1].position.geometry();
    const Cell cell = stages[1].position.occupied().front();
    const bool swapped = stages.size() > 2 && stages[2].turn && stages[2].turn->move.is_swap();
    count(openings_[{absl::StrCat(geometry.columns(), "x", geometry.rows()), final_color(stages, 1) == color,
                     name(geometry, std::min(cell, geometry.rotated(cell))), swapped}]);
}

std::string PlayerReport::summary() const {
    const int others = results_.games - results_.wins - results_.losses;
    return absl::StrCat(results_.games, results_.games == 1 ? " game: " : " games: ", results_.wins, " won, ",
                        results_.losses, " lost",
                        others > 0 ? absl::StrCat(", ", others, " with no result.") : ".");
}

PlayerReport::Table PlayerReport::by_phase() const {
    Table table{{"Phase", "Moves", "Mistakes", "Proved", "Unsure", "Points lost a move"}};
    for (std::size_t i = 0; i < phases_.size(); ++i) {
        const Phase& phase = phases_[i];
        table.push_back({kPhases[i], absl::StrCat(phase.moves), absl::StrCat(phase.mistakes),
                         absl::StrCat(phase.proved), absl::StrCat(phase.unsure),
                         absl::StrFormat("%.1f", 100 * phase.cost / std::max(phase.moves, 1))});
    }
    return table;
}

PlayerReport::Table PlayerReport::by_opening() const {
    std::vector<std::pair<OpeningKey, Results>> openings(openings_.begin(), openings_.end());
    std::ranges::stable_sort(openings, {}, [](const auto& each) { return -each.second.games; });
    Table table{{"Opening", "Games", "Won", "Lost"}};
    for (const auto& [key, results] : openings) {
        const auto& [board, opened, cell, swapped] = key;
        const char* const role =
            opened ? (swapped ? "played, then swapped" : "played") : (swapped ? "swapped" : "faced");
        table.push_back({absl::StrCat(board, " ", cell, ", ", role), absl::StrCat(results.games),
                         absl::StrCat(results.wins), absl::StrCat(results.losses)});
    }
    return table;
}

std::string PlayerReport::text() const {
    std::string text =
        absl::StrCat(printable(player_), ", ", summary(), "\n\nMistakes by phase:\n", aligned(by_phase()),
                     "\nResults by opening:\n", aligned(by_opening()),
                     moments_.empty() ? "\nNo mistake was found.\n" : "\nThe worst moments:\n");
    for (const Moment& moment : moments_) absl::StrAppend(&text, "  ", moment.label, ". ", moment.text, "\n");
    return text;
}

std::string PlayerReport::page() const {
    constexpr const char* kBody =
#include "player_report.html.inc"
        ;
    nlohmann::json data{{"title", player_}, {"summary", summary()}, {"moments", nlohmann::json::array()}};
    data["phases"] = by_phase();
    data["openings"] = by_opening();
    for (const Moment& moment : moments_) {
        const Geometry& geometry = moment.position.geometry();
        nlohmann::json frame = frame_json(moment.position);
        frame.update({{"label", moment.label}, {"fault", moment.text}});
        if (moment.played) add_mark(frame, geometry, *moment.played, "fault");
        if (moment.better) add_mark(frame, geometry, *moment.better, "hint");
        data["moments"].push_back(frame);
    }
    return viewer_page(kBody, one_line(data));
}

}  // namespace ziggurat
