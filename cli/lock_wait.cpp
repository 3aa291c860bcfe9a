#include "cli/lock_wait.h"

#include <memory>
#include <utility>

#include "engine/support/limits.h"
#include "engine/text/text.h"

namespace ziggurat::cli {

LockWaiter announced(LockWaiter waiter, std::function<void(const std::string&)> say) {
    constexpr Seconds kNoticeable{0.3};
    return [=, waiter = std::move(waiter), say = std::move(say), said = std::make_shared<bool>()](
               const std::string& path, Seconds waited) {
        const bool noticeable = waited >= kNoticeable;
        if (!std::exchange(*said, noticeable) && noticeable)
            say("ziggurat: waiting for " + printable(path) + ", which another process has locked");
        return waiter(path, waited);
    };
}

}  // namespace ziggurat::cli
