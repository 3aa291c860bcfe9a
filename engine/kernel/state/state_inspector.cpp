#include "engine/kernel/state/state_inspector.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

VcSet listed(const VcList& link, Endpoint from, Endpoint to) {
    VcSet links{from, to, {}, {}};
    for (const int slot : Each(link.fulls.live())) links.fulls.emplace_back(link.fulls[slot]);
    for (const int slot : Each(link.semis.live()))
        links.semis.push_back({CellSet(link.semis[slot]), link.keys[slot]});
    return links;
}

}  // namespace

Analysis StateInspector::analyze(Color mover, Tier tier, const Limits& limits) {
    const Stones before = state_.stones();
    state_.push(before);
    Analysis analysis;
    const Filling filling = tier >= Tier::FillIn ? state_.fill_in_with_reasons() : Filling{};
    for (const Color color : kColors) {
        const Cells added = state_.stones()[color] - before[color];
        analysis.fill_in.dead[color] = CellSet(added - filling.carriers[color]);
        analysis.fill_in.captured[color] = CellSet((added & filling.carriers[color]) - filling.inferior);
        analysis.fill_in.inferior[color] = CellSet(added & filling.inferior);
        if (state_.grid().spans(color, state_.stones()[color])) analysis.winner = color;
    }
    Cells mustplay = state_.empty();
    if (tier == Tier::Connections) {
        const Verdict verdict = state_.vcs().compute(mover, Budget(limits));
        analysis.winner = verdict.winner;
        if (!verdict.winner) mustplay = verdict.mustplay;
    }
    if (analysis.winner != opponent(mover)) analysis.mustplay = CellSet(mustplay);
    if (tier >= Tier::FillIn) state_.useful_moves(mover, mustplay, &analysis.inferior);
    state_.undo();
    return analysis;
}

Evaluation StateInspector::evaluate(Tier tier, const Limits& limits) {
    const Cells empty = state_.empty();
    state_.push(state_.stones());
    if (tier >= Tier::FillIn) state_.fill_in();
    if (tier == Tier::Connections) {
        const Budget budget(limits);
        for (const Color color : kColors) state_.vcs().connections(color, HSearch::Goal::Everything, budget);
    }
    const ByColor<float> logs = tier == Tier::Connections ? state_.measure() : state_.measure_stones();
    Evaluation evaluation{.log_resistance = {{logs[Color::Black], logs[Color::White]}}};
    for (const Cell cell : empty) {
        evaluation.currents.push_back(
            {cell, state_.empty().contains(cell) ? state_.circuit().current(cell) : 0});
    }
    state_.undo();
    return evaluation;
}

int StateInspector::connect(Color color, const Limits& limits) {
    const HSearch& hsearch = state_.vcs().connections(color, HSearch::Goal::Everything, Budget(limits));
    state_.vcs().keep();
    int count = 0;
    for (const VcList& link : hsearch.table().links()) {
        count += std::popcount(link.fulls.live()) + std::popcount(link.semis.live());
    }
    return count;
}

std::vector<VcSet> StateInspector::links(Color color) {
    std::vector<VcSet> result;
    for (const VcList& link :
         state_.vcs().connections(color, HSearch::Goal::Everything, Budget()).table().links()) {
        result.push_back(listed(link, endpoint_of(link.from, color), endpoint_of(link.to, color)));
    }
    return result;
}

Routes StateInspector::routes(Color color, Endpoint from, Endpoint to) {
    const HSearch& hsearch = state_.vcs().connections(color, HSearch::Goal::Everything, Budget());
    const Graph& graph = hsearch.graph();
    if (graph.joined()) return {};
    const Node a = graph.node_at(from);
    const Node b = graph.node_at(to);
    Routes routes{.direct = listed(hsearch.table()(a, b), from, to), .vias = {}};
    for (const Cell stone : graph.groups() - cells_of(a) - cells_of(b)) {
        const auto& firsts = hsearch.table()(a, node_named(stone)).fulls;
        const auto& seconds = hsearch.table()(node_named(stone), b).fulls;
        for (const int first : Each(firsts.live())) {
            for (const int second : Each(seconds.avoiding(firsts[first]))) {
                routes.vias.push_back({stone, CellSet(firsts[first]), CellSet(seconds[second])});
            }
        }
    }
    return routes;
}

std::vector<Derivation> StateInspector::derive(Color color, const Limits& limits) {
    Recorder recorder(color);
    state_.vcs().record(color, recorder, Budget(limits));
    return recorder.steps();
}

std::vector<Connection> StateInspector::between(Color color, Endpoint from, Endpoint to,
                                                const Limits& limits) {
    // A connection supposes that we own its ends. With stones there, H-search links them at any distance.
    Stones stones = state_.stones();
    for (const Endpoint& end : {from, to}) {
        if (const Cell* cell = std::get_if<Cell>(&end)) stones[color].insert(*cell);
    }
    Graph graph;
    graph.build(state_.grid(), stones, color);
    const auto node_of = [&](const Endpoint& end) {
        const Node node = graph.node_at(end);
        return graph.joined() && is_edge(node) ? kEdgeNodes[0] : node;
    };
    const Node a = node_of(from);
    const Node b = node_of(to);
    if (a == b) return {{ConnectionKind::Full, Rule::Base, from, to}};

    state_.push(stones);
    Recorder recorder(color, a, b);
    const VcList& link = state_.vcs().record(color, recorder, Budget(limits)).table()(a, b);
    state_.undo();
    std::vector<Connection> result;
    const auto add = [&](ConnectionKind kind, const Cells& carrier) {
        result.push_back(recorder.steps()[recorder.step_of({kind, a, b, carrier})].connection);
        result.back().from = from;
        result.back().to = to;
    };
    for (const int slot : Each(link.fulls.live())) add(ConnectionKind::Full, link.fulls[slot]);
    for (const int slot : Each(link.semis.live())) add(ConnectionKind::Semi, link.semis[slot]);
    return result;
}

ZIGGURAT_KERNEL_END
