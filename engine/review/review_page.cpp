#include "engine/review/review_page.h"

#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include "engine/board/notation.h"
#include "engine/pictures/diagrams.h"
#include "engine/pictures/spider.h"
#include "engine/pictures/viewer.h"
#include "engine/review/commentary.h"

namespace ziggurat {
namespace {

std::string player(const Record& record, Color color) {
    const std::string given(record.root().get(color == Color::Black ? "PB" : "PW"));
    return given.empty() ? title(color) : given + " (" + title(color) + ")";
}

std::string particulars(const Record& record, const Review& review) {
    const Geometry& board = record.geometry();
    std::vector<std::string> facts{absl::StrCat(board.columns(), "x", board.rows()),
                                   absl::StrCat(review.stages.back().number, " moves")};
    if (const std::optional<Turn>& last = record[record.main_line().back()].turn;
        last && last->move == Move::resign())
        facts.push_back(title(last->color) + (last->forfeit ? " forfeited" : " resigned"));
    for (const char* property : {"RE", "EV", "DT"}) {
        if (!record.root().get(property).empty()) facts.emplace_back(record.root().get(property));
    }
    return absl::StrJoin(facts, " · ");
}

nlohmann::json stage_json(const Record& record, const Review& review, std::size_t number) {
    const Stage& stage = review.stages[number];
    nlohmann::json json{
        {"label", stage_label(stage)},
        {"short", stage.turn ? absl::StrCat(stage.number, ".", name(record.geometry(), *stage.turn))
                             : (number == 0 ? "start" : "set-up")},
        {"stones", viewer_stones(stage.position)},
        {"chance", stage.chance_for(Color::Black)},
        {"outlook", outlook(stage)},
        {"comment", record[stage.node].get("C")}};
    if (stage.turn && stage.turn->move.kind() == Move::Kind::Stone)
        json["last"] = index(stage.turn->move.cell());
    if (const Mistake* mistake = review.mistake_at(number)) {
        json["fault"] = criticism(review, *mistake);
        json["hint"] = index(review.stages[number - 1].best_line.front());
    }
    return json;
}

}  // namespace

std::string review_page(const Record& record, const Review& review) {
    constexpr const char* kBody =
#include "review_page.html.inc"
        ;
    nlohmann::json data{{"title", player(record, Color::Black) + " against " + player(record, Color::White)},
                        {"summary", particulars(record, review)},
                        {"board", board_svg(Position(record.geometry()))},
                        {"mistakes", nlohmann::json::array()}};
    for (std::size_t number = 0; number < review.stages.size(); ++number)
        data["stages"].push_back(stage_json(record, review, number));
    for (const Mistake& mistake : review.mistakes) data["mistakes"].push_back(mistake.stage);
    if (const std::optional<Explanation>& why = review.explanation) {
        ByColor<std::vector<Links>> links;
        links[why->winner] = why->links;
        data["proof"] = {{"heading", proof_heading(*why)},
                         {"stage", why->stage},
                         {"played", why->move ? name(record.geometry(), *why->move) : ""},
                         {"text", reasons(*why)},
                         {"svg", spider_svg(why->position, links, why->needed)}};
    }
    return viewer_page(kBody, data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace ziggurat
