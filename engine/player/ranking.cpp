#include "engine/player/ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/player/thinking.h"
#include "engine/solver/endgame.h"

namespace ziggurat {
namespace {

constexpr std::uint64_t kFirstAllowance = 8;
constexpr std::uint64_t kLastAllowance = std::uint64_t{1} << 50;
// Of the nodes. Each of the solver's costs several of the search's.
constexpr double kRankingSolverShare = 0.04;
constexpr std::uint64_t kWatchedNodes = 512;
constexpr double kLeadersShare = 0.15;
constexpr double kNearlyDecided = 0.9;
constexpr Seconds kProvedLineTime{0.02};
constexpr Seconds kUntimedLineTime{1};

class Ranker {
  public:
    Ranker(Kernel& kernel, const Calibration& calibration, const RankRequest& request, Budget& budget)
        : kernel_(kernel),
          searcher_(kernel.searcher(0)),
          calibration_(calibration),
          request_(request),
          whole_(budget),
          budget_(&budget) {}

    Ranking run(const Solution& known, const RankingWatcher& watcher) {
        for (const Cell cell : request_.listed) add(cell);
        for (const Cell cell : likely_moves()) add(cell);
        learn(known.winner ? known : solve_root(1));
        const bool chooses = best_first() && request_.others > 1;
        Budget rounds(whole_.share(chooses ? 1 - kLeadersShare : 1));
        budget_ = &rounds;
        search_in_rounds(watcher);
        budget_ = &whole_;
        if (best_first()) catch_up();
        if (chooses) check_leader(watcher);
        return ranking();
    }

  private:
    struct Entry {
        RankedMove move;
        std::uint64_t granted = 0;  // Nodes, used or not.
        std::uint64_t work = 0;     // Of its proof.
    };

    bool best_first() const { return kernel_.search_kind() == SearchKind::BestFirst; }
    Color replier() const { return opponent(request_.mover); }
    Position after(Cell cell) const { return request_.position.with(request_.mover, cell); }

    bool open() const {
        const bool others_may_win = !winner_ && request_.others > 0;
        return !budget_->exhausted() &&
               (others_may_win ||
                std::ranges::any_of(entries_, [](const Entry& entry) { return !entry.move.winner; }));
    }

    Limits limited_to(std::uint64_t nodes) { return budget_->share().at_most(nodes); }

    // Each round doubles what the best moves have had.
    void search_in_rounds(const RankingWatcher& watcher) {
        for (std::uint64_t allowance = kFirstAllowance; open() && allowance < kLastAllowance;
             allowance *= 2) {
            if (best_first() && request_.others > 0 && request_.avoided.empty() && !winner_)
                search_root(allowance);
            while (Entry* entry = next_in_need(allowance)) {
                // The graph keeps its work, so a watcher's reports need not grow rarer.
                const std::uint64_t nodes = owed(*entry, allowance);
                deepen(*entry, watcher && best_first() ? std::min(nodes, kWatchedNodes) : nodes);
                if (watcher) watcher(ranking());
            }
            if (!winner_ && open()) learn(solve_root(allowance));
        }
    }

    // If the favourite has just been refuted, the lead passes to a move that has had little search. So the
    // last nodes go, a few at a time, to whichever open move leads.
    void check_leader(const RankingWatcher& watcher) {
        while (!budget_->exhausted()) {
            const std::vector<RankedMove> moves = ranking().moves;
            const auto leader =
                std::ranges::find_if(moves, [](const RankedMove& move) { return !move.winner; });
            if (leader == moves.end()) return;
            deepen(add(leader->cell), std::clamp(leader->nodes / 8, kFirstAllowance, kWatchedNodes));
            if (watcher) watcher(ranking());
        }
        catch_up();
    }

    Evaluation circuit_of(const Position& position) {
        searcher_.inspector().reset(position);
        return searcher_.inspector().evaluate(Tier::FillIn, {});
    }

