#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

std::vector<std::string> split(const std::string& text, char separator) {
    return absl::StrSplit(text, separator, absl::SkipEmpty());
}

TEST(Commands, EveryListedCommandIsKnownAndExplained) {
    Client client;
    const std::vector<std::string> names = split(client.ask("list_commands"), '\n');
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), commands().size());
    for (const std::string& name : names) {
        EXPECT_EQ(client.ask("known_command " + name), "true");
        EXPECT_THAT(client.ask("help"), HasSubstr("\n" + name));
    }
    EXPECT_THAT(client.ask("cputime"), MatchesRegex("[0-9]+\\.[0-9]{3}"));
}

TEST(Commands, ConnectedToListsWhatTheConnectionsReach) {
    Client client;
    client.ask("boardsize 7");
    client.ask("play-game d4 d5 e2 a1 f1");
    const auto reached = [&](const std::string& question) { return split(client.ask(question), ' '); };
    const std::vector<std::string> from_stone = reached("vc-connected-to-full b d4");
    EXPECT_THAT(from_stone, testing::IsSupersetOf({"north", "e2", "f1", "c4"}));
    EXPECT_THAT(from_stone, testing::Each(Not(testing::AnyOf("d4", "d5", "east", "a7"))));
    EXPECT_THAT(reached("vc-connected-to-full b c4"), testing::Contains("d4"));
    EXPECT_THAT(reached("vc-connected-to-semi b d4"), testing::Contains("b4"));
}

TEST(Commands, AKeyAloneEmptiesAnOptionThatMayBeEmpty) {
    Client client;
    client.ask("param_ziggurat rules no-splits");
    EXPECT_THAT(client.ask("param_ziggurat"), testing::HasSubstr("] rules no-splits\n"));
    for (const char* key : {"rules", "db", "network", "play-strategy"}) {
        client.ask(std::string("param_ziggurat ") + key);
        EXPECT_THAT(client.ask("param_ziggurat"), testing::HasSubstr(std::string("] ") + key + "\n"));
    }
}

TEST(Commands, EveryMenuEntryAnswersInTheFormHexGuiDraws) {
    const std::string cell = "[a-g][1-7]";
    const std::map<std::string, std::string> forms{
        {"none", ""},
        {"string", ".+"},
        {"plist", "((north|south|" + cell + ") ?)+"},
        {"group", "c2"},
        {"gfx", "INFLUENCE( " + cell + " (0\\.[0-9]{3}|1\\.000))+ TEXT .+"},
        {"pspairs", "(" + cell + " ([0-9]+\\.[0-9]{3}|[0-9]+%|W|L) ?)+"},
        {"inferior", "(" + cell + " (x|f[cd][bw]|i[vd]\\[(" + cell + "-?)+\\]) ?)+"},
        {"var", "(" + cell + " ?)+"},
        {"vc", "(\nblack c2 c4 (full|semi) [a-z]+ \\[ (" + cell + " )+\\] \\[ \\]( " + cell + ")?)+"},
        {"param", "(\n\\[[-a-z/]+\\] [-_a-z]+( [^ \n]+)?)+"},
    };
    Client client;
    client.ask("boardsize 5");
    std::set<std::string> labels;
    for (const std::string& entry : split(client.ask("hexgui-analyze_commands"), '\n')) {
        const std::vector<std::string> fields = split(entry, '/');
        ASSERT_EQ(fields.size(), 3U) << entry;
        EXPECT_TRUE(labels.insert(fields[1]).second) << entry;
        // The game is not over, and there is no stream to draw on.
        if (fields[2] == "final_score" || fields[2].starts_with("gogui-gfx")) continue;
        client.ask("play-game c2 a1 c4 e5");
        const std::string command =
            absl::StrReplaceAll(fields[2], {{"%m", "b"}, {"%c", "b"}, {"%P", "c2 c4"}, {"%p", "c2"}});
        if (command.ends_with("-full b c2 c4")) client.ask("play b b3");
        EXPECT_THAT(client.ask(command), MatchesRegex(forms.at(fields[0]))) << entry;
    }
}

TEST(Commands, MovesMarkedOutsideTheMustplayLose) {
    Client client;
    client.ask("boardsize 5");
    for (const std::string moves : {"b3", "a4 b3", "e2"}) {
        client.ask("play-game " + moves);
        const std::string marks = client.ask("vc-get-mustplay");
        EXPECT_THAT(marks, HasSubstr(" x")) << moves;
        EXPECT_THAT(marks, Not(HasSubstr(" i"))) << moves;
        for (const std::string& cell : split(client.ask("dfpn-solver-find-winning"), ' ')) {
            EXPECT_THAT(marks, Not(HasSubstr(cell + " x"))) << moves;
        }
    }
}

TEST(Commands, ResistanceFavoursTheSideWithTheCentre) {
    Client client;
    client.ask("boardsize 7");
    client.ask("play b d4");
    const std::vector<std::string> words = split(client.ask("eval-resist w"), ' ');
    ASSERT_THAT(words, testing::ElementsAre("res", testing::_, "rew", testing::_, "reb", testing::_));
    EXPECT_GT(std::stod(words[1]), 0);
    EXPECT_NEAR(std::stod(words[1]), std::stod(words[3]) - std::stod(words[5]), 0.002);
    EXPECT_EQ(split(client.ask("eval-resist-cells b"), ' ').size(), 2U * 48);
}

