#include "match/openings.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

#include "engine/api/engine.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/game.h"
#include "engine/board/notation.h"
#include "engine/records/list_line.h"
#include "engine/records/plain_line.h"
#include "engine/records/position_rows.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"
#include "match/schedule.h"

namespace ziggurat::match {
namespace {

// A random opening is the most even of this many. After an even number of moves Black is a whole move
// ahead, which few openings make up for.
constexpr int candidates(int length) { return length % 2 == 1 ? 12 : 36; }

// 0 to count - 1 in an order that, unlike std::shuffle's, is the same with every standard library.
std::vector<int> shuffled(int count, std::uint64_t seed) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::mt19937_64 random(seed);
    for (int i = count - 1; i > 0; --i) std::swap(order[i], order[random() % (i + 1)]);
    return order;
}

// Plays the empty cell that is `choice`th in row order.
void extend(Opening& opening, std::uint64_t choice) {
    for (const Cell cell : opening.geometry.cells()) {
        if (std::count(opening.moves.begin(), opening.moves.end(), Move::stone(cell)) > 0) continue;
        if (choice-- == 0) return opening.moves.push_back(Move::stone(cell));
    }
}

absl::StatusOr<Opening> opening_of(Geometry geometry, std::span<const std::string> words) {
    Opening opening{geometry};
    Game game = literal_game(geometry);
    for (const std::string& word : words) {
        ASSIGN_OR_RETURN(const Move move, parse_move(geometry, word));
        if (move.kind() != Move::Kind::Stone && move != Move::swap_pieces()) {
            return is_not(word, "a cell or swap-pieces");
        }
        RETURN_IF_ERROR(game.play(game.to_move(), move));
        if (game.winner()) return absl::InvalidArgumentError("the game is over after " + excerpt(word));
        opening.moves.push_back(move);
    }
    return opening;
}

// A row with no size gives an opening for each of `sizes`.
absl::StatusOr<std::vector<Opening>> openings_in(const PositionRow& row, std::vector<Geometry> sizes) {
    if (!row.flags.empty() || row.stones != ByColor<std::string>{})
        return absl::InvalidArgumentError("an opening is a list of moves, not stones or flags");
    std::vector<std::string> words = row.moves;
    if (row.record) {
        sizes = {row.record->geometry()};
        ASSIGN_OR_RETURN(const std::vector<Turn> turns, plain_line(*row.record));
        for (const Turn& turn : turns) words.push_back(name(sizes[0], turn));
    } else if (!row.size.empty()) {
        ASSIGN_OR_RETURN(const Geometry stated, parse_board_size(row.size));
        sizes = {stated};
    }
    if (row.mover && row.mover != kColors[words.size() % 2])
        return absl::InvalidArgumentError("the moves alternate from Black, so it is not that colour's turn");
    std::vector<Opening> openings;
    for (const Geometry& geometry : sizes) {
        ASSIGN_OR_RETURN(openings.emplace_back(), opening_of(geometry, words));
    }
    return openings;
}

}  // namespace

Openings::Openings(const Settings& settings)
    : settings_(settings), judge_(std::make_unique<Engine>(EngineSettings{.memory_mb = 1})) {}

Openings::~Openings() = default;

Opening Openings::at(int number) {
    if (settings_.openings == OpeningKind::File) return settings_.book[number % settings_.book.size()];
    const int sizes = static_cast<int>(settings_.sizes.size());
    const Geometry geometry = settings_.sizes[number % sizes];
    if (settings_.openings == OpeningKind::None) return {geometry};
    if (settings_.openings == OpeningKind::All) return first_move(geometry, number / sizes);
    return balanced(geometry, number / sizes);
}

