#include "cli/common/signals.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace ziggurat::cli {
namespace {

constexpr int kSignalExitBase = 128;

std::atomic<int> caught_signal = 0;

}  // namespace

std::jthread stop_on_signal(const std::stop_source& source) {
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int caught) { caught_signal = caught; });
    return std::jthread([source](const std::stop_token& done) {
        while (!done.stop_requested() && caught_signal == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        std::stop_source(source).request_stop();
    });
}

int signal_exit_code() { return kSignalExitBase + caught_signal; }

}  // namespace ziggurat::cli
