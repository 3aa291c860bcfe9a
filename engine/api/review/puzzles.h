#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/api/engine.h"
#include "engine/api/review/stage.h"

namespace ziggurat {

inline constexpr int kHardestPuzzle = 5;

// A position in which exactly one move wins. Every move has been solved.
struct Puzzle {
    Position position;
    Color mover{};
    int after = 0;                  // The moves of the game that lead to the position.
    std::vector<Cell> variation{};  // And the moves that follow those, if the game was played on.
    std::vector<Cell> line{};       // The answer, and a principal variation.
    std::optional<Move> played{};   // In the game.
    double prior = 0;               // The policy's chance for the answer.
    std::uint64_t work = 0;         // The nodes of the answer's proof.

    bool missed() const { return played && played != Move::stone(line.front()); }
    // From 1 to kHardestPuzzle, by how unlikely the answer looks and how long its proof is.
    int difficulty() const;
};

// Whether to look past the game's end too. People resign, or win with moves to spare, so few of their
// positions that can be solved have only one winning move.
enum class PlayOn : bool { No, Yes };

// Those of one game whose answers are not obvious to the policy. Goes back from the end for as long as
// `nodes` solve a position, from empty tables, so that the result depends on nothing else.
std::vector<Puzzle> find_puzzles(Engine& engine, const std::vector<Stage>& stages, std::uint64_t nodes,
                                 PlayOn play_on, const std::stop_token& stop = {});

}  // namespace ziggurat
