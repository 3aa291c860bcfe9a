// What a review says, sentence by sentence.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "engine/board/notation.h"
#include "engine/records/reader.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "render/annotations.h"
#include "render/commentary.h"
#include "render/review_page.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

using testing::HasSubstr;
using testing::Not;

Review review_of(const Record& record, std::uint64_t nodes, bool allow_swap = false,
                 const Rules& rules = {}) {
    Engine engine({.memory_mb = 4, .rules = rules});
    return review_game(engine, stages_of(record, allow_swap).value(), {.nodes = nodes});
}

std::string summary_of(const std::string& text, std::uint64_t nodes = 5000, bool allow_swap = false) {
    return review_summary(review_of(read_first_record(text).value(), nodes, allow_swap));
}

// It may stop anywhere, and have passes, either swap and a resignation.
Record untidy_game(Geometry board, Random& random) {
    Game game = literal_game(board);
    for (auto left = 1 + random() % 8; left > 0 && !game.winner(); --left) {
        Move move = random() % 12 == 0 ? Move::pass()
                                       : Move::stone(random_cell(game.position().empty_cells(), random));
        if (game.may_swap(game.to_move()) && random() % 2 == 0)
            move = random() % 2 == 0 ? Move::swap_pieces() : Move::swap_sides();
        EXPECT_TRUE(game.play(game.to_move(), move).ok());
    }
    if (!game.winner() && random() % 2 == 0) {
        EXPECT_TRUE(game.play(game.to_move(), Move::resign()).ok());
    }
    return record_of(game);
}

// Holds each sentence that speaks of a proof against exhaustive search.
class ClaimChecker {
  public:
    ClaimChecker(const Review& review, std::map<std::string, int>& seen)
        : stages_(review.stages), seen_(seen) {}

    void check(std::size_t number, const std::string& comment) {
        for (const std::string& sentence :
             std::vector<std::string>(absl::StrSplit(comment, absl::ByAnyChar(".\n")))) {
            if (absl::StrContains(sentence, "proved") || absl::StrContains(sentence, "wins by")) {
                EXPECT_TRUE(holds(number, std::string(absl::StripAsciiWhitespace(sentence))))
                    << sentence << " at stage " << number;
            }
        }
    }

  private:
    Color plain_winner(std::size_t number) {
        if (!truths_.contains(number))
            truths_[number] = Oracle(stages_[number].position).winner(stages_[number].mover);
        return truths_[number];
    }

    // Whoever may swap has a win, and so the first move has none.
    Color winner(std::size_t number) {
        const Stage& stage = stages_[number];
        if (stage.swap == SwapRule::Off) return plain_winner(number);
        return stage.swap == SwapRule::WeMaySwap ? stage.mover : opponent(stage.mover);
    }

    bool wins(std::size_t number, const std::string& word) {
        const Stage& stage = stages_[number];
        if (word == "swap") return stage.swap == SwapRule::WeMaySwap && plain_winner(number) != stage.mover;
        const Cell cell = parse_cell(stage.position.geometry(), word).value();
        return stage.swap != SwapRule::OpponentMaySwap &&
               Oracle(stage.position).winner_after(stage.mover, cell) == stage.mover;
    }

    bool wins_from(std::size_t number, Color color) {
        for (; number < stages_.size(); ++number) {
            if (winner(number) != color) return false;
        }
        return true;
    }

    bool holds(std::size_t number, const std::string& sentence) {
        std::smatch match;
        const auto matches = [&](const std::string& pattern) {
            static std::map<std::string, std::regex> compiled;
            return std::regex_match(sentence, match, compiled.try_emplace(pattern, pattern).first->second);
        };
        const auto says = [&](const char* pattern) {
            const bool found = matches(pattern);
            if (found) ++seen_[pattern];
            return found;
        };
        const auto named = [&] { return parse_color(match.str(1)).value(); };
        const Stage& stage = stages_[number];
        const auto victor_after_move = [&] {
            return stage.follows_swap_of_sides() ? stage.turn->color : opponent(stage.turn->color);
        };
        if (says("(\\w+) has a proved win")) return winner(number) == named();
        if (says("From here on (\\w+) is proved lost")) return wins_from(number, opponent(named()));
        if (says("From here on (\\w+) had a proved win")) return wins_from(number, named());
        if (says("(\\w+) wins by (\\w+)")) return stage.mover == named() && wins(number, match.str(2));
        if (says("The losing move: (\\w+) was proved to win"))
            return wins(number - 1, match.str(1)) && wins_from(number, victor_after_move());
        if (says("This gives away a proved win, which (\\w+) would have kept"))
            return wins(number - 1, match.str(1)) && winner(number) == victor_after_move();
        if (says("The losing move: this gave up a proved win, by (\\w+)"))
            return stage.ending->loser == stage.mover && wins(number, match.str(1));
        if (matches("(\\w+) was proved to win, and after .*")) return wins(number - 1, match.str(1));
        return sentence == "The losing move: this gave up a proved win" &&
               winner(number) == stage.ending->loser;
    }

    const std::vector<Stage>& stages_;
    std::map<std::string, int>& seen_;
    std::map<std::size_t, Color> truths_;
};

