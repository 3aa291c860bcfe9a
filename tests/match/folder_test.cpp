#include <csignal>

#include "tests/match/arena.h"

namespace ziggurat::match {
namespace {

namespace fs = std::filesystem;

class Folders : public Arena {
  protected:
    Words six_games(const std::string& out, const std::string& second = mock()) const {
        return match(mock(), second, {"--restart", "never", "--games", "6", "--openings", "all"}, out);
    }

    void expect_whole(const std::string& out) {
        succeed(six_games("reference"));
        EXPECT_EQ(play(out), play("reference"));
        const fs::directory_iterator files(scratch.path(out + "/sgf"));
        EXPECT_EQ(std::distance(begin(files), end(files)), 6);
    }
};

TEST_F(Folders, TheSameCommandCarriesOnAfterASignal) {
    for (const int signal : {SIGINT, SIGKILL}) {
        const std::string out = std::to_string(signal);
        const Words command = six_games(out, mock("fault=hang after=7" + file("once", out + ".hung")));
        cli::Process runner(command);
        wait_for(out + ".hung");
        cli::expect_refusal(command, "is in use by another runner");
        runner.send_signal(signal);
        runner.wait();

        const std::string before = scratch.read(out + "/games.jsonl");
        EXPECT_THAT(games(out).size(), testing::AllOf(testing::Gt(0), testing::Lt(6)));
        succeed(command);
        EXPECT_THAT(scratch.read(out + "/games.jsonl"), testing::StartsWith(before));
        expect_whole(out);
    }
}

// A limit on the size of files fails a write halfway, just as a full disk does.
TEST_F(Folders, AFullDiskLeavesOnlyWholeGames) {
    const Words limited = Words{"-c", "ulimit -f 3; exec \"$@\"", "sh", ZIGGURAT_PROGRAM} + six_games("out");
    const cli::Outcome outcome = cli::Process(limited, "sh").wait();
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("games.jsonl: File too large"));
    const fs::directory_iterator files(scratch.path("out/sgf"));
    EXPECT_EQ(std::distance(begin(files), end(files)), games().size());
    EXPECT_THAT(games().size(), testing::AllOf(testing::Gt(0), testing::Lt(6)));

    succeed(six_games("out"));
    expect_whole("out");
}

TEST_F(Folders, WhatAPowerCutLeavesIsMended) {
    succeed(six_games("out"));
    const std::string sgf = scratch.read("out/sgf/000002.sgf");
    for (const std::size_t lost : {1, 2, 100, 700}) {
        const std::string text = scratch.read("out/games.jsonl");
        scratch.write("out/games.jsonl", text.substr(0, text.size() - lost));
        scratch.write("out/sgf/000002.sgf", "");
        succeed(six_games("out"));
        expect_whole("out");
        EXPECT_EQ(scratch.read("out/sgf/000002.sgf"), sgf);
    }
}

TEST_F(Folders, OtherSettingsAreRefusedByName) {
    succeed(six_games("out"));
    const std::string before = scratch.read("out/games.jsonl");
    const auto refuse = [&](const Words& flags, const std::string& cause) {
        cli::expect_refusal(six_games("out") + flags, cause);
    };
    refuse({"--size", "4"}, "different settings: size is [3] there and [4] here");
    refuse({"--swap"}, "swap is false there and true here");
    refuse({"--seed", "2"}, "seed is 1 there");
    refuse({"--time", "5"}, "time is 0.0 there");
    refuse({"--init", "x"}, "engine 2's init is [] there");
    refuse({"--engine", mock()}, "the number of engines is 2 there");
    refuse({"--shard", "1/2"}, "holds shard 1/1");
    refuse({"--games", "4", "--extend"}, "games is 6 there and 4 here");
    refuse({"--games", "8"}, "--extend allows that");
    succeed(six_games("out") + Words{"--concurrency", "2", "--timeout", "99"});
    EXPECT_EQ(scratch.read("out/games.jsonl"), before);

    succeed(six_games("out") + Words{"--games", "8", "--extend"});
    succeed(six_games("longer") + Words{"--games", "8"});
    EXPECT_EQ(play("out"), play("longer"));
}

TEST_F(Folders, DamageIsNamedAndLeftAlone) {
    succeed(six_games("out"));
    const auto refuse = [&](const std::string& name, const std::string& text, const std::string& cause) {
        const std::string good = scratch.read(name);
        scratch.write(name, text);
        cli::expect_refusal(six_games("out"), cause);
        EXPECT_EQ(scratch.read(name), text);
        scratch.write(name, good);
    };
    const std::string lines = scratch.read("out/games.jsonl");
    refuse("out/games.jsonl", "{oops\n" + lines, "games.jsonl:1: parse error");
    refuse("out/games.jsonl", lines + "{}\n", "games.jsonl:7: key 'size' not found");
    refuse("out/games.jsonl", lines + lines, "games.jsonl:7: game 1 is one too many");
    refuse("out/games.jsonl", std::string(100'000, '[') + "\n", "nested too deeply");
    refuse("out/match.json", "[]", "match.json: not written by ziggurat match");
    refuse("out/match.json", R"({"format": "ziggurat match", "version": 2})", "needs a later release");
    for (const char* name : {"out/match.json", "out/summary.json", "out/sgf"})
        fs::remove_all(scratch.path(name));
    refuse("out/games.jsonl", lines, "but no match.json");
}

// tests/data/match-v1 must never be rewritten: it stands for the folders that users keep.
TEST_F(Folders, OneOfTheFirstVersionOpensWhole) {
    succeed({"merge", ZIGGURAT_TEST_DATA "/match-v1", "--out", scratch.path("out")});
    fs::copy(ZIGGURAT_TEST_DATA "/match-v1", scratch.path("old"));
    ASSERT_EQ(games("old").size(), 4);
    for (const auto& [number, game] : games("old")) {
        for (const auto& [key, value] : game.items()) EXPECT_EQ(games().at(number)[key], value) << key;
    }
    const std::string openings = scratch.write("openings", "b2\na1 swap-pieces\n");
    succeed({"match",       "--engine", "./one",       "--name", "one",    "--init",           "hello",
             "--engine",    "./two",    "--size",      "3",      "--swap", "--openings",       openings,
             "--game-time", "60",       "--increment", "0.5",    "--out",  scratch.path("old")});
}

}  // namespace
}  // namespace ziggurat::match
