// Puts the parts of one variant together behind the Kernel interface.

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/kernel/dfpn/dfpn.h"
#include "engine/kernel/dfpn/lessons.h"
#include "engine/kernel/dfpn/link_search.h"
#include "engine/kernel/dfpn/proof_sets.h"
#include "engine/kernel/dfpn/records.h"
#include "engine/kernel/dfpn/short_wins.h"
#include "engine/kernel/kernel.h"
#include "engine/kernel/search/alpha_beta.h"
#include "engine/kernel/search/gumbel_self_play.h"
#include "engine/kernel/state/state_inspector.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// How a kernel's memory is divided. Up to four searchers get a usable arena however little there is.
struct MemoryPlan {
    static constexpr std::size_t kMegabyte = std::size_t{1} << 20;

    explicit MemoryPlan(const KernelConfig& config) {
        const std::size_t for_states = config.memory_bytes / 4;
        searchers =
            std::min<std::size_t>(config.threads, std::max<std::size_t>(4, for_states / (10 * kMegabyte)));
        state_bytes = std::clamp(for_states / searchers * 4 / 5, 8 * kMegabyte, 64 * kMegabyte * kWords);
        learned_bytes = config.memory_bytes / 6 / searchers;
        const std::size_t for_tables = config.memory_bytes - searchers * learned_bytes -
                                       std::min(for_states, searchers * state_bytes * 5 / 4);
        search_bytes = for_tables / (config.best_first() ? 4 : 8);
        proof_bytes = for_tables - search_bytes;
    }

    std::size_t searchers;
    std::size_t state_bytes;
    std::size_t learned_bytes;
    std::size_t search_bytes;
    std::size_t proof_bytes;
};

// What the searchers' searches share. Only one kind of search is given memory.
struct SearchMemory {
    SearchMemory(const KernelConfig& config, std::size_t bytes)
        : scores(config.best_first() ? 0 : bytes),
          graph(config.best_first() ? bytes : 0, config.geometry.cell_count()) {}

    SearchTable scores;
    SearchGraph graph;
};

class VariantSearcher final : public Searcher {
  public:
    VariantSearcher(const KernelConfig& config, const Context& context, DfpnShared& shared,
                    SearchMemory& memory, const MemoryPlan& plan)
        : config_(config),
          state_(context, plan.state_bytes, plan.learned_bytes),
          inspector_(state_),
          inference_(context, *config.network, config.remote_network),
          guide_(state_, inference_, config.guide.get()),
          reasoner_(state_, shared),
          proofs_(shared.table),
          memory_(memory) {
        if (config.evaluator == EvaluatorKind::Network) {
            evaluator_ = std::make_unique<NetworkEvaluator>(inference_, config.tuning);
        } else {
            evaluator_ = std::make_unique<CircuitEvaluator>(state_);
        }
    }

    void clear() { state_.vcs().clear(); }

    Reasoner& reasoner() { return reasoner_; }

    Inspector& inspector() override { return inspector_; }

    Solution solve(const Position& position, Color mover, const Limits& limits) override {
        Budget budget(limits);
        state_.reset(stones_of(position));
        const Stones captured = state_.fill_in();
        Solution solution = describe(position, Dfpn(reasoner_, guide_, budget).solve(mover), captured);
        solution.nodes = budget.nodes();
        return solution;
    }

    Solution solve_link(const LinkRequest& request, const Limits& limits) override {
        Budget budget(limits);
        return search_link(state_, request, budget);
    }

    Solution recall(const Position& position, Color mover) override {
        state_.reset(stones_of(position));
        const Stones captured = state_.fill_in();
        const PositionKey key{state_.stones(), mover};
        const std::optional<ProofEntry> entry = proofs_.find(key);
        return entry ? describe(position, *entry, captured) : Solution{};
    }

    OpenNode open_node(const Position& position, Color mover) override {
        Budget budget;
        state_.reset(stones_of(position));
        state_.fill_in();
        return Dfpn(reasoner_, guide_, budget).open_node(mover);
    }

