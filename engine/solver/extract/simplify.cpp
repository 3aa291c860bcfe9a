#include "engine/solver/extract/simplify.h"

#include <algorithm>

#include "engine/solver/extract/goals.h"

namespace ziggurat {
namespace {

// What a stone on each empty cell would touch, the cell itself included.
class Reaches {
  public:
    Reaches(const Groups& groups, const CellSet& empty, const Adjacency& adjacency)
        : reaches_(adjacency.size()), live_(empty) {
        for (const Cell cell : empty) {
            reaches_[index(cell)] = groups.after(cell, adjacency);
            reaches_[index(cell)].touching.insert(cell);
        }
        for (CellSet before; before != live_;) {
            before = live_;
            for (const Cell cell : before) {
                if (dead(cell)) live_.erase(cell);
            }
        }
    }

    const CellSet& live() const { return live_; }

    std::optional<CellSet> twins() const {
        for (const Cell a : live_) {
            for (const Cell b : around(a)) {
                if (a < b && covers(a, b) && covers(b, a)) return CellSet{a, b};
            }
        }
        return std::nullopt;
    }

  private:
    CellSet around(Cell cell) const { return reaches_[index(cell)].touching & live_; }

    bool covers(Cell wider, Cell narrower) const {
        return around(narrower).subset_of(reaches_[index(wider)].touching) &&
               (reaches_[index(narrower)].ends & ~reaches_[index(wider)].ends) == 0;
    }

    // All that it touches touch each other.
    bool dead(Cell cell) const {
        return reaches_[index(cell)].ends != (Groups::kFrom | Groups::kTo) &&
               std::ranges::all_of(around(cell), [&](Cell other) { return covers(other, cell); });
    }

    std::vector<Groups::Group> reaches_;
    CellSet live_;
};

}  // namespace

std::vector<CellSet> take_pairs(Goal& goal, const Adjacency& adjacency) {
    std::vector<CellSet> pairs;
    for (Groups groups(goal, adjacency); !groups.linked();) {
        const Reaches reaches(groups, goal.position.empty_cells(), adjacency);
        goal = confined(goal, reaches.live());
        const std::optional<CellSet> pair = reaches.twins();
        if (!pair) break;
        pairs.push_back(*pair);
        groups.take_one_of(*pair, adjacency);
        goal.position.place(goal.winner, *pair);
    }
    return pairs;
}

std::optional<Subgoal> groups_in_play(const Goal& goal, const Adjacency& adjacency) {
    const Groups groups(goal, adjacency);
    if (groups.linked()) return std::nullopt;
    const CellSet empty = goal.position.empty_cells();
    Subgoal found(2);
    for (const Groups::Group& group : groups.list) {
        const CellSet liberties = group.touching & empty;
        if (group.ends != 0) {
            found[group.ends == Groups::kFrom ? 0 : 1] = liberties;
        } else if (liberties.size() >= 2) {
            found.push_back(liberties);
        }
    }
    return found;
}

// A step between two cells that touch the group is left out, since the group joins them anyway.
std::optional<CellSet> cells_before_a_cut(const Subgoal& groups, const CellSet& carrier,
                                          const Adjacency& adjacency) {
    for (std::size_t cut = 2; cut < groups.size(); ++cut) {
        CellSet reached;
        for (CellSet frontier = groups[0]; frontier.any() && !reached.intersects(groups[1]);) {
            const Cell cell = frontier.front();
            reached.insert(cell);
            CellSet next = adjacency[index(cell)] & carrier;
            for (std::size_t i = 2; i < groups.size(); ++i) {
                if (groups[i].contains(cell)) next |= groups[i];
            }
            if (groups[cut].contains(cell)) next -= groups[cut];
            frontier = (frontier | next) - reached;
        }
        if (!reached.intersects(groups[1])) return reached;
    }
    return std::nullopt;
}

}  // namespace ziggurat
