#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace ziggurat::cli {

// A folder that lasts as long as the object.
class Scratch {
  public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string path(const std::string& name) const { return folder_ / name; }
    // Returns the file's path.
    std::string write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;

  private:
    std::filesystem::path folder_;
};

struct Outcome {
    int exit_code;  // -1 if a signal ended the process.
    std::string out;
    std::string err;
};

// A running program, with pipes to its stdin and stdout. Nothing here has a time limit: a program that
// should have ended and has not is left to ctest's.
class Process {
  public:
    explicit Process(std::vector<std::string> arguments, const std::string& program = ZIGGURAT_PROGRAM);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void send(const std::string& text) const;
    // One GTP reply, less the empty line that ends it.
    std::string reply() const;

    void send_signal(int number) const;
    void close_stdin();
    void close_stdout();
    // Reads the rest of the output and waits for the exit. Stdin stays as it is.
    Outcome wait();

  private:
    Scratch scratch_;
    pid_t id_ = 0;
    int stdin_ = -1;
    int stdout_ = -1;
};

// Runs ziggurat on a short input.
Outcome run(const std::vector<std::string>& arguments, const std::string& input = "");

// Expects no output, exit code 2, and one line on stderr that holds `cause`.
void expect_refusal(const std::vector<std::string>& arguments, const std::string& cause);

}  // namespace ziggurat::cli
