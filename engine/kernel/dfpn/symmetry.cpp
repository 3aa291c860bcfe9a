#include "engine/kernel/dfpn/symmetry.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

using CellMap = Cell (Geometry::*)(Cell) const;

Cells mapped(const Geometry& board, CellMap map, const Cells& cells) {
    Cells image;
    for (const Cell cell : cells) image.insert((board.*map)(cell));
    return image;
}

// Whether the map takes `from` into `to`. Nearly always the first cell or two show that it does not.
bool maps_into(const Geometry& board, CellMap map, const Cells& from, const Cells& to) {
    for (const Cell cell : from) {
        if (!to.contains((board.*map)(cell))) return false;
    }
    return true;
}

ProofEntry mapped(const Geometry& board, CellMap map, bool exchange, const ProofEntry& entry) {
    ProofEntry image{.key = {{}, exchange ? opponent(entry.key.mover) : entry.key.mover},
                     .proof = mapped(board, map, entry.proof),
                     .numbers = entry.numbers,
                     .work = entry.work};
    for (const Color color : kColors) {
        image.key.stones[exchange ? opponent(color) : color] = mapped(board, map, entry.key.stones[color]);
    }
    if (entry.move) image.move = (board.*map)(*entry.move);
    return image;
}

}  // namespace

Cells half_turn(const Geometry& board, const Cells& cells) {
    return mapped(board, &Geometry::rotated, cells);
}

bool same_after_half_turn(const Geometry& board, const Stones& stones) {
    const auto& [black, white] = stones.values;
    return maps_into(board, &Geometry::rotated, black, black) &&
           maps_into(board, &Geometry::rotated, white, white);
}

bool same_for_both_players(const Geometry& board, const Stones& stones) {
    const auto& [black, white] = stones.values;
    return board.square() && black.size() == white.size() &&
           maps_into(board, &Geometry::transposed, black, white);
}

std::vector<ProofEntry> images_of(const Geometry& board, const ProofEntry& solved) {
    std::vector<ProofEntry> images{mapped(board, &Geometry::rotated, false, solved)};
    if (board.square()) {
        images.push_back(mapped(board, &Geometry::transposed, true, solved));
        images.push_back(mapped(board, &Geometry::rotated, false, images.back()));
    }
    return images;
}

ZIGGURAT_KERNEL_END
