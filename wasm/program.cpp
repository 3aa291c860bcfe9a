// The program under Node: its start, and what stands in for signals and SQLite. package/ziggurat.mjs runs it.

#include <emscripten.h>

#include <array>
#include <iostream>

#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "storage/database.h"

EM_JS(bool, input_waits, (), { return Module.input.waits(); })
EM_JS(int, read_input, (char* into, int most),
      { return Module.input.read(HEAPU8.subarray(into, into + most)); })

namespace ziggurat {
namespace {

// Stdin as Node's main thread passes it on. Unlike a file, it can tell whether a read would wait.
class HostInput : public std::streambuf {
    std::streamsize showmanyc() override { return input_waits() ? 1 : 0; }

    int_type underflow() override {
        const int count = read_input(buffer_.data(), std::ssize(buffer_));
        setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
        return count > 0 ? traits_type::to_int_type(buffer_[0]) : traits_type::eof();
    }

    std::array<char, 1 << 16> buffer_{};
};

}  // namespace

absl::StatusOr<SolverStores> open_book(const std::string& path, Seconds,
                                       const std::function<void(const std::string&)>&) {
    if (path.empty()) return SolverStores{};
    return absl::UnimplementedError("db: only the native program reads a database");
}

bool cli::stdout_abandoned(int) { return !std::cout; }

void cli::exit_when_stdout_is_abandoned() {}

}  // namespace ziggurat

// Emscripten takes any stdin for a terminal.
extern "C" int isatty(int) { return 0; }

int main(int argc, char** argv) {
    static ziggurat::HostInput input;
    std::cin.rdbuf(&input);
    return ziggurat::cli::run({argv + 1, argv + argc});
}
