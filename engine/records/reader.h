#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "engine/board/game.h"
#include "engine/records/record.h"

namespace ziggurat {

// What a user says of a record that does not say it itself.
struct ReadOptions {
    std::optional<Geometry> size{};        // Of a move list that states none.
    SwapMeaning swap = SwapMeaning::Auto;  // Of the words swap and swap-pieces.
    bool katahex = false;                  // SGF has Go's GM[1] and two-letter cells.
};

// Takes a game, or the place and cause of what is wrong with it, and says whether to read on.
using RecordSink = std::function<bool(absl::StatusOr<Record>)>;

// Reads JSON, or any mixture of SGF, links and move lists, one game at a time. Every line of a game that is
// handed over is legal. The sink is called at least once: bytes that hold no game are an error.
void read_records(std::string bytes, const RecordSink& sink, const ReadOptions& options = {});

// Games are counted from 1.
absl::StatusOr<Record> read_record_number(std::string bytes, int wanted, const ReadOptions& options = {});

inline absl::StatusOr<Record> read_first_record(std::string bytes, const ReadOptions& options = {}) {
    return read_record_number(std::move(bytes), 1, options);
}

// Whether the bytes are one sound game in SGF, or as nothing but moves or a link, so that they can be nothing
// else.
bool holds_one_game(const std::string& bytes);

}  // namespace ziggurat
