#pragma once

#include <array>
#include <optional>

#include "engine/base/budget.h"
#include "engine/kernel/dfpn/proof_table.h"
#include "engine/kernel/kernel.h"
#include "engine/kernel/search/evaluator.h"

ZIGGURAT_KERNEL_BEGIN

// Iterative-deepening principal-variation search over the moves that an Evaluator picks. What H-search and
// the solver have proved overrides the Evaluator.
class AlphaBeta {
  public:
    AlphaBeta(SearchState& state, Evaluator& evaluator, SearchTable& table, const ProofTable& proofs,
              Budget& budget)
        : state_(state), evaluator_(evaluator), table_(table), proofs_(proofs), budget_(budget) {}

    SearchResult run(const SearchRequest& request);

  private:
    struct Window {
        Score alpha;
        Score beta;
    };
    struct Choice {
        Score score = -kUnbounded;
        int index = 0;  // Into the node's moves.
    };

    void add_noise(SearchEntry& root, const SearchRequest& request);
    SearchResult result_of(const SearchEntry& root, Score score, int depth);
    Cell guess(const Position& position);
    SearchEntry look_up(const PositionKey& key, bool with_vcs, const std::optional<ProofEntry>& proof);
    SearchEntry evaluate(const PositionKey& key, bool with_vcs, const std::optional<ProofEntry>& proof);
    Score search(Color mover, int depth, Window window);
    Choice search_moves(const SearchEntry& node, int depth, Window window);
    Score search_move(const SearchEntry& node, int index, int depth, Window window);

    SearchState& state_;
    Evaluator& evaluator_;
    SearchTable& table_;
    const ProofTable& proofs_;
    Budget& budget_;
    std::array<Score, kMaxCells> root_bonus_{};
    bool aborted_ = false;      // Scores returned from now on mean nothing.
    bool met_horizon_ = false;  // A deeper search could see more.
};

ZIGGURAT_KERNEL_END
