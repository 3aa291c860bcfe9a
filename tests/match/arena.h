#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "engine/board/game.h"
#include "engine/board/notation.h"
#include "match/child_process.h"
#include "tests/support/process.h"

namespace ziggurat::match {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

inline Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline int occurrences(const std::string& text, const std::string& part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

// Runs the real program, with a scratch folder for all that it and its engines write.
class Arena : public testing::Test {
  protected:
    static std::string mock(const std::string& options = "") {
        return quote_word(ZIGGURAT_MOCK) + " " + options;
    }
    static std::string ziggurat(const std::string& flags) {
        return quote_word(ZIGGURAT_PROGRAM) + " --threads 1 --memory 4 " + flags;
    }
    // An argument of the mock's that names a scratch file.
    std::string file(const std::string& key, const std::string& name) const {
        return " " + quote_word(key + "=" + scratch.path(name));
    }

    // Two games on 3x3 with no opening, unless the flags say otherwise. Those for an engine go to `second`.
    Words match(const std::string& first, const std::string& second, const Words& flags = {},
                const std::string& out = "out") const {
        return Words{"match", "--size",          "3",        "--games", "2",      "--openings", "none",
                     "--out", scratch.path(out), "--engine", first,     "--name", "a",          "--engine",
                     second,  "--name",          "b"} +
               flags;
    }

    static cli::Outcome succeed(const Words& arguments) {
        cli::Outcome outcome = cli::run(arguments);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return outcome;
    }

    // By number. Each is replayed, to check that it is legal and ends as it says.
    std::map<int, Json> games(const std::string& out = "out") const {
        std::map<int, Json> found;
        std::istringstream lines(scratch.read(out + "/games.jsonl"));
        for (std::string line; std::getline(lines, line);) {
            const Json game = Json::parse(line);
            EXPECT_TRUE(found.emplace(game["game"], game).second) << "twice: " << line;
            check_moves(game);
        }
        return found;
    }

    // The same without what differs from run to run.
    std::map<int, Json> play(const std::string& out) const {
        std::map<int, Json> found = games(out);
        for (auto& [number, game] : found) {
            for (const char* key : {"times", "usage", "date"}) game.erase(key);
        }
        return found;
    }

    Json summary(const std::string& out = "out") const {
        return Json::parse(scratch.read(out + "/summary.json"));
    }

    void wait_for(const std::string& name) const {
        while (!std::filesystem::exists(scratch.path(name)))
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }

    cli::Scratch scratch;

  private:
    static void check_moves(const Json& line) {
        const Json& size = line["size"];
        Game game(*parse_geometry(size.is_string() ? size.get<std::string>() : size.dump()),
                  SwapMeaning::Pieces);
        for (const std::string word : line["moves"]) {
            ASSERT_FALSE(game.winner()) << line;
            ASSERT_TRUE(game.play(game.to_move(), parse_move(game.geometry(), word).value()).ok()) << line;
        }
        EXPECT_EQ(line["times"].size(), line["moves"].size());
        ASSERT_EQ(game.winner().has_value(), line["reason"] == "connection") << line;
        if (game.winner()) {
            EXPECT_EQ(line["winner"], std::string(name(*game.winner())));
        }
    }
};

}  // namespace ziggurat::match
