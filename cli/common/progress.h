#pragma once

#include <string>

#include "engine/base/budget.h"

namespace ziggurat::cli {

// A bar on stderr. On a terminal it is redrawn in place; elsewhere it is a line every few seconds.
class Progress {
  public:
    // With no total, the line is just the time so far and the note.
    explicit Progress(int done = 0, int total = 0);
    // Leaves the latest state on a line of its own.
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void update(int done, const std::string& note);
    // Writes a line that stays.
    void remark(const std::string& text);
    // Clears the line, to make way for other output, until the next update.
    void hide();

  private:
    void draw();

    bool terminal_;
    int done_before_;
    int total_;
    Seconds started_;
    Seconds next_line_{};
    std::string line_;
    bool drawn_ = true;
};

}  // namespace ziggurat::cli
