#include "render/commentary.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "render/spider.h"

namespace ziggurat {
namespace {

constexpr std::size_t kShownMoves = 8;

std::span<const Cell> shown(const std::vector<Cell>& line) {
    return std::span(line).first(std::min(line.size(), kShownMoves));
}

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

void add_label(Node& node, const std::string& label) {
    const auto labels = std::ranges::find(node.properties, "LB", &Property::name);
    if (labels == node.properties.end()) return node.set("LB", label);
    labels->values.push_back(label);
}

// Beside the node of the move played. A move in the root has no parent to branch from.
void add_variation(Record& record, const Stage& before, const Stage& after) {
    const std::vector<NodeId> line = record.main_line();
    const auto played = std::ranges::find(line, after.node);
    if (played == line.begin()) return;
    NodeId parent = *(played - 1);
    Node node{.setup = record[after.node].setup};
    node.add_comment("Better. " + outlook(before));
    Color mover = before.mover;
    if (before.swap_is_best) {
        node.turn = Turn{mover, *before.best_move()};
        record.add(parent, std::exchange(node, {}));
    }
    for (const Cell cell : shown(before.best_line)) {
        node.turn = Turn{mover, Move::stone(cell)};
        parent = record.add(parent, std::exchange(node, {}));
        mover = opponent(mover);
    }
}

}  // namespace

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
    if (!review.explanation) return text + kNoProof + "\n";
    return absl::StrCat(text, proof_heading(review), ":\n  ",
                        stage_label(review.stages[review.explanation->stage]), ". ",
                        absl::StrJoin(reasons(*review.explanation), "\n  "), "\n");
}

Record annotated(Record record, const Review& review) {
    for (std::size_t number = 0; number < review.stages.size(); ++number) {
        const Stage& stage = review.stages[number];
        std::vector<std::string> text{outlook(stage)};
        if (const Mistake* mistake = review.mistake_at(number)) {
            const Stage& before = review.stages[number - 1];
            text.insert(text.begin(), criticism(review, *mistake));
            if (!before.swap_is_best)
                add_label(record[stage.node], name(record.geometry(), before.best_line.front()) + ":!");
            add_variation(record, before, stage);
        }
        if (review.explanation && review.explanation->stage == number)
            text.push_back(proof_heading(review) + ".\n" + absl::StrJoin(reasons(*review.explanation), "\n"));
        if (stage.ending && review.thrown_away())
            text.push_back(ending_label(*stage.ending) + ". " + ending_criticism(review));
        record[stage.node].add_comment(absl::StrJoin(text, "\n"));
    }
    return record;
}

}  // namespace ziggurat
