#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/pages.h"
#include "engine/kernel/connections/vc_list.h"

ZIGGURAT_KERNEL_BEGIN

// The VcLists of one position, in an arena of fixed size. Once it is full no new pair gets a list, which
// loses connections but never makes a wrong connection.
class VcTable {
  public:
    explicit VcTable(std::size_t bytes)
        : capacity_(std::clamp<std::size_t>(bytes / sizeof(VcList), 2, UINT16_MAX)),
          arena_(capacity_ * sizeof(VcList)),
          numbers_(sizeof(std::uint16_t) * kMaxNodes * kMaxNodes) {}

    std::size_t capacity() const { return capacity_; }
    std::span<VcList> links() const { return {arena_.as<VcList>() + 1, used_}; }

    // List 0 is never used, and stands for every pair that has none: it stays empty.
    VcList& operator()(Node a, Node b) const { return arena_.as<VcList>()[number(a, b)]; }

    // Null if the arena is full.
    VcList* open(Node a, Node b, const Cells& all) {
        if (const std::uint16_t known = number(a, b); known != 0) return arena_.as<VcList>() + known;
        if (used_ + 1 == capacity_) return nullptr;
        number(a, b) = number(b, a) = static_cast<std::uint16_t>(++used_);
        VcList* link = arena_.as<VcList>() + used_;
        link->reset(a, b, all);
        return link;
    }

    void clear() {
        for (const VcList& link : links()) number(link.from, link.to) = number(link.to, link.from) = 0;
        used_ = 0;
    }

  private:
    std::uint16_t& number(Node a, Node b) const {
        return numbers_.as<std::uint16_t>()[index(a) * kMaxNodes + index(b)];
    }

    std::size_t capacity_;
    std::size_t used_ = 0;
    Pages arena_;
    Pages numbers_;
};

ZIGGURAT_KERNEL_END
