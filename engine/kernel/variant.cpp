// Puts the parts of one variant together behind the Kernel interface.

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/kernel/kernel.h"
#include "engine/knowledge/line_study.h"
#include "engine/search/alpha_beta.h"
#include "engine/search/gumbel_self_play.h"
#include "engine/solver/dfpn.h"
#include "engine/solver/link_search.h"
#include "engine/solver/proof_sets.h"
#include "engine/solver/records.h"
#include "engine/solver/short_wins.h"
#include "engine/support/thread_pool.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// How a kernel's memory is divided. Up to four workers get a usable arena however little there is.
struct MemoryPlan {
    static constexpr std::size_t kMegabyte = std::size_t{1} << 20;

    explicit MemoryPlan(const KernelConfig& config) {
        const std::size_t for_lines = config.memory_bytes / 4;
        workers =
            std::min<std::size_t>(config.threads, std::max<std::size_t>(4, for_lines / (10 * kMegabyte)));
        line_bytes = std::clamp(for_lines / workers * 4 / 5, 8 * kMegabyte, 12 * kMegabyte * kWords);
        const std::size_t for_tables =
            config.memory_bytes - std::min(for_lines, workers * line_bytes * 5 / 4);
        search_bytes = for_tables / (config.best_first() ? 4 : 8);
        proof_bytes = for_tables - search_bytes;
    }

    std::size_t workers;
    std::size_t line_bytes;
    std::size_t search_bytes;
    std::size_t proof_bytes;
};

// What the workers' searches share. Only one kind of search is given memory.
struct SearchMemory {
    SearchMemory(const KernelConfig& config, std::size_t bytes)
        : scores(config.best_first() ? 0 : bytes),
          graph(config.best_first() ? bytes : 0, config.geometry.cell_count()) {}

    SearchTable scores;
    SearchGraph graph;
};

class VariantWorker final : public Worker {
  public:
    VariantWorker(const KernelConfig& config, const Context& context, Team& team, SearchMemory& memory,
                  std::size_t bytes)
        : config_(config),
          line_(context, bytes),
          study_(line_),
          predictor_(context, *config.network, config.remote_network),
          reasoner_(line_, team),
          proofs_(team.table),
          memory_(memory) {
        if (config.evaluator == Evaluator::Network) {
            guide_ = std::make_unique<NetworkGuide>(predictor_, config.tuning);
        } else {
            guide_ = std::make_unique<CircuitGuide>(line_);
        }
    }

    void clear() { line_.forget_connections(); }

    Study& study() override { return study_; }

    Solution solve(const Position& position, Color mover, const Limits& limits) override {
        Budget budget(limits);
        line_.reset(stones_of(position));
        const Stones captured = line_.fill_in();
        Solution solution = describe(position, Dfpn(reasoner_, predictor_, budget).solve(mover), captured);
        solution.nodes = budget.nodes();
        return solution;
    }

    Solution solve_link(const LinkRequest& request, const Limits& limits) override {
        Budget budget(limits);
        return search_link(line_, request, budget);
    }

    Solution recall(const Position& position, Color mover) override {
        line_.reset(stones_of(position));
        const Stones captured = line_.fill_in();
        const PositionKey key{line_.stones(), mover};
        const std::optional<ProofEntry> entry = proofs_.find(key);
        return entry ? describe(position, *entry, captured) : Solution{};
    }

    std::vector<OpenMove> open_moves(const Position& position, Color mover) override {
        Budget budget;
        line_.reset(stones_of(position));
        line_.fill_in();
        return Dfpn(reasoner_, predictor_, budget).open_moves(mover);
    }

    Reduction reduce(const Position& position, Color mover) override {
        Stones stones = stones_of(position);
        Stones captured;
        for (bool more = true; more;) {
            line_.reset(stones);
            const Stones pairs = line_.fill_in();
            const PositionKey key{line_.stones(), mover};
            const Stones regions = proofs_.find(key).value_or(ProofEntry{}).captured;
            for (const Color color : kColors) {
                stones[color] = key.stones[color] | regions[color];
                captured[color] |= pairs[color] | regions[color];
            }
            more = regions != Stones{};
        }
        Reduction reduction{position};
        for (const Color color : kColors) {
            const CellSet added = CellSet(stones[color]) - position.stones(color);
            reduction.position.place(color, added);
            reduction.fill_in.captured[color] = CellSet(captured[color]);
            reduction.fill_in.dead[color] = added - CellSet(captured[Color::Black] | captured[Color::White]);
        }
        return reduction;
    }

