#include "engine/kernel/inferior/probes.h"

#include "engine/kernel/inferior/pattern_view.h"
#include "engine/patterns/probe_theorems.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// Calls `visit` with each 4-3-2 whose stone is among `tops`.
template <class Visit>
void for_each_ziggurat(const Grid& grid, const Stones& stones, Color owner, const Cells& tops, Visit visit) {
    if (tops.empty()) return;
    const PatternView view(grid, stones);
    for (const Cell top : tops) {
        const PatternView::Site site = view.at(top, owner);
        for (const Ziggurat& shape : ziggurats()) {
            if ((shape.stones & ~site.stones.own) == 0 &&
                (shape.carrier & (site.stones.own | site.stones.other)) == 0) {
                visit(site, shape);
            }
        }
    }
}

Probing laid(const PatternView::Site& site, const Ziggurat& shape, const ProbeTheorem& theorem) {
    return {site.cells(shape.carrier), site.cells(theorem.given), site.cells(theorem.reply).front(),
            site.cells(theorem.losing)};
}

}  // namespace

std::optional<Probing> conditional_probing(const Grid& grid, const Stones& stones, Color mover, Cell probe,
                                           Cell reply) {
    const Color owner = opponent(mover);
    std::optional<Probing> found;
    for_each_ziggurat(grid, stones, owner, stones[owner] & grid.neighbours(reply),
                      [&](const PatternView::Site& site, const Ziggurat& shape) {
                          for (const ProbeTheorem& theorem : shape.conditional) {
                              const Probing probing = laid(site, shape, theorem);
                              if (probing.given.contains(probe) && probing.reply == reply) found = probing;
                          }
                      });
    return found;
}

std::optional<Probing> multi_move_probing(const Grid& grid, const Stones& stones, Color mover,
                                          const Cells& moves) {
    const Color owner = opponent(mover);
    std::optional<Probing> found;
    int most = 1;
    for_each_ziggurat(grid, stones, owner, stones[owner],
                      [&](const PatternView::Site& site, const Ziggurat& shape) {
                          const Probing probing = laid(site, shape, shape.multi_move);
                          if ((probing.losing & moves).size() <= most) return;
                          most = (probing.losing & moves).size();
                          found = probing;
                      });
    return found;
}

ZIGGURAT_KERNEL_END
