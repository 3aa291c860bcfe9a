#include "cli/solve_options.h"

#include <absl/strings/str_split.h>

#include <utility>

#include "cli/match_table.h"
#include "cli/subcommands.h"
#include "engine/board/notation.h"
#include "engine/solving/link_game.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "gtp/options/options.h"

namespace ziggurat::cli {
namespace {

constexpr std::size_t kMaxSplit = 100'000;

// Read as the engine reads them.
constexpr const char* kEngineFlags[] = {"time", "nodes", "threads", "memory", "rules"};

using FlagPair = std::pair<const char*, const char*>;
constexpr FlagPair kFlagNeeds[] = {{"shard", "batch"}, {"region", "link"}, {"db-work", "db"}};
constexpr FlagPair kFlagClashes[] = {
    {"batch", "black"}, {"batch", "white"},     {"batch", "moves"},    {"batch", "to-move"},
    {"batch", "after"}, {"batch", "link"},      {"batch", "split"},    {"split", "link"},
    {"split", "json"},  {"split", "all-moves"}, {"link", "all-moves"},
};

absl::Status check_combination(const CommandLine& command_line) {
    for (const auto& [flag, needed] : kFlagNeeds) {
        if (command_line.has(flag) && !command_line.has(needed)) {
            return absl::InvalidArgumentError(absl::StrCat("--", flag, " needs --", needed));
        }
    }
    for (const auto& [flag, other] : kFlagClashes) {
        if (command_line.has(flag) && command_line.has(other)) {
            return absl::InvalidArgumentError(absl::StrCat("--", flag, " cannot go with --", other));
        }
    }
    return absl::OkStatus();
}

absl::Status read_solver_flag(const Setting& flag, SolvePlan& plan) {
    if ((flag.key == "db" || flag.key == "read-db") && flag.value.empty()) return is_not("", "a file");
    if (flag.key == "db") plan.solver.database = flag.value;
    if (flag.key == "read-db") plan.solver.sources.push_back(flag.value);
    if (flag.key == "db-work") {
        ASSIGN_OR_RETURN(plan.solver.least_work, parse_integer<std::uint32_t>(flag.value, 1, UINT32_MAX));
    }
    if (flag.key == "split") {
        ASSIGN_OR_RETURN(plan.split, parse_integer<std::size_t>(flag.value, 1, kMaxSplit));
    }
    return absl::OkStatus();
}

absl::Status read_engine_flags(const CommandLine& command_line, SolvePlan& plan) {
    Options options = default_options();
    for (const char* key : kEngineFlags) {
        const std::optional<std::string> value = command_line.last(key);
        if (value) RETURN_IF_ERROR(set_option(options, OptionGroup::Program, key, *value));
    }
    plan.solver.rules = options.engine.rules;
    plan.solver.threads = options.engine.threads;
    plan.solver.memory_bytes = options.engine.memory_mb << 20;
    if (options.move_caps.time > Seconds::zero()) plan.limits.time = options.move_caps.time;
    if (options.move_caps.nodes > 0) plan.limits.nodes = options.move_caps.nodes;
    return absl::OkStatus();
}

absl::StatusOr<std::vector<BatchLine>> read_share(const CommandLine& command_line) {
    if (!command_line.operands.empty()) return absl::InvalidArgumentError("--batch cannot go with a record");
    const absl::StatusOr<match::Shard> shard = parse_shard(command_line.last("shard").value_or("1/1"));
    RETURN_IF_ERROR(in_context("shard", shard.status()));
    ASSIGN_OR_RETURN(const std::vector<BatchLine> lines,
                     read_batch(command_line.last("batch").value_or(""), command_line.last("size")));
    if (lines.empty()) report("the batch holds no position");
    std::vector<BatchLine> share;
    for (std::size_t i = shard->index - 1; i < lines.size(); i += shard->count) share.push_back(lines[i]);
    return share;
}

// The link is for the owner of its ends, and between two empty cells for Black.
absl::StatusOr<LinkGame> read_link(const Position& position, const std::string& text, const CellSet& region) {
    const std::vector<std::string> words = absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty());
    if (words.size() != 2) return is_not(text, "two ends, such as c3,south");
    ASSIGN_OR_RETURN(const Endpoint from, parse_endpoint(position.geometry(), words[0]));
    ASSIGN_OR_RETURN(const Endpoint to, parse_endpoint(position.geometry(), words[1]));
    if (from == to) return absl::InvalidArgumentError("a link needs two different ends");
    const auto holder = [&](const Endpoint& end) {
        const Cell* cell = std::get_if<Cell>(&end);
        return cell != nullptr ? position.color_at(*cell) : owner(std::get<Edge>(end));
    };
    const Color linker = holder(from).value_or(holder(to).value_or(Color::Black));
    if (holder(to) == opponent(linker))
        return absl::InvalidArgumentError("its ends belong to different players");
    return make_link_game(position, linker, from, to, region);
}

absl::Status plan_link(const CommandLine& command_line, SolvePlan& plan) {
    GivenPosition& given = plan.positions.front().given;
    const Geometry& geometry = given.position.geometry();
    const std::optional<std::string> cells = command_line.last("region");
    const absl::StatusOr<CellSet> region = cells ? parse_cells(geometry, *cells) : geometry.cells();
    RETURN_IF_ERROR(in_context("region", region.status()));
    const absl::StatusOr<LinkGame> game =
        read_link(given.position, command_line.last("link").value_or(""), *region);
    RETURN_IF_ERROR(in_context("link", game.status()));
    plan.link = *game;
    if (!command_line.has("to-move")) given.mover = opponent(game->linker);
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> solve_flags() {
    std::vector<Flag> flags = position_flags();
    flags.insert(
        flags.end(),
        {
            {"batch", "FILE", "Solve a position for each line of the file, or of stdin for -."},
            {"all-moves", "", "Solve every move, and draw the outcomes."},
            {"link", "FROM,TO",
             "Ask whether two cells, stones or edges (north, south, west, east) are linked."},
            {"region", "CELLS", "The empty cells that the link may use. The default is all."},
            {"json", "", "Print a JSON object, on one line, for each position."},
            {"time", "SECONDS",
             "Answer 'unknown' after this long on a position. 0, the default, is no limit."},
            {"nodes", "N", "The same for nodes."},
            {"threads", "N", "The default is one for each core, up to 4."},
            {"memory", "MB", "Megabytes for the tables. The default is 512."},
            {"rules", "LIST",
             "Switch Hex knowledge on or off, as in no-splits,reversible or none,templates."},
            {"db", "FILE", "Keep solved positions and open work in this SQLite file, and go on from it."},
            {"db-work", "NODES", "Store only positions that took this many nodes. The default is 100."},
            {"read-db", "FILE", "Also use this database, without writing to it. May be repeated."},
            {"split", "N", "Print the N open positions most worth solving, as a batch."},
            {"shard", "K/N", "Solve only share K of N of the batch. ziggurat merge joins the databases."},
        });
    return flags;
}

absl::StatusOr<SolvePlan> plan_solve(const CommandLine& command_line) {
    RETURN_IF_ERROR(check_combination(command_line));
    SolvePlan plan{.batch = command_line.has("batch"),
                   .json = command_line.has("json"),
                   .all_moves = command_line.has("all-moves")};
    RETURN_IF_ERROR(read_engine_flags(command_line, plan));
    for (const Setting& flag : command_line.flags)
        RETURN_IF_ERROR(in_context(flag.key, read_solver_flag(flag, plan)));
    if (plan.batch) {
        ASSIGN_OR_RETURN(plan.positions, read_share(command_line));
        return plan;
    }
    ASSIGN_OR_RETURN(const GivenPosition given, read_position(command_line));
    plan.positions.push_back({.given = given});
    if (command_line.has("link")) RETURN_IF_ERROR(plan_link(command_line, plan));
    return plan;
}

}  // namespace ziggurat::cli
