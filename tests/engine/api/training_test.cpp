#include <gmock/gmock.h>

#include "engine/api/training/batches.h"
#include "engine/api/training/policy_move.h"
#include "engine/api/training/real_games.h"
#include "engine/api/training/sample_file.h"
#include "engine/api/training/self_play.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

TrainingGame game_on(int side, std::uint32_t number) {
    return play_training_game({.sides = {side}, .nodes = 12, .seed = 1}, number, {}).value();
}

TEST(Training, ASampleThatIsSureIsRight) {
    int sure = 0;
    for (std::uint32_t number = 1; number <= 60; ++number) {
        const TrainingGame game = game_on(1 + static_cast<int>(number % 4), number);
        for (std::size_t i = 0; i < game.samples.size(); ++i) {
            const TrainingSample& sample = game.samples[i];
            const Position position = game.position_after(game.opening + i);
            if ((sample.value != 0 && sample.value != 1) || position.empty_cells().size() > 13) continue;
            ++sure;
            const Color mover = mover_after(game.opening + i);
            EXPECT_EQ(Oracle(position).winner(mover) == mover, sample.value == 1) << position;
        }
    }
    EXPECT_GT(sure, 30);
}

TEST(Training, PoliciesAreChancesOfLegalMoves) {
    const TrainingGame game = game_on(9, 1);
    ASSERT_GT(game.samples.size(), 4);
    for (std::size_t i = 0; i < game.samples.size(); ++i) {
        double total = 0;
        for (const auto& [cell, chance] : game.samples[i].policy) {
            EXPECT_TRUE(game.position_after(game.opening + i).empty_cells().contains(cell));
            total += chance;
        }
        EXPECT_NEAR(total, game.samples[i].policy.empty() ? 0 : 1, 0.15);
    }
    EXPECT_THAT(game.value_targets(), testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
}

// Black leads by the same chance for thirty moves, and then wins.
TEST(Training, ALeadGrowsInItsTargetsAndAnEvenGameStaysEven) {
    const auto first_target = [](float chance) {
        TrainingGame game{.winner = Color::Black};
        for (int i = 0; i < 30; ++i) {
            const float own = i % 2 == 0 ? chance : 1 - chance;
            game.samples.push_back({.value = own, .move_value = own});
        }
        return game.value_targets().front();
    };
    EXPECT_NEAR(first_target(0.5F), 0.5, 0.01);
    EXPECT_NEAR(first_target(0.75F), 0.78, 0.01);
    EXPECT_EQ(first_target(1), 1);
}

TEST(Training, AStretchOfSearchedMovesLearnsNothingFromWhatFollowsIt) {
    const TrainingSample even{.value = 0.5, .move_value = 0.5};
    const TrainingGame game{.side = 9,
                            .moves = {Cell{0}, Cell{1}, Cell{2}, Cell{3}},
                            .samples = {even, even, {.weight = 0}, even},
                            .winner = Color::White};
    const std::vector<float> targets = game.value_targets();
    EXPECT_FLOAT_EQ(targets[0], 0.5);
    EXPECT_FLOAT_EQ(targets[1], 0.5);
    EXPECT_GT(targets[3], 0.9);

    TrainingWindow window(1);
    ASSERT_TRUE(window.add(to_frame(game)).ok());
    EXPECT_EQ(window.positions(), 3);
    EXPECT_THAT(window.draw(50).values, testing::Each(testing::Gt(0.49)));
}

// Every search calls its game even, yet Black wins six in ten on 9x9 and five on 10x10.
TEST(Training, TheTargetsOfEvenPositionsFollowTheResultsOnTheirBoard) {
    const TrainingSample even{.value = 0.5, .move_value = 0.5};
    TrainingWindow window(1);
    for (int i = 0; i < 20'000; ++i) {
        for (const auto& [side, wins] : {std::pair(9, 6), std::pair(10, 5)}) {
            const TrainingGame game{.side = side,
                                    .moves = {Cell{40}, Cell{41}, Cell{42}},
                                    .samples = {even, even, {.value = 0.5, .move_value = 0.5, .weight = 0}},
                                    .winner = i % 10 < wins ? Color::Black : Color::White};
            ASSERT_TRUE(window.add(to_frame(game)).ok());
        }
    }
    for (int i = 0; i < 20; ++i) {
        const TrainingBatch batch = window.draw(1);
        const bool blacks = std::ranges::count(batch.policy, -1) == 0;
        EXPECT_NEAR(blacks ? batch.values[0] : 1 - batch.values[0], batch.side == 9 ? 0.6 : 0.5, 0.01);
    }
}

TEST(Training, AnUnseenLeadLeavesSureTargetsAndLaterStagesAlone) {
    const TrainingSample even{.value = 0.5, .move_value = 0.5};
    UnseenLead lead;
    for (int i = 0; i < 1000; ++i) lead.add({.samples = {even, {.weight = 0}}, .winner = Color::Black});
    EXPECT_GT(lead.corrected(0.5, 2), 0.6);
    EXPECT_EQ(lead.corrected(1, 3), 1);
    EXPECT_EQ(lead.corrected(0, 2), 0);
    EXPECT_EQ(lead.corrected(0.5, 30), 0.5);
}

TEST(Training, EachGameIsSearchedInPartAndEndsWithItsWinnersChain) {
    std::size_t searched = 0;
    std::size_t moves = 0;
    for (std::uint32_t number = 1; number <= 6; ++number) {
        const TrainingGame game = game_on(number % 2 == 0 ? 11 : 6, number);
        const auto count = std::ranges::count_if(game.samples, &TrainingSample::searched);
        EXPECT_GT(count, 0);
        searched += count;
        moves += game.samples.size();
        Position end = game.position_after(game.moves.size());
        end.place(game.winner, game.chain & end.empty_cells());
        EXPECT_EQ(end.winner(), game.winner);
    }
    EXPECT_LT(searched, moves * 2 / 3);
}

TEST(Training, APolicyMoveThatTheValueCallsAMistakeIsDrawnAgain) {
    const Geometry board(7);
    const std::unique_ptr<Kernel> kernel = make_kernel({.geometry = board});
    const Prediction now{.win_chance = 0.9, .policy = {{board.cell(0, 0), 0.9}, {board.cell(3, 3), 0.1}}};
    std::mt19937_64 random(1);
    const PolicyMove move = policy_move(kernel->searcher(0), Position(board), Color::Black, now, random);
    EXPECT_EQ(move.cell, board.cell(3, 3));
    EXPECT_LT(move.after.win_chance, 0.5);
}

// With an even prior, only the search's values can make one move likelier than another.
TEST(Training, ThePolicyTargetFavoursTheBetterMoves) {
    const std::unique_ptr<Kernel> kernel =
        make_kernel({.geometry = Geometry(8), .network = network_of_even_policy()});
    Searcher& searcher = kernel->searcher(0);
    double lead = 0;
    for (const char* moves : {"a3", "h2 e4 c5", "b7 d4 f3", "d1"}) {
        const Position position = after_moves(Geometry(8), moves);
        const TrainingMove move = searcher.train({position, Color::White, 1, 60, true}, {});
        const auto chance_after = [&](const CellScore& each) {
            return 1 - searcher.predict(position.with(Color::White, each.cell), Color::Black).win_chance;
        };
        ASSERT_GT(move.policy.size(), 1);
        const auto [least, most] = std::ranges::minmax(move.policy, {}, &CellScore::score);
        lead += chance_after(most) - chance_after(least);
    }
    EXPECT_GT(lead, 0.1);
}

TEST(Training, AGameDependsOnItsNumberAndSurvivesItsFrame) {
    const std::string frame = to_frame(game_on(8, 1));
    EXPECT_EQ(to_frame(game_on(8, 1)), frame);
    EXPECT_NE(game_on(8, 2).moves, game_on(8, 1).moves);
    EXPECT_EQ(to_frame(parse_frame(frame).value()), frame);
}

TEST(Training, ACutFileLosesOnlyItsLastGameAndDamageIsNoticed) {
    const std::string first = sample_file_header() + to_frame(game_on(7, 1));
    const std::string whole = first + to_frame(game_on(7, 2));
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_EQ(split_frames(std::string_view(whole).substr(0, size)).value().size(),
                  size < first.size() ? 0 : 1);
    for (const std::size_t written : {first.size(), first.size() + 20})
        EXPECT_EQ(split_frames(whole.substr(0, written) + std::string(4096, 0)).value().size(), 1);
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string damaged = whole;
        damaged[place] ^= 1;
        EXPECT_FALSE(split_frames(damaged).ok()) << place;
    }
}

