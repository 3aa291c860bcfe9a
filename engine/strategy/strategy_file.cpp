#include "engine/strategy/strategy_file.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <climits>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/strategy/expression.h"

namespace ziggurat {
namespace {

constexpr int kVersion = 1;
constexpr const char* kSignature = "ziggurat strategy";

std::string_view view(absl::string_view text) { return {text.data(), text.size()}; }

// The lines that hold something, without their comments.
class StrategyLines {
  public:
    explicit StrategyLines(std::string_view text) : rest_(text) { next(); }

    absl::string_view line() const { return line_; }  // Empty at the end.
    int number() const { return number_; }

    void next() {
        for (line_ = {}; line_.empty() && !rest_.empty(); ++number_) {
            const std::string_view whole = take_line(rest_);
            line_ = absl::StripAsciiWhitespace({whole.data(), std::min(whole.find('#'), whole.size())});
        }
    }

    // What follows the keyword, if the line begins with it.
    std::optional<absl::string_view> after(absl::string_view keyword) const {
        if (!absl::StartsWithIgnoreCase(line_, keyword)) return std::nullopt;
        const absl::string_view rest = line_.substr(keyword.size());
        if (!rest.empty() && !absl::ascii_isspace(rest[0])) return std::nullopt;
        return absl::StripAsciiWhitespace(rest);
    }

    // Passes over title lines.
    bool find_signature() {
        constexpr int kMostTitleLines = 20;
        for (int i = 0; i <= kMostTitleLines; ++i, next()) {
            const absl::string_view version = after(kSignature).value_or("");
            if (!version.empty() && std::ranges::all_of(version, absl::ascii_isdigit)) return true;
        }
        return false;
    }

  private:
    std::string_view rest_;
    absl::string_view line_;
    int number_ = 0;
};

auto words_of(absl::string_view text) {
    return absl::StrSplit(text, absl::ByAnyChar(" \t,"), absl::SkipEmpty());
}

class StrategyReader {
  public:
    explicit StrategyReader(const StrategyLines& lines) : lines_(lines) {}

    int line_number() const { return lines_.number(); }

    absl::StatusOr<Strategy> read(const Budget& budget) {
        ASSIGN_OR_RETURN(const absl::string_view version, field(kSignature));
        if (version != absl::StrCat(kVersion)) {
            return is_not(view(version),
                          absl::StrCat("a version that this program reads: it knows ", kVersion));
        }
        RETURN_IF_ERROR(read_goal());
        for (; !lines_.line().empty() && absl::ascii_isdigit(lines_.line()[0]); lines_.next()) {
            if (budget.interrupted()) return absl::DeadlineExceededError("the time ran out");
            RETURN_IF_ERROR(read_part(lines_.line()));
        }
        ASSIGN_OR_RETURN(const absl::string_view root, field("root"));
        if (!root.empty()) {
            ASSIGN_OR_RETURN(strategy_.root, parse(root));
        }
        lines_.next();
        RETURN_IF_ERROR(field("end").status());
        lines_.next();
        if (!lines_.line().empty()) return is_not(view(lines_.line()), "expected after the end");
        number_the_rest();
        return trimmed(std::move(strategy_));
    }

  private:
    // Parts in brackets get the numbers that the file leaves free.
    void number_the_rest() {
        int number = 0;
        for (Or& part : strategy_.parts) {
            while (part.number == 0) part.number = indices_.contains(++number) ? 0 : number;
        }
    }

    absl::StatusOr<absl::string_view> field(const char* keyword) const {
        if (const std::optional<absl::string_view> value = lines_.after(keyword)) return *value;
        if (lines_.line().empty()) {
            return absl::InvalidArgumentError(
                absl::StrCat("the file is cut short: '", keyword, "' is missing"));
        }
        return is_not(view(lines_.line()), absl::StrCat("the line '", keyword, "', which comes next"));
    }

    absl::StatusOr<CellSet> cells(absl::string_view text) const {
        CellSet found;
        for (const absl::string_view word : words_of(text)) {
            ASSIGN_OR_RETURN(const Cell cell, parse_cell(strategy_.goal.position.geometry(), view(word)));
            found.insert(cell);
        }
        return found;
    }