void check_claims(int games) {
    // With all its knowledge, the engine would solve boards this small at a glance.
    const Rules weak{.fill_in = false,
                     .inferior_moves = false,
                     .templates = false,
                     .captured_overlap = false,
                     .semi_reach = 0};
    Random random(15);
    std::map<std::string, int> seen;
    int with_gaps = 0;
    for (int game = 0; game < games; ++game) {
        const Record record = untidy_game(game % 4 == 0 ? Geometry(4, 3) : Geometry(4), random);
        SCOPED_TRACE(to_sgf(record));
        const Review review =
            review_of(record, game % 5 == 0 ? 1000 : random() % 12, random() % 3 == 0, weak);
        const Record notes = annotated(record, review);
        ClaimChecker checker(review, seen);
        for (std::size_t number = 0; number < review.stages.size(); ++number)
            checker.check(number, std::string(notes[review.stages[number].node].get("C")));
        const auto unproved = [](const Stage& stage) { return !stage.winner && stage.swap == SwapRule::Off; };
        with_gaps += std::ranges::any_of(review.stages, unproved) ? 1 : 0;
        EXPECT_EQ(review_summary(review).find("From here on") != std::string::npos,
                  review.stages.back().winner.has_value());
    }
    EXPECT_EQ(seen.size(), 7) << "a kind of claim never came up";
    EXPECT_GT(with_gaps, games / 8);
}

TEST(Claims, EverySentenceAboutAProofIsTrue) { check_claims(100); }
TEST(SlowClaims, EverySentenceAboutAProofIsTrue) { check_claims(1500); }

TEST(Claims, NothingIsSaidOfTheRestOfAGameWhoseEndIsUnproved) {
    for (const char* game : {"7 b2", "9 e6 c5 a1 i6 e9"})
        EXPECT_THAT(summary_of(game, 1000), Not(HasSubstr("From here on White is proved lost"))) << game;
}

TEST(Claims, ASwapIsJudged) {
    EXPECT_THAT(summary_of("5 a1 swap"), HasSubstr("Move 2, White swap-pieces. The losing move"));
    EXPECT_THAT(summary_of("5 a1 swap-sides"), HasSubstr("Move 2, White swap-sides. The losing move"));
    EXPECT_THAT(summary_of("5 c3 swap"), HasSubstr("No mistake was found"));
    EXPECT_THAT(summary_of("5 c3 b2", 5000, true),
                HasSubstr("White b2. The losing move: swap was proved to win"));
    EXPECT_THAT(summary_of("5 c3 b2"), HasSubstr("No mistake was found"));
    EXPECT_THAT(summary_of("(;GM[11]SZ[5];W[c3];B[a1])", 5000, true), Not(HasSubstr("swap")));
    EXPECT_THAT(summary_of("13 a7 g7", 60, true),
                HasSubstr("a7 is held to be a strong first move. Better was swap"));
    EXPECT_THAT(summary_of("13 a1 swap", 60), HasSubstr("a1 is held to be a weak first move"));
    EXPECT_THAT(summary_of("13 g3 swap", 60), HasSubstr("No mistake was found"));
}

TEST(Claims, GivingUpAProvedWinIsTheLosingMove) {
    const std::string resigned = summary_of("5 a1 resign");
    EXPECT_THAT(resigned, HasSubstr("White resigned. The losing move"));
    EXPECT_THAT(resigned, Not(HasSubstr("Move 1, Black a1. The losing move")));
    EXPECT_THAT(resigned, Not(HasSubstr("proved lost")));
    EXPECT_THAT(summary_of("(;SZ[5]RE[B+Resign];B[a1])"), HasSubstr("White resigned. The losing move"));
    EXPECT_THAT(summary_of("(;SZ[5]RE[B+T];B[a1])"),
                HasSubstr("White lost on time. The position was a proved win"));
    EXPECT_THAT(summary_of("5 c3 resign"), Not(HasSubstr("resigned")));
    EXPECT_THAT(summary_of("5 a1 pass"), HasSubstr("Move 2, White pass. The losing move"));
}

TEST(Claims, NamesFollowASwapOfSides) {
    const Record record =
        read_first_record("(;GM[11]SZ[5]PB[Ann]PW[Bob]RE[B+R];B[d4];W[swap-sides];W[c5];B[a1])").value();
    const Review review = review_of(record, 5000);
    EXPECT_THAT(review_summary(review), HasSubstr("Move 4, Black a1, by Bob"));
    const std::string page = review_page(record, review);
    for (const char* said :
         {"Bob (Black) against Ann (White)", "Ann (White) won", "Move 1, Black d4, by Ann"})
        EXPECT_THAT(page, HasSubstr(said));
}

// This fails if a sentence is added to the commentary and not to the lists of render/annotations.cpp.
TEST(Claims, AllComeOffAgainBeforeASecondReview) {
    Random random(8);
    for (int game = 0; game < 150; ++game) {
        Record record = untidy_game(Geometry(game % 10 == 0 ? 9 : 4), random);
        if (game % 2 == 0) record[record.main_line().back()].add_comment("Mine.\n\nBetter was a1.");
        const Review review = review_of(record, game % 10 == 0 ? 40 : 2000, game % 3 == 0);
        const Record saved = read_first_record(to_sgf(annotated(record, review))).value();
        EXPECT_EQ(to_sgf(without_annotations(saved)), to_sgf(read_first_record(to_sgf(record)).value()));
    }
}

}  // namespace
}  // namespace ziggurat
