// KataHex's commands for positions, the raw network and parameters.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <span>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/coordinates.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

constexpr int kLastSymmetry = 7;
constexpr int kMostBatchPositions = 4096;

// KataGo's parameters that have a counterpart here.
constexpr std::pair<const char*, const char*> kKataParameters[] = {
    {"maxvisits", "nodes"},          {"maxplayouts", "nodes"},       {"maxtime", "time"},
    {"numsearchthreads", "threads"}, {"ponderingenabled", "ponder"},
};

// Pairs of a colour and a cell.
absl::StatusOr<Position> parse_stone_pairs(Session& session, std::span<const std::string> words) {
    if (words.size() % 2 != 0) return absl::InvalidArgumentError(excerpt(words.back()) + " needs a cell");
    Position position(session.game().geometry());
    for (std::size_t i = 0; i < words.size(); i += 2) {
        ASSIGN_OR_RETURN(const Color color, parse_color(words[i]));
        ASSIGN_OR_RETURN(const Move move,
                         parse_client_move(session.options().coordinates, position.geometry(), words[i + 1]));
        if (move.kind() != Move::Kind::Stone) return is_not(words[i + 1], "a cell");
        if (position.color_at(move.cell()))
            return absl::InvalidArgumentError(excerpt(words[i + 1]) + " is given twice");
        position.place(color, move.cell());
    }
    return position;
}

// Hex has one symmetry that keeps the colours, the half turn, and the odd numbers stand for it.
std::string raw_network(Engine& engine, const Position& position, Color mover, int symmetry) {
    const Geometry& geometry = position.geometry();
    const bool turned = symmetry % 2 == 1;
    const Prediction glance = engine.glance(turned ? position.half_turn() : position, mover);
    std::vector<std::string> chances(geometry.cell_count(), "NAN");
    for (const auto& [cell, chance] : glance.policy)
        chances[index(turned ? geometry.rotated(cell) : cell)] = absl::StrFormat("%.8f", chance);

    const double white = mover == Color::White ? glance.win_chance : 1 - glance.win_chance;
    std::string text =
        absl::StrFormat("symmetry %d\nwhiteWin %.6f\nwhiteLoss %.6f\npolicy\n", symmetry, white, 1 - white);
    for (auto row = chances.begin(); row != chances.end(); row += geometry.columns())
        absl::StrAppend(&text, absl::StrJoin(row, row + geometry.columns(), " "), "\n");
    return text + "policyPass 0";
}

}  // namespace

Reply set_position(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Position position, parse_stone_pairs(session, request.arguments));
    session.game() = Game(position.geometry(), session.options().swap_meaning);
    if (position.occupied().any()) session.game().set_up(position, Color::Black);
    session.forget_source();
    return "";
}

Reply kata_raw_nn(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const int symmetry,
                     parse_integer(request.arguments.empty() ? "0" : request.arguments[0], 0, kLastSymmetry));
    return raw_network(session.engine(), session.game().position(), session.game().to_move(), symmetry);
}

Reply kata_raw_nn_batch(Session& session, const Request& request) {
    const std::vector<std::string>& words = request.arguments;
    ASSIGN_OR_RETURN(const int symmetry, parse_integer(words[0], 0, kLastSymmetry));
    if (std::ranges::count(words, "|") >= kMostBatchPositions)
        return absl::OutOfRangeError(absl::StrCat("a batch has at most ", kMostBatchPositions, " positions"));
    std::string text;
    int number = 0;
    for (auto bar = words.begin(); bar != words.end(); ++number) {
        const auto first = bar + 1;
        bar = std::find(first, words.end(), "|");
        const absl::StatusOr<Position> position = parse_stone_pairs(session, {first, bar});
        RETURN_IF_ERROR(in_context(absl::StrCat("position ", number), position.status()));
        absl::StrAppend(&text, "position ", number, "\n",
                        raw_network(session.engine(), *position, Color::Black, symmetry), "\n");
    }
    return text;
}

Reply kata_set_param(Session& session, const Request& request) {
    constexpr double kEndless = 1e8;  // KataGo writes "no limit" as a huge number.
    const std::string& key = request.arguments[0];
    const auto* known =
        std::ranges::find(kKataParameters, lower(key), [](const auto& each) { return each.first; });
    if (known == std::end(kKataParameters)) {
        spdlog::info("kata-set-param {} has no effect", excerpt(key));
        return "";
    }
    double number = 0;
    const bool endless = absl::SimpleAtod(request.arguments[1], &number) && number >= kEndless;
    Options options = session.options();
    RETURN_IF_ERROR(
        set_option(options, OptionGroup::Program, known->second, endless ? "0" : request.arguments[1]));
    RETURN_IF_ERROR(session.set_options(options));
    return "";
}

}  // namespace ziggurat::gtp
