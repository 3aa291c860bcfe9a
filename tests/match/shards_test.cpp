#include <set>

#include "tests/match/arena.h"

namespace ziggurat::match {
namespace {

class Shards : public Arena {
  protected:
    // Large enough that the search decides moves, with its random choices and its tables.
    static Words real_match() {
        return {"match",
                "--size",
                "7",
                "--games",
                "8",
                "--engine",
                ziggurat("--nodes 40"),
                "--name",
                "{} 'a' $b",
                "--engine",
                ziggurat("--nodes 20"),
                "--adjudicate",
                "20"};
    }

    std::string shard(const std::string& share, const std::string& out, const Words& flags = {}) {
        succeed(
            match(mock(), mock(), Words{"--games", "7", "--openings", "all", "--shard", share} + flags, out));
        return scratch.path(out);
    }
};

TEST_F(Shards, UnderNodeLimitsTheGamesAreTheSameHoweverTheyAreRun) {
    succeed(real_match() + Words{"--out", scratch.path("plain")});
    ASSERT_EQ(games("plain").size(), 8);

    succeed(real_match() + Words{"--out", scratch.path("resumed"), "--games", "3"});
    succeed(real_match() + Words{"--out", scratch.path("resumed"), "--extend", "--concurrency", "3"});
    EXPECT_EQ(play("resumed"), play("plain"));

    const Words script{std::string("ZIGGURAT=") + ZIGGURAT_PROGRAM, "PARALLEL_HOME=" + scratch.path(""),
                       std::string(ZIGGURAT_SOURCE_DIR) + "/scripts/match-parallel", "3",
                       scratch.path("parallel")};
    const cli::Outcome outcome = cli::Process(script + real_match(), "env").wait();
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(games("parallel/shards/3").size(), 2);
    EXPECT_EQ(play("parallel"), play("plain"));
    EXPECT_EQ(scratch.read("parallel/match.json"), scratch.read("plain/match.json"));
}

TEST_F(Shards, SelfplayFromTheEmptyBoardVariesWithTheSeedAlone) {
    const Words command{"selfplay", "--size",       "9",  "--games",    "6",   "--nodes",
                        "30",       "--adjudicate", "20", "--openings", "none"};
    succeed(command + Words{"--out", scratch.path("plain")});
    succeed(command + Words{"--out", scratch.path("half"), "--shard", "2/2"});
    succeed(command + Words{"--out", scratch.path("other"), "--seed", "2"});
    EXPECT_EQ(play("half").at(4), play("plain").at(4));
    EXPECT_NE(play("other"), play("plain"));
    std::set<Json> different;
    for (const auto& [number, game] : games("plain")) different.insert(game["moves"]);
    EXPECT_GT(different.size(), 1);
}

TEST_F(Shards, MergingCanBeDoneInStepsAndRepeated) {
    const std::string first = shard("1/2", "first");
    const std::string second = shard("2/2", "second");
    EXPECT_THAT(succeed({"merge", second, "--out", scratch.path("out")}).err, HasSubstr("has 3 of 7 games"));
    EXPECT_THAT(succeed({"merge", first, second, first, "--out", scratch.path("out")}).out,
                HasSubstr("Crosstable"));
    shard("1/1", "whole");
    EXPECT_EQ(play("out"), play("whole"));
    EXPECT_EQ(scratch.read("out/sgf/000003.sgf"), scratch.read("second/sgf/000003.sgf"));

    // The unsharded command plays what a merge still lacks.
    succeed({"merge", first, "--out", scratch.path("partial")});
    shard("1/1", "partial");
    EXPECT_EQ(play("partial"), play("whole"));
}

TEST_F(Shards, MergeRefusesWhatDoesNotBelongTogether) {
    const std::string first = shard("1/2", "first");
    const auto refuse = [&](const std::string& input, const std::string& cause) {
        cli::expect_refusal({"merge", first, input, "--out", scratch.path("out")}, cause);
        EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
    };
    refuse(shard("2/2", "other", {"--seed", "5"}), "seed is 1 there and 5 here");
    refuse(scratch.path("absent"), "is not a match folder");

    const std::string again = shard("1/2", "again");
    Json game = games("again").at(1);
    game["moves"] = Json{"a1"};
    scratch.write("again/games.jsonl", game.dump() + "\n");
    refuse(again, "game 1 was played twice");
    cli::expect_refusal({"merge", first, "--out", first}, "holds shard 1/2");
    cli::expect_refusal({"merge", first}, "usage");
}

}  // namespace
}  // namespace ziggurat::match
