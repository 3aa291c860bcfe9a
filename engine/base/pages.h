#pragma once

#include <cstddef>

namespace ziggurat {

// Zeroed memory that Linux backs only once it is touched, so a large table costs nothing until used.
class Pages {
  public:
    explicit Pages(std::size_t bytes);  // Throws std::bad_alloc.
    ~Pages();
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;

    // For memory that is used from its start onwards: large pages then cost little more, and fault less.
    void prefer_large_pages() const;

    // T must be a type for which all-zero bytes are a value.
    template <class T>
    T* as() const {
        return static_cast<T*>(data_);
    }
    std::size_t bytes() const { return bytes_; }

  private:
    void* block_;
    void* data_;  // Aligned to a cache line at least.
    std::size_t bytes_;
};

}  // namespace ziggurat
