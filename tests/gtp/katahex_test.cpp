#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include "gtp/commands/coordinates.h"
#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

std::vector<std::string> policy_words(const std::string& reply) {
    const std::size_t start = reply.find("policy\n") + 7;
    return absl::StrSplit(reply.substr(start, reply.find("\npolicyPass") - start), absl::ByAnyChar(" \n"));
}

TEST(DoubledCoordinates, NameEachCellAsTheClientsDo) {
    EXPECT_EQ(client_name(Coordinates::Doubled, Geometry(11), Move::stone(Cell{})), "B22");
    for (const Geometry board : {Geometry(19), Geometry(5, 14)}) {
        for (const Cell cell : board.cells()) {
            const int c = board.column(cell) + 1;
            const int r = board.row(cell) + 1;
            for (const std::string& word : {client_name(Coordinates::Doubled, board, Move::stone(cell)),
                                            absl::StrCat("(", 2 * c + r - 2, ",", 2 * r - 1, ")")})
                EXPECT_EQ(parse_client_move(Coordinates::Doubled, board, word).value(), Move::stone(cell))
                    << word;
        }
    }
    for (const char* word :
         {"(", "()", "(1,1,1)", "(-1,1)", "B21", "B24", "I2", "AAA2", "22", "B99999999999"})
        EXPECT_FALSE(parse_client_move(Coordinates::Doubled, Geometry(11), word).ok()) << word;
}

TEST(RawNetwork, GivesEveryEmptyCellAChanceEvenIfItIsFilledIn) {
    Client client;
    client.ask("boardsize 7 5");
    client.ask("set_position black b2 white d3");
    const std::vector<std::string> words = policy_words(client.ask("kata-raw-nn 0"));
    ASSERT_EQ(words.size(), 35);
    double total = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        EXPECT_EQ(words[i] == "NAN", i == 8 || i == 17);
        if (words[i] == "NAN") continue;
        EXPECT_GT(std::stod(words[i]), 0) << i;
        total += std::stod(words[i]);
    }
    EXPECT_NEAR(total, 1, 1e-5);
    EXPECT_EQ(policy_words(client.ask("kata-raw-nn 1"))[8], "NAN");
    EXPECT_THAT(client.ask("kata-raw-nn-batch 0 | black b2 white d3 |"),
                testing::HasSubstr("position 1\n" + client.ask("kata-raw-nn 0") + "\nposition 2"));
}

TEST(RawNetwork, FinishesAChainThatFillInHasWon) {
    Client client;
    client.ask("boardsize 3");
    client.ask("set_position black b2 black b1");
    const std::vector<std::string> words = policy_words(client.ask("kata-raw-nn 0"));
    EXPECT_GT(std::stod(words[6]) + std::stod(words[7]), 0.99);
}

TEST(KataGenmoveAnalyze, ReportsTheMoveThatItPlaysFirst) {
    Client client;
    client.ask("param_ziggurat level 1");
    client.ask("play b c2");
    const std::string reply = client.ask("kata-genmove_analyze white maxmoves 2");
    const std::string move = client.ask("list_stones w");
    EXPECT_THAT(reply,
                testing::MatchesRegex("\ninfo move " + move +
                                      " visits [1-9][0-9]* winrate 0[.0-9]+ prior 0[.0-9]+ order 0 pv " +
                                      move + "[^\n]*\nplay " + move));
    EXPECT_THAT(reply, testing::Not(testing::HasSubstr("order 2")));
    EXPECT_THAT(client.send("kata-analyze b 10 allow b"), testing::HasSubstr("allow needs"));
    EXPECT_THAT(client.send("kata-analyze b ten"), testing::HasSubstr("'ten' is not"));
}

}  // namespace
}  // namespace ziggurat::gtp
