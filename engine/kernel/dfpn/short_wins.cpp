#include "engine/kernel/dfpn/short_wins.h"

#include <array>
#include <bit>

ZIGGURAT_KERNEL_BEGIN

namespace {

// The cells that one more stone brings within reach of an edge.
Cells next_layer(const Grid& grid, const Cells& edge, const Cells& reached, const Cells& own,
                 const Cells& usable) {
    const Cells stepped = reached | ((grid.grow(reached) | edge) & usable);
    return stepped | grid.flood(grid.grow(stepped), own);
}

class ShortWinSearch {
  public:
    static constexpr int kMaxStones = 12;

    ShortWinSearch(const Grid& grid, Color winner, Budget& budget)
        : grid_(grid), winner_(winner), budget_(budget) {}

    // A move that wins with at most `stones` stones, and the cells that win needs.
    std::optional<ShortWin> attack(const Cells& own, const Cells& empty, int stones) {
        budget_.count_nodes();
        const Cells moves = paths_within(grid_, winner_, own, empty, stones);
        if (moves.empty()) return std::nullopt;
        if (const Cells last = stones == 1 ? moves : paths_within(grid_, winner_, own, moves, 1);
            last.any()) {
            return ShortWin{last.front(), 1, {last.front()}};
        }
        for (const Cell move : moves) {
            if (budget_.exhausted()) break;
            if (const std::optional<Cells> proof = defend(own.with(move), moves.without(move), stones - 1)) {
                return ShortWin{move, stones, CellSet(proof->with(move))};
            }
        }
        return std::nullopt;
    }

  private:
    // The proof set if no defence holds. A pass is tried first, and then only moves that break every win
    // found so far.
    std::optional<Cells> defend(const Cells& own, const Cells& empty, int stones) {
        Cells proof;
        Cells remaining = empty;
        for (Cells defences = empty;;) {
            const std::optional<ShortWin> win = attack(own, remaining, stones);
            if (!win) return std::nullopt;
            proof |= Cells(win->proof);
            defences &= Cells(win->proof);
            if (defences.empty()) return proof;
            remaining = empty.without(defences.front());
        }
    }

    const Grid& grid_;
    Color winner_;
    Budget& budget_;
};

}  // namespace

Cells paths_within(const Grid& grid, Color color, const Cells& own, const Cells& usable, int stones) {
    // A cell is on such a path if i stones reach it from one edge and stones + 1 - i from the other.
    std::array<std::array<std::uint64_t, kWords>, kMaxCells> layers;  // NOLINT(*-member-init)
    Cells reached = grid.flood(grid.along_edge(color, 0), own);
    for (int i = 0; i < stones; ++i) {
        reached = next_layer(grid, grid.along_edge(color, 0), reached, own, usable);
        layers[i] = std::bit_cast<std::array<std::uint64_t, kWords>>(reached);
    }
    if (!reached.intersects(grid.along_edge(color, 1))) return {};

    Cells result;
    reached = grid.flood(grid.along_edge(color, 1), own);
    for (int i = stones - 1; i >= 0; --i) {
        reached = next_layer(grid, grid.along_edge(color, 1), reached, own, usable);
        result |= reached & std::bit_cast<Cells>(layers[i]);
    }
    return result & usable;
}

std::optional<int> stones_needed(const Grid& grid, Color color, const Cells& own, const Cells& usable) {
    const Cells& edge = grid.along_edge(color, 0);
    Cells reached = grid.flood(edge, own);
    for (int stones = 0;; ++stones) {
        if (reached.intersects(grid.along_edge(color, 1))) return stones;
        const Cells further = next_layer(grid, edge, reached, own, usable);
        if (further == reached) return std::nullopt;
        reached = further;
    }
}

std::optional<ShortWin> find_shortest_win(const Grid& grid, const Stones& stones, Color mover,
                                          Budget& budget) {
    const Cells empty = grid.empty(stones);
    const std::optional<int> needed = stones_needed(grid, mover, stones[mover], empty);
    if (!needed || *needed == 0) return std::nullopt;
    ShortWinSearch search(grid, mover, budget);
    for (int limit = *needed; limit <= ShortWinSearch::kMaxStones; ++limit) {
        if (const std::optional<ShortWin> win = search.attack(stones[mover], empty, limit)) return win;
        if (budget.exhausted()) break;
    }
    return std::nullopt;
}

ZIGGURAT_KERNEL_END