    SearchResult search(const SearchRequest& request, const Limits& limits) override {
        Budget budget(limits);
        if (config_.best_first())
            return BestFirst(reasoner_, predictor_, memory_.graph, config_.tuning, request, budget).run();
        return AlphaBeta(line_, *guide_, memory_.scores, proofs_, budget).run(request);
    }

    std::optional<SearchResult> known_result(const Position& position, Color mover) override {
        Budget budget;
        const SearchRequest request{position, mover};
        return BestFirst(reasoner_, predictor_, memory_.graph, config_.tuning, request, budget)
            .known_result();
    }

    Prediction predict(const Position& position, Color mover) override {
        line_.reset(stones_of(position));
        line_.fill_in();
        return predictor_.predict(line_.stones(), mover, line_.empty());
    }

    std::vector<std::int8_t> network_inputs(const Position& position, Color mover) override {
        line_.reset(stones_of(position));
        line_.fill_in();
        return predictor_.inputs(line_.stones(), mover);
    }

    TrainingMove train(const TrainingRequest& request, const std::stop_token& stop) override {
        Budget budget({.stop = stop});
        const SearchRequest root{request.position, request.mover};
        BestFirst search(reasoner_, predictor_, memory_.graph, config_.tuning, root, budget);
        return GumbelSelfPlay(search, budget, request).run();
    }

    std::optional<ShortWin> shortest_win(const Position& position, Color mover,
                                         const Limits& limits) override {
        Budget budget(limits);
        return find_shortest_win(line_.grid(), stones_of(position), mover, budget);
    }

    CellSet shortest_paths(const Position& position, Color color, const CellSet& usable) override {
        const Cells own(position.stones(color));
        const std::optional<int> needed = stones_needed(line_.grid(), color, own, Cells(usable));
        return needed ? CellSet(paths_within(line_.grid(), color, own, Cells(usable), *needed)) : CellSet();
    }

  private:
    // An entry for the filled-in position, in terms of the real one.
    Solution describe(const Position& position, const ProofEntry& entry, const Stones& captured) const {
        if (!entry.solved()) return {.work = entry.work};
        const Color winner = entry.winner();
        const Cells proof =
            proof_before_fill_in(line_.grid(), entry.key.stones, winner, entry.proof, captured[winner]);
        Solution solution{.winner = winner, .proof = CellSet(proof), .work = entry.work};
        if (entry.won() && !line_.grid().spans(winner, Cells(position.stones(winner)))) {
            solution.move = entry.move ? *entry.move : proof.front();  // Without a move, any move wins.
            solution.proof.insert(*solution.move);
        }
        return solution;
    }

    const KernelConfig& config_;
    Line line_;
    LineStudy study_;
    Predictor predictor_;
    std::unique_ptr<Guide> guide_;
    Reasoner reasoner_;
    ProofTable& proofs_;
    SearchMemory& memory_;
};

class VariantKernel final : public Kernel {
  public:
    VariantKernel(const KernelConfig& config, const MemoryPlan& plan)
        : config_(config),
          context_(config.geometry, config.rules),
          team_(plan.proof_bytes, plan.workers > 1),
          memory_(config, plan.search_bytes),
          pool_(static_cast<int>(plan.workers)) {
        for (std::size_t i = 0; i < plan.workers; ++i) {
            workers_.push_back(
                std::make_unique<VariantWorker>(config_, context_, team_, memory_, plan.line_bytes));
        }
    }

    int workers() const override { return static_cast<int>(workers_.size()); }
    Worker& worker(int number) override { return *workers_[number]; }
    void run_workers(const std::function<void(int)>& task) override { pool_.run(task); }
    SearchKind search_kind() const override {
        return config_.best_first() ? SearchKind::BestFirst : SearchKind::AlphaBeta;
    }

    void for_each_record(std::uint32_t least_work,
                         const std::function<void(const SolverRecord&)>& use) override {
        for (const ProofEntry& entry : team_.table.entries()) {
            if (entry.work >= least_work) use(record_of(context_.grid.geometry(), entry));
        }
    }

    void remember(const SolverRecord& record) override { team_.table.store(entry_of(record)); }

    void clear() override {
        team_.clear();
        memory_.scores.entries.clear();
        memory_.scores.age = 0;
        memory_.graph.clear();
        for (const std::unique_ptr<VariantWorker>& worker : workers_) worker->clear();
    }

    void age() override {
        if (++memory_.scores.age == 0) memory_.scores.entries.clear();
        memory_.graph.age();
    }

  private:
    KernelConfig config_;
    Context context_;
    Team team_;
    SearchMemory memory_;
    std::vector<std::unique_ptr<VariantWorker>> workers_;
    ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Kernel> make_variant(const KernelConfig& config) {
    return std::make_unique<VariantKernel>(config, MemoryPlan(config));
}

ZIGGURAT_KERNEL_END
