#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>

// Work is handed down in one way. A task is given Limits, and makes a Budget of them. It gives each of its
// own tasks a share(), whose nodes count against the Budget as they are spent.
namespace ziggurat {

using Seconds = std::chrono::duration<double>;

// The time since some fixed moment.
inline Seconds steady_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

class Budget;

// When a piece of work must end with its best answer so far. The default is never.
struct Limits {
    std::optional<Seconds> time{};  // From the start of the call.
    std::optional<std::uint64_t> nodes{};
    std::stop_token stop{};
    Budget* payer = nullptr;  // The budget of which these limits are a share, on the same thread.

    Limits at_most(std::uint64_t cap) const;
    Limits at_most(Seconds cap) const;
};

// While a Heartbeat exists, work on its thread calls `beat` at about that interval. A host with no second
// thread can look for a request to stop there, and pass it on through the stop token.
class Heartbeat {
  public:
    Heartbeat(Seconds interval, std::function<void()> beat);
    ~Heartbeat();
    Heartbeat(const Heartbeat&) = delete;
    Heartbeat& operator=(const Heartbeat&) = delete;

    static void poll(Seconds now) {
        if (current_ != nullptr && now >= current_->due_) current_->beat_at(now);
    }

  private:
    void beat_at(Seconds now);

    static inline thread_local Heartbeat* current_ = nullptr;
    Heartbeat* outer_;
    Seconds interval_;
    Seconds due_;
    std::function<void()> beat_;
};

// Lets the first report through, and then one in each interval.
class Throttle {
  public:
    explicit Throttle(Seconds interval) : interval_(interval) {}

    bool due() {
        if (steady_time() < next_) return false;
        next_ = steady_time() + interval_;
        return true;
    }

  private:
    Seconds interval_;
    Seconds next_ = Seconds::min();
};

// Limits while they run out, for one thread. Once exhausted, a budget stays so.
class Budget {
  public:
    explicit Budget(const Limits& limits = {})
        : time_(limits.time.value_or(kForever)),
          node_limit_(limits.nodes.value_or(kEndless)),
          stop_(limits.stop),
          payer_(limits.payer) {}
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    void count_nodes(std::uint64_t count = 1) {
        for (Budget* each = this; each != nullptr; each = each->payer_) each->nodes_ += count;
    }
    std::uint64_t nodes() const { return nodes_; }
    Seconds elapsed() const { return steady_time() - start_; }
    Seconds time_left() const { return time_ - elapsed(); }
    const std::stop_token& stop() const { return stop_; }
    bool limited() const { return time_ != kForever || node_limit_ != kEndless; }

    // Whether to drop even the node in hand. The node limit never does that.
    bool interrupted() const {
        const Seconds now = steady_time();
        Heartbeat::poll(now);
        return stop_.stop_requested() || now - start_ >= time_;
    }
    bool exhausted() const { return nodes_ >= node_limit_ || interrupted(); }

    // Limits for a task that may have `fraction` of what is left.
    Limits share(double fraction = 1);

  private:
    static constexpr Seconds kForever{std::numeric_limits<double>::infinity()};
    static constexpr std::uint64_t kEndless = std::numeric_limits<std::uint64_t>::max();

    Seconds start_ = steady_time();
    Seconds time_;
    std::uint64_t node_limit_;
    std::uint64_t nodes_ = 0;
    std::stop_token stop_;
    Budget* payer_;
};

}  // namespace ziggurat
