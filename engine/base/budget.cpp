#include "engine/base/budget.h"

#include <algorithm>
#include <utility>

namespace ziggurat {

// Inlined, these make g++ 12 warn wrongly that the stop token is used after it is freed.
Limits Limits::at_most(std::uint64_t cap) const {
    return {time, std::min(nodes.value_or(cap), cap), stop, payer};
}
Limits Limits::at_most(Seconds cap) const { return {std::min(time.value_or(cap), cap), nodes, stop, payer}; }

Heartbeat::Heartbeat(Seconds interval, std::function<void()> beat)
    : outer_(std::exchange(current_, this)),
      interval_(interval),
      due_(steady_time() + interval),
      beat_(std::move(beat)) {}

Heartbeat::~Heartbeat() { current_ = outer_; }

void Heartbeat::beat_at(Seconds now) {
    due_ = now + interval_;
    beat_();
}

Limits Budget::share(double fraction) {
    Limits limits{.time = time_left() * fraction, .stop = stop_, .payer = this};
    if (node_limit_ != kEndless) {
        const auto left = static_cast<double>(node_limit_ - std::min(nodes_, node_limit_));
        limits.nodes = static_cast<std::uint64_t>(std::min(left * fraction, 1e18));
    }
    return limits;
}

}  // namespace ziggurat
