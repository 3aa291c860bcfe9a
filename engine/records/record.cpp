#include "engine/records/record.h"

#include <utility>

namespace ziggurat {

std::string name(const Geometry& geometry, const Turn& turn) {
    return turn.forfeit ? "forfeit" : name(geometry, turn.move);
}

std::string_view Node::get(std::string_view name) const {
    for (const Property& property : properties) {
        if (property.name == name && !property.values.empty()) return property.values.front();
    }
    return {};
}

void Node::set(std::string_view name, std::string value) {
    erase(name);
    properties.push_back({std::string(name), {std::move(value)}});
}

void Node::erase(std::string_view name) {
    std::erase_if(properties, [&](const Property& property) { return property.name == name; });
}

void Node::add_comment(const std::string& paragraph) {
    const std::string old(get("C"));
    set("C", old.empty() ? paragraph : old + "\n\n" + paragraph);
}

NodeId Record::add(NodeId parent, Node node) {
    const NodeId id = nodes_.size();
    nodes_.push_back(std::move(node));
    nodes_[parent].children.push_back(id);
    return id;
}

std::vector<NodeId> Record::main_line() const {
    std::vector<NodeId> line{kRoot};
    while (!nodes_[line.back()].children.empty()) line.push_back(nodes_[line.back()].children.front());
    return line;
}

}  // namespace ziggurat
