#include <gtest/gtest.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

Position with_colors_exchanged(const Position& position) {
    const Geometry& board = position.geometry();
    Position image{Geometry(board.rows(), board.columns())};
    for (const Cell cell : position.occupied()) {
        image.place(opponent(*position.color_at(cell)),
                    image.geometry().cell(board.row(cell), board.column(cell)));
    }
    return image;
}

Prediction predict(const Position& position, Color mover) {
    return make_kernel({position.geometry()})->searcher(0).predict(position, mover);
}

double total(const std::vector<CellScore>& chances) {
    double sum = 0;
    for (const CellScore& each : chances) sum += each.score;
    return sum;
}

TEST(Inference, TreatsBothColoursAlike) {
    for (const Geometry board : {Geometry(9), Geometry(6, 11), Geometry(19, 7)}) {
        const Position position = after_moves(board, "c3 d5 e4");
        EXPECT_NEAR(predict(position, Color::White).win_chance,
                    predict(with_colors_exchanged(position), Color::Black).win_chance, 0.02);
    }
}

TEST(Inference, GivesChancesOnEveryShapeOfBoard) {
    for (const int columns : {1, 2, 8, 9, 17, 19}) {
        for (const int rows : {1, 3, 19}) {
            const Prediction prediction = predict(Position(Geometry(columns, rows)), Color::White);
            EXPECT_TRUE(prediction.win_chance >= 0 && prediction.win_chance <= 1) << columns << "x" << rows;
            EXPECT_NEAR(total(prediction.policy), prediction.policy.empty() ? 0 : 1, 1e-9);
        }
    }
}

TEST(Inference, AllVariantsAgreeExactly) {
    const Position position = after_moves(Geometry(8), "a3 d4 c5 f2 e6");
    const Prediction expected = predict(position, Color::White);
    for (const Variant& variant : variants_for(position.geometry())) {
        const Prediction found =
            variant.make({position.geometry()})->searcher(0).predict(position, Color::White);
        EXPECT_EQ(found.win_chance, expected.win_chance);
        EXPECT_TRUE(
            std::ranges::equal(found.policy, expected.policy, {}, &CellScore::score, &CellScore::score));
    }
}

TEST(Inference, TheBuiltInNetworkKnowsWhoIsAhead) {
    const Position position = after_moves(Geometry(9), "e5 a1 f3 b1 d7 c1");
    EXPECT_GT(predict(position, Color::Black).win_chance, 0.7);
    EXPECT_LT(predict(position, Color::White).win_chance, 0.4);
}

}  // namespace
}  // namespace ziggurat