    absl::StatusOr<Color> next_color(const char* keyword) {
        ASSIGN_OR_RETURN(const absl::string_view text, field(keyword));
        ASSIGN_OR_RETURN(const Color color, parse_color(view(text)));
        lines_.next();
        return color;
    }

    absl::Status read_goal() {
        lines_.next();
        ASSIGN_OR_RETURN(const absl::string_view size, field("size"));
        ASSIGN_OR_RETURN(const Geometry geometry, parse_geometry(view(size)));
        Position& position = strategy_.goal.position = Position(geometry);
        lines_.next();
        for (const Color color : kColors) {
            const std::optional<absl::string_view> text = lines_.after(name(color).data());
            if (!text) continue;
            ASSIGN_OR_RETURN(const CellSet stones, cells(*text));
            if (const CellSet both = stones & position.occupied(); both.any()) {
                return absl::InvalidArgumentError(name(geometry, both.front()) +
                                                  " has stones of both colours");
            }
            position.place(color, stones);
            lines_.next();
        }
        ASSIGN_OR_RETURN(const Color mover, next_color("to-move"));
        ASSIGN_OR_RETURN(const Color winner, next_color("winner"));
        strategy_.goal = {position, mover, winner};
        if (const std::optional<absl::string_view> link = lines_.after("link")) {
            RETURN_IF_ERROR(read_link(*link));
            lines_.next();
        }
        return absl::OkStatus();
    }

    absl::Status read_link(absl::string_view text) {
        Goal& goal = strategy_.goal;
        const std::vector<absl::string_view> ends =
            absl::StrSplit(text, absl::MaxSplits(absl::ByAnyChar(" \t,"), 1));
        if (ends.size() != 2) return is_not(view(text), "two ends, such as c3 south");
        ASSIGN_OR_RETURN(goal.from, parse_endpoint(goal.position.geometry(), view(ends[0])));
        ASSIGN_OR_RETURN(goal.to,
                         parse_endpoint(goal.position.geometry(), view(absl::StripAsciiWhitespace(ends[1]))));
        return goal.from == goal.to ? absl::InvalidArgumentError("a link needs two different ends")
                                    : absl::OkStatus();
    }

    // NUMBER = EXPRESSION [: CELLS / CELLS / ...]
    absl::Status read_part(absl::string_view line) {
        const std::pair<absl::string_view, absl::string_view> sides =
            absl::StrSplit(line, absl::MaxSplits('=', 1));
        const std::pair<absl::string_view, absl::string_view> body =
            absl::StrSplit(sides.second, absl::MaxSplits(':', 1));
        ASSIGN_OR_RETURN(const int number, parse_integer(view(sides.first), 1, INT_MAX));
        const std::size_t before = strategy_.parts.size();
        ASSIGN_OR_RETURN(const And node, parse(body.first));
        if (node.cell || node.parts.size() != 1 || strategy_.parts.size() == before) {
            return absl::InvalidArgumentError("a part is an OR of two or more branches");
        }
        if (!indices_.emplace(number, node.parts[0]).second) {
            return absl::InvalidArgumentError(absl::StrCat("part ", number, " is defined twice"));
        }
        Or& part = strategy_.parts[node.parts[0]];
        part.number = number;
        if (body.second.empty()) return absl::OkStatus();
        for (const absl::string_view group : absl::StrSplit(body.second, '/')) {
            if (part.subgoal.size() >= kMaxWidth)
                return absl::OutOfRangeError("a subgoal has too many groups");
            ASSIGN_OR_RETURN(const CellSet touching, cells(group));
            if (touching.empty()) return absl::InvalidArgumentError("a group of a subgoal has no cells");
            part.subgoal.push_back(touching);
        }
        nodes_ += part.subgoal.size();
        return part.subgoal.size() < 2 ? absl::InvalidArgumentError("a subgoal has at least two groups")
                                       : absl::OkStatus();
    }

