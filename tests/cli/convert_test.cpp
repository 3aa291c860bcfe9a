#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kExport = ZIGGURAT_TEST_DATA "/records/little-golem-export.txt";
constexpr const char* kExportedMoves = "11 a3 f6 g4\n13\n13 c1 swap-pieces\n";

TEST(Convert, EachFormatReadsBack) {
    EXPECT_EQ(run({"convert", kExport, "--to", "moves"}).out, kExportedMoves);
    for (const char* format : {"sgf", "moves", "HexWorld"}) {
        const Outcome there = run({"convert", "--to", format, kExport});
        EXPECT_EQ(there.exit_code, 0);
        EXPECT_EQ(there.err, "");
        EXPECT_EQ(run({"convert", "-", "--to=moves"}, there.out).out, kExportedMoves);
    }
}

TEST(Convert, TakesPastedLinksAndLists) {
    EXPECT_EQ(run({"convert", "https://trmph.com/hex/board#5,b1c3", "7 a1 swap", "--to", "hexworld"}).out,
              "https://hexworld.org/board/#5c1,b1c3\nhttps://hexworld.org/board/#7c1,a1:s\n");
}

TEST(Convert, GoesOnPastGamesThatItCannotReadOrWrite) {
    const Outcome outcome =
        run({"convert", "-", "--to", "moves"}, "(;SZ[3];B[a1])\n(;SZ[3];B[a\n(;SZ[3]AB[a1])\n(;SZ[3];B[b2])");
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.out, "3 a1\n3 b2\n");
    EXPECT_EQ(outcome.err,
              "ziggurat: stdin: game 2, line 2: the record ends inside move 1\n"
              "ziggurat: stdin: game 3: it has set-up stones, which only SGF can express\n");
}

TEST(Convert, RefusesWithOneLine) {
    expect_refusal({"convert", "--to", "sgf"}, "INPUT is missing");
    expect_refusal({"convert", kExport}, "--to is missing");
    expect_refusal({"convert", kExport, "--to", "png"}, "'png' is not a format");
    expect_refusal({"convert", "a1", "--to", "sgf"}, "a1: No such file");
    expect_refusal({"convert", "", "--to", "sgf"}, "No such file");
    expect_refusal({"convert", ZIGGURAT_TEST_DATA "/records/bad-go-game.sgf", "--to", "sgf"}, "a Go record");
}

}  // namespace
}  // namespace ziggurat::cli
