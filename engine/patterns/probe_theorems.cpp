#include "engine/patterns/probe_theorems.h"

#include "engine/base/forever.h"

namespace ziggurat {

Spots probes(std::initializer_list<int> numbers) {
    constexpr std::array<Step, 8> kPlaces{
        {{1, 0}, {-1, 1}, {0, 1}, {1, 1}, {-2, 2}, {-1, 2}, {0, 2}, {1, 2}}};
    Spots spots = 0;
    for (const int number : numbers) spots |= spot_at(kPlaces.at(number - 1));
    return spots;
}

const std::array<Ziggurat, kSymmetries>& ziggurats() {
    static const auto& all = forever([] {
        Spots stones = kCentre;
        for (int column = -3; column <= 1; ++column) stones |= spot_at({column, 3});
        std::array<Ziggurat, kSymmetries> result;
        for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
            const auto at = [&](std::initializer_list<int> numbers) {
                return image_of(probes(numbers), symmetry);
            };
            result[symmetry] = {
                .stones = image_of(stones, symmetry),
                .carrier = at({1, 2, 3, 4, 5, 6, 7, 8}),
                .conditional = {{{at({1}), at({2}), at({1, 3, 6, 7})}, {at({4}), at({2}), at({3, 4, 7, 8})}}},
                .multi_move = {at({1, 2}), at({3}), at({1, 2, 3, 5, 6, 7, 8})}};
        }
        return result;
    }());
    return all;
}

}  // namespace ziggurat
