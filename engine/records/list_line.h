#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/color.h"

// The one grammar of move lists, for records, batches, openings and --moves.
namespace ziggurat {

struct ListedMove {
    std::string word{};           // Empty if nothing follows its number.
    std::optional<int> number{};  // Written before it.
};

// A line with no link or comment in it, taken apart but not yet checked against a board.
struct ListLine {
    std::string size{};               // If the line begins with one.
    bool labelled = false;            // Whether the word "size" stands before that.
    std::vector<ListedMove> moves{};  // No more than it takes to pass the limit.
    bool bare_numbers = false;        // Whether they are numbered as "2 b3", which could pass for a size.
    std::optional<Color> winner{};    // By a closing 1-0 or 0-1.
    std::string stray{};              // The first word that is none of these.
    std::string cell{};               // The first cell, wherever it stands.
    std::string possible_size{};      // The first word anywhere that could name a board.

    bool blank() const { return size.empty() && moves.empty() && !winner && stray.empty(); }
    // A title or a remark, rather than a list with a slip in it.
    bool prose() const;
    // Whether the opening number could count a move instead, as in "2 swap".
    bool may_count() const;
    void take_size_as_number();
};

ListLine split_list_line(std::string_view line);

// Checks that the numbers of a game rise by one, each after one move or each after two.
class MoveNumbers {
  public:
    explicit MoveNumbers(int first = 1) : latest_(first) {}

    absl::Status add(const ListedMove& move);

    // Once a number has been written.
    std::optional<int> next() const { return written_ ? std::optional(latest_ + 1) : std::nullopt; }

  private:
    int latest_;
    bool written_ = false;
    int moves_since_ = 0;
    int moves_per_number_ = 0;
};

// The words of a line that should be a whole list. It may go on from `played` moves, and count on from them.
absl::StatusOr<std::vector<std::string>> moves_of(const ListLine& line, int played = 0);

// The same for a text that should be nothing but moves.
absl::StatusOr<std::vector<std::string>> parse_moves(std::string_view text, int played = 0);

}  // namespace ziggurat
