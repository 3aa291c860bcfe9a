#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/budget.h"
#include "engine/board/link_game.h"
#include "engine/board/position.h"
#include "engine/network/network.h"
#include "engine/types/learning.h"
#include "engine/types/results.h"
#include "engine/types/rules.h"
#include "engine/types/settings.h"
#include "engine/types/solver_record.h"

// The one door to the hot code, which is compiled per cell-set width and instruction set.
namespace ziggurat {

// How much a question may cost. Each tier includes those before it.
enum class Tier : std::uint8_t { Stones, FillIn, Connections };

// What H-search knows of the ways from one group or edge to another.
struct Routes {
    // Two fulls with no cell in common, which meet at a group.
    struct Via {
        Cell stone;
        CellSet first;
        CellSet second;
    };
    VcSet direct;
    std::vector<Via> vias;
};

// One thread's view of a line of play. Moves only place stones; all else is computed when asked for.
class Inspector {
  public:
    virtual ~Inspector() = default;

    virtual void reset(const Position& position) = 0;
    virtual void play(Color color, Cell cell) = 0;
    virtual void undo() = 0;

    // How often each rule has fired on this thread, in the solver and the search too.
    virtual const RuleCounts& counts() const = 0;

    // Both work on the filled-in position, except at the tier of stones.
    virtual Analysis analyze(Color mover, Tier tier, const Limits& limits) = 0;
    virtual Evaluation evaluate(Tier tier, const Limits& limits) = 0;

    // H-search on the board as it is, resumed from the last earlier position for which it ran. Returns
    // the number of connections, which links() then lists. Those between nodes that touch are implied.
    virtual int connect(Color color, const Limits& limits) = 0;
    virtual std::vector<VcSet> links(Color color) = 0;

    // The ends must be two different groups or edges of the player's.
    virtual Routes routes(Color color, Endpoint from, Endpoint to) = 0;

    // H-search from scratch, with the recording mode on.
    virtual std::vector<Derivation> derive(Color color, const Limits& limits) = 0;
    virtual std::vector<Connection> between(Color color, Endpoint from, Endpoint to,
                                            const Limits& limits) = 0;
};

// What best-first search has found of a move that it has visited.
struct RootMove {
    std::vector<Cell> line;  // The principal variation, from this move on.
    double value;
    std::uint64_t visits;
};

struct SearchResult {
    Cell move{};
    double value = 0;
    // The search met only won, or only lost, positions. From selective alpha-beta this is no proof.
    std::optional<Color> likely_winner{};
    int depth = 0;
    std::uint64_t nodes = 0;
    std::vector<Cell> line{};  // The principal variation, as far as the table has it.
    // Of best-first search alone:
    std::uint64_t visits = 0;       // That the position has had, in this search and in earlier ones.
    CellSet contenders{};           // The moves that have had a fair part of the visits.
    std::vector<RootMove> moves{};  // If the request wants them.
};

struct SearchRequest {
    Position position;
    Color mover{};
    std::uint64_t noise_seed = 0;
    double noise = 0;          // Each root move gets a random bonus of up to this, in the evaluation's units.
    bool wants_value = false;  // Search on even if there is only one move.
    std::function<void(const SearchResult&)> on_progress{};  // Called now and then with the best so far.
    // For best-first search alone:
    double solver_effort = 1;             // Scales the solver's share.
    std::optional<Seconds> usual_time{};  // The search takes less if the choice is settled, and more if not.
    bool wants_moves = false;
};

struct LinkRequest {
    LinkGame game;
    Color mover{};
    std::size_t table_bytes = std::size_t{1} << 20;
    std::function<void(std::uint64_t nodes)> observe{};  // Hears now and then of further nodes.
};

struct ShortWin {
    Cell move{};
    int stones = 0;  // The most that the winner will have to place, this move included.
    CellSet proof{};
};

// A position in the form in which the solver searched it, and what was added to make it so.
struct Reduction {
    Position position;
    FillIn fill_in{};  // Its `captured` has all the cells that a player's share relies on, empty ones too.
};

// One thread's tools. Searchers of one kernel share its tables and may run at the same time.
class Searcher {
  public:
    virtual ~Searcher() = default;

