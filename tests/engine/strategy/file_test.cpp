#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "engine/strategy/checker/checker.h"
#include "engine/strategy/expression.h"
#include "engine/strategy/strategy_file.h"
#include "storage/files.h"
#include "tests/support/strategy_samples.h"

namespace ziggurat {
namespace {

const std::string kHead = "ziggurat strategy 1\nsize 4\nto-move black\nwinner black\n";
const std::string kSample = kHead +
                            "1 = c1|d1\n2 = d2|c3\n3 = c4|d4\n4 = a4|b4\n"
                            "5 = b3.4|d3.2.3 : d2 b3 c3 / a4 b4 c4 d4\nroot c2.1.5\nend\n";

std::string error_of(const std::string& text) { return std::string(parse_strategy(text).status().message()); }

TEST(StrategyFile, SurvivesARoundTrip) {
    EXPECT_EQ(to_text(parse_strategy(kSample).value()), kSample);
    Random random(7);
    Solver solver = small_solver();
    for (int round = 0; round < 100; ++round) {
        const std::string text = to_text(random_strategy(solver, Geometry(5), 16, random));
        EXPECT_EQ(to_text(parse_strategy(text).value()), text);
    }
}

TEST(StrategyFile, IsNotReadOnceTheBudgetIsInterrupted) {
    std::stop_source stop;
    const Budget budget({.stop = stop.get_token()});
    EXPECT_TRUE(parse_strategy_within(kSample, budget).ok());
    stop.request_stop();
    EXPECT_TRUE(absl::IsDeadlineExceeded(parse_strategy_within(kSample, budget).status()));
}

TEST(StrategyFile, OpensTheFirstVersion) {
    const Strategy strategy =
        parse_file(ZIGGURAT_TEST_DATA "/c5-v1.strategy", kMaxStrategyMiB, parse_strategy).value();
    EXPECT_EQ(strategy.goal.position, after_moves(Geometry(7), "c5"));
    EXPECT_EQ(find_flaw(strategy), std::nullopt);
}

TEST(StrategyFile, ReadsItAsPeopleSaveIt) {
    for (const std::string& text : {
             absl::StrReplaceAll(kSample, {{"\n", "\r\n"}}),
             absl::StrReplaceAll(kSample, {{"\n", "\r"}}),
             absl::StrReplaceAll(kSample, {{"\n", " # why\n\n\t"}}),
             absl::StrReplaceAll(kSample, {{".", " ∧ "}, {"|", " ∨ "}}),
             absl::AsciiStrToUpper(kSample),
             "\xEF\xBB\xBF" + kSample,
             "Ziggurat strategy for 4x4\n" + kSample,
             kSample.substr(0, kSample.size() - 1),
         }) {
        EXPECT_EQ(to_text(parse_strategy(text).value()), kSample) << text;
    }
}

TEST(StrategyFile, PartsInBracketsGetNumbersOfTheirOwn) {
    const Strategy strategy =
        parse_strategy(kHead + "1 = b3.(a4|b4)|d3.(d2|c3).(c4|d4)\nroot c2.(c1|d1).1\nend\n").value();
    EXPECT_EQ(find_flaw(parse_strategy(to_text(strategy)).value()), std::nullopt);
}

TEST(StrategyFile, RefusesEveryTruncation) {
    for (std::size_t length = 0; length + 1 < kSample.size(); ++length) {
        EXPECT_NE(error_of(kSample.substr(0, length)), "") << length;
    }
}

TEST(StrategyFile, NamesTheLineAndTheCause) {
    using testing::StartsWith;
    EXPECT_THAT(error_of("(;SZ[3])"), StartsWith("not a strategy"));
    EXPECT_THAT(error_of("ziggurat strategy 2\n"), StartsWith("line 1: '2' is not a version"));
    for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
             {"1 = a1.1|b1", "line 5: part 1 is not defined above"},
             {"1 = a1.2|b1\n2 = c1.1|d1", "line 5: part 2 is not defined above"},
             {"1 = a1|b1\n1 = a1|b1", "line 6: part 1 is defined twice"},
             {"1 = a1|b1\n2 = 1", "line 6: a part is an OR"},
             {"1 = a1|b1\n2 = 1|c1", "line 6: each branch of an OR needs a cell"},
             {"1 = a1", "line 5: a part is an OR"},
             {"1 = a1|e1", "line 5: 'e1' is off the board"},
             {"1 = a1.b1|c1", "line 5: an AND has one cell, but this has both a1 and b1"},
             {"1 = (a1|b1).(a2|b2)|c1", "line 5: each branch of an OR needs a cell"},
             {"1 = a1|b1 : a1", "line 5: a subgoal has at least two groups"},
             {"1 = a1|b1 : a1 /", "line 5: a group of a subgoal has no cells"},
             {"root a1 b1", "line 5: expected '.', '|' or the end at 'b1'"},
             {"root\nend\nend", "line 7: 'end' is not expected"},
             {"root " + std::string(1'000'000, '('), "line 5: nested too deeply"},
         }) {
        EXPECT_THAT(error_of(kHead + body + "\nroot\nend\n"), StartsWith(cause));
    }
    std::string chain = kHead + "1 = a1|b1\n";
    for (int part = 2; part < 1000; ++part)
        absl::StrAppend(&chain, part, " = a1.", part - 1, "|b1.", part - 1, "\n");
    EXPECT_THAT(error_of(chain), StartsWith("line 366: nested too deeply"));
}

}  // namespace
}  // namespace ziggurat
