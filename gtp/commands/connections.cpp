// Commands that report groups and their connections.

#include "engine/api/reach.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/handlers.h"
#include "render/answers.h"

namespace ziggurat::gtp {
namespace {

absl::StatusOr<Endpoint> parse_own_endpoint(const Position& position, Color color, const std::string& word) {
    ASSIGN_OR_RETURN(const Endpoint endpoint, parse_endpoint(position.geometry(), word));
    if (holder(position, endpoint) == opponent(color))
        return absl::InvalidArgumentError(excerpt(word) + " belongs to the opponent");
    return endpoint;
}

absl::StatusOr<std::vector<Connection>> connections_between(Session& session, const Request& request,
                                                            ConnectionKind kind) {
    const Position& position = session.game().position();
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    ASSIGN_OR_RETURN(const Endpoint from, parse_own_endpoint(position, color, request.arguments[1]));
    ASSIGN_OR_RETURN(const Endpoint to, parse_own_endpoint(position, color, request.arguments[2]));
    if (from == to) return absl::InvalidArgumentError("a connection needs two different ends");

    std::vector<Connection> found = session.engine().connections(position, color, from, to, request.stop);
    std::erase_if(found, [&](const Connection& connection) { return connection.kind != kind; });
    return found;
}

}  // namespace

Reply vc_between_cells(Session& session, const Request& request, ConnectionKind kind) {
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    ASSIGN_OR_RETURN(const std::vector<Connection> found, connections_between(session, request, kind));
    std::string text;
    for (const Connection& connection : found)
        absl::StrAppend(&text, "\n", connection_record(session.game().geometry(), color, connection));
    return text;
}

Reply vc_intersection(Session& session, const Request& request, ConnectionKind kind) {
    ASSIGN_OR_RETURN(const std::vector<Connection> found, connections_between(session, request, kind));
    return name(session.game().geometry(), carrier_intersection(found));
}

Reply vc_union(Session& session, const Request& request, ConnectionKind kind) {
    ASSIGN_OR_RETURN(const std::vector<Connection> found, connections_between(session, request, kind));
    return name(session.game().geometry(), greedy_union(found));
}

Reply vc_connected_to(Session& session, const Request& request, ConnectionKind kind) {
    Position position = session.game().position();
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    ASSIGN_OR_RETURN(const Endpoint from, parse_own_endpoint(position, color, request.arguments[1]));
    // A connection supposes that its owner has its ends. What the stone then touches is reached too.
    const bool supposed = !holder(position, from);
    if (supposed) position.place(color, std::get<Cell>(from));
    Group reached = reach_of(position, from, session.engine().links(position, color, request.stop), kind);
    if (supposed && kind == ConnectionKind::Full) {
        const Group joined = group_at(position, from);
        reached.stones |= joined.stones.without(std::get<Cell>(from));
        reached.edges.insert(reached.edges.end(), joined.edges.begin(), joined.edges.end());
    }
    return group_text(position.geometry(), reached);
}

Reply group_get(Session& session, const Request& request) {
    const Position& position = session.game().position();
    ASSIGN_OR_RETURN(const Endpoint end, parse_endpoint(position.geometry(), request.arguments[0]));
    return group_text(position.geometry(), group_at(position, end));
}

}  // namespace ziggurat::gtp
