#include "engine/api/review/review.h"

#include <gmock/gmock.h>

#include "engine/api/review/puzzles.h"
#include "engine/records/reader.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "render/annotations.h"
#include "render/commentary.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

Review reviewed(const Record& record, std::uint64_t nodes) {
    Engine engine({.memory_mb = 16});
    return review_game(engine, stages_of(record).value(), {.nodes = nodes});
}

Record random_game(Geometry board, Random& random) {
    Game game = literal_game(board);
    while (!game.winner()) {
        const Move move = Move::stone(random_cell(game.position().empty_cells(), random));
        EXPECT_TRUE(game.play(game.to_move(), move).ok());
    }
    return record_of(game);
}

// With few nodes much stays unproved, and must then not be claimed.
TEST(Review, ClaimsOnlyWhatExhaustiveSearchConfirms) {
    Random random(5);
    int losing_moves = 0;
    for (int game = 0; game < 60; ++game) {
        const Review review = reviewed(random_game(Geometry(4, 3), random), game % 3 == 0 ? 1 : 10'000);
        const auto truth = [&](std::size_t number) {
            return Oracle(review.stages[number].position).winner(review.stages[number].mover);
        };
        for (std::size_t number = 0; number < review.stages.size(); ++number) {
            const Stage& stage = review.stages[number];
            EXPECT_EQ(stage.winner.value_or(truth(number)), truth(number)) << stage.position;
            EXPECT_EQ(stage.winner.has_value(), stage.chance == 0 || stage.chance == 1);
        }
        for (const Mistake& mistake : review.mistakes) {
            if (!mistake.proved) continue;
            const Stage& before = review.stages[mistake.stage - 1];
            EXPECT_EQ(Oracle(before.position).winner_after(before.mover, before.best_line.front()),
                      before.mover);
            EXPECT_NE(truth(mistake.stage), before.mover);
            losing_moves += review.is_losing_move(mistake) ? 1 : 0;
        }
        ASSERT_TRUE(review.explanation);
        const Explanation& why = *review.explanation;
        if (why.needed.any()) {
            Position bare = why.position;
            bare.place(opponent(why.winner), why.position.empty_cells() - why.needed);
            EXPECT_EQ(Oracle(bare).winner(opponent(why.winner)), why.winner) << why.position;
        }
        for (const auto& [move, reply] : why.tries) {
            EXPECT_EQ(Oracle(why.position.with(opponent(why.winner), move)).winner_after(why.winner, reply),
                      why.winner);
        }
    }
    EXPECT_GT(losing_moves, 10);
}

TEST(Review, NamesNoLosingMoveWithoutAProofBeforeIt) {
    Random random(2);
    const Review review = reviewed(random_game(Geometry(11), random), 300);
    ASSERT_TRUE(review.explanation);
    for (const Mistake& mistake : review.mistakes) {
        const bool won_before =
            review.stages[mistake.stage - 1].winner == review.stages[mistake.stage - 1].mover;
        EXPECT_TRUE(won_before || !criticism(review, mistake).starts_with("The losing move"));
    }
    EXPECT_FALSE(review.stages.front().winner);
}

TEST(Review, HasABestFirstMoveHoweverLittleItProves) {
    Game game = literal_game(Geometry(6));
    ASSERT_TRUE(game.play(Color::Black, Move::stone(Cell{})).ok());
    for (const std::uint64_t nodes : {3, 20, 60, 500})
        EXPECT_TRUE(reviewed(record_of(game), nodes).stages.front().best_move()) << nodes;
}

TEST(Review, AMoveBetweenProofsOfOneWinnerIsNoMistake) {
    Random random(9);
    int judged = 0;
    for (int game = 0; game < 6; ++game) {
        const Review review = reviewed(random_game(Geometry(7), random), 60);
        for (const Mistake& mistake : review.mistakes) {
            const Stage& before = review.stages[mistake.stage - 1];
            if (!before.winner || review.stages[mistake.stage].winner) continue;
            EXPECT_NE(review.stages[mistake.stage + 1].winner, before.winner);
            EXPECT_LE(review.stages[mistake.stage].chance_for(before.mover), 0.4);
        }
        judged += static_cast<int>(review.mistakes.size());
    }
    EXPECT_GT(judged, 0);
}

TEST(Review, ClaimsAConnectionOnlyIfItHasOneToShow) {
    const Review review = reviewed(read_first_record("7 a4 d4 c5 c4 b5 b4").value(), 8000);
    ASSERT_TRUE(review.explanation);
    const Explanation& why = *review.explanation;
    const auto across = [&](const VcSet& link) {
        return std::holds_alternative<Edge>(link.from) && std::holds_alternative<Edge>(link.to) &&
               std::ranges::count(link.fulls, why.needed) > 0;
    };
    EXPECT_EQ(why.connected, std::ranges::any_of(why.links, across));
}

TEST(Review, FollowsSetUpsSwapsAndMovesOutOfTurn) {
    for (const auto& [text, count] : {std::pair{"(;SZ[5];B[a1];W[swap-pieces];B[c3];W[pass];B[resign])", 5},
                                      {"(;SZ[5]AB[a1][b2]PL[W];W[c3];W[c2];AE[c3]B[c3])", 5},
                                      {"(;SZ[5]B[c3];W[swap-sides];W[b2])", 4},
                                      {"(;SZ[1])", 1}}) {
        const Record record = read_first_record(text).value();
        const Review review = reviewed(record, 2000);
        EXPECT_EQ(review.stages.size(), count) << text;
        EXPECT_EQ(review.stages.back().position, replay(record)->position()) << text;
        EXPECT_EQ(review.mistake_at(1) != nullptr && review.stages[2].turn->move.is_swap(), false) << text;
        const absl::StatusOr<Record> again = read_first_record(to_sgf(annotated(record, review)));
        ASSERT_TRUE(again.ok()) << again.status();
        EXPECT_EQ(replay(*again)->position(), review.stages.back().position) << text;
    }
}

TEST(Review, AnnotatesBesideWhatTheRecordHad) {
    const Record record =
        read_first_record("(;SZ[5];B[c3];W[c2];B[a1]C[mine \\] too]LB[e5:x];W[c4])").value();
    const Record notes = read_first_record(to_sgf(annotated(record, reviewed(record, 10'000)))).value();
    const std::vector<NodeId> line = notes.main_line();
    ASSERT_EQ(line.size(), 5);
    EXPECT_THAT(std::string(notes[line[3]].get("C")), testing::StartsWith("mine ] too\n\n"));
    EXPECT_EQ(notes[line[3]].get("LB"), "e5:x");
    EXPECT_THAT(std::string(notes[line[3]].get("C")), testing::HasSubstr("proved"));
    EXPECT_EQ(notes[line[2]].children.size(), 2);
}

TEST(Review, OfAReviewedGameKeepsTheUsersEditsAndNoneOfItsOwn) {
    const Record record = read_first_record("5 c3 c2 a1 c4").value();
    const Review review = reviewed(record, 10'000);
    Record notes = annotated(record, review);
    const std::vector<NodeId> line = notes.main_line();
    notes[line[1]].set("C", std::string(notes[line[1]].get("C")) + "\nBetter was e5, I think.");
    notes[line[2]].set("C", "Mine.\nBlack has won.\n\n" + std::string(notes[line[2]].get("C")));
    const NodeId variation = notes[line[2]].children.at(1);
    notes[notes[variation].children.at(0)].children.clear();

    const Record bare = without_annotations(notes);
    EXPECT_EQ(bare[line[1]].get("C"), "Better was e5, I think.");
    EXPECT_EQ(bare[line[2]].get("C"), "Mine.\nBlack has won.");
    EXPECT_EQ(bare[line[2]].children.size(), 2);
    EXPECT_EQ(bare[line[3]].get("C"), "");
    EXPECT_EQ(annotated(notes, review)[line[2]].children.size(), 2);

    const Record own =
        read_first_record("(;SZ[5];B[c3]C[White's chance is 10%.];W[c2]C[Black has won.])").value();
    EXPECT_EQ(without_annotations(own), own);
}

TEST(Review, SaysWhatIsUnsureAndWhatIsUnproved) {
    Random random(2);
    Record record = random_game(Geometry(11), random);
    record[record.main_line()[12]].children.clear();
    const Review review = reviewed(record, 100);
    EXPECT_THAT(review_summary(review), testing::HasSubstr("No losing move was proved"));
    EXPECT_EQ(unproved_loss(reviewed(read_first_record("5 c3 c2 a1 c4").value(), 10'000)), "");

    std::vector<Mistake> mistakes{{1, 0.4}, {2, 0.4}, {3, 0.4}, {4, 0.12}, {5, 1, true}};
    mark_unsure(mistakes, {{1, 0.3}, {2, 0.11}, {4, 0.4}});
    for (const Mistake& mistake : mistakes)
        EXPECT_EQ(mistake.unsure, mistake.stage >= 2 && mistake.stage <= 4);
}

// A puzzle is a move that the policy overlooks, and on so small a board a trained one overlooks next to none.
TEST(Puzzles, HaveTheOneWinningMoveThatExhaustiveSearchFinds) {
    Engine engine({.memory_mb = 4, .network = network_of_even_policy()});
    Random random(4);
    int found = 0;
    for (int game = 0; game < 3000 && found < 5; ++game) {
        const Position position = random_position(Geometry(6), 14, random);
        for (const Puzzle& puzzle :
             find_puzzles(engine, {{.position = position, .mover = kColors[game % 2]}}, 50, PlayOn::Yes)) {
            Position reached = position;
            Color mover = kColors[game % 2];
            for (const Cell cell : puzzle.variation)
                reached.place(std::exchange(mover, opponent(mover)), cell);
            EXPECT_EQ(puzzle.position, reached);
            EXPECT_EQ(Oracle(reached).winning_moves(mover), CellSet{puzzle.line.front()}) << reached;
            EXPECT_LT(puzzle.prior, 0.5);
            ++found;
        }
    }
    EXPECT_GE(found, 5);
}

}  // namespace
}  // namespace ziggurat