    // By the policy or the current, among the moves that neither lose at once nor are inferior.
    std::vector<Cell> likely_moves() {
        searcher_.inspector().reset(request_.position);
        const Analysis analysis =
            searcher_.inspector().analyze(request_.mover, Tier::Connections, budget_->share());
        CellSet useful = analysis.mustplay.any() ? analysis.mustplay : request_.position.empty_cells();
        for (const InferiorMove& move : analysis.inferior) {
            if (!request_.avoided.contains(move.because)) useful.erase(move.cell);
        }
        const CellSet allowed = request_.position.empty_cells() - request_.avoided;
        useful = useful.intersects(allowed) ? useful & allowed : allowed;

        std::vector<CellScore> scores = calibration_.evaluator == EvaluatorKind::Circuit
                                            ? circuit_of(request_.position).currents
                                            : searcher_.predict(request_.position, request_.mover).policy;
        std::ranges::stable_sort(scores, std::greater(), &CellScore::score);
        std::vector<Cell> cells;
        for (const CellScore& move : scores) {
            if (useful.contains(move.cell) && std::ssize(cells) < request_.others) cells.push_back(move.cell);
        }
        for (const CellScore& move :
             request_.with_poor_moves ? with_filled_cells(scores) : std::vector<CellScore>()) {
            if (allowed.contains(move.cell) && std::ranges::count(cells, move.cell) == 0 &&
                std::ssize(cells) < request_.others)
                cells.push_back(move.cell);
        }
        if (cells.empty() && request_.others > 0) cells.push_back(allowed.front());
        return cells;
    }

    std::vector<CellScore> with_filled_cells(std::vector<CellScore> scores) const {
        for (const Cell cell : request_.position.empty_cells()) scores.push_back({cell, 0});
        return scores;
    }

    // A move has a chance from the start, so that even an answer at once is whole.
    Entry& add(Cell cell) {
        const auto found =
            std::ranges::find(entries_, cell, [](const Entry& each) { return each.move.cell; });
        if (found != entries_.end()) return *found;
        const double chance = calibration_.evaluator == EvaluatorKind::Circuit
                                  ? calibration_.win_chance(circuit_of(after(cell)).value(request_.mover))
                                  : 1 - calibration_.win_chance(searcher_.predict(after(cell), replier()));
        Entry& entry = entries_.emplace_back(Entry{{.cell = cell, .win_chance = chance, .line = {cell}}});
        if (const std::optional<Color> winner = after(cell).winner()) settle(entry, {.winner = winner});
        return entry;
    }

    void sort() {
        // Of proved moves, the easiest win and the toughest defence come first.
        std::ranges::stable_sort(entries_, std::greater(), [&](const Entry& entry) {
            const auto work = static_cast<double>(entry.work);
            return std::tuple(entry.move.win_chance, entry.move.winner == request_.mover ? -work : work);
        });
    }

    // The first three get all of the allowance, and each further move two thirds of what the last got.
    std::uint64_t owed(const Entry& entry, std::uint64_t allowance) const {
        const auto place = request_.listed.contains(entry.move.cell) ? 0 : &entry - entries_.data();
        const double share = std::pow(2.0 / 3, std::clamp<double>(static_cast<double>(place) - 2, 0, 8));
        const auto due = static_cast<std::uint64_t>(share * static_cast<double>(allowance));
        // A search pays for its root each time, so a small debt waits.
        return due >= 3 * entry.granted / 2 + 2 ? due - entry.granted : 0;
    }

    Entry* next_in_need(std::uint64_t allowance) {
        sort();
        const auto needy = std::ranges::find_if(
            entries_, [&](const Entry& entry) { return !entry.move.winner && owed(entry, allowance) > 0; });
        return needy == entries_.end() || budget_->exhausted() ? nullptr : &*needy;
    }

    // PUCT shares out most of the nodes, and may bring up moves that the policy had passed over.
    void search_root(std::uint64_t allowance) {
        constexpr std::uint64_t kRootAllowances = 4;
        Budget own(limited_to(kRootAllowances * allowance));
        const ThinkResult thought = think(
            kernel_, {.position = request_.position, .mover = request_.mover, .wants_value = true}, own);
        const CellSet favourite = thought.solution.winner ? CellSet() : CellSet{thought.search.move};
        for (const Cell cell : favourite) admit(cell, favourite);
        for (const Cell cell : thought.search.contenders) admit(cell, thought.search.contenders | favourite);
        learn(thought.solution);
        catch_up();
    }

    // If there is no room, the move takes the place of the weakest that is neither listed nor `safe`.
    void admit(Cell cell, const CellSet& safe) {
        if (std::ranges::count(entries_, cell, [](const Entry& each) { return each.move.cell; }) > 0) return;
        sort();
        if (std::ssize(entries_) >= request_.listed.size() + request_.others) {
            const auto weakest = std::ranges::find_if(
                entries_.rbegin(), entries_.rend(),
                [&](const Entry& each) { return !(request_.listed | safe).contains(each.move.cell); });
            if (weakest == entries_.rend()) return;
            entries_.erase(std::next(weakest).base());
        }
        add(cell);
    }

    // Reads what the graph has learned of each move by way of the others.
    void catch_up() {
        for (Entry& entry : entries_) {
            const std::optional<SearchResult> known =
                searcher_.known_result(after(entry.move.cell), replier());
            if (entry.move.winner || !known) continue;
            if (const Solution solution = searcher_.recall(after(entry.move.cell), replier());
                solution.winner) {
                settle(entry, solution);
            } else {
                take(entry, *known);
            }
        }
    }

