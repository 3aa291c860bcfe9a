#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/reader.h"
#include "engine/records/table_header.h"

namespace ziggurat {

// Gathers lines of moves into games, and reads the links among them. docs/records.md has the rules. Each call
// returns false once the sink has had enough.
class ListReader {
  public:
    ListReader(const ReadOptions& options, const RecordSink& sink, bool table_of_games)
        : options_(options), sink_(sink), table_of_games_(table_of_games) {}

    bool read(std::string_view text, int first_line);

    // Ends the open list, and hands the sink a game that was written in another way.
    bool pass_on(absl::StatusOr<Record> game);

    // Ends the open list.
    bool finish();

  private:
    // A list whose end has not been seen yet. Its board may depend on its last move.
    struct List {
        struct Word {
            std::string text;
            int line;
        };

        int line = 0;
        std::string size{};
        bool labelled = false;
        std::optional<Color> mover{};  // As prose has it.
        std::vector<Word> moves{};
        MoveNumbers numbers{};
        bool bare_numbers = false;
        bool holds_cell = false;
        std::optional<Color> winner{};
        std::optional<ByColor<int>> ratings{};
        absl::Status error{};
        absl::Status interruption{};  // For prose since its last move, should unnumbered moves follow.
        absl::Status slip{};          // For a last line that may be a misspelt move, should nothing follow.
    };

    bool add_links(const LinkedLine& line, int number);
    void add_prose(const ListLine& line, std::string_view text, int number);
    bool add_moves(ListLine line, int number, std::string_view later_lines);
    bool counts_moves(const ListLine& line, std::string_view later_lines) const;
    void extend(const ListLine& line, int number);
    bool is_heading_of(const absl::StatusOr<Geometry>& next_board) const;
    absl::StatusOr<Geometry> board_of(const List& list) const;
    absl::StatusOr<Record> record_from(const List& list) const;

    const ReadOptions& options_;
    const RecordSink& sink_;
    bool table_of_games_;
    std::optional<List> list_;
    absl::Status size_in_doubt_;  // For a list with no size, once the text has had what may be one.
    std::optional<TableHeader> header_;
    std::optional<Color> next_mover_;  // Named by a title.
};

// The size and the main line, such as "11 a2 swap-pieces f6". Fails for a game that is not a plain_line().
absl::StatusOr<std::string> to_move_list(const Record& record);

}  // namespace ziggurat
