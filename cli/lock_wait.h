#pragma once

#include <functional>
#include <string>

#include "engine/database/database.h"

namespace ziggurat::cli {

// Waits for a database's lock as `waiter` allows, and tells the user of a wait long enough to notice.
LockWaiter announced(LockWaiter waiter, std::function<void(const std::string&)> say);

}  // namespace ziggurat::cli
