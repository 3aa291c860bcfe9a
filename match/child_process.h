#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/budget.h"

namespace ziggurat::match {

// Splits a command into words as the shell would, with quotes, ~ and $NAME, but runs nothing.
absl::StatusOr<std::vector<std::string>> split_command(const std::string& command);

// What split_command() reads as this one word.
std::string quote_word(const std::string& word);

// A running program. It and all that it starts are killed when this object or this process ends, however
// that happens. Its stderr is always read, and all but the end is dropped. SIGPIPE must be ignored.
class ChildProcess {
  public:
    // A program named by a relative path is looked for in `directory`, and then in our own.
    static absl::StatusOr<std::unique_ptr<ChildProcess>> start(std::vector<std::string> words,
                                                               const std::string& directory);
    ~ChildProcess();

    // Never blocks. False if the program has closed its stdin or let the pipe fill.
    bool write(const std::string& text);

    // Some output, or "" if there is none within `wait`. Nothing once no more can come.
    std::optional<std::string> read(Seconds wait);

    // For a program that has stopped talking: its exit status and its last line on stderr.
    std::string last_words();

    // The sum over it and its living descendants. Zero where /proc does not say.
    double peak_memory_mb() const;

  private:
    ChildProcess();

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ziggurat::match
