#include "engine/board/game.h"

#include <gtest/gtest.h>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

using enum Color;

bool play(Game& game, Color mover, const char* word) {
    return game.play(mover, parse_move(game.geometry(), word).value()).ok();
}

// "BLACK / WHITE".
std::string stones(const Position& position) {
    return name(position.geometry(), position.stones(Black)) + " / " +
           name(position.geometry(), position.stones(White));
}

Game after_b1(SwapMeaning meaning = SwapMeaning::Auto, Geometry board = Geometry(5)) {
    Game game(board, meaning);
    EXPECT_TRUE(play(game, Black, "b1"));
    return game;
}

TEST(Game, TakesColoursInAnyOrderAndUndoesOneAtATime) {
    Game game(Geometry(5));
    EXPECT_EQ(game.to_move(), Black);
    ASSERT_TRUE(play(game, White, "a1") && play(game, White, "b1") && play(game, Black, "pass"));
    EXPECT_EQ(game.to_move(), White);
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(stones(game.position()), " / a1 b1");
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(stones(game.position()), " / a1");
    EXPECT_TRUE(game.undo());
    EXPECT_FALSE(game.undo());
}

TEST(Game, RefusesAnOccupiedCell) {
    Game game = after_b1();
    EXPECT_FALSE(play(game, White, "b1"));
    EXPECT_FALSE(play(game, Black, "b1"));
    EXPECT_EQ(game.history().size(), 1U);
}

TEST(Game, ResignationIsNotAStep) {
    Game game = after_b1();
    ASSERT_TRUE(play(game, White, "resign"));
    EXPECT_EQ(game.winner(), Black);
    EXPECT_EQ(game.history().size(), 1U);
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(game.resigned(), std::nullopt);
    EXPECT_EQ(game.winner(), std::nullopt);
}

TEST(Game, AChainOutranksAResignationAndStonesMayFollowIt) {
    Game game = after_b1(SwapMeaning::Auto, Geometry(2));
    ASSERT_TRUE(play(game, Black, "b2") && play(game, White, "a1") && play(game, Black, "resign"));
    EXPECT_EQ(game.winner(), Black);
}

TEST(Game, ASetUpIsOneStepAndNamesTheMover) {
    Game game = after_b1();
    const Geometry board = game.geometry();
    game.set_up(Position(board).with(White, board.cell(1, 0)).with(Black, board.cell(2, 2)), White);
    EXPECT_EQ(stones(game.position()), "c3 / b1");
    EXPECT_EQ(game.to_move(), White);
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(stones(game.position()), "b1 / ");
}

TEST(Swap, PiecesReflectsTheStoneAndIsOneStep) {
    Game game = after_b1();
    ASSERT_TRUE(play(game, White, "swap-pieces"));
    EXPECT_EQ(game.to_move(), Black);
    ASSERT_TRUE(play(game, Black, "b1") && play(game, White, "c3"));
    EXPECT_EQ(stones(game.position()), "b1 / a2 c3");
    ASSERT_TRUE(game.undo() && game.undo() && game.undo());
    EXPECT_EQ(stones(game.position()), "b1 / ");
    EXPECT_TRUE(game.may_swap(White));
}

TEST(Swap, AWhiteMoveNextShowsThatSidesWereMeant) {
    Game game = after_b1();
    ASSERT_TRUE(play(game, White, "swap-pieces"));
    EXPECT_EQ(stones(game.position_for(White)), "b1 / ");
    EXPECT_FALSE(play(game, White, "b1"));
    EXPECT_EQ(stones(game.position()), " / a2");  // Neither asking nor failing decides it.

    ASSERT_TRUE(play(game, White, "a2"));
    EXPECT_EQ(stones(game.position()), "b1 / a2");
    EXPECT_EQ(game.history()[1].move, Move::swap_sides());
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(stones(game.position()), "b1 / ");
    EXPECT_EQ(game.to_move(), White);
    EXPECT_FALSE(game.may_swap(White));
}

TEST(Swap, EitherMeaningCanBeFixed) {
    Game pieces = after_b1(SwapMeaning::Pieces);
    ASSERT_TRUE(play(pieces, White, "swap-pieces") && play(pieces, White, "c3"));
    EXPECT_EQ(stones(pieces.position()), " / a2 c3");

    Game sides = after_b1(SwapMeaning::Sides);
    ASSERT_TRUE(play(sides, White, "swap-pieces"));
    EXPECT_EQ(stones(sides.position()), "b1 / ");
    EXPECT_EQ(sides.to_move(), White);
}

TEST(Swap, IsWhitesAnswerToOneBlackStone) {
    Game empty(Geometry(5));
    EXPECT_FALSE(play(empty, White, "swap-pieces"));

    Game game = after_b1();
    EXPECT_FALSE(play(game, Black, "swap-pieces"));
    for (const Color second : kColors) {
        ASSERT_TRUE(play(game, second, "c3"));
        EXPECT_FALSE(play(game, White, "swap-pieces"));
        ASSERT_TRUE(game.undo());
    }
    ASSERT_TRUE(play(game, White, "swap-sides"));
    EXPECT_FALSE(play(game, White, "swap-sides"));
    EXPECT_FALSE(play(game, White, "swap-pieces"));
}

TEST(Swap, OnlySidesCanBeSwappedOnARectangle) {
    Game game = after_b1(SwapMeaning::Auto, Geometry(5, 1));
    EXPECT_FALSE(game.may_swap(White));
    EXPECT_FALSE(play(game, White, "swap-pieces"));
    EXPECT_TRUE(play(game, White, "swap-sides"));
}

}  // namespace
}  // namespace ziggurat
