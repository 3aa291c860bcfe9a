// `ziggurat inputs`: what the network is told of each position of some games, for the trainer.

#include <iostream>

#include "cli/record_input.h"
#include "cli/subcommands.h"
#include "engine/board/game.h"
#include "engine/player/engine.h"
#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat::cli {
namespace {

constexpr std::uint64_t kChainNodes = 30;

absl::Status write_inputs(Engine& engine, const Record& record) {
    Game game(record.geometry(), SwapMeaning::Pieces);
    for (const NodeId id : record.main_line()) {
        const std::optional<Turn>& turn = record[id].turn;
        if (record[id].setup.cells().any()) return absl::InvalidArgumentError("a game has set-up stones");
        if (!turn) continue;
        const std::vector<std::int8_t> inputs = engine.network_inputs(game.position(), turn->color);
        std::cout.write(reinterpret_cast<const char*>(inputs.data()), std::ssize(inputs));
        RETURN_IF_ERROR(game.play(turn->color, turn->move));
    }
    const CellSet chain = engine.winning_chain(game.position(), game.to_move(), {.nodes = kChainNodes});
    for (const Cell cell : game.geometry().cells()) std::cout.put(static_cast<char>(chain.contains(cell)));
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> inputs_flags() { return joined({{list_size_flag()}, record_flags()}); }

absl::StatusOr<int> inputs(const CommandLine& command_line) {
    if (command_line.operands.empty()) {
        return absl::InvalidArgumentError("INPUT is missing: give a file, a link, or - for stdin");
    }
    Engine engine({.memory_mb = 64});
    for (const std::string& operand : command_line.operands) {
        absl::Status status;
        RETURN_IF_ERROR(read_record_operand(command_line, operand, [&](const absl::StatusOr<Record>& record) {
            status = record.ok() ? write_inputs(engine, *record) : record.status();
            return status.ok() && std::cout.good();
        }));
        RETURN_IF_ERROR(in_context(operand_name(operand), status));
    }
    return 0;
}

}  // namespace ziggurat::cli
