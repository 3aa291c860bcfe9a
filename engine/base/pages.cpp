#include "engine/base/pages.h"

#include <cstdlib>
#include <memory>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace ziggurat {

#if defined(__linux__)

// calloc() would do, but it may reuse freed memory, which it must then touch all at once.
Pages::Pages(std::size_t bytes)
    : block_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      data_(block_),
      bytes_(bytes) {
    if (block_ == MAP_FAILED) throw std::bad_alloc();
}

Pages::~Pages() { munmap(block_, bytes_); }

void Pages::prefer_large_pages() const { madvise(block_, bytes_, MADV_HUGEPAGE); }

#else

constexpr std::size_t kCacheLine = 64;

Pages::Pages(std::size_t bytes) : block_(std::calloc(bytes + kCacheLine, 1)), data_(block_), bytes_(bytes) {
    if (block_ == nullptr) throw std::bad_alloc();
    std::size_t room = bytes + kCacheLine;
    std::align(kCacheLine, bytes, data_, room);
}

Pages::~Pages() { std::free(block_); }

void Pages::prefer_large_pages() const {}

#endif

}  // namespace ziggurat
