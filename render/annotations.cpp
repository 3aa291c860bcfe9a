#include "render/annotations.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <optional>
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
    "Black lost on time. The position was a proved win, by a1.",
    "Black forfeited. The position was a proved win.",
    "Black forfeited. The position was a proved win, by a1.",
    "Black lost by the record's result. The position was a proved win.",
    "Black lost by the record's result. The position was a proved win, by a1.",
};

// The line without the words that vary: colours, moves, numbers, and after a colon those that join a list.
std::string wording_of(std::string_view line) {
    static const std::set<std::string> kVarying{"Black", "White", "s",    "swap",
                                                "north", "south", "west", "east"};
    static const std::set<std::string> kJoining{"to", "by", "playing", "through"};
    std::string wording;
    bool in_list = false;
    const std::string text(line);
    for (const auto piece : absl::StrSplit(text, absl::ByAnyChar(" .,;%'"), absl::SkipEmpty())) {
        const std::string word(piece);
        const bool varies = kVarying.contains(word) || (word.size() <= 3 && absl::ascii_isdigit(word.back()));
        if (!varies && !(in_list && kJoining.contains(word))) wording += word + ' ';
        in_list = in_list || word.ends_with(':');
    }
    return wording;
}

bool is_among(std::span<const char* const> sentences, std::string_view line) {
    const std::string wording = wording_of(line);
    return std::ranges::any_of(sentences,
                               [&](const char* sentence) { return wording_of(sentence) == wording; });
}

// A review's comment starts a paragraph and has an outlook. Nothing if the node has none.
std::optional<std::string> without_our_comments(const Node& node) {
    std::vector<std::string> lines = absl::StrSplit(std::string(node.get("C")), '\n');
    const auto is_outlook = [](const std::string& line) { return is_among(kOutlooks, line); };
    const auto is_ours = [&](const std::string& line) {
        return is_outlook(line) || is_among(kRemarks, line);
    };
    std::vector<std::string> kept;
    for (auto line = lines.begin(); line != lines.end();) {
        const bool starts_paragraph = line == lines.begin() || std::prev(line)->empty();
        const auto end = starts_paragraph ? std::find_if_not(line, lines.end(), is_ours) : line;
        if (std::none_of(line, end, is_outlook)) {
            kept.push_back(*line++);
            continue;
        }
        line = end;
        // One of the breaks around the paragraph goes with it.
        if (line != lines.end() && line->empty()) {
            ++line;
        } else if (line == lines.end() && !kept.empty()) {
            kept.pop_back();
        }
    }
    return kept.size() == lines.size() ? std::nullopt : std::optional(absl::StrJoin(kept, "\n"));
}

// A review comments on the start and on every move. A user's own notes may echo its wording, but not so
// often.
bool was_reviewed(const Record& record) {
    constexpr int kTellingRun = 8;
    int run = 0;
    bool has_start = false;
    bool has_gap = false;
    for (const NodeId id : record.main_line()) {
        const bool commented = without_our_comments(record[id]).has_value();
        const bool is_move = record[id].turn && record[id].turn->move != Move::resign();
        has_start = has_start || (commented && run == 0 && (!is_move || id == Record::kRoot));
        has_gap = has_gap || (is_move && !commented);
        run = commented ? run + 1 : is_move ? 0 : run;
        if (run == kTellingRun) return true;
    }
    return has_start && !has_gap;
}

constexpr std::string_view kBetter = "Better. ";

// With the very moves that its comment names, and nothing added.
bool is_our_variation(const Record& record, NodeId first) {
    const std::string_view comment = record[first].get("C");
    if (!comment.starts_with(kBetter) || !is_among(kOutlooks, comment.substr(kBetter.size()))) return false;
    std::string named = "Best play:";
    for (NodeId id = first;; id = record[id].children.front()) {
        const Node& node = record[id];
        if (!node.turn || node.properties.size() != (id == first ? 1 : 0) || node.children.size() > 1)
            return false;
        absl::StrAppend(&named, " ",
                        node.turn->move.is_swap() ? "swap" : name(record.geometry(), *node.turn));
        if (node.children.empty()) return comment.ends_with(named + '.');
    }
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
    // An earlier review's variation that the user has worked on stands for this one.
    for (const NodeId id : record[parent].children) {
        if (record[id].turn == Turn{before.mover, *before.best_move()} &&
            record[id].get("C").starts_with(kBetter))
            return;
    }
    Node node{.setup = record[after.node].setup};
    node.add_comment(std::string(kBetter) + outlook(before));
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
    if (!was_reviewed(record)) return record;
    const std::vector<NodeId> line = record.main_line();
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::optional<std::string> rest = without_our_comments(record[line[i]]);
        if (!rest) continue;
        record[line[i]].erase("C");
        if (!rest->empty()) record[line[i]].set("C", *rest);
        if (i == 0) continue;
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
