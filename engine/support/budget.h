#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <stop_token>

#include "engine/support/limits.h"

namespace ziggurat {

// Limits while they run out, for one thread. Once exhausted, a budget stays so.
class Budget {
  public:
    explicit Budget(const Limits& limits = {})
        : node_limit_(limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max())), stop_(limits.stop) {
        if (limits.time) time_ = *limits.time;
    }

    void count_node() { ++nodes_; }
    std::uint64_t nodes() const { return nodes_; }

    Seconds elapsed() const { return Clock::now() - start_; }

    // Whether to drop even the node in hand. The node limit never does that.
    bool interrupted() const { return stop_.stop_requested() || elapsed() >= time_; }
    bool exhausted() const { return nodes_ >= node_limit_ || interrupted(); }

    // How much of the time or of the nodes is gone, whichever is more.
    double fraction_used() const {
        return std::max((Clock::now() - start_) / time_,
                        static_cast<double>(nodes_) / static_cast<double>(node_limit_));
    }

    // Limits for a task that may have `fraction` of what is left. Its nodes come back through charge().
    Limits share(double fraction) const {
        Limits limits{.time = (time_ - (Clock::now() - start_)) * fraction, .stop = stop_};
        if (node_limit_ != std::numeric_limits<std::uint64_t>::max()) {
            const auto left = static_cast<double>(node_limit_ - std::min(nodes_, node_limit_));
            limits.nodes = static_cast<std::uint64_t>(std::min(left * fraction, 1e18));
        }
        return limits;
    }
    void charge(std::uint64_t nodes) { nodes_ += nodes; }

  private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    Seconds time_{std::numeric_limits<double>::infinity()};
    std::uint64_t node_limit_;
    std::uint64_t nodes_ = 0;
    std::stop_token stop_;
};

}  // namespace ziggurat
