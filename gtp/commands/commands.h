#pragma once

#include <span>

#include "gtp/commands/session.h"
#include "gtp/protocol/message.h"

namespace ziggurat::gtp {

// The one declaration of a command. Dispatch, list_commands, help and HexGui's menu all read it.
struct Command {
    // An entry of HexGui's analyze menu.
    struct Menu {
        const char* type = nullptr;  // How the reply is drawn.
        const char* label = nullptr;
        const char* arguments = "";  // With HexGui's placeholders.
    };

    const char* name = nullptr;
    // A word for each argument, which is how their number is checked. Those from the first '[' on may be
    // left out, and "..." allows any number more.
    const char* usage = "";
    const char* help = nullptr;
    Reply (*run)(Session&, const Request&) = nullptr;
    Menu menu{};
};

std::span<const Command> commands();
const Command* find_command(const std::string& name);  // Null if there is none.

// A request that fails leaves the session as it was.
Reply execute(Session& session, const Request& request);

}  // namespace ziggurat::gtp
