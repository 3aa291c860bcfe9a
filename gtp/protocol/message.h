#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

// The framing of GTP version 2.
namespace ziggurat::gtp {

struct Request {
    std::string id{};    // Digits, or empty.
    std::string name{};  // In lower case. Empty if the line held an id alone.
    std::vector<std::string> arguments{};
    std::stop_token stop{};       // Requested when the client interrupts.
    std::stop_token overtaken{};  // Requested when it sends another line, or its input ends.
    // Sends a block of live graphics ahead of the reply. Empty if no client is there.
    std::function<void(const std::string&)> draw{};
    // Sends the reply's start, if that has not gone yet, and then any line given. Empty if no client is
    // there.
    std::function<void(const std::string&)> stream{};
};

// The text of a success, or the message of a failure.
using Reply = absl::StatusOr<std::string>;

// Nothing for a line that gets no reply: one that is blank or a comment. An argument in double quotes may
// hold spaces and '#', as HexGui's file names do.
std::optional<Request> parse_request(std::string_view line);

// Whether this is the comment `# interrupt`.
bool is_interrupt(std::string_view line);

// The bytes to send. Empty lines in the text are dropped, since the first would end the reply.
std::string format_reply(const std::string& id, const Reply& reply);

}  // namespace ziggurat::gtp
