#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/budget.h"
#include "engine/board/geometry.h"
#include "engine/board/move.h"

namespace ziggurat::match {

inline constexpr int kMaxGames = 10'000'000;  // For each pairing.
inline constexpr int kMaxEngines = 16;
inline constexpr int kMaxShards = 1'000'000;

// When an engine gets a new process. After a fault it always does.
enum class Restart : std::uint8_t {
    Auto,  // For every game, unless it can be made to forget the last game.
    Always,
    Never,
};
inline constexpr std::array kRestartNames{"auto", "always", "never"};

struct EngineSpec {
    std::string command{};
    std::string name{};  // If empty, the engine is asked.
    std::string directory{};
    std::vector<std::string> init{};  // GTP commands for each new process.
    Restart restart = Restart::Auto;
    bool forgive_overrun = false;
};

// Zero means no such limit. At most one of `move` and `game` is set.
struct Clocks {
    Seconds move{};
    Seconds game{};
    Seconds increment{};
    Seconds margin{0.1};  // By which a move may be late.

    bool any() const { return move > Seconds::zero() || game > Seconds::zero(); }
};

// A board and the moves forced on it.
struct Opening {
    Geometry geometry{1};
    std::vector<Move> moves{};

    bool operator==(const Opening&) const = default;
};

enum class OpeningKind : std::uint8_t { Random, All, None, File };
inline constexpr std::array kOpeningKindNames{"random", "all", "none", "file"};

enum class Tournament : std::uint8_t { RoundRobin, Gauntlet };
inline constexpr std::array kTournamentNames{"round-robin", "gauntlet"};

struct Sprt {
    double elo0 = 0;
    double elo1 = 0;
};

// All that decides which games are played and how they end. A folder belongs to one of these.
struct Settings {
    std::vector<EngineSpec> engines{};  // A lone engine plays itself.
    Tournament tournament = Tournament::RoundRobin;
    int games = 100;  // For each pairing.
    std::vector<Geometry> sizes{Geometry(11)};
    bool swap = false;
    OpeningKind openings = OpeningKind::Random;
    int opening_moves = 3;        // Of a random opening.
    std::vector<Opening> book{};  // From the file.
    Clocks clocks{};
    std::uint64_t adjudication = 0;  // Solver nodes before each move. Zero turns it off.
    std::optional<Sprt> sprt{};
    std::uint64_t seed = 1;
    bool lessons = false;  // Only in the training folders of release 0.1.0.

    bool selfplay() const { return engines.size() == 1; }
};

// One of `count` shares of a match, counted from 1.
struct Shard {
    int index = 1;
    int count = 1;

    bool operator==(const Shard&) const = default;
};

struct Identity {
    std::string name{};  // Unique within a match.
    std::string version{};
};

// What a folder says of itself.
struct Manifest {
    Settings settings{};
    Shard shard{};
    std::vector<Identity> players{};  // One for each engine.
};

// How long to wait for an engine before it counts as hung.
struct Patience {
    Seconds start{30};
    std::optional<Seconds> reply{};  // Beyond the time on its clock. The default depends on the clock.
};

}  // namespace ziggurat::match
