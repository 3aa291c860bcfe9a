#pragma once

#include <functional>
#include <vector>

#include "engine/kernel/dfpn/guide.h"
#include "engine/kernel/dfpn/reasoner.h"
#include "engine/types/learning.h"

ZIGGURAT_KERNEL_BEGIN

// While it lives, notes what the guide is shown, so that this can be set beside what the search then found.
class Lessons {
  public:
    Lessons(Reasoner& reasoner, Guide& guide, NetworkInference& player);
    ~Lessons() { guide_.tell({}); }
    Lessons(const Lessons&) = delete;
    Lessons& operator=(const Lessons&) = delete;

    void give(const std::function<void(const Lesson&)>& learn);

  private:
    struct Shown {
        ProofEntry node;
        ByColor<Findings> findings;
    };

    Lesson lesson_of(const Shown& shown, const ProofEntry& found);

    Reasoner& reasoner_;
    Guide& guide_;
    NetworkInference& player_;
    std::vector<Shown> shown_;
};

ZIGGURAT_KERNEL_END