TEST(Training, DamageIsNoticedInALastGameThatEndsWithNoSearch) {
    int checked = 0;
    for (std::uint32_t number = 1; number <= 12; ++number) {
        const TrainingGame game = game_on(8, number);
        if (game.samples.back().searched()) continue;
        ++checked;
        std::string damaged = sample_file_header() + to_frame(game);
        damaged[sample_file_header().size() + 8] ^= 1;
        EXPECT_FALSE(split_frames(damaged).ok());
    }
    EXPECT_GT(checked, 0);
}

TEST(Training, AnyFrameThatIsAcceptedCanBeDrawnFrom) {
    const std::string frame = to_frame(game_on(7, 1));
    Random random(1);
    int accepted = 0;
    for (int i = 0; i < 300; ++i) {
        std::string changed = frame;
        changed[random() % (i % 2 == 0 ? 40 : frame.size())] = static_cast<char>(random() % 50);
        TrainingWindow window(1);
        if (!window.add(changed).ok() || window.positions() == 0) continue;
        ++accepted;
        EXPECT_EQ(window.draw(4).values.size(), 4);
    }
    EXPECT_GT(accepted, 20);
}

// The mover's one stone, the move to learn and the chain must turn together, for either colour.
TEST(Training, ABatchTurnsItsTargetsWithItsInputs) {
    constexpr int kStonePlane = 9;
    const Geometry board(9);
    const std::vector<Cell> moves{board.cell(2, 4), board.cell(5, 3), board.cell(6, 6)};
    TrainingGame game{.side = 9, .moves = moves, .opening = 2, .winner = Color::Black};
    game.samples = {{1, 1, 1, {{board.cell(3, 4), 1}}}, {0, 0, 1, {{board.cell(5, 4), 1}}}};
    game.chain.insert(moves[0]);
    TrainingWindow window(1);
    ASSERT_TRUE(window.add(to_frame(game)).ok());
    const TrainingBatch batch = window.draw(40);
    for (int i = 0; i < 40; ++i) {
        const auto cells_where = [&](const auto& holds) {
            CellSet cells;
            for (const Cell cell : board.cells()) {
                if (holds(std::size_t{81} * i + index(cell))) cells.insert(cell);
            }
            return cells;
        };
        const CellSet own =
            cells_where([&](auto at) { return batch.inputs[at * Network::kInputs + kStonePlane] > 0; });
        const CellSet taught = cells_where([&](auto at) { return batch.policy[at] > 0; });
        const CellSet chain = cells_where([&](auto at) { return batch.chains[at] > 0; });
        ASSERT_EQ(own.size(), 1);
        EXPECT_TRUE(board.neighbours(own.front()).intersects(taught));
        EXPECT_EQ(chain, batch.values[i] > 0.5 ? own : CellSet());
        EXPECT_EQ(cells_where([&](auto at) { return batch.policy[at] < 0; }).size(), chain.any() ? 2 : 3);
    }
}