TEST(Commands, GenmoveChargesTheClockAndRegGenmoveDoesNot) {
    Seconds now{};
    Client client([&] { return now += Seconds(3); });
    client.ask("boardsize 5");
    client.ask("time_settings 100 0 0");
    client.ask("genmove b");
    client.ask("reg_genmove w");
    EXPECT_EQ(client.ask("time_left"), "Black: 97, White: 100");
}

TEST(Commands, GenmoveForWhiteAfterASwapPlaysOnBenzenesBoard) {
    Client client;
    client.ask("boardsize 5");
    client.ask("param_game allow_swap 1");
    client.ask("play-game d2 swap-pieces");
    const std::string move = client.ask("genmove w");
    EXPECT_EQ(client.ask("list_stones b"), "d2");
    EXPECT_EQ(client.ask("list_stones w"), move);
}

TEST(Commands, TheEngineSwapsOnlyUnderTheRuleAndOnASquareBoard) {
    Client client;
    client.ask("boardsize 5");
    client.ask("play b c3");
    EXPECT_NE(client.ask("reg_genmove w"), "swap-pieces");
    client.ask("param_game allow_swap 1");
    EXPECT_EQ(client.ask("reg_genmove w"), "swap-pieces");
    client.ask("boardsize 6 5");
    client.ask("play b c3");
    EXPECT_NE(client.ask("reg_genmove w"), "swap-pieces");
}

TEST(Commands, AnInterruptedCommandGivesWhatItHas) {
    const std::stop_source interrupt;
    interrupt.request_stop();
    Client client;
    client.ask("param_ziggurat nodes 0 time 100000");
    client.ask("play w a1");
    EXPECT_EQ(client.send("dfpn-solve-state b", interrupt.get_token()), "= empty");
    EXPECT_EQ(client.send("dfpn-solver-find-winning b", interrupt.get_token()), "=");
    const std::string reply = client.send("genmove b", interrupt.get_token());
    EXPECT_EQ(reply, "= " + client.ask("list_stones b"));
}

TEST(Commands, OnlyItsOwnTimeLimitEndsTheSolver) {
    Client client;
    client.ask("param_ziggurat nodes 1 time 0.000001");
    client.ask("boardsize 5");
    client.ask("play b a1");
    EXPECT_EQ(client.ask("dfpn-solve-state"), "white");
    client.ask("boardsize 13");
    client.ask("param_dfpn timelimit 0.05");
    client.ask("play b a3");
    EXPECT_EQ(client.ask("dfpn-solve-state"), "empty");
}

TEST(Commands, TheMoverWinsAnEmptySquareBoardByNashsArgument) {
    Client client;
    client.ask("boardsize 19");
    EXPECT_EQ(client.ask("dfpn-solve-state b"), "black");
    EXPECT_EQ(client.ask("dfpn-solve-state w"), "white");
    EXPECT_EQ(client.ask("dfpn-get-pv b"), "");
}

TEST(Commands, TheSwapRuleFollowsWhatIsKnown) {
    Client client;
    client.ask("param_game allow_swap 1");
    client.ask("boardsize 13");
    client.ask("play b a7");
    EXPECT_EQ(client.ask("genmove w"), "swap-pieces");
    client.ask("boardsize 14");
    EXPECT_THAT(client.ask("genmove b"), testing::MatchesRegex("[fgi]3|[ihf]12"));
}

TEST(Commands, FewOfMohexsGamesMeanALowLevel) {
    Client client;
    const auto level_after = [&](const std::string& command) {
        client.ask(command);
        return split(split(client.ask("param_ziggurat"), '\n').at(0), ' ').back();
    };
    EXPECT_EQ(level_after("param_mohex max_games 12"), "6");
    EXPECT_EQ(level_after("param_mohex max_games 2000"), "7");
    EXPECT_EQ(level_after("param_mohex max_games 99999999"), "10");
    EXPECT_EQ(level_after("param_ziggurat level 2"), "2");
    EXPECT_EQ(level_after("param_mohex max_games 99999999"), "2");
}

// Commands with arguments drawn at random, on boards small enough to solve, full and finished ones included.
TEST(Commands, WhateverIsSentAFailureChangesNothing) {
    const std::vector<std::string> words = split(
        "b w b w b w a1 b1 c1 a2 b2 c2 a3 b3 c3 d4 north west swap-pieces swap-sides "
        "pass resign 0 1 1 2 3 3 4 -1 nan \xff allow_swap",
        ' ');
    std::mt19937 random(1);
    Client client;
    client.ask("boardsize 3");
    const auto state = [&] {
        return client.ask("showboard") + client.ask("time_left") + client.ask("param_ziggurat");
    };
    int successes = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string line = commands()[random() % commands().size()].name;
        if (line == "savesgf") continue;  // It would leave files with these words for names.
        for (auto n = random() % 4; n > 0; --n) line += " " + words[random() % words.size()];
        if (i % 4 == 0) line = i % 8 == 0 ? "genmove b" : "genmove w";
        const std::string before = state();
        if (client.send(line)[0] == '=') {
            ++successes;
        } else {
            ASSERT_EQ(state(), before) << line;
        }
    }
    EXPECT_GT(successes, 1000);
}

}  // namespace
}  // namespace ziggurat::gtp
