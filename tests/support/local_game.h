#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/board/position.h"

namespace ziggurat {

// Compares ways of playing in a small region, in every surrounding position at once, by the order on
// combinatorial values in Selinger's "On the combinatorial value of Hex positions".
//
// The region's cells are empty. Every other empty cell of the position is a wildcard: it may be anyone's, or
// be played at any time. The board's edges mean nothing, so the region and the stones must keep off its rim.
// Once the region is full, all that matters to the outside is which pairs of wildcards touch or are linked
// by Black. That is the outcome, and one that has all the pairs of another is as good for Black.
class LocalGame {
  public:
    enum class Value : std::uint32_t {};

    static constexpr Geometry kBoard{11};
    static constexpr int kMaxRegion = 12;

    LocalGame(const Position& position, const CellSet& region);

    // With these stones added in the region.
    Value value(const CellSet& black, const CellSet& white);

    // g ≤ h: wherever Black wins with g, moving first or second, Black wins with h likewise.
    bool at_most(Value g, Value h);

    // g ◁ h: wherever Black wins with g moving second, Black wins with h moving first.
    bool at_most_with_move(Value g, Value h);

  private:
    using Cells = BasicCellSet<2>;
    using Mask = std::uint32_t;  // Of the region's cells.

    // Either the values that each player can move to, or an outcome: the wildcards linked to each wildcard.
    struct Form {
        std::vector<Value> black;
        std::vector<Value> white;
        std::vector<std::uint64_t> outcome;

        bool complete() const { return black.empty(); }
        bool operator==(const Form&) const = default;
        template <class State>
        friend State AbslHashValue(State state, const Form& form) {
            return State::combine(std::move(state), form.black, form.white, form.outcome);
        }
    };

    const Form& form(Value value) const { return forms_[static_cast<std::size_t>(value)]; }
    Mask mask_of(const CellSet& cells) const;
    Cells links_of(Cell cell, const Cells& black) const;
    Value evaluate(Mask black, Mask white);
    Value outcome(Mask black);
    Value simplest(const Form& form);
    void candidate(std::vector<Value>& options, Value option, Color mover);

    std::vector<Cell> region_;
    Cells black_;
    Cells wildcards_;  // Those that the region can matter to.
    std::vector<Form> forms_;
    absl::flat_hash_map<Form, Value> by_form_;
    absl::flat_hash_map<std::pair<Mask, Mask>, Value> by_position_;
    absl::flat_hash_map<std::uint64_t, bool> at_most_;
    absl::flat_hash_map<std::uint64_t, bool> at_most_with_move_;
};

}  // namespace ziggurat
