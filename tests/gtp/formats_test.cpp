#include "render/answers.h"

#include <gtest/gtest.h>

#include "engine/board/notation.h"

namespace ziggurat::gtp {
namespace {

constexpr Geometry kFive(5);

Cell at(const char* word) { return parse_cell(kFive, word).value(); }

TEST(Formats, EachCellGetsItsStrongestMark) {
    using enum InferiorMove::Reason;
    const FillIn fill_in{.dead = {{CellSet{at("e5")}, CellSet{at("a2")}}},
                         .captured = {{CellSet{at("a1")}, CellSet{at("b1")}}}};
    const std::vector<InferiorMove> inferior{{at("a3"), Dominated, at("c3")},
                                             {at("a3"), Vulnerable, at("b3")},
                                             {at("a4"), Dominated, at("b4")},
                                             {at("a4"), Dominated, at("c4")}};
    EXPECT_EQ(inferior_marks(kFive, fill_in, inferior, {at("a1"), at("d1"), at("a4")}),
              "a1 fcb b1 fcw d1 x a2 fdw a3 iv[b3] a4 id[b4-c4] e5 fdb");
}

TEST(Formats, OnlyASemiHasAKey) {
    EXPECT_EQ(connection_record(kFive, Color::Black,
                                {ConnectionKind::Full, Rule::Or, at("b2"), at("c3"), {at("c2"), at("b3")}}),
              "black b2 c3 full or [ c2 b3 ] [ ]");
    EXPECT_EQ(
        connection_record(kFive, Color::White,
                          {ConnectionKind::Semi, Rule::And, at("b2"), Edge::West, {at("a2")}, at("a2")}),
        "white b2 west semi and [ a2 ] [ ] a2");
}

TEST(Formats, TwoDigitRowsKeepTheSlant) {
    EXPECT_TRUE(
        diagram(Position(Geometry(1, 10))).ends_with("         9\\.\\9\n         10\\.\\10\n             a"));
}

}  // namespace
}  // namespace ziggurat::gtp
