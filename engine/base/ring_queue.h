#pragma once

#include <bit>
#include <cstddef>
#include <vector>

namespace ziggurat {

// A first-in, first-out queue that allocates once. The caller sees to it that it does not overflow.
template <class T>
class RingQueue {
  public:
    explicit RingQueue(std::size_t capacity) : items_(std::bit_ceil(capacity)), mask_(items_.size() - 1) {}

    bool empty() const { return head_ == tail_; }
    void clear() { head_ = tail_ = 0; }
    void push(const T& item) { items_[tail_++ & mask_] = item; }
    T pop() { return items_[head_++ & mask_]; }

  private:
    std::vector<T> items_;
    std::size_t mask_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
};

}  // namespace ziggurat
