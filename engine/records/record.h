#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/move.h"

namespace ziggurat {

struct Turn {
    Color color;
    Move move;             // A swap is what it really was, whatever word the file had for it.
    bool forfeit = false;  // Whether a resignation was imposed on the player.

    bool operator==(const Turn&) const = default;
};

// The move's name, or "forfeit".
std::string name(const Geometry& geometry, const Turn& turn);

// Cells that are overwritten rather than played. The three sets are disjoint.
struct Setup {
    ByColor<CellSet> stones{};
    CellSet cleared{};

    CellSet cells() const { return stones[Color::Black] | stones[Color::White] | cleared; }
    bool operator==(const Setup&) const = default;
};

// What a record says besides the play, under SGF's names: PB and PW for the players, RE for the result,
// C for a comment. Values are plain text, free of escapes.
struct Property {
    std::string name;
    std::vector<std::string> values;

    bool operator==(const Property&) const = default;
};

using NodeId = std::size_t;

// One step of a game. Its set-up, turn and to_move take effect in that order, and each may be absent.
struct Node {
    Setup setup{};
    std::optional<Turn> turn{};
    std::optional<Color> to_move{};
    std::vector<Property> properties{};
    std::vector<NodeId> children{};  // The first goes on with the line, and the others are variations.

    // A property's first value, or an empty string.
    std::string_view get(std::string_view name) const;
    void set(std::string_view name, std::string value);
    void erase(std::string_view name);
    void add_comment(const std::string& paragraph);

    bool operator==(const Node&) const = default;
};

// A game with its variations and notes. The tree is held flat, so that no depth can exhaust the stack.
class Record {
  public:
    static constexpr NodeId kRoot = 0;

    explicit Record(Geometry geometry) : geometry_(geometry), nodes_(1) {}

    const Geometry& geometry() const { return geometry_; }
    std::size_t size() const { return nodes_.size(); }
    Node& operator[](NodeId id) { return nodes_[id]; }
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    // Holds what concerns the whole game, such as the players' names.
    Node& root() { return nodes_[kRoot]; }
    const Node& root() const { return nodes_[kRoot]; }

    // Adds the last child of `parent`. References to nodes do not outlast this; ids do.
    NodeId add(NodeId parent, Node node);

    // The root, its first child, and so on.
    std::vector<NodeId> main_line() const;

    // False if the text came from a file that named no character set. It then holds that file's bytes.
    bool known_utf8() const { return known_utf8_; }
    void set_known_utf8(bool known) { known_utf8_ = known; }

    bool operator==(const Record&) const = default;

  private:
    Geometry geometry_;
    std::vector<Node> nodes_;
    bool known_utf8_ = true;
};

}  // namespace ziggurat
