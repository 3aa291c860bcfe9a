#include "cli/commands/solve/solve_options.h"

#include <utility>

#include "cli/commands/match/match_table.h"
#include "cli/common/engine_flags.h"
#include "cli/common/output_files.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"

namespace ziggurat::cli {
namespace {

constexpr std::size_t kMaxSplit = 100'000;

using FlagPair = std::pair<const char*, const char*>;
constexpr FlagPair kFlagNeeds[] = {
    {"shard", "batch"}, {"region", "link"}, {"db-work", "db"}, {"svg", "all-moves"}};
constexpr FlagPair kFlagClashes[] = {
    {"batch", "link"},           {"batch", "split"},      {"batch", "svg"},
    {"split", "link"},           {"split", "json"},       {"split", "all-moves"},
    {"split", "write-strategy"}, {"link", "all-moves"},   {"status", "link"},
    {"status", "split"},         {"status", "all-moves"}, {"status", "write-strategy"},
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

absl::Status read_database_flag(const Setting& flag, SolvePlan& plan) {
    if ((flag.key == "db" || flag.key == "read-db") && flag.value.empty()) return is_not("", "a file");
    if (flag.key == "db") plan.database = flag.value;
    if (flag.key == "read-db") plan.sources.push_back(flag.value);
    if (flag.key == "db-work") {
        ASSIGN_OR_RETURN(plan.least_work, parse_integer<std::uint32_t>(flag.value, 1, UINT32_MAX));
    }
    if (flag.key == "split") {
        ASSIGN_OR_RETURN(plan.split, parse_integer<std::size_t>(flag.value, 1, kMaxSplit));
    }
    return absl::OkStatus();
}

absl::StatusOr<std::vector<BatchLine>> read_share(const CommandLine& command_line) {
    const absl::StatusOr<match::Shard> shard = parse_shard(command_line.last("shard").value_or("1/1"));
    RETURN_IF_ERROR(in_context("shard", shard.status()));
    ASSIGN_OR_RETURN(const std::vector<BatchLine> lines, read_batch(command_line));
    if (lines.empty()) report("the batch holds no position");
    std::vector<BatchLine> share;
    for (std::size_t i = shard->index - 1; i < lines.size(); i += shard->count) share.push_back(lines[i]);
    return share;
}

absl::Status plan_link(const CommandLine& command_line, SolvePlan& plan) {
    GivenPosition& given = plan.positions.front().given;
    const Geometry& geometry = given.position.geometry();
    const absl::StatusOr<CellSet> region =
        command_line.has("region") ? parse_cells(geometry, command_line.all("region")) : geometry.cells();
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
            {"allow-swap", "0|1", "Answer under the swap rule.", "1"},
            {"link", "FROM,TO",
             "Ask whether two cells, stones or edges (north, south, west, east) are linked."},
            {"region", "CELLS", "The empty cells that the link may use. The default is all."},
            output_flag("svg", "FILE", "With --all-moves: draw the outcomes in this file too."),
            output_flag("write-strategy", "FILE",
                        "Write the winner's strategy, or the link's. For a batch, FILE is a folder."),
            force_flag(),
            {"json", "", "Print a JSON object, on one line, for each position."},
            {"time", "SECONDS",
             "Answer 'unknown' after this long on a position. 0, the default, is no limit."},
            {"nodes", "N", "The same for nodes."},
            output_flag("db", "FILE",
                        "Keep solved positions and open work in this SQLite file, and go on from it."),
            {"db-work", "NODES", "Store only positions that took this many nodes. The default is 100."},
            {"read-db", "FILE", "Also use this database, without writing to it. May be repeated."},
            {"status", "", "Say how far the databases have got with the position, and search no further."},
            {"split", "N", "Print the N open positions most worth solving, as a batch."},
            {"shard", "K/N", "Solve only share K of N of the batch. ziggurat merge joins the databases."},
        });
    return joined({flags, solver_flags()});
}

absl::StatusOr<SolvePlan> plan_solve(const CommandLine& command_line) {
    RETURN_IF_ERROR(check_combination(command_line));
    SolvePlan plan;
    plan.batch = command_line.has("batch");
    plan.json = command_line.has("json");
    plan.all_moves = command_line.has("all-moves");
    const absl::StatusOr<bool> allow_swap = parse_bool(command_line.last("allow-swap").value_or("0"));
    RETURN_IF_ERROR(in_context("allow-swap", allow_swap.status()));
    plan.allow_swap = *allow_swap;
    for (const std::string flag : {"link", "split", "write-strategy"}) {
        if (plan.allow_swap && command_line.has(flag))
            return absl::InvalidArgumentError("--allow-swap cannot go with --" + flag);
    }
    plan.strategy_path = command_line.last("write-strategy");
    plan.svg_path = command_line.last("svg");
    RETURN_IF_ERROR(read_solver_flags(command_line, plan.engine, plan.limits));
    for (const Setting& flag : command_line.flags)
        RETURN_IF_ERROR(in_context(flag.key, read_database_flag(flag, plan)));
    plan.status = command_line.has("status");
    if (plan.status) {
        if (plan.database) plan.sources.push_back(*std::exchange(plan.database, {}));
        if (plan.sources.empty()) return absl::InvalidArgumentError("--status needs --db or --read-db");
        plan.limits.nodes = 0;
    }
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
