#pragma once

#include <functional>
#include <iterator>
#include <random>
#include <ranges>

namespace ziggurat {

// From 0 up to 1. The library's distributions differ from one system to the next, and so would seeded games.
inline double uniform(std::mt19937_64& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

// An iterator to one of the items, each as likely as its weight. There must be one. An item of no weight is
// drawn only if all are such.
template <std::ranges::forward_range Items, class Weight>
auto draw_by_weight(Items& items, Weight weight, std::mt19937_64& random) {
    double total = 0;
    for (const auto& item : items) total += std::invoke(weight, item);
    const double goal = uniform(random) * total;
    auto drawn = std::ranges::begin(items);
    for (double sum = 0; std::next(drawn) != std::ranges::end(items); ++drawn) {
        if ((sum += std::invoke(weight, *drawn)) > goal) break;
    }
    return drawn;
}

}  // namespace ziggurat
