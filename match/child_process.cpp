#include "match/child_process.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

// Single headers, since <boost/process.hpp> brings in all of Asio. Boost 1.86 moved them.
#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/search_path.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
namespace bp = boost::process;
#endif

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "storage/files.h"

namespace ziggurat::match {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Leads the program's process group, and kills the group when its stdin ends. Only we hold the other end
// of that pipe, so this works after kill -9, and reaches the children of a wrapper script.
constexpr const char* kGuardScript = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

// wordexp() is not thread-safe, and Boost opens a pipe that a child forked meanwhile would keep open.
std::mutex launch_mutex;

struct Pipe {
    Descriptor source;
    Descriptor sink;
};

absl::StatusOr<Pipe> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("cannot make a pipe");
    return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<std::string> read_some(const Descriptor& source, Seconds wait) {
    pollfd request{.fd = source.get(), .events = POLLIN, .revents = 0};
    if (poll(&request, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count())) <=
        0) {
        return "";
    }
    std::array<char, 1 << 16> block;
    const ssize_t count = ::read(source.get(), block.data(), block.size());
    if (count <= 0) return std::nullopt;
    return std::string(block.data(), count);
}

// Runs in the child, between fork and exec.
struct Streams : bp::detail::handler {
    explicit Streams(std::array<int, 3> chosen) : descriptors(chosen) {}

    template <class Executor>
    void on_exec_setup(Executor&) const {
        for (int stream = 0; stream < 3; ++stream) dup2(descriptors[stream], stream);
        for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
    }

    std::array<int, 3> descriptors;
};

absl::StatusOr<bp::child> launch(const std::string& program, const std::vector<std::string>& arguments,
                                 const std::string& directory, const Streams& streams, bp::group& group) {
    const std::lock_guard lock(launch_mutex);
    try {
        return bp::child(bp::exe = program, bp::args = arguments, bp::start_dir = directory, streams, group);
    } catch (const std::system_error& error) {
        return absl::InternalError(program + ": " + error.code().message());
    }
}

absl::StatusOr<std::string> find_program(const std::string& word, const fs::path& directory) {
    std::error_code ignored;
    if (word.find('/') != std::string::npos) {
        return fs::absolute(fs::exists(directory / word, ignored) ? directory / word : fs::path(word));
    }
    if (const std::string found = bp::search_path(word).string(); !found.empty()) return fs::absolute(found);
    return absl::InternalError(excerpt(word) + " is not on the PATH" +
                               (fs::exists(directory / word, ignored) ? ": write ./" + word : ""));
}

double peak_kilobytes(int process) {
    const std::string folder = absl::StrCat("/proc/", process);
    double total = 0;
    std::ifstream status(folder + "/status");
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> total;
    }
    std::ifstream children(absl::StrCat(folder, "/task/", process, "/children"));
    for (int child = 0; children >> child;) total += peak_kilobytes(child);
    return total;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> split_command(const std::string& command) {
    const std::lock_guard lock(launch_mutex);
    wordexp_t expansion{};
    switch (wordexp(command.c_str(), &expansion, WRDE_NOCMD | WRDE_UNDEF)) {
        case 0:
            break;
        case WRDE_BADVAL:
            return absl::InvalidArgumentError("the command uses a variable that is not set");
        case WRDE_BADCHAR:
        case WRDE_CMDSUB:
            return absl::InvalidArgumentError("no shell runs the command: quote |&;<>(){}` or use sh -c");
        default:
            return absl::InvalidArgumentError("the command has an unmatched quote or bracket");
    }
    std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
    wordfree(&expansion);
    if (words.empty()) return absl::InvalidArgumentError("the command is empty");
    return words;
}

std::string quote_word(const std::string& word) {
    const auto plain = [](char c) { return absl::ascii_isalnum(c) || std::strchr("+-./=_", c) != nullptr; };
    if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return word;
    return "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
}

