#include "engine/kernel/dfpn/link_search.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/base/shared_table.h"
#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

struct LinkEntry {
    struct Key {
        Stones stones;
        Color mover{};

        std::uint64_t hash() const { return ZIGGURAT_VARIANT::hash(stones, mover); }
        bool operator==(const Key& other) const { return stones == other.stones && mover == other.mover; }
    };

    Key key;
    std::optional<Color> winner{};
    std::optional<Cell> move{};
    Cells proof{};
    std::uint64_t work = 0;

    std::uint64_t worth() const { return work; }
    bool supersedes(const LinkEntry&) const { return true; }
};

class LinkSearch {
  public:
    LinkSearch(SearchState& state, const LinkRequest& request, Budget& budget)
        : state_(state),
          grid_(state.grid()),
          request_(request),
          linker_(request.game.linker),
          blocker_(opponent(linker_)),
          tethers_(request.game.tethers),
          budget_(budget),
          table_(request.table_bytes) {}

    // Has no winner if the budget ran out.
    LinkEntry search(const Stones& stones, Color mover) {
        LinkEntry node{.key = {stones, mover}};
        if (joins(stones[linker_])) {
            node.winner = linker_;
        } else if (!joins(grid_.all() - stones[blocker_])) {
            node.winner = blocker_;
        } else if (const std::optional<LinkEntry> known = table_.find(node.key)) {
            node = *known;
        } else if (!budget_.exhausted()) {
            const std::uint64_t nodes_before = budget_.nodes();
            expand(node);
            node.work = budget_.nodes() - nodes_before;
            if (node.winner) table_.store(node);
        }
        return node;
    }

  private:
    static constexpr std::uint64_t kNodesPerReport = 256;

    void expand(LinkEntry& node) {
        budget_.count_nodes();
        if (request_.observe && budget_.nodes() % kNodesPerReport == 0) request_.observe(kNodesPerReport);
        const Stones& stones = node.key.stones;
        const Color mover = node.key.mover;
        Cells candidates = grid_.empty(stones);

        state_.reset(stones);
        const HSearch& links = state_.vcs().connections(linker_, HSearch::Goal::Everything, budget_);
        if (!links.graph().joined()) {
            const VcList& link = links.table()(links.graph().node_at(request_.game.from),
                                               links.graph().node_at(request_.game.to));
            if (compute_vcs(node, linker_, link, candidates)) return;
        }

        Stones tethered = stones;
        tethered[linker_] |= tethers_;
        tethered[blocker_] -= tethers_;
        state_.reset(tethered);
        const HSearch& blocks = state_.vcs().connections(blocker_, HSearch::Goal::Everything, budget_);
        if (compute_vcs(node, blocker_, blocks.across(), candidates)) return;

        state_.vcs().connections(linker_, HSearch::Goal::Everything, budget_);
        state_.measure();
        std::array<Cell, kMaxCells> order{};
        const int count = state_.circuit().rank(candidates, order);
        for (const Cell move : std::span(order).first(count)) {
            if (!candidates.contains(move)) continue;
            const LinkEntry child = search_after(stones, mover, move);
            if (!child.winner) return;
            if (child.winner == mover) {
                node = {.key = node.key, .winner = mover, .move = move, .proof = child.proof.with(move)};
                return;
            }
            node.proof |= child.proof;
            candidates &= child.proof;
        }
        node.winner = opponent(mover);
    }

    // Only children are filled in, so that a link which needs no search gets no needless captured cells.
    LinkEntry search_after(Stones stones, Color mover, Cell move) {
        stones[mover].insert(move);
        const Stones captured = fill_locally(stones);
        LinkEntry child = search(stones, opponent(mover));
        if (child.winner) child.proof |= captured[*child.winner];
        return child;
    }

    // Whether the connections of `owner` decide the node. If not, the opponent must play in all the semis.
    static bool compute_vcs(LinkEntry& node, Color owner, const VcList& link, Cells& candidates) {
        if (!link.fulls.empty()) {
            node = {.key = node.key, .winner = owner, .proof = link.fulls[*Each(link.fulls.live())]};
            for (const int slot : Each(link.fulls.live())) {
                if (link.fulls[slot].size() < node.proof.size()) node.proof = link.fulls[slot];
            }
            return true;
        }
        for (const int slot : Each(link.semis.live())) {
            const Cells semi = link.semis[slot];
            if (owner == node.key.mover) {
                node = {.key = node.key, .winner = owner, .move = link.keys[slot], .proof = semi};
                return true;
            }
            if (!candidates.subset_of(semi)) node.proof |= semi;
            candidates &= semi;
        }
        return false;
    }

    // Returns the captured cells.
    Stones fill_locally(Stones& stones) const {
        Stones captured;
        for (bool changed = state_.context().rules.fill_in; changed;) {
            const Rings rings(grid_, stones);
            changed = false;
            for (const Color color : kColors) {
                if (changed) break;
                const Cells dead = rings.dead(color);
                const Cells pairs = dead.any() ? Cells() : rings.captured(color);
                stones[color] |= dead | pairs;
                captured[color] |= pairs;
                changed = (dead | pairs).any();
            }
        }
        return captured;
    }

    bool joins(const Cells& own) const {
        Cells reached = grid_.flood(cells_at(request_.game.from), own);
        for (const int side : {0, 1, 0}) {
            const Cells& along = grid_.along_edge(linker_, side);
            if (reached.intersects(along)) reached |= grid_.flood(along, own);
        }
        return reached.intersects(cells_at(request_.game.to));
    }

    Cells cells_at(const Endpoint& end) const {
        const Cell* cell = std::get_if<Cell>(&end);
        return cell != nullptr ? Cells::of(*cell) : grid_.along_edge(linker_, side_of(std::get<Edge>(end)));
    }

    SearchState& state_;
    const Grid& grid_;
    const LinkRequest& request_;
    Color linker_;
    Color blocker_;
    Cells tethers_;
    Budget& budget_;
    SharedTable<LinkEntry> table_;
};

}  // namespace

Solution search_link(SearchState& state, const LinkRequest& request, Budget& budget) {
    const LinkEntry root =
        LinkSearch(state, request, budget).search(stones_of(request.game.position), request.mover);
    if (!root.winner) return {.nodes = budget.nodes()};
    return {.winner = root.winner,
            .move = root.move,
            .proof = CellSet(root.proof),
            .nodes = budget.nodes(),
            .work = root.work};
}

ZIGGURAT_KERNEL_END
