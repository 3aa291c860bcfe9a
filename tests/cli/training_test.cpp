#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

class TrainingGames : public testing::Test {
  protected:
    std::vector<std::string> command(const std::string& folder, const std::string& flag = "--seed=1") const {
        return {"training-games", "--size=7", "--games=4", "--nodes=8", "--out", scratch.path(folder), flag};
    }

    std::string play(const std::string& folder, const std::string& flag = "--seed=1") const {
        EXPECT_EQ(run(command(folder, flag)).exit_code, 0);
        return scratch.read(folder + "/games.samples");
    }

    Scratch scratch;
};

TEST_F(TrainingGames, ShardsJoinIntoTheGamesOfOneRun) {
    play("1", "--shard=1/2");
    play("2", "--shard=2/2");
    EXPECT_EQ(run({"merge", scratch.path("1"), scratch.path("2"), "--out", scratch.path("both")}).exit_code,
              0);
    EXPECT_EQ(scratch.read("both/games.samples"), play("whole"));
}

TEST_F(TrainingGames, OfDifferentRunsAreNotJoined) {
    play("1");
    play("2", "--seed=2");
    expect_refusal(command("2"), "begun with other flags: --size 7 --nodes 8 --seed 2");
    expect_refusal({"merge", scratch.path("1"), scratch.path("2"), "--out", scratch.path("both")},
                   "played twice");
}

TEST_F(TrainingGames, CarryOnAfterAKillInMidWrite) {
    const std::string whole = play("run");
    scratch.write("run/games.samples", whole.substr(0, whole.size() - 5));
    EXPECT_EQ(play("run"), whole);
}

TEST_F(TrainingGames, LeaveAnotherFileOfThatNameAlone) {
    scratch.write("games.samples", "mine");
    expect_refusal(command(""), "not a file of ziggurat's training games");
    EXPECT_EQ(scratch.read("games.samples"), "mine");
}

TEST_F(TrainingGames, DoNotHideAMatch) {
    ASSERT_EQ(run({"selfplay", "--size=3", "--games=1", "--out", scratch.path("match")}).exit_code, 0);
    expect_refusal(command("match"), "holds a match");
}

TEST_F(TrainingGames, NameABadFlag) {
    expect_refusal(command("run", "--size=5x4"), "square");
    expect_refusal(command("run", "--starts-share=101"), "starts-share");
    expect_refusal(command("run", "--starts=" + scratch.path("absent")), "absent");
    scratch.write("notes", "mine");
    expect_refusal(command("run", "--blind-spots=" + scratch.path("notes")), "notes: not a file of");
}

}  // namespace
}  // namespace ziggurat::cli
