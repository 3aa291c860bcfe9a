#include "engine/records/links.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <utility>

#include "engine/board/notation.h"
#include "engine/records/plain_line.h"
#include "engine/records/words.h"
#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

// HexWorld's spelling of the moves that are not cells. Letter case matters here.
struct Code {
    std::string_view code;
    std::string_view word;
    std::optional<Color> player{};
};
constexpr Code kCodes[] = {
    {":s", "swap-pieces"},
    {":S", "swap-sides"},
    {":p", "pass"},
    {":rb", "resign", Color::Black},
    {":rw", "resign", Color::White},
    {":fb", "forfeit", Color::Black},
    {":fw", "forfeit", Color::White},
};

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%' && i + 2 < text.size() && absl::ascii_isxdigit(text[i + 1]) &&
            absl::ascii_isxdigit(text[i + 2])) {
            decoded += absl::HexStringToBytes({text.data() + i + 1, 2});
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

// What prose, HTML, Markdown and outer links put after a link.
bool ends_link(char c) {
    return !absl::ascii_isgraph(c) || std::string_view("\"'`<>()[]{}|*&\\").find(c) != std::string_view::npos;
}

std::string_view take(std::string_view& text, std::size_t length) {
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(taken.size());
    return taken;
}

// The text up to the next comma, which is passed too.
std::string_view take_field(std::string_view& text) {
    const std::string_view field = take(text, text.find(','));
    take(text, 1);
    return field;
}

// What is not a cell is taken whole, so that the error shows it.
std::string_view take_cell(std::string_view& text) {
    const std::size_t letters = leading_letters(text);
    const std::size_t digits = leading_digits(text.substr(letters));
    return take(text, letters > 0 && digits > 0 ? letters + digits : std::string_view::npos);
}

// Such as 11, 7x5n or 13r9c1. The letters after the size only change how the board is drawn.
absl::StatusOr<Geometry> parse_hexworld_board(std::string_view field) {
    const std::string text = lower(field);
    std::string_view rest = text;
    const std::string_view size = take(rest, rest.find_first_not_of("0123456789x"));
    if (rest.find_first_not_of("rmnc0123456789") != std::string_view::npos)
        return is_not(field, "a board size with options");
    return size.empty() ? kDefaultRecordBoard : parse_board_size(size);
}

absl::StatusOr<Record> parse_hexworld(std::string_view text) {
    ASSIGN_OR_RETURN(const Geometry geometry, parse_hexworld_board(take_field(text)));
    PlainLineBuilder builder(geometry);
    for (std::string_view moves = take_field(text); !moves.empty();) {
        const Code* code = std::find_if(std::begin(kCodes), std::end(kCodes),
                                        [&](const Code& each) { return moves.starts_with(each.code); });
        if (code == std::end(kCodes)) {
            RETURN_IF_ERROR(builder.play(take_cell(moves)));
        } else {
            moves.remove_prefix(code->code.size());
            RETURN_IF_ERROR(builder.play(code->word, code->player));
        }
    }
    // The link shows the position before these. As moves, they would be the main line.
    if (!text.empty()) builder.last().set("C", "The link goes on: " + std::string(text));
    return std::move(builder).finish();
}

absl::StatusOr<Record> parse_trmph(std::string_view text) {
    ASSIGN_OR_RETURN(const Geometry geometry, parse_board_size(take_field(text)));
    std::string_view opening = text;
    if (const std::string first = lower(take_cell(opening));
        !text.empty() && first == lower(take_cell(opening))) {
        return absl::InvalidArgumentError(
            "move 2 repeats move 1, which may stand for either kind of swap: give the game as a move list");
    }
    PlainLineBuilder builder(geometry);
    while (!text.empty()) RETURN_IF_ERROR(builder.play(take_cell(text)));
    return std::move(builder).finish();
}

struct Site {
    const char* address;
    absl::StatusOr<Record> (*parse)(std::string_view fragment);
};
constexpr Site kSites[] = {{"hexworld.org/board", parse_hexworld}, {"trmph.com/hex/", parse_trmph}};

}  // namespace

LinkScanner::LinkScanner(std::string_view line) : text_(percent_decoded(line)) {}

std::optional<absl::StatusOr<Record>> LinkScanner::next() {
    const auto site_at = [&](std::size_t at) {
        return std::find_if(std::begin(kSites), std::end(kSites), [&](const Site& site) {
            return absl::ascii_tolower(text_[at]) == site.address[0] &&
                   absl::StartsWithIgnoreCase({text_.data() + at, text_.size() - at}, site.address);
        });
    };
    while (position_ < text_.size()) {
        const std::size_t start = position_++;
        const Site* site = site_at(start);
        if (site == std::end(kSites)) continue;
        while (position_ < text_.size() && !ends_link(text_[position_]) &&
               !absl::StartsWithIgnoreCase({text_.data() + position_, text_.size() - position_}, "http")) {
            ++position_;
        }

        std::string_view link = std::string_view(text_).substr(start, position_ - start);
        link = link.substr(0, link.find_last_not_of(".,;:!?") + 1);
        if (const std::size_t hash = link.find('#'); hash != std::string_view::npos)
            return site->parse(link.substr(hash + 1));
    }
    return std::nullopt;
}

absl::StatusOr<std::string> to_hexworld(const Record& record) {
    ASSIGN_OR_RETURN(const std::vector<Turn> turns, plain_line(record));
    std::string link = "https://hexworld.org/board/#" + size_name(record.geometry()) + "c1,";
    for (const Turn& turn : turns) {
        const std::string word = name(record.geometry(), turn);
        const Code* code = std::find_if(std::begin(kCodes), std::end(kCodes), [&](const Code& each) {
            return each.word == word && each.player.value_or(turn.color) == turn.color;
        });
        link += code == std::end(kCodes) ? word : code->code;
    }
    return link;
}

}  // namespace ziggurat