    // The calls below leave the inspector's position undefined.
    virtual Inspector& inspector() = 0;

    virtual Solution solve(const Position& position, Color mover, const Limits& limits) = 0;

    // With a table of its own, which lasts for the call.
    virtual Solution solve_link(const LinkRequest& request, const Limits& limits) = 0;

    // What the solver's table already holds.
    virtual Solution recall(const Position& position, Color mover) = 0;

    // Nothing if the position is solved, as it may be by this call.
    virtual OpenNode open_node(const Position& position, Color mover) = 0;

    // Fill-in, and the captured regions that the table knows of.
    virtual Reduction reduce(const Position& position, Color mover) = 0;

    // The position must have an empty cell. Searchers given the same request share the work.
    virtual SearchResult search(const SearchRequest& request, const Limits& limits) = 0;

    // What best-first search has found of the position, if its graph has it. This searches nothing.
    virtual std::optional<SearchResult> known_result(const Position& position, Color mover) = 0;

    virtual Prediction predict(const Position& position, Color mover) = 0;

    // What the network would be told of each cell, in row order once the mover joins top and bottom.
    virtual std::vector<std::int8_t> network_inputs(const Position& position, Color mover) = 0;

    // For a kernel that searches best-first. Of a proved position it gives only the winner and the value.
    virtual TrainingMove train(const TrainingRequest& request, const std::stop_token& stop) = 0;

    // As solve(), and then tells `learn` of a sample of the search's nodes, in which the dear ones abound.
    virtual Solution study(const Position& position, Color mover, const Limits& limits,
                           const std::function<void(const Lesson&)>& learn) = 0;

    // The quickest forced win, if one can be found within the limits. A win in one always is.
    virtual std::optional<ShortWin> shortest_win(const Position& position, Color mover,
                                                 const Limits& limits) = 0;

    // The cells of `usable` on the paths between the edges of `color` that need the fewest of them.
    virtual CellSet shortest_paths(const Position& position, Color color, const CellSet& usable) = 0;
};

class Kernel {
  public:
    virtual ~Kernel() = default;

    // As many as were asked for, unless the memory is too small for them.
    virtual int searchers() const = 0;
    virtual Searcher& searcher(int number) = 0;

    // Calls `task` with each searcher's number, all at once, and waits for them.
    virtual void run_searchers(const std::function<void(int)>& task) = 0;

    virtual SearchKind search_kind() const = 0;

    // How many records the solver's table holds.
    virtual std::size_t record_capacity() const = 0;

    // None of these may be called while a searcher runs. The journal has the latest record of each position
    // that has been worked on since it was last taken, and has had `least_work` in all.
    virtual void keep_journal(std::uint64_t least_work) = 0;
    virtual std::vector<SolverRecord> take_journal() = 0;
    virtual void remember(const SolverRecord& record) = 0;
    virtual void clear() = 0;
    virtual void clear_search() = 0;  // The solver's proofs stay.
    virtual void age() = 0;           // Lets the next search overwrite the entries of earlier ones first.
};

struct KernelConfig {
    Geometry geometry;
    Rules rules{};
    int threads = 1;
    std::size_t memory_bytes = std::size_t{64} << 20;
    EvaluatorKind evaluator = EvaluatorKind::Network;
    std::shared_ptr<const Network> network = builtin_network();
    std::shared_ptr<const Network> guide = builtin_guide();  // May be null.
    SearchKind search = SearchKind::BestFirst;               // The circuit is always searched by alpha-beta.
    Tuning tuning{};
    const RemoteNetwork* remote_network = nullptr;  // If given, this stands in for `network`.

    bool best_first() const { return search == SearchKind::BestFirst && evaluator == EvaluatorKind::Network; }
    bool operator==(const KernelConfig&) const = default;
};

enum class InstructionSet : std::uint8_t { Portable, Avx2 };

// One compiled copy of the hot code.
struct Variant {
    int words;
    InstructionSet instructions;
    std::unique_ptr<Kernel> (*make)(const KernelConfig&);
};

// The variants that hold the board and run on this CPU, the fastest first.
std::vector<Variant> variants_for(const Geometry& geometry);

std::unique_ptr<Kernel> make_kernel(const KernelConfig& config);

}  // namespace ziggurat
