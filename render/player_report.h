#pragma once

#include <nlohmann/json.hpp>

#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/api/review/stage.h"

namespace ziggurat {

// What the reviews of many games say of one player.
class PlayerReport {
  public:
    explicit PlayerReport(std::string player) : player_(std::move(player)) {}

    // `game` is the game's number in its file, `color` the player's at the end, and `findings` a
    // findings_json().
    void add(int game, const Record& record, const std::vector<Stage>& stages, Color color,
             const nlohmann::json& findings);

    std::string text() const;
    std::string page() const;

  private:
    using Table = std::vector<std::vector<std::string>>;  // The first row has the heads.

    struct Results {
        int games = 0;
        int wins = 0;
        int losses = 0;
    };
    struct Phase {
        int moves = 0;
        int mistakes = 0;
        int proved = 0;
        int unsure = 0;
        double cost = 0;
    };
    struct Moment {
        double cost;
        bool unsure;
        std::string label;
        std::string text;
        Position position;
        std::optional<Cell> played;
        std::optional<Cell> better;
    };
    // The board, whether the player made the first move, that move, and whether it was swapped.
    using OpeningKey = std::tuple<std::string, bool, std::string, bool>;

    void add_result(const std::vector<Stage>& stages, Color color);
    std::string summary() const;
    Table by_phase() const;
    Table by_opening() const;

    std::string player_;
    Results results_;
    std::array<Phase, 3> phases_{};
    std::map<OpeningKey, Results> openings_;
    std::vector<Moment> moments_;  // The worst few, in order.
};

}  // namespace ziggurat
