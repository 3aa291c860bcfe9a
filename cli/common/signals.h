#pragma once

#include <stop_token>
#include <thread>

namespace ziggurat::cli {

// Makes SIGINT and SIGTERM request a stop. A handler may not touch a stop_source, so the thread that this
// returns does it.
std::jthread stop_on_signal(const std::stop_source& source);

// What the shell would report, had the signal that was caught ended the process.
int signal_exit_code();

// Whether stdout's reader has gone. Waits up to `timeout_ms`, or for ever if that is negative.
bool stdout_abandoned(int timeout_ms);

// A solve can run for days without writing, so a failed write would come too late to tell.
void exit_when_stdout_is_abandoned();

}  // namespace ziggurat::cli
