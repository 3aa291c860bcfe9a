#include "engine/base/pages.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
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

namespace {

constexpr std::size_t kCacheLine = 64;

#if defined(__wasm__)
// This calloc() would touch every page, though those by which the memory grows are zero already.
void* zeroed(std::size_t bytes) {
    constexpr std::uintptr_t kPageBytes = 1 << 16;
    const std::uintptr_t old_end = __builtin_wasm_memory_size(0) * kPageBytes;
    void* const block = std::malloc(bytes);
    const auto start = reinterpret_cast<std::uintptr_t>(block);
    if (block != nullptr && start < old_end) std::memset(block, 0, std::min(bytes, old_end - start));
    return block;
}
#else
void* zeroed(std::size_t bytes) { return std::calloc(bytes, 1); }
#endif

}  // namespace

Pages::Pages(std::size_t bytes) : block_(zeroed(bytes + kCacheLine)), data_(block_), bytes_(bytes) {
    if (block_ == nullptr) throw std::bad_alloc();
    std::size_t room = bytes + kCacheLine;
    std::align(kCacheLine, bytes, data_, room);
}

Pages::~Pages() { std::free(block_); }

void Pages::prefer_large_pages() const {}

#endif

}  // namespace ziggurat
