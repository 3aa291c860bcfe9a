#include "render/review_json.h"

#include <algorithm>
#include <cmath>

#include "engine/board/notation.h"
#include "render/answers.h"
#include "render/commentary.h"

namespace ziggurat {
namespace {

using Json = nlohmann::json;

double thousandths(double chance) { return std::round(1000 * chance) / 1000; }

Json color_json(std::optional<Color> color) { return color ? Json(name(*color)) : Json(); }

Json mistake_json(const Review& review, const Mistake& mistake) {
    const Stage& stage = review.stages[mistake.stage];
    const Geometry& geometry = stage.position.geometry();
    return {{"position", mistake.stage},
            {"number", stage.number},
            {"player", name(final_color(review.stages, mistake.stage))},
            {"move", name(geometry, *stage.turn)},
            {"better", name(geometry, *review.stages[mistake.stage - 1].best_move())},
            {"cost", thousandths(mistake.cost)},
            {"proved", mistake.proved},
            {"losing", review.is_losing_move(mistake)},
            {"unsure", mistake.unsure},
            {"text", criticism(review, mistake)}};
}

Json thrown_away_json(const Review& review) {
    const Stage& last = review.stages.back();
    const bool has_move = last.mover == last.winner && last.best_move();
    return {{"position", review.stages.size() - 1},
            {"number", last.number + 1},
            {"player", name(last.ending->loser)},
            {"move", last.ending->manner == Ending::Manner::Resignation ? "resign" : "forfeit"},
            {"better", has_move ? Json(name(last.position.geometry(), *last.best_move())) : Json()},
            {"cost", 1},
            {"proved", true},
            {"losing", true},
            {"unsure", false},
            {"text", ending_label(*last.ending) + ". " + ending_criticism(review)}};
}

}  // namespace

Color final_color(const std::vector<Stage>& stages, std::size_t number) {
    const bool traded = std::any_of(stages.begin() + static_cast<std::ptrdiff_t>(number), stages.end(),
                                    std::mem_fn(&Stage::follows_swap_of_sides));
    return traded ? opponent(stages[number].turn->color) : stages[number].turn->color;
}

Json game_json(const Record& record, const std::vector<Stage>& stages) {
    return {{"black", player_name(record, Color::Black)},
            {"white", player_name(record, Color::White)},
            {"columns", record.geometry().columns()},
            {"rows", record.geometry().rows()},
            {"winner", color_json(stages.back().game_winner())}};
}

Json position_json(const Stage& stage) {
    const Geometry& geometry = stage.position.geometry();
    const std::optional<Move> best = stage.best_move();
    return {{"number", stage.number},
            {"move", stage.turn ? Json(name(geometry, *stage.turn)) : Json()},
            {"mover", name(stage.mover)},
            {"chance", thousandths(stage.chance)},
            {"result", proved_result(stage.mover, stage.winner)},
            {"best", best ? Json(name(geometry, *best)) : Json()},
            {"line", cell_names(geometry, stage.best_line)}};
}

Json findings_json(const Review& review) {
    Json json{{"positions", Json::array()}, {"mistakes", Json::array()}, {"advice", unproved_loss(review)}};
    for (const Stage& stage : review.stages) json["positions"].push_back(position_json(stage));
    if (review.thrown_away()) json["mistakes"].push_back(thrown_away_json(review));
    for (const Mistake& mistake : review.mistakes) json["mistakes"].push_back(mistake_json(review, mistake));
    json["proof"] = !review.explanation ? Json()
                                        : Json{{"position", review.explanation->stage},
                                               {"winner", name(review.explanation->winner)},
                                               {"text", reasons(*review.explanation)}};
    return json;
}

std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace ziggurat