    void take(Entry& entry, const SearchResult& reply) {
        RankedMove& move = entry.move;
        entry.granted = std::max(entry.granted, reply.visits);
        move.nodes = std::max(move.nodes, reply.visits);
        move.win_chance = calibration_.win_chance(-reply.value);
        move.line = reply.line;
        move.line.insert(move.line.begin(), move.cell);
    }

    void deepen(Entry& entry, std::uint64_t nodes) {
        RankedMove& move = entry.move;
        Budget own(limited_to(nodes));
        const SearchRequest request{.position = after(move.cell), .mover = replier(), .wants_value = true};
        const ThinkResult thought = think(kernel_, request, own, {.solver_share = kRankingSolverShare});
        entry.granted += nodes;
        move.nodes += own.nodes();
        if (thought.solution.winner) return settle(entry, thought.solution);
        // An interrupted alpha-beta may have seen less than the search before it.
        if (!budget_->interrupted()) take(entry, thought.search);
    }

    // `solution` is of the position after the move.
    void settle(Entry& entry, const Solution& solution) {
        RankedMove& move = entry.move;
        move.winner = solution.winner;
        move.win_chance = solution.winner == request_.mover ? 1 : 0;
        // Without a time limit, the line must not depend on the machine's speed.
        const Seconds left = whole_.time_left();
        const Seconds time = std::isinf(left.count()) ? kUntimedLineTime : std::min(left, kProvedLineTime);
        move.line = find_main_line(searcher_, after(move.cell), replier(), solution,
                                   {.time = time, .stop = budget_->stop()});
        move.line.insert(move.line.begin(), move.cell);
        entry.work = solution.work;
        if (solution.winner == request_.mover) winner_ = request_.mover;
    }

    Solution solve_root(std::uint64_t allowance) {
        const double best = entries_.front().move.win_chance;
        const bool near_end = std::max(best, 1 - best) > kNearlyDecided;
        return solve_together(kernel_, request_.position, request_.mover,
                              limited_to(1 + allowance / (near_end ? 2 : 8)));
    }

    void learn(const Solution& root) {
        if (!root.winner) return;
        winner_ = root.winner;
        if (root.move && !request_.avoided.contains(*root.move) &&
            (request_.others > 0 || request_.listed.contains(*root.move))) {
            const CellSet proof = root.proof - CellSet{*root.move};
            admit(*root.move, {});
            settle(add(*root.move), {.winner = root.winner, .proof = proof});
        }
        if (root.winner == request_.mover) return;
        for (Entry& entry : entries_) {
            const Solution reply =
                searcher_.solve(after(entry.move.cell), replier(), limited_to(kFirstAllowance));
            settle(entry, reply.winner ? reply : Solution{.winner = root.winner, .work = reply.work});
        }
    }

    Ranking ranking() {
        sort();
        Ranking ranking{.winner = winner_, .nodes = whole_.nodes()};
        for (const Entry& entry : entries_) ranking.moves.push_back(entry.move);
        if (best_first() && request_.others > 0) discount_rough_chances(ranking.moves);
        return ranking;
    }

    // The highest of several rough chances is probably too high. So a move is docked by as much as its
    // standard error exceeds that of the most searched one.
    void discount_rough_chances(std::vector<RankedMove>& moves) const {
        constexpr double kErrorOfOneNode = 1;  // In logits, before calibration.
        const auto error = [](std::uint64_t nodes) { return kErrorOfOneNode / std::sqrt(1 + nodes); };
        std::uint64_t most = 0;
        for (const RankedMove& move : moves) most = std::max(most, move.winner ? 0 : move.nodes);
        for (RankedMove& move : moves) {
            if (move.winner) continue;
            const double value =
                std::log(move.win_chance / (1 - move.win_chance)) / calibration_.network_slope;
            move.win_chance = calibration_.win_chance(value - error(move.nodes) + error(most));
        }
        std::ranges::stable_sort(moves, std::greater(), &RankedMove::win_chance);
    }

    Kernel& kernel_;
    Searcher& searcher_;
    Calibration calibration_;
    const RankRequest& request_;
    Budget& whole_;
    Budget* budget_;  // The part of it that is being spent.
    std::vector<Entry> entries_;
    std::optional<Color> winner_;
};

}  // namespace

Ranking rank_moves(Kernel& kernel, const Calibration& calibration, const RankRequest& request,
                   const Solution& known, Budget& budget, const RankingWatcher& watcher) {
    return Ranker(kernel, calibration, request, budget).run(known, watcher);
}

}  // namespace ziggurat
