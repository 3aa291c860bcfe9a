#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ziggurat {

// Threads that sleep between tasks, so that a search of a few nodes does not pay for starting them.
class ThreadPool {
  public:
    // In a build without threads the size must be 1.
    explicit ThreadPool(int size) : size_(size) {}

    // Calls `task` with each number below the size, all at once, and waits for them. The caller's thread
    // takes number 0. What a task throws is thrown here. One call runs at a time.
    void run(const std::function<void(int)>& task);

  private:
    void serve(const std::stop_token& stop, int number, std::uint64_t rounds_seen);
    void attempt(int number);

    int size_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    const std::function<void(int)>* task_ = nullptr;
    std::uint64_t rounds_ = 0;
    int running_ = 0;
    std::exception_ptr error_;
    std::vector<std::jthread> helpers_;  // Last, so that they end first.
};

}  // namespace ziggurat
