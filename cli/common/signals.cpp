#include "cli/common/signals.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>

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

// With no events asked for, poll() reports only that the other end of the pipe, socket or terminal has gone.
bool stdout_abandoned(int timeout_ms) {
    pollfd output{.fd = STDOUT_FILENO, .events = 0, .revents = 0};
    int ready = 0;
    do {
        ready = poll(&output, 1, timeout_ms);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

void exit_when_stdout_is_abandoned() {
    std::signal(SIGPIPE, SIG_IGN);  // A client that only stops reading the log still wants its moves.
    std::thread([] {
        if (stdout_abandoned(-1)) std::_Exit(EXIT_SUCCESS);
    }).detach();
}

}  // namespace ziggurat::cli
