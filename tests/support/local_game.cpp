#include "tests/support/local_game.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace ziggurat {
namespace {

const BasicCellSet<2>& neighbours_of(Cell cell) {
    static const auto table = [] {
        std::array<BasicCellSet<2>, LocalGame::kBoard.cell_count()> result;
        for (const Cell from : LocalGame::kBoard.cells()) {
            result[index(from)] = BasicCellSet<2>(LocalGame::kBoard.neighbours(from));
        }
        return result;
    }();
    return table[index(cell)];
}

std::uint64_t pair_of(LocalGame::Value g, LocalGame::Value h) {
    return static_cast<std::uint64_t>(g) << 32 | static_cast<std::uint64_t>(h);
}

}  // namespace

LocalGame::LocalGame(const Position& position, const CellSet& region)
    : region_(region.begin(), region.end()), black_(position.stones(Color::Black)) {
    if (position.geometry() != kBoard || region.size() > kMaxRegion || region.intersects(position.occupied()))
        throw std::invalid_argument("not a small empty region of the prover's board");
    for (const Cell cell : region | position.occupied()) {
        if (neighbours_of(cell).size() < 6) throw std::invalid_argument("a pattern on the board's rim");
    }
    for (const Cell cell : region) wildcards_ |= links_of(cell, black_);
    wildcards_ &= Cells(position.empty_cells() - region);
}

// The cells that touch `cell`, or a chain of `black` that touches it.
LocalGame::Cells LocalGame::links_of(Cell cell, const Cells& black) const {
    Cells linked = neighbours_of(cell);
    for (Cells rest = black; rest.intersects(linked);) {
        const Cell stone = (rest & linked).front();
        linked |= neighbours_of(stone);
        rest.erase(stone);
    }
    return linked;
}

LocalGame::Mask LocalGame::mask_of(const CellSet& cells) const {
    Mask mask = 0;
    for (std::size_t i = 0; i < region_.size(); ++i)
        mask |= static_cast<Mask>(cells.contains(region_[i])) << i;
    if (std::popcount(mask) != cells.size()) throw std::invalid_argument("a stone outside the region");
    return mask;
}

LocalGame::Value LocalGame::value(const CellSet& black, const CellSet& white) {
    if (black.intersects(white)) throw std::invalid_argument("two stones on one cell");
    return evaluate(mask_of(black), mask_of(white));
}

LocalGame::Value LocalGame::evaluate(Mask black, Mask white) {
    if (const auto known = by_position_.find(std::pair{black, white}); known != by_position_.end())
        return known->second;
    const Mask empty = ((Mask{1} << region_.size()) - 1) & ~black & ~white;
    Form options;
    for (Mask rest = empty; rest != 0; rest &= rest - 1) {
        const Mask move = rest & -rest;
        candidate(options.black, evaluate(black | move, white), Color::Black);
        candidate(options.white, evaluate(black, white | move), Color::White);
    }
    const Value result = empty == 0 ? outcome(black) : simplest(options);
    return by_position_[std::pair{black, white}] = result;
}

LocalGame::Value LocalGame::outcome(Mask black) {
    Cells stones = black_;
    for (Mask rest = black; rest != 0; rest &= rest - 1) stones.insert(region_[std::countr_zero(rest)]);
    Form complete;
    for (const Cell cell : wildcards_) {
        const Cells linked = links_of(cell, stones).with(cell) & wildcards_;
        complete.outcome.insert(complete.outcome.end(), {linked.word(0), linked.word(1)});
    }
    return simplest(complete);
}

// A player has no use for an option if another is as good.
void LocalGame::candidate(std::vector<Value>& options, Value option, Color mover) {
    const auto no_better = [&](Value a, Value b) {
        return mover == Color::Black ? at_most(a, b) : at_most(b, a);
    };
    if (std::ranges::any_of(options, [&](Value kept) { return no_better(option, kept); })) return;
    std::erase_if(options, [&](Value kept) { return no_better(kept, option); });
    options.insert(std::ranges::upper_bound(options, option), option);
}

// Equal forms share a value, and so does a form that is equivalent to one of its options.
LocalGame::Value LocalGame::simplest(const Form& form) {
    if (const auto known = by_form_.find(form); known != by_form_.end()) return known->second;
    const auto fresh = static_cast<Value>(forms_.size());
    forms_.push_back(form);
    for (const std::vector<Value>* options : {&form.black, &form.white}) {
        for (const Value option : *options) {
            if (at_most(fresh, option) && at_most(option, fresh)) return by_form_[form] = option;
        }
    }
    return by_form_[form] = fresh;
}

bool LocalGame::at_most(Value g, Value h) {
    if (g == h) return true;
    if (const auto known = at_most_.find(pair_of(g, h)); known != at_most_.end()) return known->second;
    const bool holds =
        std::ranges::all_of(form(g).black, [&](Value next) { return at_most_with_move(next, h); }) &&
        std::ranges::all_of(form(h).white, [&](Value next) { return at_most_with_move(g, next); }) &&
        ((!form(g).complete() && !form(h).complete()) || at_most_with_move(g, h));
    return at_most_[pair_of(g, h)] = holds;
}

bool LocalGame::at_most_with_move(Value g, Value h) {
    if (form(g).complete() && form(h).complete()) {
        return std::ranges::equal(form(g).outcome, form(h).outcome,
                                  [](std::uint64_t a, std::uint64_t b) { return (a & ~b) == 0; });
    }
    if (const auto known = at_most_with_move_.find(pair_of(g, h)); known != at_most_with_move_.end())
        return known->second;
    const bool holds = std::ranges::any_of(form(g).white, [&](Value next) { return at_most(next, h); }) ||
                       std::ranges::any_of(form(h).black, [&](Value next) { return at_most(g, next); });
    return at_most_with_move_[pair_of(g, h)] = holds;
}

}  // namespace ziggurat
