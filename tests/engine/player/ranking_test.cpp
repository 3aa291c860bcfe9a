#include <gtest/gtest.h>

#include "engine/api/engine.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

void expect_well_formed(const RankRequest& request, const Ranking& ranking) {
    ASSERT_FALSE(ranking.moves.empty());
    EXPECT_TRUE(std::ranges::is_sorted(ranking.moves, std::greater(), &RankedMove::win_chance));
    CellSet ranked;
    for (const RankedMove& move : ranking.moves) {
        EXPECT_FALSE(ranked.contains(move.cell));
        ranked.insert(move.cell);
        EXPECT_EQ(move.winner.has_value(), move.win_chance == 0 || move.win_chance == 1);
        ASSERT_EQ(move.line.at(0), move.cell);
        CellSet empty = request.position.empty_cells();
        for (const Cell cell : move.line) {
            ASSERT_TRUE(empty.contains(cell));
            empty.erase(cell);
        }
    }
    EXPECT_TRUE(request.others > 0 ? request.listed.subset_of(ranked) : request.listed == ranked);
}

TEST(Ranking, OfOneMoveIsTheSearchsFavourite) {
    Random random(6);
    for (int round = 0; round < 8; ++round) {
        const Position position = random_position(Geometry(9), 76, random);
        Engine engine({.memory_mb = 16});
        Engine other({.memory_mb = 16});
        // The first round gives the search of the position 32 nodes, after one for the solver.
        const Ranking one = engine.rank({position, Color::Black, {}, 1}, {.nodes = 33});
        ASSERT_TRUE(other.solve(position, Color::Black, {.nodes = 1}).ok());
        ASSERT_EQ(one.moves.size(), 1);
        EXPECT_EQ(one.moves[0].cell, other.survey({position, Color::Black}, {.nodes = 32}).moves[0].cell)
            << position;
    }
}

// The favourite, e6, is refuted late, and the moves behind it look good only until their ladders are read.
TEST(Ranking, ChecksAMoveThatInheritsTheLead) {
    const Position position =
        after_moves(Geometry(13),
                    "m5 g7 d5 d3 b3 c5 l4 i10 e9 e8 j9 k7 l7 k8 l8 l6 m6 l5 m4 l3 k4 k3 "
                    "j4 j3 i4 i3 h4 h3 g4 g3 f3 f4");
    Engine engine({.memory_mb = 16});
    const RankedMove best = engine.rank({position, Color::Black}, {.nodes = 600}).moves.front();
    const Ranking deeper = engine.rank({position, Color::Black, {best.cell}, 0}, {.nodes = 400});
    EXPECT_NEAR(best.win_chance, deeper.moves.front().win_chance, 0.25);
}

TEST(Ranking, ProvesWhatExhaustiveSearchDoes) {
    Random random(3);
    Engine engine({.memory_mb = 16});
    for (int round = 0; round < 200; ++round) {
        const Position position = random_position(Geometry(5), 12, random);
        const Color mover = kColors[round % 2];
        const absl::StatusOr<RankRequest> request =
            rank_request(position, mover, round % 3 == 0 ? position.empty_cells() : CellSet());
        if (!request.ok()) continue;
        SCOPED_TRACE(position);
        const Ranking ranking = engine.rank(*request, {});
        expect_well_formed(*request, ranking);
        Oracle oracle(position);
        EXPECT_EQ(ranking.winner, oracle.winner(mover));
        EXPECT_EQ(ranking.moves.front().winner, oracle.winner(mover));
        for (const RankedMove& move : ranking.moves)
            EXPECT_EQ(move.winner, oracle.winner_after(mover, move.cell));
    }
}

