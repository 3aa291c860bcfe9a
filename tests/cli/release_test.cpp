// tests/data/c46fe31 was written by that commit and must never be rewritten: it stands for what users keep.

#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

using testing::HasSubstr;

class Release : public testing::Test {
  protected:
    Release() {
        std::filesystem::copy(ZIGGURAT_TEST_DATA "/c46fe31", scratch.path(""),
                              std::filesystem::copy_options::recursive);
    }

    static std::string output_of(const std::vector<std::string>& arguments, const std::string& input = "") {
        const Outcome outcome = run(arguments, input);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return outcome.out;
    }

    Scratch scratch;
};

TEST_F(Release, ItsMatchFolderOpensWholeAndGoesOn) {
    output_of({"merge", scratch.path("match"), "--out", scratch.path("merged")});
    EXPECT_EQ(scratch.read("merged/games.jsonl"), scratch.read("match/games.jsonl"));
    output_of({"review", scratch.path("match"), "--html", scratch.path("page.html")});

    const std::string script = R"(cd "$0"; PATH=${1%/*}:$PATH; printf '5 b2\n5 a1 swap\n' >openings
        ziggurat match --games 6 --extend --swap --openings openings --adjudicate 5 --out match \
            --engine 'ziggurat --threads 1 --memory 4 --nodes 20' --engine 'ziggurat --threads 1 --memory 4 --level 2')";
    const Outcome extended = Process({"-c", script, scratch.path(""), ZIGGURAT_PROGRAM}, "sh").wait();
    EXPECT_EQ(extended.exit_code, 0) << extended.err;
    EXPECT_THAT(scratch.read("match/games.jsonl"),
                testing::StartsWith(scratch.read("merged/games.jsonl") + "{\"game\":5"));
}

TEST_F(Release, ItsDatabaseAnswersWithNoSearch) {
    EXPECT_THAT(output_of({"solve", "--size", "6", "--moves", "b2", "--db", scratch.path("solver.db")}),
                testing::AllOf(HasSubstr("winner: black\n"), HasSubstr("nodes: 0\n")));
    EXPECT_THAT(output_of({"merge", scratch.path("solver.db"), "--out", scratch.path("new.db")}),
                HasSubstr("has 98 solved and 11 open positions"));
}

TEST_F(Release, ItsStrategyIsVerified) {
    EXPECT_THAT(output_of({"verify", scratch.path("b2.strategy")}), HasSubstr("verified: black wins on 6x6"));
}

TEST_F(Release, ItsNetworkSaysTheSame) {
    EXPECT_THAT(
        output_of({"--network", scratch.path("training/best.network")},
                  "boardsize 7\nplay b c3\neval-network w\neval-network-cells w\n"),
        HasSubstr(
            "= 0.444\n\n= a1 0.024 b1 0.021 c1 0.021 d1 0.021 e1 0.021 f1 0.021 g1 0.021 a2 0.025 b2 0.022"));
}

}  // namespace
}  // namespace ziggurat::cli
