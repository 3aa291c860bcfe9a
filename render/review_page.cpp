#include "render/review_page.h"

#include <absl/strings/str_join.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/board/notation.h"
#include "render/annotations.h"
#include "render/commentary.h"
#include "render/review_json.h"
#include "render/spider.h"
#include "render/viewer.h"

namespace ziggurat {
namespace {

std::string player(const Record& record, Color color) {
    const std::string given = player_name(record, color);
    return given.empty() ? title(color) : given + " (" + title(color) + ")";
}

std::string particulars(const Record& record, const Review& review) {
    const Geometry& board = record.geometry();
    std::vector<std::string> facts{absl::StrCat(board.columns(), "x", board.rows()),
                                   absl::StrCat(review.stages.back().number, " moves")};
    if (std::ranges::any_of(review.stages, &Stage::follows_swap_of_sides))
        facts.emplace_back("after a swap of sides");
    const Stage& last = review.stages.back();
    const std::optional<Color> winner = last.game_winner();
    if (last.ending && last.ending->manner != Ending::Manner::Unstated)
        facts.push_back(ending_label(*last.ending));
    facts.push_back(winner ? player(record, *winner) + " won" : std::string(record.root().get("RE")));
    std::erase(facts, "");
    for (const char* property : {"EV", "DT"}) {
        if (!record.root().get(property).empty()) facts.emplace_back(record.root().get(property));
    }
    return absl::StrJoin(facts, " · ");
}

nlohmann::json stage_json(const Record& record, const Review& review, std::size_t number) {
    const Stage& stage = review.stages[number];
    nlohmann::json json = frame_json(stage.position);
    json.update({{"label", stage_label(stage)},
                 {"short", stage.turn ? absl::StrCat(stage.number, ".", name(record.geometry(), *stage.turn))
                                      : (number == 0 ? "start" : "set-up")},
                 {"chance", stage.chance_for(Color::Black)},
                 {"outlook", outlook(stage)},
                 {"comment", record[stage.node].get("C")}});
    const Mistake* mistake = review.mistake_at(number);
    if (stage.turn && stage.turn->move.kind() == Move::Kind::Stone)
        add_mark(json, record.geometry(), stage.turn->move.cell(), mistake != nullptr ? "fault" : "last");
    if (mistake != nullptr) {
        json["fault"] = criticism(review, *mistake);
        const Stage& before = review.stages[number - 1];
        if (!before.swap_is_best) add_mark(json, record.geometry(), before.best_line.front(), "hint");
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
                        {"mistakes", nlohmann::json::array()},
                        {"advice", unproved_loss(review)},
                        {"unproved", kNoProof}};
    const Record own_notes = without_annotations(record);
    for (std::size_t number = 0; number < review.stages.size(); ++number)
        data["stages"].push_back(stage_json(own_notes, review, number));
    const auto add_mistake = [&](std::size_t stage, const std::string& label, const std::string& text) {
        data["mistakes"].push_back({{"index", stage}, {"label", label}, {"text", text}});
    };
    if (review.thrown_away())
        add_mistake(review.stages.size() - 1, ending_label(*review.stages.back().ending),
                    ending_criticism(review));
    for (const Mistake& mistake : review.mistakes)
        add_mistake(mistake.stage, stage_label(review.stages[mistake.stage]), criticism(review, mistake));
    if (const std::optional<Explanation>& why = review.explanation) {
        nlohmann::json frame = frame_json(why->position);
        frame["strands"] = strands_json(why->position, why->winner, why->links);
        for (const Cell cell : why->needed) add_mark(frame, record.geometry(), cell, "needed");
        data["proof"] = {{"heading", proof_heading(review)},
                         {"stage", why->stage},
                         {"played", why->move ? name(record.geometry(), *why->move) : ""},
                         {"text", reasons(*why)},
                         {"frame", frame}};
    }
    return viewer_page(kBody, one_line(data));
}

}  // namespace ziggurat
