#include "engine/api/review/explanation.h"

#include <algorithm>

#include "engine/board/group.h"

namespace ziggurat {
namespace {

constexpr int kMostTries = 8;

// Those that the win can rely on, or all if that leaves none.
std::vector<VcSet> links_within(const Position& position, const std::vector<VcSet>& all,
                                const CellSet& needed) {
    std::vector<VcSet> kept;
    for (VcSet link : all) {
        if (!holder(position, link.from) || !holder(position, link.to)) continue;
        std::erase_if(link.fulls, [&](const CellSet& carrier) { return !carrier.subset_of(needed); });
        std::erase_if(link.semis, [&](const VcSet::Semi& semi) { return !semi.carrier.subset_of(needed); });
        if (!link.fulls.empty() || !link.semis.empty()) kept.push_back(std::move(link));
    }
    return kept.empty() ? all : kept;
}

std::optional<CellSet> carrier_across(const std::vector<VcSet>& links) {
    for (const VcSet& link : links) {
        if (std::holds_alternative<Edge>(link.from) && std::holds_alternative<Edge>(link.to) &&
            !link.fulls.empty())
            return std::ranges::min(link.fulls, {}, &CellSet::size);
    }
    return std::nullopt;
}

}  // namespace

Explanation explain(Engine& engine, const std::vector<Stage>& stages, std::size_t number, Budget& budget) {
    const Stage& stage = stages[number];
    const Color winner = stage.winner.value_or(Color::Black);
    const Color loser = opponent(winner);
    Explanation why{
        .stage = number, .winner = winner, .by_swap = stage.swap_is_best, .position = stage.position};
    if (stage.mover == winner && !stage.position.winner()) {
        if (stage.best_line.empty()) return why;
        why.move = stage.best_line.front();
        why.position.place(winner, *why.move);
    }
    if (why.position.winner()) return why;

    const std::stop_token stop = budget.stop();
    // The solver goes first, since it teaches H-search further links.
    const CellSet proof = engine.solve(why.position, loser, budget.share(0.5)).value_or(Solution{}).proof;
    const std::vector<VcSet> links = engine.links(why.position, winner, stop);
    const std::optional<CellSet> across = carrier_across(links);
    why.connected = across.has_value();
    why.needed = across.value_or(proof & why.position.empty_cells());
    why.links = links_within(why.position, links, why.needed);
    const Analysis analysis = engine.analyze(why.position, loser, stop);
    const bool hopeless = why.connected || analysis.winner || analysis.mustplay.empty();

    std::vector<CellScore> tries = engine.predict(why.position, loser).policy;
    std::ranges::stable_sort(tries, std::greater(), &CellScore::score);
    for (const auto& [cell, chance] : tries) {
        if (!why.needed.contains(cell) || (!hopeless && !analysis.mustplay.contains(cell))) continue;
        const Solution answer =
            engine.solve(why.position.with(loser, cell), winner, budget.share(0.2)).value_or(Solution{});
        if (answer.move) why.tries.push_back({cell, *answer.move});
        if (std::ssize(why.tries) == kMostTries || budget.exhausted()) break;
    }
    return why;
}

}  // namespace ziggurat