struct ChildProcess::State {
    void drain_errors(const std::stop_token& stop) {
        constexpr std::size_t kKept = 300;
        while (const std::optional<std::string> text = read_some(errors, 20ms)) {
            error_tail += *text;
            if (error_tail.size() > kKept) error_tail.erase(0, error_tail.size() - kKept);
            if (stop.stop_requested()) return;
        }
    }

    bool running() {
        std::error_code ignored;
        return program.running(ignored);
    }

    bp::group group;
    bp::child guard;
    bp::child program;
    Descriptor lifeline;
    Descriptor input;
    Descriptor output;
    Descriptor errors;
    std::string error_tail;  // Belongs to the drain until that has ended.
    std::jthread drain;
};

ChildProcess::ChildProcess() : state_(std::make_unique<State>()) {}

ChildProcess::~ChildProcess() {
    std::error_code ignored;
    if (state_->group.valid()) state_->group.terminate(ignored);
    for (bp::child* child : {&state_->program, &state_->guard}) {
        if (!child->valid() || !child->running(ignored)) continue;
        kill(child->id(), SIGKILL);  // In case it has left the group.
        child->wait(ignored);
    }
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words,
                                                                  const std::string& directory) {
    const std::string home = directory.empty() ? "." : directory;
    // Boost ignores a failure to enter it.
    if (access((home + "/.").c_str(), X_OK) != 0) return system_error("working directory " + home);
    ASSIGN_OR_RETURN(const std::string program, find_program(words[0], home));
    words.erase(words.begin());

    std::unique_ptr<ChildProcess> child(new ChildProcess);
    State& state = *child->state_;
    ASSIGN_OR_RETURN(Pipe lifeline, make_pipe());
    ASSIGN_OR_RETURN(Pipe input, make_pipe());
    ASSIGN_OR_RETURN(Pipe output, make_pipe());
    ASSIGN_OR_RETURN(Pipe errors, make_pipe());
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    const Streams guard_streams({lifeline.source.get(), nowhere.get(), nowhere.get()});
    const Streams streams({input.source.get(), output.sink.get(), errors.sink.get()});
    ASSIGN_OR_RETURN(state.guard, launch("/bin/sh", {"-c", kGuardScript}, "/", guard_streams, state.group));
    ASSIGN_OR_RETURN(state.program, launch(program, words, home, streams, state.group));

    state.lifeline = std::move(lifeline.sink);
    state.input = std::move(input.sink);
    state.output = std::move(output.source);
    state.errors = std::move(errors.source);
    fcntl(state.input.get(), F_SETFL, O_NONBLOCK);
    state.drain = std::jthread([&state](const std::stop_token& stop) { state.drain_errors(stop); });
    return child;
}

bool ChildProcess::write(const std::string& text) { return write_all(state_->input, text); }

std::optional<std::string> ChildProcess::read(Seconds wait) {
    std::optional<std::string> text = read_some(state_->output, wait);
    if (text != "" || state_->running()) return text;
    // The process has ended, but something that it started keeps the pipe open.
    text = read_some(state_->output, Seconds::zero());
    return text == "" ? std::nullopt : text;
}

std::string ChildProcess::last_words() {
    // Pipes close a moment before the exit status is there.
    for (int tries = 0; tries < 200 && state_->running(); ++tries) std::this_thread::sleep_for(5ms);
    std::string text = "stopped reading or closed its output";
    if (!state_->running()) {
        const int status = state_->program.native_exit_code();
        text = WIFSIGNALED(status) ? absl::StrCat("was killed by signal ", WTERMSIG(status))
                                   : absl::StrCat("exited with code ", WEXITSTATUS(status));
    }

    state_->drain = {};
    std::string tail = state_->error_tail + read_some(state_->errors, Seconds::zero()).value_or("");
    absl::StripAsciiWhitespace(&tail);
    if (tail.empty()) return text;
    const std::string line = tail.substr(tail.rfind('\n') + 1, 300);
    return absl::StrCat(text, " after writing \"", absl::Utf8SafeCHexEscape(line), "\"");
}

double ChildProcess::peak_memory_mb() const {
    return state_->running() ? peak_kilobytes(state_->program.id()) / 1024 : 0;
}

}  // namespace ziggurat::match
