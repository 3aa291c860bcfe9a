#include "queries/tree_fields.h"

#include <algorithm>
#include <array>

#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "engine/records/words.h"
#include "render/answers.h"

namespace ziggurat::queries {
namespace {

// The writer of SGF makes these from the other fields.
constexpr std::array<std::string_view, 11> kOwnProperties{"B",  "W",  "AB", "AW", "AE", "PL",
                                                          "FF", "GM", "SZ", "CA", "AP"};

absl::StatusOr<std::vector<Property>> as_properties(const Json& object) {
    if (!object.is_object())
        return absl::InvalidArgumentError(R"(expected an object, such as {"C":["text"]})");
    std::vector<Property> properties;
    for (auto field = object.begin(); field != object.end(); ++field) {
        Property& property = properties.emplace_back(Property{field.key(), {}});
        const std::string& key = property.name;
        if (key.empty() || key.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos ||
            std::ranges::count(kOwnProperties, key) > 0)
            return is_not(key, "the name of a note in SGF");
        RETURN_IF_ERROR(in_context(key, for_each_item(*field, [&](const Json& item) -> absl::Status {
                                       ASSIGN_OR_RETURN(property.values.emplace_back(), as_text(item));
                                       return absl::OkStatus();
                                   })));
    }
    return properties;
}

absl::StatusOr<Node> read_node(Fields& fields, const Geometry& geometry) {
    Node node;
    auto& [stones, cleared] = node.setup;
    RETURN_IF_ERROR(fields.read("black", stones[Color::Black], as_cells(geometry)));
    RETURN_IF_ERROR(fields.read("white", stones[Color::White], as_cells(geometry)));
    RETURN_IF_ERROR(fields.read("empty", cleared, as_cells(geometry)));
    if (node.setup.cells().size() !=
        stones[Color::Black].size() + stones[Color::White].size() + cleared.size())
        return absl::InvalidArgumentError("a cell is in two of black, white and empty");
    RETURN_IF_ERROR(fields.read("move", node.turn, [&](const Json& pair) -> absl::StatusOr<Turn> {
        if (!pair.is_array() || pair.size() != 2)
            return absl::InvalidArgumentError(R"(expected a player and a cell, such as ["B","c3"])");
        ASSIGN_OR_RETURN(const Color color, as_color(pair[0]));
        ASSIGN_OR_RETURN(const std::string word, as_text(pair[1]));
        return parse_turn(geometry, color, word);
    }));
    RETURN_IF_ERROR(fields.read("toMove", node.to_move, as_color));
    RETURN_IF_ERROR(fields.read("properties", node.properties, as_properties));
    return node;
}

Json node_json(const Geometry& geometry, const Node& node) {
    Json json = Json::object();
    const auto add_cells = [&](const char* key, const CellSet& cells) {
        if (cells.any()) json[key] = cell_names(geometry, cells);
    };
    add_cells("black", node.setup.stones[Color::Black]);
    add_cells("white", node.setup.stones[Color::White]);
    add_cells("empty", node.setup.cleared);
    if (node.turn) json["move"] = Json::array({initial(node.turn->color), name(geometry, *node.turn)});
    if (node.to_move) json["toMove"] = initial(*node.to_move);
    for (const Property& property : node.properties) {
        for (const std::string& value : property.values) json["properties"][property.name].push_back(value);
    }
    return json;
}

}  // namespace

absl::StatusOr<Record> read_nodes(Fields& fields, const Geometry& geometry) {
    Record record(geometry);
    std::vector<std::size_t> depths;
    const auto add = [&](const Json& item) -> absl::Status {
        if (!item.is_object()) return absl::InvalidArgumentError("expected an object");
        Fields inner(item);
        ASSIGN_OR_RETURN(Node node, read_node(inner, geometry));
        if (depths.empty()) {
            record.root() = std::move(node);
            depths.push_back(0);
        } else {
            NodeId parent = depths.size() - 1;
            RETURN_IF_ERROR(inner.read("parent", parent, as_integer(0, std::ssize(depths) - 1)));
            record.add(parent, std::move(node));
            depths.push_back(depths[parent] + 1);
        }
        if (depths.size() > kMaxRecordNodes || depths.back() > kMaxRecordDepth)
            return absl::OutOfRangeError(absl::StrCat("the limit is ", kMaxRecordNodes, " nodes, and ",
                                                      kMaxRecordDepth, " in one line"));
        const std::vector<std::string> unknown = inner.unused();
        return unknown.empty() ? absl::OkStatus() : is_not(unknown.front(), "a field of this node");
    };
    RETURN_IF_ERROR(fields.for_each("nodes", add));
    return record;
}

Json nodes_json(const Record& record) {
    Json nodes = Json::array();
    // Each with the place of its parent in the list.
    for (std::vector<std::pair<NodeId, std::size_t>> waiting{{Record::kRoot, 0}}; !waiting.empty();) {
        const auto [id, parent] = waiting.back();
        waiting.pop_back();
        const std::size_t place = nodes.size();
        nodes.push_back(node_json(record.geometry(), record[id]));
        if (parent + 1 < place) nodes.back()["parent"] = parent;
        for (auto child = record[id].children.rbegin(); child != record[id].children.rend(); ++child)
            waiting.emplace_back(*child, place);
    }
    return nodes;
}

}  // namespace ziggurat::queries
