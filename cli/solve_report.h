#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/batch.h"
#include "engine/solving/link.h"

// The answers of `ziggurat solve`, for people and for scripts. Each text ends its last line.
namespace ziggurat::cli {

struct SolveReport {
    BatchLine question;  // Its number is 0 outside a batch.
    Solution solution{};
    bool by_stealing = false;
    std::vector<Cell> main_line{};
    std::optional<WinningMoves> moves{};
    Seconds time{};
};

struct LinkReport {
    LinkGame game;
    Color mover{};
    LinkAnswer answer{};
    std::uint64_t nodes = 0;
    Seconds time{};
};

std::string as_text(const SolveReport& report);
std::string as_json(const SolveReport& report);

inline constexpr const char* kBatchHeading = "# line\tto move\twinner\tmove\tnodes\tseconds\n";
std::string as_batch_row(const SolveReport& report);

std::string as_text(const LinkReport& report);
std::string as_json(const LinkReport& report);

}  // namespace ziggurat::cli
