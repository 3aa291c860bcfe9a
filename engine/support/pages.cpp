#include "engine/support/pages.h"

#include <sys/mman.h>

#include <new>

namespace ziggurat {

Pages::Pages(std::size_t bytes)
    : data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), bytes_(bytes) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
}

void Pages::prefer_large_pages() const { madvise(data_, bytes_, MADV_HUGEPAGE); }

Pages::~Pages() { munmap(data_, bytes_); }

}  // namespace ziggurat
