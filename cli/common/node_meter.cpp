#include "cli/common/node_meter.h"

#include <absl/strings/str_format.h>

#include <iostream>

#include "engine/base/budget.h"

namespace ziggurat::cli {

namespace {

constexpr Seconds kQuietStart{2};
constexpr Seconds kUpdateGap{0.1};

}  // namespace

NodeMeter::NodeMeter(std::size_t positions)
    : progress_(0, positions > 1 ? static_cast<int>(positions) : 0),
      started_(steady_time()),
      next_update_(kQuietStart) {}

void NodeMeter::add(std::uint64_t nodes) {
    nodes_ += nodes;
    const Seconds time = steady_time() - started_;
    if (time < next_update_) return;
    next_update_ = time + kUpdateGap;
    const std::lock_guard lock(mutex_);
    progress_.update(done_, absl::StrFormat("%d nodes, %.0f a second%s", nodes_,
                                            static_cast<double>(nodes_) / time.count(), note_));
}

void NodeMeter::note(const std::string& text) { note_ = "; " + text; }

void NodeMeter::remark(const std::string& text) {
    const std::lock_guard lock(mutex_);
    progress_.remark(text);
}

absl::Status NodeMeter::finish(const std::string& text) {
    const std::lock_guard lock(mutex_);
    ++done_;
    note_.clear();
    progress_.hide();
    return std::cout << text << std::flush ? absl::OkStatus()
                                           : absl::UnavailableError("cannot write to stdout");
}

}  // namespace ziggurat::cli