TEST(Ranking, WithTheCircuitOwesNothingToTheNetwork) {
    Network other = *builtin_network();
    std::ranges::reverse(other.stem.convolution.packed_weights);
    const auto thoughts = [](EvaluatorKind evaluator, const Network& network) {
        Engine engine(
            {.memory_mb = 16, .evaluator = evaluator, .network = std::make_shared<Network>(network)});
        const Geometry board(8);
        const Position position = Position(board).with(Color::Black, board.cell(0, 2));
        std::vector<double> found{static_cast<double>(
            engine.solve(Position(Geometry(7)).with(Color::Black, Cell{}), Color::White, {})->nodes)};
        for (const RankedMove& move : engine.rank({position, Color::White}, {.nodes = 100}).moves)
            found.insert(found.end(), {static_cast<double>(index(move.cell)), move.win_chance});
        return found;
    };
    EXPECT_EQ(thoughts(EvaluatorKind::Circuit, other), thoughts(EvaluatorKind::Circuit, *builtin_network()));
    EXPECT_NE(thoughts(EvaluatorKind::Network, other), thoughts(EvaluatorKind::Network, *builtin_network()));
}

TEST(Ranking, IsWholeUnderAnyLimit) {
    Random random(4);
    std::stop_source stopped;
    stopped.request_stop();
    for (const int threads : {1, 2}) {
        Engine engine({.threads = threads, .memory_mb = 16});
        for (const Limits& limits :
             {Limits{.nodes = 0}, Limits{.nodes = 200}, Limits{.stop = stopped.get_token()}}) {
            const Position position = random_position(Geometry(11), 111, random);
            const RankRequest request{position, Color::Black, {random_cell(position.empty_cells(), random)}};
            const Ranking ranking = engine.rank(
                request, limits, [&](const Ranking& so_far) { expect_well_formed(request, so_far); });
            expect_well_formed(request, ranking);
            EXPECT_LE(ranking.nodes, 250);
        }
    }
}

// Level 0 is a random player. Each has Black in half of the games.
int wins_of(int level, int other, Geometry board, int games) {
    Random random(1);
    Engine first({.memory_mb = 16, .level = level});
    Engine second({.memory_mb = 16, .seed = 1, .level = std::max(other, 1)});
    int wins = 0;
    for (int game = 0; game < games; ++game) {
        const Color ours = kColors[game % 2];
        Position position(board);
        for (Color mover = Color::Black; !position.winner(); mover = opponent(mover)) {
            Engine& engine = mover == ours ? first : second;
            const Cell cell =
                mover != ours && other == 0
                    ? random_cell(position.empty_cells(), random)
                    : engine.choose_move(position, mover, SwapRule::Off, {.nodes = 50}).cell.value();
            EXPECT_TRUE(position.empty_cells().contains(cell));
            position.place(mover, cell);
        }
        wins += position.winner() == ours ? 1 : 0;
    }
    return wins;
}

TEST(Levels, TheFirstBeatsARandomPlayerButNotAlways) {
    const int wins = wins_of(1, 0, Geometry(5), 200);
    EXPECT_GT(wins, 120);
    EXPECT_LT(wins, 195);
}

TEST(Levels, RiseInStrength) {
    EXPECT_GE(wins_of(4, 2, Geometry(9), 20), 14);
    EXPECT_GE(wins_of(8, 4, Geometry(9), 30), 22);
}

TEST(Levels, LearnNothingFromAnalysis) {
    const Position position = after_moves(Geometry(7), "c2 d4 b5 a7 e3");
    Engine engine({.memory_mb = 16, .level = 7});
    ASSERT_TRUE(engine.solve(position, Color::White, {})->winner);
    EXPECT_FALSE(engine.choose_move(position, Color::White, SwapRule::Off, {}).winner);
}

TEST(Levels, FinishGamesOnAnyBoard) {
    for (int level = 1; level < kFullStrength; ++level) {
        EXPECT_EQ(wins_of(level, level, Geometry(1), 2), 1);
        EXPECT_GT(wins_of(level, 0, Geometry(2, 5), 8), 2);
    }
}

}  // namespace
}  // namespace ziggurat
