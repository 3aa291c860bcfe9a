#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/board/notation.h"
#include "engine/records/move_list.h"
#include "engine/records/reader.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"

namespace ziggurat {

using testing::ElementsAre;
using testing::HasSubstr;

// Each game as a move list, or else as the error that stands for it.
inline std::vector<std::string> games_in(const std::string& text) {
    std::vector<std::string> games;
    read_records(text, [&](const absl::StatusOr<Record>& record) {
        const absl::StatusOr<std::string> list = record.ok() ? to_move_list(*record) : record.status();
        games.push_back(list.ok() ? *list : std::string(list.status().message()));
        return true;
    });
    return games;
}

inline std::string only_game(const std::string& text) {
    const std::vector<std::string> games = games_in(text);
    EXPECT_EQ(games.size(), 1U) << text;
    return games.at(0);
}

inline Record record_in(const std::string& text) { return read_first_record(text).value(); }

// A 5x5 game with this after its header.
inline std::string sgf(const std::string& body) { return "(;FF[4]GM[11]SZ[5]" + body + ")"; }

// What to_sgf() writes after the header, on one line.
inline std::string body_of(const Record& record) {
    std::string text = to_sgf(record);
    std::erase(text, '\n');
    text.pop_back();
    return text.substr(text.find(']', text.find("SZ[")) + 1);
}

inline std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

}  // namespace ziggurat
