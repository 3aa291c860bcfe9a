#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace ziggurat {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;

inline constexpr int kUnknown = 3;

inline Words operator+(Words a, const Words& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

inline Words solve_command(const Words& flags) {
    return Words{"solve", "--threads", "1", "--memory", "16"} + flags;
}

inline std::string solve_text(const Words& flags, int exit_code = 0, const std::string& input = "") {
    const cli::Outcome outcome = cli::run(solve_command(flags), input);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    return outcome.out;
}

inline std::vector<Json> solve_lines(const Words& flags, int exit_code = 0, const std::string& input = "") {
    std::istringstream text(solve_text(flags + Words{"--json"}, exit_code, input));
    std::vector<Json> answers;
    for (std::string line; std::getline(text, line);) answers.push_back(Json::parse(line));
    return answers;
}

inline Json solve_json(const Words& flags, int exit_code = 0) { return solve_lines(flags, exit_code).at(0); }

}  // namespace ziggurat
