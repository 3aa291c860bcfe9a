#include "engine/player/survey.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/player/ranking.h"
#include "engine/player/thinking.h"

namespace ziggurat {
namespace {

constexpr double kLeastPrior = 1e-6;
constexpr double kLikelyPrior = 0.01;

class Surveyor {
  public:
    Surveyor(Kernel& kernel, const Calibration& calibration, const RankRequest& request, Budget& budget)
        : kernel_(kernel),
          calibration_(calibration),
          request_(request),
          budget_(budget),
          policy_(glance_at(kernel.searcher(0), calibration, request.position, request.mover).policy) {}

    Ranking run(Solution known, const RankingWatcher& watcher) {
        if (kernel_.search_kind() == SearchKind::BestFirst && !known.winner && request_.listed.empty() &&
            request_.avoided.empty()) {
            SearchRequest asked{.position = request_.position, .mover = request_.mover, .wants_value = true};
            asked.wants_moves = true;
            if (watcher) asked.on_progress = [&](const SearchResult& so_far) { watcher(ranking_of(so_far)); };
            const ThinkResult thought = think(kernel_, asked, budget_);
            if (!thought.solution.winner) return ranking_of(thought.search);
            known = thought.solution;
        }
        RankingWatcher passed_on;
        if (watcher) passed_on = [&](const Ranking& so_far) { watcher(with_priors(so_far)); };
        return with_priors(rank_moves(kernel_, calibration_, request_, known, budget_, passed_on));
    }

  private:
    Ranking ranking_of(const SearchResult& search) {
        Ranking ranking{.nodes = std::max(budget_.nodes(), search.nodes)};
        std::vector<RootMove> visited = search.moves;
        if (visited.empty()) visited.push_back({{search.move}, search.value, 0});
        CellSet shown;
        for (const auto& [line, value, visits] : visited) {
            ranking.moves.push_back({line.front(), calibration_.win_chance(value), {}, line, visits});
            shown.insert(line.front());
        }
        std::ranges::stable_sort(ranking.moves, std::greater(), [&](const RankedMove& move) {
            return std::tuple(move.cell == search.move, move.nodes, move.win_chance);
        });
        // The search drops a move once it is refuted.
        const Color replier = opponent(request_.mover);
        for (const auto& [cell, prior] : policy_) {
            if (prior < kLikelyPrior || shown.contains(cell)) continue;
            const Solution reply =
                kernel_.searcher(0).recall(request_.position.with(request_.mover, cell), replier);
            if (reply.winner != replier) continue;
            ranking.moves.push_back({.cell = cell, .winner = replier, .line = {cell}});
            if (reply.move) ranking.moves.back().line.push_back(*reply.move);
        }
        return with_priors(std::move(ranking));
    }

    // Clients hide a move that has no visit.
    Ranking with_priors(Ranking ranking) const {
        for (RankedMove& move : ranking.moves) {
            move.prior = std::ranges::lower_bound(policy_, move.cell, {}, &CellScore::cell)->score;
            move.nodes = std::max<std::uint64_t>(move.nodes, 1);
        }
        return ranking;
    }

    Kernel& kernel_;
    const Calibration& calibration_;
    const RankRequest& request_;
    Budget& budget_;
    std::vector<CellScore> policy_;
};

}  // namespace

Prediction glance_at(Searcher& searcher, const Calibration& calibration, const Position& position,
                     Color mover) {
    const CellSet empty = position.empty_cells();
    std::array<double, kMaxSide * kMaxSide> weights{};
    Prediction glance;
    const Position filled = searcher.reduce(position, mover).position;
    if (const std::optional<Color> winner = filled.winner()) {
        // The network would look only at cells that no longer matter, and never finish the chain.
        glance.win_chance = winner == mover ? 1 : 0;
        for (const Cell cell : searcher.shortest_paths(position, *winner, filled.stones(*winner) & empty))
            weights[index(cell)] = 1;
    } else {
        const Prediction prediction = searcher.predict(position, mover);
        glance.win_chance = calibration.win_chance(prediction);
        for (const auto& [cell, chance] : prediction.policy) weights[index(cell)] = chance;
    }
    double total = 0;
    for (const Cell cell : empty)
        total +=
            glance.policy.emplace_back(CellScore{cell, std::max(weights[index(cell)], kLeastPrior)}).score;
    for (CellScore& move : glance.policy) move.score /= total;
    return glance;
}

Ranking survey_moves(Kernel& kernel, const Calibration& calibration, const RankRequest& request,
                     const Solution& known, Budget& budget, const RankingWatcher& watcher) {
    return Surveyor(kernel, calibration, request, budget).run(known, watcher);
}

}  // namespace ziggurat
