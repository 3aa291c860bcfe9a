#include "render/commentary.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "render/spider.h"

namespace ziggurat {
namespace {

std::string connection_list(const Explanation& why) {
    const Geometry& geometry = why.position.geometry();
    return absl::StrJoin(
        strands_of(why.position, why.links), "; ", [&](std::string* text, const Strand& strand) {
            absl::StrAppend(text, name(geometry, strand.from), " to ", name(geometry, strand.to));
            if (strand.key) absl::StrAppend(text, " by playing ", name(geometry, *strand.key));
            if (!strand.key) absl::StrAppend(text, " through ", name(geometry, strand.carrier));
        });
}

std::string move_word(const Stage& stage, Move move) {
    return move.is_swap() ? "swap" : name(stage.position.geometry(), move);
}

std::string verdict(const Review& review, const Mistake& mistake) {
    const Stage& before = review.stages[mistake.stage - 1];
    const std::string better = move_word(before, *before.best_move());
    if (review.is_losing_move(mistake)) return "The losing move: " + better + " was proved to win.";
    if (mistake.proved) return "This gives away a proved win, which " + better + " would have kept.";
    if (before.winner) return better + " was proved to win, and after this move no win was found.";
    if (mistake.against_knowledge) {
        return absl::StrFormat("%s is held to be a %s first move. Better was %s.",
                               name(before.position.geometry(), before.position.occupied()),
                               before.swap_is_best ? "strong" : "weak", better);
    }
    return absl::StrFormat("%s's chance falls from %s to %s. Better was %s.", title(before.mover),
                           percentage(before.chance),
                           percentage(review.stages[mistake.stage].chance_for(before.mover)), better);
}

}  // namespace

std::span<const Cell> shown(const std::vector<Cell>& line) {
    return std::span(line).first(std::min(line.size(), kShownMoves));
}

std::string stage_label(const Stage& stage) {
    if (!stage.turn)
        return stage.number == 0 ? "The start" : absl::StrCat("The set-up after move ", stage.number);
    return absl::StrFormat("Move %d, %s %s%s", stage.number, title(stage.turn->color),
                           name(stage.position.geometry(), *stage.turn),
                           stage.player.empty() ? "" : ", by " + printable(stage.player));
}

std::string outlook(const Stage& stage) {
    if (const std::optional<Color> winner = stage.position.winner()) return title(*winner) + " has won.";
    if (stage.swap == SwapRule::OpponentMaySwap)
        return "Under the swap rule, the first move should be a fair one.";
    std::string text = stage.winner ? title(*stage.winner) + " has a proved win."
                                    : "Black's chance is " + percentage(stage.chance_for(Color::Black)) + ".";
    if (stage.swap_is_best) text += " Best play: swap.";
    if (!stage.best_line.empty())
        absl::StrAppend(&text, " Best play: ", name(stage.position.geometry(), shown(stage.best_line)), ".");
    return text;
}

std::string criticism(const Review& review, const Mistake& mistake) {
    return verdict(review, mistake) + (mistake.unsure ? " This verdict is unsure." : "");
}

std::string unproved_loss(const Review& review) {
    if (review.losing_move() != nullptr || review.thrown_away()) return "";
    if (!review.explanation) {
        return "No losing move was proved. More --time may find it, as may ziggurat solve.";
    }
    const Stage& lost = review.stages[review.explanation->stage];
    if (review.explanation->stage == 0 ||
        review.stages[review.explanation->stage - 1].swap != SwapRule::Off ||
        review.stages[review.explanation->stage - 1].winner)
        return "";
    return absl::StrFormat(
        "No losing move was proved: it came by move %d. More --time may find it, as may "
        "ziggurat solve with --after %d.",
        lost.number, std::max(lost.number - 1, 0));
}

std::string ending_label(const Ending& ending) {
    constexpr const char* kDeeds[] = {" resigned", " lost on time", " forfeited",
                                      " lost by the record's result"};
    return title(ending.loser) + kDeeds[static_cast<std::size_t>(ending.manner)];
}

std::string ending_criticism(const Review& review) {
    const Stage& last = review.stages.back();
    const std::string text = last.ending->manner == Ending::Manner::Resignation
                                 ? "The losing move: this gave up a proved win"
                                 : "The position was a proved win";
    const bool has_move = last.mover == last.winner && last.best_move();
    return text + (has_move ? ", by " + move_word(last, *last.best_move()) + "." : ".");
}

std::string proof_heading(const Review& review) {
    const Color winner = review.explanation->winner;
    return review.thrown_away() ? "From here on " + title(winner) + " had a proved win"
                                : "From here on " + title(opponent(winner)) + " is proved lost";
}

std::vector<std::string> reasons(const Explanation& why) {
    const Geometry& geometry = why.position.geometry();
    const std::string winner = title(why.winner);
    const std::string loser = title(opponent(why.winner));
    std::vector<std::string> text{winner + " has a proved win."};
    if (why.by_swap) absl::StrAppend(&text[0], " ", winner, " wins by swap.");
    if (why.move) absl::StrAppend(&text[0], " ", winner, " wins by ", name(geometry, *why.move), ".");
    if (why.needed.any() && why.needed != why.position.empty_cells()) {
        text.push_back(winner +
                       (why.connected
                            ? " is connected from edge to edge, whatever " + loser + " does, through "
                            : " needs no cells but ") +
                       name(geometry, why.needed) + ".");
    }
    if (const std::string list = connection_list(why); !list.empty())
        text.push_back("The simplest of " + winner + "'s connections: " + list + ".");
    if (!why.tries.empty()) {
        const auto answered = [&](std::string* out, const Explanation::Try& each) {
            absl::StrAppend(out, name(geometry, each.move), " by ", name(geometry, each.reply));
        };
        text.push_back(loser +
                       "'s likeliest tries are answered: " + absl::StrJoin(why.tries, ", ", answered) + ".");
    }
    return text;
}

std::string review_summary(const Review& review) {
    std::string text = review.mistakes.empty() && !review.thrown_away() ? "No mistake was found.\n"
                                                                        : "The worst mistakes:\n";
    if (review.thrown_away())
        absl::StrAppend(&text, "  ", ending_label(*review.stages.back().ending), ". ",
                        ending_criticism(review), "\n");
    for (const Mistake& mistake : review.mistakes)
        absl::StrAppend(&text, "  ", stage_label(review.stages[mistake.stage]), ". ",
                        criticism(review, mistake), "\n");
    if (const std::string advice = unproved_loss(review); !advice.empty()) text += advice + "\n";
    if (!review.explanation) return text + kNoProof + "\n";
    return absl::StrCat(text, proof_heading(review), ":\n  ",
                        stage_label(review.stages[review.explanation->stage]), ". ",
                        absl::StrJoin(reasons(*review.explanation), "\n  "), "\n");
}

}  // namespace ziggurat
