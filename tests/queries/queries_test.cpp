#include <gmock/gmock.h>

#include <sstream>

#include "engine/base/lines.h"
#include "queries/query_server.h"

namespace ziggurat::queries {
namespace {

using testing::HasSubstr;

std::vector<Json> replies_to(const std::string& lines, int threads = 1) {
    std::vector<std::unique_ptr<Engine>> engines;
    for (int i = 0; i < threads; ++i)
        engines.push_back(std::make_unique<Engine>(EngineSettings{.memory_mb = 8}));
    std::istringstream input(lines);
    std::stringstream output;
    serve(input, output, engines, {.caps = {.nodes = 30}});
    std::vector<Json> replies;
    for (std::string line; std::getline(output, line);) replies.push_back(Json::parse(line));
    return replies;
}

// `fields` are those of a query, but for its id.
Json reply_to(const std::string& fields) {
    const std::vector<Json> replies = replies_to(R"({"id":"q",)" + fields + "}");
    EXPECT_EQ(replies.size(), 1) << Json(replies);
    EXPECT_EQ(replies.at(0)["id"], "q");
    return replies.back();
}

const std::string kEndless = R"("boardXSize":13,"maxVisits":1e12)";

TEST(Queries, AnalyseEachTurnForItsMover) {
    const std::vector<Json> replies = replies_to(
        R"({"id":"a","boardXSize":9,"boardYSize":9,"rules":"x","komi":0,"initialStones":[["B","A1"]],"initialPlayer":"W",)"
        R"("moves":[["W","E5"],["B","d4"]],"analyzeTurns":[2,0],"maxVisits":20,"includePolicy":true})");
    ASSERT_EQ(replies.size(), 2);
    EXPECT_EQ(replies[0]["turnNumber"], 2);
    EXPECT_EQ(replies[1]["turnNumber"], 0);
    EXPECT_EQ(replies[0]["policy"][40], -1);
    EXPECT_GT(replies[1]["policy"][40], 0);
    for (const Json& reply : replies) {
        EXPECT_EQ(reply["isDuringSearch"], false);
        EXPECT_EQ(reply["policy"].size(), 82);
        EXPECT_EQ(reply["rootInfo"]["currentPlayer"], "W");
        EXPECT_GT(reply["rootInfo"]["winrate"], 0.5);
        EXPECT_THAT(reply["rootInfo"]["visits"].get<int>(), testing::AllOf(testing::Gt(5), testing::Le(30)));
        EXPECT_EQ(reply["moveInfos"][0]["pv"][0], reply["moveInfos"][0]["move"]);
    }
}

TEST(Queries, GiveProvedResultsAndKeepToTheAllowedMoves) {
    const Json reply = reply_to(
        R"("boardXSize":3,"maxVisits":500,"allowMoves":[{"player":"B","moves":["a1","b2"],"untilDepth":1}])");
    ASSERT_EQ(reply["moveInfos"].size(), 2);
    EXPECT_EQ(reply["moveInfos"][0]["move"], "b2");
    EXPECT_EQ(reply["moveInfos"][0]["result"], "win");
    EXPECT_EQ(reply["moveInfos"][1]["result"], "loss");
    EXPECT_EQ(reply_to(R"("boardXSize":3,"moves":["b2"],"allowSwap":true)")["moveInfos"][0]["move"], "swap");
    const Json over = reply_to(R"("boardXSize":1,"moves":["a1"])");
    EXPECT_EQ(over["moveInfos"], Json::array());
    EXPECT_EQ(over["rootInfo"]["winrate"], 0);
}

TEST(Queries, DescribeAPositionWithItsShortestChainAndALink) {
    const Json won = reply_to(R"("action":"position","record":"3 b2 a1 a2 c2 c1 c3 b3")");
    EXPECT_EQ(won["winner"], "B");
    EXPECT_EQ(won["chain"], Json({"c1", "b2", "b3"}));
    EXPECT_EQ(won["last"], "b3");
    EXPECT_EQ(reply_to(R"("action":"position","record":"3 b1")")["maySwap"], true);
    EXPECT_EQ(reply_to(R"("action":"position","record":"3 b1 swap")")["last"], "a2");

    for (const char* step :
         {R"({"white":["a1","c3"]})", R"({"black":["a1"],"toMove":"B"})", R"({"toMove":"W"})"}) {
        const Json set_up =
            reply_to(R"("action":"position","boardXSize":3,"nodes":[)" + std::string(step) + "]");
        const Json linked = reply_to(R"("action":"position","record":)" + set_up["link"].dump());
        for (const char* key : {"black", "white", "currentPlayer"})
            EXPECT_EQ(linked[key], set_up[key]) << step;
    }
}

TEST(Queries, ARecordSurvivesAsNodes) {
    const Json sgf =
        "(;CA[UTF-8]SZ[4:3]PB[Zoë]AB[a1]PL[B](;B[b2]C[a \\] b];W[resign])(;B[c3](;AE[a1])(;W[forfeit])))";
    const Json game =
        reply_to(R"("action":"read_record","includeNodes":true,"record":)" + sgf.dump())["games"][0];
    EXPECT_EQ(game["nodes"].size(), 6);
    EXPECT_EQ(game["nodes"][3]["parent"], 0);
    const Json written =
        reply_to(R"("action":"write_record","boardXSize":4,"boardYSize":3,"nodes":)" + game["nodes"].dump());
    EXPECT_EQ(written["sgf"], game["sgf"]);

    // "3 a1", and on a second line "4 b2", in UTF-16.
    const Json later =
        reply_to(R"("action":"read_record","game":2,"recordBase64":"//4zACAAYQAxAAoANAAgAGIAMgA=")");
    ASSERT_EQ(later["games"].size(), 1);
    EXPECT_EQ(later["games"][0]["boardXSize"], 4);
}

TEST(Queries, InspectWhatIsKnownWithoutSearch) {
    const Json reply = reply_to(R"("action":"inspect","record":"7 e2 a1 d3")");
    EXPECT_EQ(reply["capturedByBlack"], Json({"d1", "e1", "f1", "d2"}));
    EXPECT_THAT(reply["connections"].dump(), HasSubstr(R"("carrier":["e1","f1"])"));
    EXPECT_THAT(reply["mustPlay"].size(), testing::AllOf(testing::Gt(0), testing::Lt(30)));
    EXPECT_EQ(reply_to(R"("action":"inspect","boardXSize":11)")["mustPlay"], Json());
}

TEST(Queries, ASearchGoesOnOnlyIfAsked) {
    const std::string query = R"({"id":"a","record":"11 a3 f6")";
    const std::vector<Json> replies =
        replies_to(query + "}\n" + query + R"(,"keepSearch":true})" + "\n" + query + "}");
    EXPECT_GT(replies.at(1)["rootInfo"]["visits"], 30);
    EXPECT_LE(replies.at(2)["rootInfo"]["visits"], 30);
}

TEST(Queries, ABadFieldIsNamed) {
    for (
        const auto& [fields, name] : std::initializer_list<std::pair<const char*, const char*>>{
            {R"("moves":[])", "boardXSize"},
            {R"("boardXSize":20)", "boardXSize"},
            {R"("recordBase64":"?")", "recordBase64"},
            {R"("boardXSize":5,"nodes":[{},{"parent":1}])", "nodes"},
            {R"("boardXSize":5,"nodes":[{"black":["a1"],"white":["a1"]}])", "nodes"},
            {R"("boardXSize":5,"nodes":[{"properties":{"SZ":["9"]}}])", "nodes"},
            {R"("boardXSize":5,"nodes":[{"black":["a1"]},{"move":["W","a1"]}])", "nodes"},
            {R"("action":"write_record","boardXSize":5,"nodes":[{"black":["a1"]},{},{"parent":0,"move":["W","a1"]}])",
             "nodes"},
            {R"("boardXSize":5,"boardYSize":1.5)", "boardYSize"},
            {R"("boardXSize":5,"moves":[["B","a1"],["W","a1"]])", "moves"},
            {R"("boardXSize":5,"moves":"a1")", "moves"},
            {R"("boardXSize":5,"initialStones":[["B","pass"]])", "initialStones"},
            {R"("boardXSize":5,"analyzeTurns":[1])", "analyzeTurns"},
            {R"("boardXSize":5,"maxVisits":0)", "maxVisits"},
            {R"("boardXSize":5,"overrideSettings":{"maxTime":"1"})", "overrideSettings"},
            {R"("boardXSize":5,"avoidMoves":[{"player":"B"}])", "avoidMoves"},
            {R"("boardXSize":5,"priorities":[1,2])", "priorities"},
            {R"("boardXSize":5,"record":"4 a1")", "boardXSize"},
            {R"("action":"dance")", "action"},
            {R"("action":"terminate")", "terminateId"},
            {R"("action":"choose_move","boardXSize":5,"level":11)", "level"},
            {R"("action":"check_link","boardXSize":5,"from":"a1","to":"up")", "to"},
            {R"("action":"review","record":"(;SZ[5];B[z9]")", "record"},
            {R"("action":"read_record","record":"")", "record"}}) {
        const Json reply = reply_to(fields);
        EXPECT_EQ(reply["field"], name) << reply;
        EXPECT_THAT(reply["error"].get<std::string>(), HasSubstr(name));
    }
}

TEST(Queries, ABadLineCostsNoOther) {
    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
    const std::vector<Json> replies = replies_to(
        "\xEF\xBB\xBF{\"id\":1}\r\n\n{oops\xFF\n[]\n{\"x\":1e999}\n" + std::string(kMaxLineBytes + 1, ' ') +
        "{}\n" + R"({"id":"v","action":"query_version","x":)" + deep + "}\n" +
        R"({"id":"last","boardXSize":2})");
    ASSERT_EQ(replies.size(), 8);
    EXPECT_EQ(replies[0]["field"], "id");
    for (int i = 0; i < 5; ++i) EXPECT_TRUE(replies[i].contains("error")) << i;
    EXPECT_EQ(replies[5]["name"], "ziggurat");
    EXPECT_EQ(replies[6]["field"], "x");
    EXPECT_EQ(replies[7]["rootInfo"]["result"], "win");
}

TEST(Queries, OnTwoThreadsEachEndsOnceWhenTerminated) {
    std::string lines = R"({"id":"long","moves":["a2","g7"],"analyzeTurns":[0,1,2],)" + kEndless + "}\n";
    for (int i = 0; i < 20; ++i)
        lines += R"({"id":"short","boardXSize":4,"priority":1})"
                 "\n";
    lines += R"({"id":"end","action":"terminate","terminateId":"long"})";
    std::map<std::string, int> counts;
    for (const Json& reply : replies_to(lines, 2)) {
        ++counts[reply["id"]];
        EXPECT_TRUE(reply["id"] != "short" || reply.contains("moveInfos"));
    }
    EXPECT_EQ(counts, (std::map<std::string, int>{{"long", 3}, {"short", 20}, {"end", 1}}));
}

TEST(Queries, ReportWhileTheySearch) {
    const std::vector<Json> replies =
        replies_to(R"({"id":"r","boardXSize":9,"reportDuringSearchEvery":1e-9})");
    ASSERT_GT(replies.size(), 2);
    for (const Json& reply : replies) {
        EXPECT_EQ(reply["isDuringSearch"], &reply != &replies.back());
        EXPECT_FALSE(reply["moveInfos"].empty());
    }
}

TEST(Queries, MoreThanTheQueueHoldsAreAllAnswered) {
    std::string lines;
    for (std::size_t i = 0; i < kMostWaitingTasks + 100; ++i)
        lines += R"({"id":"","boardXSize":1,"moves":["a1"]})"
                 "\n";
    EXPECT_EQ(replies_to(lines).size(), kMostWaitingTasks + 100);
}

TEST(Queries, SolveLinkChooseReviewAndRead) {
    const Json solved = reply_to(R"("action":"solve","boardXSize":3,"allMoves":true,"maxVisits":1000)");
    EXPECT_EQ(solved["winningMoves"], Json({"c1", "a2", "b2", "c2", "a3"}));
    EXPECT_EQ(solved["result"], "win");
    EXPECT_EQ(reply_to(R"("action":"solve","boardXSize":11,"moves":["a2"],"maxVisits":1)")["result"],
              "unknown");
    EXPECT_EQ(reply_to(R"("action":"check_link","boardXSize":5,"from":"b2","to":"c3")")["connection"],
              "full");
    EXPECT_EQ(reply_to(R"("action":"choose_move","record":"3 b1 a1 b2 a3","level":1)")["move"], "b3");

    const Json review = reply_to(
        R"x("action":"review","record":"(;SZ[5]PB[First];B[c3];W[c2];B[a1];W[c4])","maxVisits":5000)x");
    EXPECT_EQ(review["black"], "First");
    EXPECT_EQ(review["mistakes"][1]["move"], "a1");
    EXPECT_EQ(review["positions"].size(), 5);

    const Json game =
        reply_to(R"x("action":"read_record","record":"(;SZ[5:4]AB[a1]PL[W];W[c2])")x")["games"][0];
    EXPECT_EQ(game["boardYSize"], 4);
    EXPECT_EQ(game["initialStones"].dump() + game["moves"].dump(), R"([["B","a1"]][["W","c2"]])");
}

}  // namespace
}  // namespace ziggurat::queries
