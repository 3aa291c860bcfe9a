#include "render/annotations.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/board/notation.h"
#include "render/commentary.h"

namespace ziggurat {
namespace {

// A review's lines carry no mark, and HexGui may have saved the file since. So each is known by its wording.
// A sentence that a release has written must stay in these lists.
constexpr const char* kOutlooks[] = {
    "Black has won.",          "Under the swap rule, the first move should be a fair one.",
    "Black has a proved win.", "Black has a proved win. Best play: a1.",
    "Black's chance is 50%.",  "Black's chance is 50%. Best play: a1.",
};
constexpr const char* kRemarks[] = {
    "The losing move: a1 was proved to win.",
    "This gives away a proved win, which a1 would have kept.",
    "a1 was proved to win, and after this move no win was found.",
    "a1 was proved to win, and after this move no win was found. This verdict is unsure.",
    "a1 is held to be a strong first move. Better was swap.",
    "a1 is held to be a weak first move. Better was a1.",
    "Black's chance falls from 50% to 50%. Better was a1.",
    "Black's chance falls from 50% to 50%. Better was a1. This verdict is unsure.",
    "From here on Black is proved lost.",
    "From here on Black had a proved win.",
    "Black has a proved win. Black wins by a1.",
    "Black is connected from edge to edge, whatever White does, through a1.",
    "Black needs no cells but a1.",
    "The simplest of Black's connections: a1 to north.",
    "Black's likeliest tries are answered: a1 by a1.",
    "Black resigned. The losing move: this gave up a proved win.",
    "Black lost on time. The position was a proved win.",
    "Black forfeited. The position was a proved win.",
    "Black lost by the record's result. The position was a proved win.",
};

// The line without the words that vary: colours, moves, numbers, and those that join them in lists.
std::string wording_of(std::string_view line) {
    static const std::set<std::string> kVarying{"Black", "White", "s",  "swap", "north",   "south",
                                                "west",  "east",  "to", "by",   "playing", "through"};
    std::vector<std::string> words =
        absl::StrSplit(std::string(line), absl::ByAnyChar(" .,:;%'"), absl::SkipEmpty());
    std::erase_if(words, [](const std::string& word) {
        return kVarying.contains(word) || (word.size() <= 3 && absl::ascii_isdigit(word.back()));
    });
    return absl::StrJoin(words, " ");
}

bool is_among(std::span<const char* const> sentences, std::string_view line) {
    const std::string wording = wording_of(line);
    return std::ranges::any_of(sentences,
                               [&](const char* sentence) { return wording_of(sentence) == wording; });
}

// Returns whether the node had a review's comment, every one of which has an outlook.
bool strip_comment(Node& node) {
    const std::vector<std::string> lines = absl::StrSplit(std::string(node.get("C")), '\n');
    if (std::ranges::none_of(lines, [](const std::string& line) { return is_among(kOutlooks, line); }))
        return false;
    std::vector<std::string> kept;
    bool after_ours = false;
    for (const std::string& line : lines) {
        const bool ours = is_among(kOutlooks, line) || is_among(kRemarks, line);
        if (ours && !after_ours && !kept.empty() && kept.back().empty())
            kept.pop_back();  // The paragraph's break.
        if (!ours && !(after_ours && line.empty() && kept.empty())) kept.push_back(line);
        after_ours = ours;
    }
    node.erase("C");
    if (!kept.empty()) node.set("C", absl::StrJoin(kept, "\n"));
    return true;
}

// Nothing has been added to it or below it.
bool is_our_variation(const Record& record, NodeId first) {
    constexpr std::string_view kOpening = "Better. ";
    const std::string_view comment = record[first].get("C");
    if (!comment.starts_with(kOpening) || !is_among(kOutlooks, comment.substr(kOpening.size()))) return false;
    NodeId id = first;
    for (std::size_t length = 1; length <= kShownMoves; ++length, id = record[id].children.front()) {
        if (record[id].properties.size() != (id == first ? 1 : 0) || record[id].children.size() > 1)
            return false;
        if (record[id].children.empty()) return true;
    }
    return false;
}

void erase_label(Node& node, const std::string& label) {
    const auto labels = std::ranges::find(node.properties, "LB", &Property::name);
    if (labels == node.properties.end()) return;
    std::erase(labels->values, label);
    if (labels->values.empty()) node.erase("LB");
}

void add_label(Node& node, const std::string& label) {
    const auto labels = std::ranges::find(node.properties, "LB", &Property::name);
    if (labels == node.properties.end()) return node.set("LB", label);
    if (std::ranges::count(labels->values, label) == 0) labels->values.push_back(label);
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

Record without_annotations(Record record) {
    const std::vector<NodeId> line = record.main_line();
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (!strip_comment(record[line[i]]) || i == 0) continue;
        std::erase_if(record[line[i - 1]].children, [&](NodeId id) {
            if (id == line[i] || !is_our_variation(record, id)) return false;
            if (record[id].turn)
                erase_label(record[line[i]], name(record.geometry(), *record[id].turn) + ":!");
            return true;
        });
    }
    return record;
}

Record annotated(Record record, const Review& review) {
    record = without_annotations(std::move(record));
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
