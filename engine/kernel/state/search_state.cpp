#include "engine/kernel/state/search_state.h"

#include "engine/kernel/inferior/inferior_moves.h"

ZIGGURAT_KERNEL_BEGIN

void SearchState::reset(const Stones& stones) {
    path_.depth = 0;
    path_.positions[0] = stones;
    vcs_.on_new_root();
}

void SearchState::play(Color color, Cell cell) {
    assert(empty().contains(cell));
    push(stones());
    path_.positions[path_.depth][color].insert(cell);
}

Filling SearchState::fill_in_with_reasons() {
    return fill_in_richly(grid(), context_.rules, path_.positions[path_.depth], counts_);
}

Cells SearchState::useful_moves(Color mover, const Cells& mustplay,
                                std::vector<InferiorMove>* reasons) const {
    return ZIGGURAT_VARIANT::useful_moves(grid(), context_.rules, stones(), mover, mustplay, counts_,
                                          reasons);
}

ByColor<float> SearchState::measure() {
    circuit_.clear_currents();
    ByColor<float> result;
    for (const Color color : kColors) {
        const HSearch& hsearch = vcs_.found(color);
        result[color] = circuit_.measure(hsearch.graph(), hsearch.table().links());
    }
    return result;
}

ByColor<float> SearchState::measure_stones() {
    circuit_.clear_currents();
    ByColor<float> result;
    for (const Color color : kColors) {
        plain_graph_.build(grid(), stones(), color);
        result[color] = circuit_.measure(plain_graph_, {});
    }
    return result;
}

ZIGGURAT_KERNEL_END