TEST(Training, RealGamesGiveStartsAndEveryTenthIsHeldOut) {
    std::string table = "# A comment\r\n";
    for (int row = 1; row <= 10; ++row)
        table += "11\t0\t50\twhite\tk" + std::to_string(row) + " f6 a1 b2\r\n";
    const RealGames real = read_real_games(table).value();
    ASSERT_EQ(real.held_out.size(), 1);
    ASSERT_EQ(real.starts.size(), 9);
    for (std::uint32_t number = 1; number <= 3; ++number) {
        const SelfPlaySettings settings{.sides = {5}, .nodes = 2, .starts = real.starts, .starts_share = 1};
        const TrainingGame game = play_training_game(settings, number, {}).value();
        EXPECT_EQ(game.side, 11);
        EXPECT_EQ(Geometry(11).column(game.moves[0]), 10);
        EXPECT_NE(game.moves[0], real.held_out[0].moves[0]);
    }
}

// Black wins, and the search knew that in every position but one.
TrainingGame misjudged_game(std::uint32_t number, int at, float error) {
    TrainingGame game{.number = number, .side = 9, .opening = 2, .winner = Color::Black};
    for (int i = 0; i < 20; ++i) {
        game.moves.push_back(static_cast<Cell>(i * 4));
        const float value = std::abs(static_cast<float>(i % 2 == 0) - (i == at ? error : 0));
        if (i >= game.opening) game.samples.push_back({.value = value, .move_value = value});
    }
    return game;
}