    Reduction reduce(const Position& position, Color mover) override {
        Stones stones = stones_of(position);
        Stones captured;
        for (bool more = true; more;) {
            state_.reset(stones);
            const Stones pairs = state_.fill_in();
            const PositionKey key{state_.stones(), mover};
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
            return BestFirst(reasoner_, guide_, inference_, memory_.graph, config_.tuning, request, budget)
                .run();
        return AlphaBeta(state_, *evaluator_, memory_.scores, proofs_, budget).run(request);
    }

    std::optional<SearchResult> known_result(const Position& position, Color mover) override {
        Budget budget;
        const SearchRequest request{position, mover};
        return BestFirst(reasoner_, guide_, inference_, memory_.graph, config_.tuning, request, budget)
            .known_result();
    }

    Prediction predict(const Position& position, Color mover) override {
        state_.reset(stones_of(position));
        state_.fill_in();
        return inference_.predict(state_.stones(), mover, state_.empty());
    }

    std::vector<std::int8_t> network_inputs(const Position& position, Color mover) override {
        state_.reset(stones_of(position));
        state_.fill_in();
        return inference_.inputs(state_.stones(), mover);
    }

    TrainingMove train(const TrainingRequest& request, const std::stop_token& stop) override {
        Budget budget({.stop = stop});
        const SearchRequest root{request.position, request.mover};
        BestFirst search(reasoner_, guide_, inference_, memory_.graph, config_.tuning, root, budget);
        return GumbelSelfPlay(search, budget, request).run();
    }

    Solution study(const Position& position, Color mover, const Limits& limits,
                   const std::function<void(const Lesson&)>& learn) override {
        Lessons lessons(reasoner_, guide_, inference_);
        const Solution solution = solve(position, mover, limits);
        lessons.give(learn);
        return solution;
    }

    std::optional<ShortWin> shortest_win(const Position& position, Color mover,
                                         const Limits& limits) override {
        Budget budget(limits);
        return find_shortest_win(state_.grid(), stones_of(position), mover, budget);
    }

    CellSet shortest_paths(const Position& position, Color color, const CellSet& usable) override {
        const Cells own(position.stones(color));
        const std::optional<int> needed = stones_needed(state_.grid(), color, own, Cells(usable));
        return needed ? CellSet(paths_within(state_.grid(), color, own, Cells(usable), *needed)) : CellSet();
    }

  private:
    // An entry for the filled-in position, in terms of the real position.
    Solution describe(const Position& position, const ProofEntry& entry, const Stones& captured) const {
        if (!entry.solved()) return {.work = entry.work};
        const Color winner = entry.winner();
        const Cells proof =
            proof_before_fill_in(state_.grid(), entry.key.stones, winner, entry.proof, captured[winner]);
        Solution solution{.winner = winner, .proof = CellSet(proof), .work = entry.work};
        if (entry.won() && !state_.grid().spans(winner, Cells(position.stones(winner)))) {
            solution.move = entry.move ? *entry.move : proof.front();  // Without a move, any move wins.
            solution.proof.insert(*solution.move);
        }
        return solution;
    }

    const KernelConfig& config_;
    SearchState state_;
    StateInspector inspector_;
    NetworkInference inference_;
    std::unique_ptr<Evaluator> evaluator_;
    Guide guide_;
    Reasoner reasoner_;
    ProofTable& proofs_;
    SearchMemory& memory_;
};

class VariantKernel final : public Kernel {
  public:
    VariantKernel(const KernelConfig& config, const MemoryPlan& plan)
        : config_(config),
          context_(config.geometry, config.rules),
          shared_(plan.proof_bytes, plan.searchers > 1),
          memory_(config, plan.search_bytes),
          pool_(static_cast<int>(plan.searchers)) {
        for (std::size_t i = 0; i < plan.searchers; ++i) {
            searchers_.push_back(
                std::make_unique<VariantSearcher>(config_, context_, shared_, memory_, plan));
        }
    }

    int searchers() const override { return static_cast<int>(searchers_.size()); }
    Searcher& searcher(int number) override { return *searchers_[number]; }
    void run_searchers(const std::function<void(int)>& task) override { pool_.run(task); }
    SearchKind search_kind() const override {
        return config_.best_first() ? SearchKind::BestFirst : SearchKind::AlphaBeta;
    }

    std::size_t record_capacity() const override { return shared_.table.capacity(); }
    void keep_journal(std::uint64_t least_work) override { shared_.keep_journal(least_work); }

    std::vector<SolverRecord> take_journal() override {
        std::vector<SolverRecord> records;
        Reasoner& reasoner = searchers_.front()->reasoner();
        const DfpnShared::Journal journal = shared_.take_journal();
        for (const auto& [key, entry] : journal) {
            records.push_back(record_of(config_.geometry, entry));
            if (entry.solved()) continue;
            // However little work they took, an open position cannot go on as it was without its children.
            reasoner.state().reset(key.stones);
            for (const Cell move : reasoner.state().empty()) {
                const std::optional<ProofEntry> child = reasoner.known_child(entry, move);
                if (child && !journal.contains(child->key))
                    records.push_back(record_of(config_.geometry, *child));
            }
        }
        return records;
    }

    void remember(const SolverRecord& record) override {
        searchers_.front()->reasoner().remember(entry_of(record));
        for (const std::unique_ptr<VariantSearcher>& searcher : searchers_)
            searcher->reasoner().collect_links();
    }

    void clear() override {
        shared_.clear();
        clear_search();
        for (const std::unique_ptr<VariantSearcher>& searcher : searchers_) searcher->clear();
    }

    void clear_search() override {
        memory_.scores.entries.clear();
        memory_.scores.age = 0;
        memory_.graph.clear();
    }

    void age() override {
        if (++memory_.scores.age == 0) memory_.scores.entries.clear();
        memory_.graph.age();
    }

  private:
    KernelConfig config_;
    Context context_;
    DfpnShared shared_;
    SearchMemory memory_;
    std::vector<std::unique_ptr<VariantSearcher>> searchers_;
    ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Kernel> make_variant(const KernelConfig& config) {
    return std::make_unique<VariantKernel>(config, MemoryPlan(config));
}

ZIGGURAT_KERNEL_END