// Half of the board comes first, shuffled, and then its image under the half turn. A match too short for
// every cell is then a fair sample, with no position twice.
Opening Openings::first_move(Geometry geometry, int number) const {
    const int half = (geometry.cell_count() + 1) / 2;
    std::vector<Cell> cells;
    for (const int place : shuffled(half, settings_.seed)) {
        cells.push_back(geometry.cell(place % geometry.columns(), place / geometry.columns()));
    }
    for (int i = 0; i < half; ++i) {
        if (geometry.rotated(cells[i]) != cells[i]) cells.push_back(geometry.rotated(cells[i]));
    }
    return {geometry, {Move::stone(cells[number % cells.size()])}};
}

// All ways to play the first two moves are shuffled and dealt into hands, so that no opening comes up
// twice until the pack is used up. Any further moves are drawn freely.
Opening Openings::balanced(Geometry geometry, int number) {
    const int too_short_to_win = 2 * std::min(geometry.columns(), geometry.rows()) - 2;
    const int length = std::min(settings_.opening_moves, too_short_to_win);
    if (length == 0) return {geometry};

    const int cells = geometry.cell_count();
    const int starts = length == 1 ? cells : cells * (cells - 1);
    const int hand = std::min(candidates(length), static_cast<int>(std::sqrt(starts)));
    const int hands = starts / hand;
    const std::uint64_t deal = derive_seed(settings_.seed, number / hands);
    const std::vector<int> pack = shuffled(starts, deal);
    std::mt19937_64 random(derive_seed(deal, number));

    Opening best;
    double least = HUGE_VAL;
    for (const int start : std::span(pack).subspan(static_cast<std::size_t>(number % hands) * hand, hand)) {
        Opening opening{geometry};
        extend(opening, start % cells);
        if (length > 1) extend(opening, start / cells);
        for (int played = 2; played < length; ++played) extend(opening, random() % (cells - played));
        if (const double found = imbalance(opening); found < least) {
            least = found;
            best = std::move(opening);
        }
    }
    return best;
}

// The circuit does not know whose turn it is. A position is even when the mover is as far behind before a
// good move as ahead after it.
double Openings::imbalance(const Opening& opening) {
    Position position(opening.geometry);
    Color mover = Color::Black;
    for (const Move move : opening.moves) {
        position.place(mover, move.cell());
        mover = opponent(mover);
    }
    judge_->clear();
    const Evaluation before = judge_->evaluate(position, {});
    const auto best = std::max_element(before.currents.begin(), before.currents.end(),
                                       [](CellScore a, CellScore b) { return a.score < b.score; });
    if (best != before.currents.end()) position.place(mover, best->cell);
    return std::abs(before.value(mover) + judge_->evaluate(position, {}).value(mover));
}

std::optional<int> listed_openings(const Settings& settings) {
    if (settings.openings == OpeningKind::File) return static_cast<int>(settings.book.size());
    if (settings.openings != OpeningKind::All) return std::nullopt;
    int most = 0;
    for (const Geometry& geometry : settings.sizes) most = std::max(most, geometry.cell_count());
    return most * static_cast<int>(settings.sizes.size());
}

absl::Status read_openings(std::string_view text, const std::string& source,
                           const std::vector<Geometry>& sizes,
                           const std::function<absl::Status(const Opening&)>& use) {
    return read_position_rows(text, source, {}, [&](const PositionRow& row) -> absl::Status {
        ASSIGN_OR_RETURN(const std::vector<Opening> openings, openings_in(row, sizes));
        for (const Opening& opening : openings) RETURN_IF_ERROR(use(opening));
        return absl::OkStatus();
    });
}

absl::StatusOr<Opening> parse_opening_line(const std::string& line) {
    const ListLine list = split_list_line(line);
    ASSIGN_OR_RETURN(const Geometry geometry, parse_board_size(list.size));
    ASSIGN_OR_RETURN(const std::vector<std::string> words, moves_of(list));
    return opening_of(geometry, words);
}

std::string opening_line(const Opening& opening) {
    std::string line = size_name(opening.geometry);
    for (const Move move : opening.moves) absl::StrAppend(&line, " ", name(opening.geometry, move));
    return line;
}

}  // namespace ziggurat::match
