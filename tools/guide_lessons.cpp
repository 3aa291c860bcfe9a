// Usage: guide_lessons FOLDER NODES SEED [GUIDE]
//
// Has the solver search about NODES nodes in positions of quick games, and appends what it found out to a
// file in FOLDER for each size of board. trainer/lessons.py reads them. With no GUIDE, the player's network
// guides.

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/kernel/kernel.h"
#include "engine/network/network_file.h"
#include "storage/files.h"

namespace ziggurat {
namespace {

using Random = std::mt19937_64;

constexpr std::array kSides{9, 8, 9, 11, 9, 7, 9, 10, 9, 13, 8, 11};
constexpr double kFewestNodes = 200;  // A game's limit for one position lies between these.
constexpr double kMostNodes = 8000;
constexpr double kStrayChance = 0.06;
constexpr double kDecided = 0.995;

// One or two random moves, and then mostly the policy's, until the game is decided.
std::vector<Position> quick_game(Searcher& searcher, Geometry board, Random& random) {
    std::vector<Position> positions{Position(board)};
    const std::size_t random_moves = 1 + random() % 2;
    for (Color mover = Color::Black;; mover = opponent(mover)) {
        const Prediction prediction = searcher.predict(positions.back(), mover);
        if (prediction.policy.empty() || std::abs(prediction.win_chance - 0.5) > kDecided - 0.5)
            return positions;
        auto move = prediction.policy.begin();
        if (positions.size() <= random_moves || uniform(random) < kStrayChance) {
            move += static_cast<std::ptrdiff_t>(random() % prediction.policy.size());
        } else {
            for (double left = uniform(random); left > move->score && move + 1 != prediction.policy.end();
                 ++move)
                left -= move->score;
        }
        positions.push_back(positions.back().with(mover, move->cell));
    }
}

template <class Number>
void write(std::ostream& file, const std::vector<Number>& numbers) {
    file.write(reinterpret_cast<const char*>(numbers.data()), std::ssize(std::as_bytes(std::span(numbers))));
}

// Solves ever earlier positions of a game, until one is too hard. Returns the nodes spent.
std::uint64_t study_game(Kernel& kernel, Geometry board, Random& random, std::ostream& file) {
    const auto learn = [&](const Lesson& lesson) {
        write<float>(file, {lesson.value, lesson.solved ? 1.0F : 0.0F, lesson.work, lesson.win_work_left,
                            lesson.loss_work_left});
        write(file, lesson.policy);
        write(file, lesson.proof);
        write(file, lesson.inputs);
    };
    const std::vector<Position> positions = quick_game(kernel.searcher(0), board, random);
    const double limit = kFewestNodes * std::pow(kMostNodes / kFewestNodes, std::pow(uniform(random), 1.5));
    std::uint64_t nodes = 0;
    for (auto ply = std::ssize(positions) - 1; ply > 0; ply -= 3) {
        kernel.clear();
        const Solution solution = kernel.searcher(0).study(
            positions[ply], kColors[ply % 2], {.nodes = static_cast<std::uint64_t>(limit)}, learn);
        nodes += solution.nodes;
        if (static_cast<double>(solution.nodes) > limit / 3) break;
    }
    return nodes;
}

}  // namespace
}  // namespace ziggurat

int main(int argc, char** argv) {
    using namespace ziggurat;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 3 && arguments.size() != 4) {
        std::cerr << "usage: guide_lessons FOLDER NODES SEED [GUIDE]\n";
        return 2;
    }
    std::shared_ptr<const Network> guide;
    if (arguments.size() == 4) {
        absl::StatusOr<Network> parsed = parse_file(arguments[3], kMaxNetworkMiB, parse_guide);
        if (!parsed.ok()) {
            std::cerr << arguments[3] << ": not a guide: " << parsed.status().message() << "\n";
            return 2;
        }
        guide = std::make_shared<const Network>(*std::move(parsed));
    }
    Random random(std::stoull(arguments[2]));
    for (std::uint64_t game = 0, nodes = 0; nodes < std::stoull(arguments[1]); ++game) {
        const Geometry board(kSides[game % kSides.size()]);
        std::ofstream file(absl::StrCat(arguments[0], "/", arguments[2], ".", board.rows()),
                           std::ios::binary | std::ios::app);
        nodes += study_game(*make_kernel({.geometry = board, .guide = guide}), board, random, file);
        if (!file.flush()) {
            std::cerr << "guide_lessons: cannot write to " << arguments[0] << "\n";
            return 1;
        }
    }
}
