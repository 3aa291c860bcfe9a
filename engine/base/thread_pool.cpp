#include "engine/base/thread_pool.h"

#include <utility>

namespace ziggurat {

void ThreadPool::run(const std::function<void(int)>& task) {
#if ZIGGURAT_THREADS
    while (std::ssize(helpers_) + 1 < size_)
        helpers_.emplace_back(std::bind_front(&ThreadPool::serve, this), std::ssize(helpers_) + 1, rounds_);
#endif
    std::unique_lock lock(mutex_);
    task_ = &task;
    running_ = size_;
    ++rounds_;
    lock.unlock();
    changed_.notify_all();
    attempt(0);
    lock.lock();
    changed_.wait(lock, [&] { return running_ == 0; });
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void ThreadPool::serve(const std::stop_token& stop, int number, std::uint64_t rounds_seen) {
    for (std::unique_lock lock(mutex_); changed_.wait(lock, stop, [&] { return rounds_ != rounds_seen; });
         lock.lock()) {
        rounds_seen = rounds_;
        lock.unlock();
        attempt(number);
    }
}

void ThreadPool::attempt(int number) {
    std::exception_ptr error;
    try {
        (*task_)(number);
    } catch (...) {
        error = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (error) error_ = error;
    if (--running_ == 0) changed_.notify_all();
}

}  // namespace ziggurat