BlindSpots blind_spots_of(const std::vector<TrainingGame>& games) {
    std::string file = sample_file_header();
    for (const TrainingGame& game : games) file += to_frame(game);
    return find_blind_spots(file).value();
}

TEST(Training, BlindSpotsAreTheWorstErrorsOfAFifthOfTheGames) {
    std::vector<TrainingGame> games;
    for (std::uint32_t number = 1; number <= 10; ++number) games.push_back(misjudged_game(number, 5, 0));
    EXPECT_THAT(blind_spots_of(games), testing::IsEmpty());

    games[2] = misjudged_game(3, 12, 0.9F);
    games[4] = misjudged_game(5, 7, 0.5F);
    games[6] = misjudged_game(7, 7, 0.5F);
    games[8] = misjudged_game(9, 15, 0.2F);
    const auto spot_at = [](int moves) { return testing::Field(&TrainingGame::opening, moves); };
    const auto worst = testing::ElementsAre(testing::Pair(3, spot_at(12)), testing::Pair(7, spot_at(7)));
    EXPECT_THAT(blind_spots_of(games), worst);
    std::ranges::reverse(games);
    EXPECT_THAT(blind_spots_of(games), worst);
}

TEST(Training, TheCostOfAnExploratoryMoveIsNoBlindSpot) {
    TrainingGame game = misjudged_game(1, 5, 0);
    game.winner = Color::White;
    for (TrainingSample& sample : game.samples) sample.value = sample.move_value = 1 - sample.value;
    game.samples.front().value = 1;  // Black could have won.
    EXPECT_THAT(blind_spots_of(std::vector(5, game)), testing::IsEmpty());
}

TEST(Training, AMoveWithNoSearchIsNoBlindSpot) {
    TrainingGame game = misjudged_game(1, 5, 0);
    game.samples[4] = {.weight = 0};
    EXPECT_THAT(blind_spots_of(std::vector(5, game)), testing::IsEmpty());
}

TEST(Training, ABlindSpotIsPlayedAgainFromJustBeforeIt) {
    for (const int at : {2, 12}) {
        const TrainingGame earlier = misjudged_game(1, at, 0.9F);
        SelfPlaySettings settings{
            .sides = {5}, .nodes = 2, .blind_spots = blind_spots_of(std::vector(5, earlier))};
        for (settings.seed = 1; settings.seed <= 4; ++settings.seed) {
            const TrainingGame game = play_training_game(settings, 1, {}).value();
            ASSERT_THAT(game.opening, testing::AllOf(testing::Ge(at - 7), testing::Le(at)));
            EXPECT_EQ(game.position_after(game.opening), earlier.position_after(game.opening));
            EXPECT_EQ(play_training_game(settings, 2, {}).value().side, 5);
        }
    }
}

TEST(Training, OnlyTheOpeningsOfStrongPlayersAreImitated) {
    const auto weights = [](const std::string& record) {
        std::vector<float> found;
        for (const TrainingSample& sample :
             to_imitate(read_real_games(record).value().starts.at(0), 100).samples)
            found.push_back(sample.weight);
        return found;
    };
    using Weights = std::vector<float>;
    EXPECT_EQ(weights("7\t100\t50\twhite\ta1 d4 b2 c5\n"), (Weights{0, 0, 1, 0}));
    EXPECT_EQ(weights("7\t50\t100\twhite\ta1 d4 b2 c5\n"), (Weights{0, 1, 0, 1}));
    EXPECT_EQ(weights("(;SZ[7]BR[3 dan];B[a1];W[d4];B[b2])"), (Weights{0, 0, 0}));
    // The opener makes the next move too.
    EXPECT_EQ(weights("(;SZ[7]BR[100];B[a2];W[swap-pieces];B[d4];W[c5])"), (Weights{0, 1, 0}));

    std::string long_game = "19\t100\t100\twhite\t";
    for (int row = 1; row <= 19; ++row) long_game += absl::StrCat("a", row, " c", row % 19 + 1, " ");
    EXPECT_EQ(weights(long_game).size(), 36);
}

}  // namespace
}  // namespace ziggurat
