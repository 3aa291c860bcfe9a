#include "tests/support/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace ziggurat::cli {
namespace {

void check(bool succeeded, const char* call) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

void close_once(int& descriptor) {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

}  // namespace

Scratch::Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "ziggurat test XXXXXX";
    check(mkdtemp(pattern.data()) != nullptr, "mkdtemp");
    folder_ = pattern;
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
}

std::string Scratch::read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
}

Process::Process(std::vector<std::string> arguments, const std::string& program) {
    std::signal(SIGPIPE, SIG_IGN);  // The program may exit before it has read its input.
    std::array<int, 2> input{};
    std::array<int, 2> output{};
    check(pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0, "pipe2");
    stdin_ = input[1];
    stdout_ = output[0];

    const std::string errors = scratch_.path("stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);

    arguments.insert(arguments.begin(), program);
    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    const int error = posix_spawnp(&id_, program.c_str(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    if (error != 0) throw std::system_error(error, std::generic_category(), program);
}

Process::~Process() {
    close_stdin();
    close_stdout();
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::send(const std::string& text) const {
    const ssize_t written = write(stdin_, text.data(), text.size());
    check(written == std::ssize(text) || errno == EPIPE, "write");
}

std::string Process::reply() const {
    std::string text;
    for (char byte = 0; read(stdout_, &byte, 1) == 1;) {
        text += byte;
        if (text.ends_with("\n\n")) return text.substr(0, text.size() - 2);
    }
    throw std::runtime_error("the output ended within a reply: " + text + scratch_.read("stderr"));
}

void Process::send_signal(int number) const { kill(id_, number); }

void Process::close_stdin() { close_once(stdin_); }

void Process::close_stdout() { close_once(stdout_); }

Outcome Process::wait() {
    std::string out;
    for (char byte = 0; stdout_ >= 0 && read(stdout_, &byte, 1) == 1;) out += byte;
    int status = 0;
    check(waitpid(std::exchange(id_, 0), &status, 0) > 0, "waitpid");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, scratch_.read("stderr")};
}

Outcome run(const std::vector<std::string>& arguments, const std::string& input) {
    Process process(arguments);
    process.send(input);
    process.close_stdin();
    return process.wait();
}

void expect_refusal(const std::vector<std::string>& arguments, const std::string& cause) {
    const Outcome outcome = run(arguments, "name\n");
    EXPECT_EQ(outcome.exit_code, 2) << cause;
    EXPECT_EQ(outcome.out, "") << cause;
    EXPECT_THAT(outcome.err, testing::MatchesRegex("ziggurat: [^\n]+\n"));
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
}

}  // namespace ziggurat::cli