    absl::StatusOr<And> parse(absl::string_view text) {
        constexpr std::size_t kLongestLine = 4 << 20;
        if (text.size() > kLongestLine)
            return absl::OutOfRangeError("the line is too long: the limit is 4 MiB");
        ASSIGN_OR_RETURN(And node, parse_expression(view(text), strategy_, find_));
        while (depths_.size() < strategy_.parts.size()) {
            int depth = 1;
            for (const And& branch : strategy_.parts[depths_.size()].branches) {
                for (const int part : branch.parts) depth = std::max(depth, depths_[part] + 1);
                ++nodes_;
            }
            if (depth > kMaxDepth) {
                return absl::OutOfRangeError(absl::StrCat("nested too deeply: the limit is ", kMaxDepth));
            }
            depths_.push_back(depth);
        }
        if (nodes_ <= kMaxStrategyNodes) return node;
        return absl::OutOfRangeError(
            absl::StrCat("too many branches and groups: the limit is ", kMaxStrategyNodes));
    }

    StrategyLines lines_;
    Strategy strategy_{{Position(Geometry(1))}};
    absl::flat_hash_map<int, int> indices_;  // By number.
    std::vector<int> depths_;
    std::size_t nodes_ = 0;
    PartFinder find_ = [this](int number) -> absl::StatusOr<int> {
        if (const auto found = indices_.find(number); found != indices_.end()) return found->second;
        return absl::InvalidArgumentError(
            absl::StrCat("part ", number,
                         " is not defined above; a part may use only earlier ones, so that "
                         "there is no cycle"));
    };
};

}  // namespace

bool looks_like_strategy(std::string bytes) {
    return StrategyLines(plain_text(std::move(bytes)).value_or("")).find_signature();
}

absl::StatusOr<Strategy> parse_strategy(std::string bytes) {
    return parse_strategy_within(std::move(bytes), Budget());
}

absl::StatusOr<Strategy> parse_strategy_within(std::string bytes, const Budget& budget) {
    ASSIGN_OR_RETURN(const std::string text, plain_text(std::move(bytes)));
    StrategyLines lines(text);
    if (!lines.find_signature()) {
        return absl::InvalidArgumentError(
            absl::StrCat("not a strategy: one begins '", kSignature, " ", kVersion, "'"));
    }
    StrategyReader reader(lines);
    absl::StatusOr<Strategy> strategy = reader.read(budget);
    if (!strategy.ok()) return in_context(absl::StrCat("line ", reader.line_number()), strategy.status());
    return strategy;
}

std::string to_text(const Strategy& strategy) {
    const Goal& goal = strategy.goal;
    const Geometry& geometry = goal.position.geometry();
    std::string text = absl::StrCat(kSignature, " ", kVersion, "\nsize ", size_name(geometry), "\n");
    const auto line = [&](std::string_view keyword, std::string_view value) {
        text.append(keyword).append(value.empty() ? "" : " ").append(value) += '\n';
    };
    for (const Color color : kColors) {
        if (goal.position.stones(color).any()) line(name(color), name(geometry, goal.position.stones(color)));
    }
    line("to-move", name(goal.mover));
    line("winner", name(goal.winner));
    if (!goal.wins_the_game()) line("link", name(geometry, goal.from) + " " + name(geometry, goal.to));

    for (std::size_t i = 0; i < strategy.parts.size(); ++i) {
        const Or& part = strategy.parts[i];
        absl::StrAppend(&text, number_of(strategy, static_cast<int>(i)), " = ",
                        expression(strategy, part, 0));
        const char* sign = " : ";
        for (const CellSet& group : part.subgoal)
            absl::StrAppend(&text, std::exchange(sign, " / "), name(geometry, group));
        text += '\n';
    }
    line("root", expression(strategy, strategy.root, 0));
    return text + "end\n";
}

absl::StatusOr<std::string> to_file_text(const Strategy& strategy) {
    std::size_t nodes = 0;
    for (const Or& part : strategy.parts) nodes += part.branches.size() + part.subgoal.size();
    std::string text = to_text(strategy);
    if (nodes > kMaxStrategyNodes || text.size() > kMaxStrategyMiB << 20) {
        return absl::OutOfRangeError("the strategy is too large for a file");
    }
    return text;
}

bool is_written_strategy(const std::string& bytes) {
    if (!bytes.starts_with(kSignature)) return false;
    const absl::StatusOr<Strategy> strategy = parse_strategy(bytes);
    return strategy.ok() && to_text(*strategy) == bytes;
}

}  // namespace ziggurat
