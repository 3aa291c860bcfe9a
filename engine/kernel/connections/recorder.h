#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/kernel/connections/graph.h"
#include "engine/types/results.h"

ZIGGURAT_KERNEL_BEGIN

// Notes how each connection of one H-search was derived.
class Recorder {
  public:
    // A connection as H-search knows it.
    struct Claim {
        ConnectionKind kind;
        Node from;
        Node to;
        Cells carrier;
    };

    explicit Recorder(Color color) : color_(color) {}

    // Keeps only the steps between two nodes, without premises, which takes far less memory.
    Recorder(Color color, Node a, Node b) : color_(color), watched_(std::minmax(a, b)) {}

    void record(Rule rule, const Claim& claim, std::optional<Cell> key = {},
                std::span<const Claim> premises = {}, const Cells& captured = {});

    // The step that gave a claim. Base connections get their step when first asked for.
    int step_of(const Claim& claim);

    const std::vector<Derivation>& steps() const { return steps_; }

  private:
    using Key = std::tuple<ConnectionKind, Node, Node, std::array<std::uint64_t, kWords>>;

    static Key key_of(const Claim& claim);

    Color color_;
    std::optional<std::pair<Node, Node>> watched_;
    std::vector<Derivation> steps_;
    std::map<Key, int> step_numbers_;
};

ZIGGURAT_KERNEL_END
