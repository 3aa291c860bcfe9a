#include "engine/strategy/checker/checker.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/base/try.h"
#include "engine/board/group.h"
#include "engine/board/notation.h"
#include "engine/strategy/checker/sat_check.h"
#include "engine/strategy/expression.h"
#include "engine/strategy/pairing.h"

namespace ziggurat {
namespace {

using Flaw = std::optional<std::string>;

class Checker {
  public:
    explicit Checker(const Strategy& strategy)
        : strategy_(strategy),
          goal_(strategy.goal),
          board_(goal_.position.geometry()),
          supports_(part_supports(strategy)) {}

    // The strategy must fit the position.
    Flaw check_start() const {
        const std::string winner(name(goal_.winner));
        if (strategy_.root.cell && goal_.mover != goal_.winner) {
            return absl::StrCat("it begins with the move ", name(board_, *strategy_.root.cell), ", but ",
                                winner, " is not to move");
        }
        for (const Endpoint& end : {goal_.from, goal_.to}) {
            if (holder(goal_.position, end) != goal_.winner) {
                return absl::StrCat("the end ", name(board_, end), " is not ", winner, "'s");
            }
        }
        const CellSet taken = support_of(strategy_.root, supports_) & goal_.position.occupied();
        if (taken.any()) return absl::StrCat("it uses ", name(board_, taken.front()), ", which is not empty");
        return std::nullopt;
    }

    // The first condition: no move of the opponent's breaks it.
    Flaw check_elusive() const {
        for (std::size_t i = 0; i < strategy_.parts.size(); ++i) {
            const Or& part = strategy_.parts[i];
            CellSet common = supports_[i];
            for (const And& branch : part.branches) {
                if (Flaw flaw = check_disjoint(branch)) return flaw;
                common &= support_of(branch, supports_);
            }
            if (common.any()) {
                return absl::StrCat(name(board_, common.front()), " is common to all branches of ",
                                    show({.parts = {static_cast<int>(i)}}),
                                    part.number > 0 ? absl::StrCat(", part ", part.number) : "");
            }
        }
        return check_disjoint(strategy_.root);
    }

    // The second: every cell set links the ends. By induction, one does if it uses only nodes that meet their
    // subgoals, so SAT is needed just for those that use another.
    absl::StatusOr<Flaw> check_links(const Budget& budget) const {
        if (is_crossing_pairing()) return std::nullopt;
        const Adjacency adjacency = adjacency_of(board_);
        std::vector<const And*> suspects;
        for (const Or& part : strategy_.parts) {
            if (budget.interrupted()) return absl::DeadlineExceededError("the time ran out");
            for (const And& branch : part.branches) {
                if (!part.subgoal.empty() && !meets(branch, part.subgoal, strategy_.parts, adjacency)) {
                    suspects.push_back(&branch);
                }
            }
        }
        Groups groups(goal_, adjacency);
        groups.follow(strategy_.root, strategy_.parts, adjacency);
        if (!groups.linked()) suspects.push_back(&strategy_.root);
        if (suspects.empty()) return std::nullopt;

        ASSIGN_OR_RETURN(const std::optional<CellSet> unlinked,
                         find_unlinked_set(strategy_, suspects, budget));
        if (!unlinked) return std::nullopt;
        return absl::StrCat("the cell set {", name(board_, *unlinked), "} does not link ",
                            name(board_, goal_.from), " to ", name(board_, goal_.to));
    }

  private:
    Flaw check_disjoint(const And& node) const {
        CellSet used = node.cell ? CellSet::of(*node.cell) : CellSet();
        for (const int part : node.parts) {
            if (const CellSet shared = used & supports_[part]; shared.any()) {
                return absl::StrCat(name(board_, shared.front()), " is shared by two parts of ", show(node));
            }
            used |= supports_[part];
        }
        return std::nullopt;
    }

    // The one theorem that is relied on, since SAT takes too long over it on large boards. A part always gets
    // a cell of its support.
    bool is_crossing_pairing() const {
        if (!goal_.wins_the_game()) return false;
        CellSet own = goal_.position.stones(goal_.winner);
        if (strategy_.root.cell) own.insert(*strategy_.root.cell);
        return std::ranges::any_of(crossing_pairings(board_, goal_.winner), [&](const Pairs& needed) {
            return std::ranges::all_of(needed, [&](const CellSet& pair) {
                return pair.intersects(own) || std::ranges::any_of(strategy_.root.parts, [&](int part) {
                           return supports_[part] == pair;
                       });
            });
        });
    }

    std::string show(const And& node) const {
        constexpr std::size_t kShownLength = 200;
        return short_expression(strategy_, node, kShownLength).text;
    }

    const Strategy& strategy_;
    const Goal& goal_;
    const Geometry& board_;
    std::vector<CellSet> supports_;
};

}  // namespace

std::optional<std::string> find_flaw(const Strategy& strategy) {
    return find_flaw(strategy, Budget()).value();
}

absl::StatusOr<std::optional<std::string>> find_flaw(const Strategy& strategy, const Budget& budget) {
    const Checker checker(strategy);
    if (Flaw flaw = checker.check_start()) return flaw;
    if (Flaw flaw = checker.check_elusive()) return flaw;
    return checker.check_links(budget);
}

bool meets(const And& node, const Subgoal& subgoal, const std::vector<Or>& parts,
           const Adjacency& adjacency) {
    Groups groups(subgoal);
    groups.follow(node, parts, adjacency);
    return groups.linked();
}

absl::StatusOr<Strategy> checked(Strategy strategy) {
    if (const std::optional<std::string> flaw = find_flaw(strategy)) {
        return absl::InternalError("a fault in ziggurat: the strategy that it made fails, as " + *flaw);
    }
    return strategy;
}

}  // namespace ziggurat
