#include "storage/rows.h"

#include "engine/base/text.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace ziggurat {
namespace {

using sqlite::Value;

enum Column : std::uint8_t {
    kWidth,
    kHeight,
    kMover,
    kBlack,
    kWhite,
    kWinner,
    kMove,
    kProof,
    kWinNumber,
    kLossNumber,
    kWork,
    kChecksum,
    kColumns,
};

constexpr std::int64_t kLargestNumber = std::int64_t{1}
                                        << 50;  // Well below what the solver takes for infinite.

std::int64_t number_of(Color color) { return color == Color::Black ? 0 : 1; }
Color color_of(std::int64_t number) { return number == 0 ? Color::Black : Color::White; }

// An open position's numbers must never pass for a proof.
std::int64_t open_number(std::uint64_t number) {
    return static_cast<std::int64_t>(std::clamp<std::uint64_t>(number, 1, kLargestNumber));
}

Value blob_of(const Geometry& geometry, const CellSet& cells) {
    std::string bytes((geometry.cell_count() + 7) / 8, '\0');
    for (int i = 0; i < std::ssize(bytes); ++i) bytes[i] = static_cast<char>(cells.word(i / 8) >> i % 8 * 8);
    return bytes;
}

CellSet cells_in(const Value& value) {
    CellSet cells;
    const auto* bytes = std::get_if<std::string>(&value);
    if (bytes == nullptr || bytes->size() > sizeof(CellSet)) return cells;
    for (int i = 0; i < std::ssize(*bytes); ++i) {
        cells.word(i / 8) |= std::uint64_t{static_cast<unsigned char>((*bytes)[i])} << i % 8 * 8;
    }
    return cells;
}

std::int64_t checksum_of(const sqlite::Row& row) {
    std::string text;
    for (const Value& value : row) {
        if (const auto* number = std::get_if<std::int64_t>(&value)) absl::StrAppend(&text, *number);
        if (const auto* bytes = std::get_if<std::string>(&value)) text += *bytes;
        text += ',';
    }
    return crc_of(text);
}

// Makes some record of any row.
SolverRecord nearest_record(const sqlite::Row& row) {
    const auto has = [&](Column column) { return std::holds_alternative<std::int64_t>(row[column]); };
    const auto number = [&](Column column, std::int64_t least, std::int64_t most) {
        return has(column) ? std::clamp(std::get<std::int64_t>(row[column]), least, most) : least;
    };
    const Geometry geometry(static_cast<int>(number(kWidth, 1, kMaxSide)),
                            static_cast<int>(number(kHeight, 1, kMaxSide)));
    const CellSet board = geometry.cells();
    const CellSet black = cells_in(row[kBlack]) & board;
    SolverRecord record{
        .position = Position(geometry, {{black, (cells_in(row[kWhite]) & board) - black}}),
        .mover = color_of(number(kMover, 0, 1)),
        .winner = std::nullopt,
        .move = std::nullopt,
        .proof = cells_in(row[kProof]) & board,
        .proof_number = static_cast<std::uint64_t>(number(kWinNumber, 1, kLargestNumber)),
        .disproof_number = static_cast<std::uint64_t>(number(kLossNumber, 1, kLargestNumber)),
        .work = static_cast<std::uint64_t>(number(kWork, 0, INT64_MAX)),
    };
    if (has(kWinner)) record.winner = color_of(number(kWinner, 0, 1));
    if (has(kMove)) {
        const auto cell = static_cast<int>(number(kMove, 0, geometry.cell_count() - 1));
        record.move = geometry.cell(cell % geometry.columns(), cell / geometry.columns());
    }
    return record;
}

}  // namespace

sqlite::Row row_key(const Position& position, Color mover) {
    const Geometry& geometry = position.geometry();
    return {std::int64_t{geometry.columns()}, std::int64_t{geometry.rows()}, number_of(mover),
            blob_of(geometry, position.stones(Color::Black)),
            blob_of(geometry, position.stones(Color::White))};
}

sqlite::Row to_row(const SolverRecord& record) {
    sqlite::Row row = row_key(record.position, record.mover);
    row.resize(kChecksum);
    if (record.winner) {
        row[kWinner] = number_of(*record.winner);
        if (record.move && record.winner == record.mover) row[kMove] = std::int64_t{index(*record.move)};
        row[kProof] = blob_of(record.position.geometry(), record.proof);
    } else {
        row[kWinNumber] = open_number(record.proof_number);
        row[kLossNumber] = open_number(record.disproof_number);
    }
    row[kWork] = static_cast<std::int64_t>(record.work);
    row.emplace_back(checksum_of(row));
    return row;
}

absl::StatusOr<SolverRecord> from_row(const sqlite::Row& row) {
    if (row.size() == kColumns) {
        const SolverRecord record = nearest_record(row);
        if (to_row(record) == row) return record;
    }
    return absl::DataLossError("damaged: a position does not match its checksum");
}

}  // namespace ziggurat
