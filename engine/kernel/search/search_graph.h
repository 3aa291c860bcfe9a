#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/base/pages.h"
#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// Names a node until the graph drops it. The default names none.
struct NodeHandle {
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
};

// A move that the search has opened. Values run from -1, a loss for the node's mover, to 1.
struct GraphEdge {
    Cell cell{};
    std::uint16_t in_flight = 0;  // Threads below the edge, each a virtual loss.
    float prior = 0;
    float value = 0;
    std::uint32_t visits = 0;  // Through this edge. A transposition gives the child more.
    NodeHandle child{};
};

// What best-first search knows about one filled-in position.
struct GraphNode {
    // Most moves are never opened, and wait in this small form.
    struct Unopened {
        static constexpr float kPriorUnit = 65535;
        Cell cell;
        std::uint16_t prior;
    };

    PositionKey key{};
    std::uint32_t serial = 0;
    std::uint32_t age = 0;
    float static_value = 0;  // The network's.
    float value = 0;         // The mean of that and of the children's values, weighted by edge visits.
    std::uint32_t visits = 1;
    std::uint32_t proof_visits = 0;  // The visits when the solver last looked. Zero if it never has.
    bool proving = false;            // A thread is looking now.
    std::optional<Color> winner{};   // If the solver has proved the node, by this proof set and winning move.
    std::optional<Cell> winning_move{};
    Cells proof{};
    std::vector<GraphEdge> edges{};
    std::vector<Unopened> unopened{};  // The likeliest last.

    GraphEdge* edge_for(Cell cell);
    GraphEdge& open_next();
};

// The nodes that the threads of a search share, and that last from one search to the next. When its memory is
// used up, each new node replaces one of little worth, so a search never has to pause or to end.
//
// The network takes a hundred times as long as a walk down the graph, so one lock guards all of it.
class SearchGraph {
  public:
    SearchGraph(std::size_t bytes, int cells);

    std::mutex& mutex() { return mutex_; }

    NodeHandle find(const PositionKey& key);

    // Null if the node has been dropped. The pointer holds until the next insert().
    GraphNode* get(NodeHandle handle);

    // The key must be absent.
    NodeHandle insert(GraphNode node);

    // Keeps a node ahead of those that only earlier searches have used.
    void touch(GraphNode& node) const { node.age = age_; }
    void age() { ++age_; }

    // Takes constant time.
    void clear();

  private:
    static constexpr int kWays = 8;

    struct Bucket {
        std::array<std::uint32_t, kWays> slots;
        std::uint32_t used;
        std::uint32_t generation;
    };

    Bucket& bucket_of(const PositionKey& key);

    std::mutex mutex_;
    std::size_t bucket_count_;
    Pages buckets_;
    std::deque<GraphNode> nodes_;
    std::uint32_t slots_used_ = 0;
    std::uint32_t generation_ = 0;
    std::uint32_t last_serial_ = 0;
    std::uint32_t age_ = 0;
};

ZIGGURAT_KERNEL_END
