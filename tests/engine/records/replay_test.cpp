#include "tests/engine/records/reading.h"

namespace ziggurat {
namespace {

void play(Game& game, Color color, const char* word) {
    ASSERT_TRUE(game.play(color, parse_move(game.geometry(), word).value()).ok());
}

TEST(Replay, StopsAfterTheMoveAskedFor) {
    const Record record = record_in(sgf(";B[b1];C[note];W[swap-pieces];B[c3];AW[e5]"));
    const auto after = [&](int moves) { return body_of(record_of(replay(record, moves).value())); };
    EXPECT_EQ(after(0), "");
    EXPECT_EQ(after(2), ";B[b1];W[swap-pieces]");
    EXPECT_EQ(after(3), ";B[b1];W[swap-pieces];B[c3]");
    EXPECT_EQ(after(4), ";B[b1];W[swap-pieces];B[c3];AW[e5]PL[B]");
}

TEST(Replay, TheRootsSetUpComesBeforeAnyMove) {
    const Game game = replay(record_in(sgf("AB[a1]PL[W];W[b1]")), 0).value();
    EXPECT_EQ(name(game.geometry(), game.position().occupied()), "a1");
    EXPECT_EQ(game.to_move(), Color::White);
}

TEST(Replay, ASetUpOverwritesStones) {
    const Game game = replay(record_in(sgf(";B[a1];W[b1];AW[a1]AE[b1];B[b1]"))).value();
    EXPECT_EQ(body_of(record_of(game)), ";B[a1];W[b1];AW[a1]AE[b1]PL[B];B[b1]");
}

TEST(Replay, AChangedGameKeepsTheNotesOfItsSource) {
    const std::string body = "PB[x]RE[B+];B[a1]C[one](;W[b1]C[two];B[c1];W[resign])(;W[b2]C[three])";
    const Record source = record_in(sgf(body));
    Game game = replay(source).value();
    EXPECT_EQ(body_of(record_of(game, source)), body);

    game.undo();
    EXPECT_EQ(body_of(record_of(game, source)), "PB[x];B[a1]C[one](;W[b1]C[two])(;W[b2]C[three])");

    game.undo();
    play(game, Color::White, "b2");
    play(game, Color::Black, "resign");
    EXPECT_EQ(body_of(record_of(game, source)),
              "PB[x];B[a1]C[one](;W[b2]C[three];B[resign])(;W[b1]C[two];B[c1];W[resign]C[Result: B+])");
}

TEST(Replay, AResignationThatWasPlayedPastIsKept) {
    for (const char* body : {";B[a1];W[resign];W[b1]", ";B[a1];W[resign];B[resign]"}) {
        const Record source = record_in(sgf(body));
        EXPECT_EQ(record_of(replay(source).value(), source), source) << body;
    }
}

TEST(Replay, TheRootsSetUpCanBeTakenBack) {
    const Record source = record_in(sgf("PB[x]AB[a1](;W[b1])(;AW[a1];B[b2])"));
    Game game = replay(source).value();
    while (game.undo()) continue;
    play(game, Color::Black, "c3");
    EXPECT_EQ(body_of(record_of(game, source)), "PB[x];B[c3]");
}

}  // namespace
}  // namespace ziggurat
