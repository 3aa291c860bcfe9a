#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/batch.h"
#include "engine/api/swap.h"

// The answers of `ziggurat solve`, for people and for scripts. Each text ends its last line.
namespace ziggurat::cli {

struct WrittenStrategy {
    std::optional<std::string> file{};  // Nothing if there is no strategy, or a limit ended the work.
    std::size_t moves = 0;
    std::size_t parts = 0;
    Seconds time{};  // For making, checking and writing it.
};

struct SolveReport {
    BatchLine question;  // Its number is 0 outside a batch.
    Proof proof{};
    SolverProgress progress{};                  // If there is no winner.
    std::optional<WrittenStrategy> strategy{};  // If one was asked for.
};

struct LinkReport {
    LinkGame game;
    Color mover{};
    LinkAnswer answer{};
    std::uint64_t nodes = 0;
    Seconds time{};
    std::optional<WrittenStrategy> strategy{};  // If one was asked for.
};

// One line, for a search that has an outlook.
std::string as_note(const Geometry& geometry, const SolverProgress& progress);

std::string as_text(const SolveReport& report);
std::string as_json(const SolveReport& report);

std::string batch_heading(const SolveReport& report);
std::string as_batch_row(const SolveReport& report);

std::string as_text(const LinkReport& report);
std::string as_json(const LinkReport& report);

}  // namespace ziggurat::cli
