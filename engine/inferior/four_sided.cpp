#include "engine/inferior/four_sided.h"

#include "engine/inferior/regions.h"

ZIGGURAT_KERNEL_BEGIN

// Depth-first search, in which each refutation also refutes the moves outside the cells that it used.
class FourSidedRegions::Search {
  public:
    Search(const Grid& grid, const Region& region) : grid_(grid), region_(region) {}

    Outcome run() {
        Outcome outcome;
        for (const Color mover : kColors) {
            outcome.first_moves[mover] = play(region_.islands, region_.cells, mover).move;
        }
        outcome.solved = nodes_left_ > 0;
        return outcome;
    }

  private:
    struct Result {
        Color winner;
        Cells used;
        std::optional<Cell> move;
    };

    // The cells of `black` that a shore reaches, and those beside them.
    Cells reach(int shore, const Cells& black) const {
        return region_.shores[shore] | grid_.grow(grid_.flood(region_.shores[shore], black));
    }
    bool links(const Cells& black) const {
        return grid_.flood(region_.shores[0], black).intersects(region_.shores[1]);
    }

    // The first of `moves` that both shores get to, spreading through the open cells.
    Cell most_central(const Cells& moves, const Cells& black, const Cells& open) const {
        for (std::array owned{black, black};;) {
            const std::array near{reach(0, owned[0]) & open, reach(1, owned[1]) & open};
            if (const Cells met = near[0] & near[1] & moves; met.any()) return met.front();
            if (near[0].subset_of(owned[0]) && near[1].subset_of(owned[1])) return moves.front();
            for (const int shore : {0, 1}) owned[shore] |= near[shore];
        }
    }

    Result play(const Cells& black, const Cells& open, Color mover) {
        if (links(black)) return {Color::Black, {}, {}};
        if (!links(black | open) || --nodes_left_ <= 0) return {Color::White, {}, {}};
        Cells used;
        for (Cells moves = open; moves.any();) {
            const Cell move = most_central(moves, black, open);
            const Result next =
                play(mover == Color::Black ? black.with(move) : black, open.without(move), opponent(mover));
            if (next.winner == mover) return {mover, next.used.with(move), move};
            used |= next.used;
            moves &= next.used;
        }
        return {opponent(mover), used, {}};
    }

    const Grid& grid_;
    const Region& region_;
    int nodes_left_ = 2000;
};

const FourSidedRegions::Outcome& FourSidedRegions::outcome_of(const Grid& grid, const Region& region) {
    Slot& slot = known_[(hash({{region.cells, region.shores[0]}}, Color::Black) >> 32) % kSlots];
    if (slot.region != region) slot = {region, Search(grid, region).run()};
    return slot.outcome;
}

FourSidedRegions::Finding FourSidedRegions::examine(const Grid& grid, const Stones& stones, Color mover,
                                                    const Cells& moves) {
    constexpr int kSmallest = 3;  // Fill-in and capture domination leave nothing to find in less.
    constexpr int kLargest = 16;
    const Regions regions(grid, stones, Color::Black);
    Finding finding;
    for (Cells rest = grid.empty(stones); rest.any();) {
        Region region{.cells = regions.around(Cells::of(rest.front()))};
        rest -= region.cells;
        if (region.cells.size() < kSmallest || region.cells.size() > kLargest) continue;

        int shores = 0;
        const Cells walls = grid.along_edge(Color::Black, 0) | grid.along_edge(Color::Black, 1) |
                            grid.grow(grid.empty(stones) - region.cells);
        for (std::size_t group = 0; group < regions.liberties().size(); ++group) {
            const Cells& liberties = regions.liberties()[group];
            const bool island = group >= 2 && liberties.subset_of(region.cells);
            if (island || !liberties.intersects(region.cells)) continue;
            if (shores++ < 2) region.shores[shores - 1] = liberties & region.cells;
        }
        if (shores != 2) continue;
        const Cells& black = stones[Color::Black];
        region.islands = grid.flood(grid.grow(region.cells), black - grid.flood(walls, black));

        const auto& [solved, first_moves] = outcome_of(grid, region);
        if (!solved) continue;
        if (!first_moves[Color::Black] || !first_moves[Color::White]) {
            finding.captured[first_moves[Color::Black] ? Color::Black : Color::White] |= region.cells;
            break;  // Filling it in changes the walls of the others.
        }
        if (const Cell key = *first_moves[mover]; moves.contains(key)) {
            finding.needless |= region.cells.without(key) & moves;
        }
    }
    return finding;
}

ZIGGURAT_KERNEL_END
