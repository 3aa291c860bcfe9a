#include "engine/records/table_header.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <boost/tokenizer.hpp>

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/list_line.h"
#include "engine/records/words.h"

namespace ziggurat {

std::vector<std::string> columns_of(std::string_view line, std::string_view breaks) {
    const std::string text(line);
    std::vector<std::string> columns;
    for (const std::string& column :
         boost::tokenizer(text, boost::escaped_list_separator<char>("", std::string(breaks), "\"")))
        columns.emplace_back(trim(column));
    return columns;
}

std::optional<TableHeader> TableHeader::of(std::string_view line) {
    const std::size_t first_break = line.find_first_of(kColumnBreaks);
    TableHeader header;
    header.separator_ = first_break == std::string_view::npos ? ' ' : line[first_break];
    header.names_ = header.split(line);
    std::ranges::transform(header.names_, std::back_inserter(header.roles_), role_of);
    const bool sentence =
        header.separator_ == ' ' && (header.has(Role::Unknown) || header.names_.size() == 1);
    // One colour by itself is likelier a row's side to move.
    const bool named = header.has(Role::Size) || header.has(Role::Moves) || header.has(Role::Mover) ||
                       header.has(Role::Winner) || (header.has(Role::Black) && header.has(Role::White));
    return named && !sentence ? std::optional(header) : std::nullopt;
}

bool TableHeader::applies_to(std::string_view line, bool has_link) const {
    // Spaces cannot tell where a list of moves ends.
    if (separator_ == ' ') return !has_link && !has(Role::Moves) && (has(Role::Black) || has(Role::White));
    const std::size_t columns = split(line).size();
    if (has_link) return columns > 1;
    return !has_usual_order() || (columns > 1 && columns <= names_.size());
}

absl::Status TableHeader::read(std::string_view line, PositionRow& row) const {
    const std::vector<std::string> values = split(line);
    for (std::size_t i = 0; i < std::max(values.size(), names_.size()); ++i) {
        if (i >= values.size()) {
            if (roles_[i] > Role::White || row.record) continue;
            return absl::InvalidArgumentError("the row ends before the column " + excerpt(names_[i]) +
                                              ": use the first line's separator, and put a '#' in quotes");
        }
        if (values[i].empty()) continue;
        if (i >= names_.size())
            return is_not(values[i], "under a column's name: put a list that has separators in quotes");
        RETURN_IF_ERROR(in_context(excerpt(names_[i]), read_value(roles_[i], values[i], row)));
    }
    if (row.record && (!row.moves.empty() || row.stones != ByColor<std::string>{}))
        return absl::InvalidArgumentError("it has a link and further moves or stones");
    return absl::OkStatus();
}

std::optional<std::string> TableHeader::conflict_with_list(bool has_size, std::size_t moves) const {
    if (has(Role::Black) && has(Role::White) && !has(Role::Size) &&
        std::ranges::find(roles_, Role::White) < std::ranges::find(roles_, Role::Black)) {
        return "White's column comes first, but Black starts a list of moves";
    }
    if (has(Role::Black) && has(Role::White) && (has_size || moves > 2))
        return "stones listed by colour are no game: use solve --batch";
    const bool games =
        std::ranges::any_of(names_, [](const std::string& name) { return lower(name) == "moves"; });
    if (games && roles_[0] != Role::Size && roles_[0] != Role::Moves)
        return "the first column, " + excerpt(names_[0]) + ", is no size: remove it, or use solve --batch";
    return std::nullopt;
}

TableHeader::Role TableHeader::role_of(const std::string& name) {
    constexpr std::pair<Role, const char*> kNames[] = {
        {Role::Size, "size boardsize board"},
        {Role::Moves, "moves move opening firstmove position link url"},
        {Role::Black, "black blackstones"},
        {Role::White, "white whitestones"},
        {Role::Mover, "tomove toplay sidetomove mover turn"},
        {Role::Winner, "winner result expected"},
        {Role::Remark,
         " id no number index game name title comment note notes remark answer solution best bestmove "
         "winningmoves"}};
    const std::string word = absl::StrReplaceAll(lower(name), {{" ", ""}, {"-", ""}, {"_", ""}, {".", ""}});
    for (const auto& [role, names] : kNames) {
        const std::vector<std::string> known = absl::StrSplit(names, ' ');
        if (std::ranges::count(known, word) > 0) return role;
    }
    return Role::Unknown;
}

bool TableHeader::has(Role role) const { return std::ranges::count(roles_, role) > 0; }

bool TableHeader::has_usual_order() const {
    constexpr Role kUsual[] = {Role::Size, Role::Moves, Role::Mover};
    return std::equal(kUsual, kUsual + std::min(roles_.size(), std::size(kUsual)), roles_.begin());
}

std::vector<std::string> TableHeader::split(std::string_view line) const {
    std::vector<std::string> columns = columns_of(line, {&separator_, 1});
    if (separator_ == ' ') std::erase(columns, "");
    return columns;
}

absl::Status TableHeader::read_value(Role role, const std::string& value, PositionRow& row) const {
    if (role == Role::Size) row.size = absl::StrReplaceAll(value, {{"×", "x"}});
    if (role == Role::Black || role == Role::White)
        row.stones[role == Role::Black ? Color::Black : Color::White] += " " + value;
    if (role == Role::Moves) {
        if (!row.moves.empty()) return absl::InvalidArgumentError("two columns hold moves: rename one");
        ASSIGN_OR_RETURN(row.moves, parse_moves(value));
    }
    if (role == Role::Mover) {
        ASSIGN_OR_RETURN(row.mover, parse_color(value));
    }
    if (role != Role::Unknown) return absl::OkStatus();
    const ListLine list = split_list_line(value);
    if (!has(Role::Mover) && parse_color(value).ok())
        return absl::InvalidArgumentError("this column holds a colour: name it 'to move' or 'winner'");
    if (!list.moves.empty() && list.stray.empty())
        return absl::InvalidArgumentError(
            "this column holds cells: name it 'moves', 'black', 'white' or 'note'");
    if (!has(Role::Size) && !row.record && parse_geometry(value).ok())
        return absl::InvalidArgumentError("this column may hold a size: name it 'size' or 'id'");
    return absl::OkStatus();
}

}  // namespace ziggurat
