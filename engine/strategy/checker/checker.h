#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>

#include "engine/base/budget.h"
#include "engine/strategy/checker/groups.h"

// Decides whether a strategy reaches its goal, from the rules of Hex alone.
namespace ziggurat {

// Why it does not, in one line; nothing if it does. The root must reach all the parts.
std::optional<std::string> find_flaw(const Strategy& strategy);

// The same, or DeadlineExceeded if the budget ends first.
absl::StatusOr<std::optional<std::string>> find_flaw(const Strategy& strategy, const Budget& budget);

// Whether the node links the subgoal's ends, if its own parts meet their subgoals.
bool meets(const And& node, const Subgoal& subgoal, const std::vector<Or>& parts, const Adjacency& adjacency);

// The strategy, if the checker accepts it. A strategy of the engine's that it rejects is an Internal error.
absl::StatusOr<Strategy> checked(Strategy strategy);

}  // namespace ziggurat
