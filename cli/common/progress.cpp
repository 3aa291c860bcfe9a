#include "cli/common/progress.h"

#include <absl/strings/str_format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "engine/base/budget.h"

namespace ziggurat::cli {
namespace {

constexpr int kBarWidth = 16;
constexpr Seconds kLineInterval{10};
constexpr const char* kEraseLine = "\r\x1b[K";
// Between these, a line too long for the window is cut off rather than wrapped.
constexpr const char* kWrapOff = "\x1b[?7l";
constexpr const char* kWrapOn = "\x1b[?7h";

std::string clock_face(Seconds time) {
    const auto seconds = static_cast<long long>(time.count());
    return absl::StrFormat("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

Progress::Progress(int done, int total)
    : terminal_(isatty(STDERR_FILENO) != 0), done_before_(done), total_(total), started_(steady_time()) {}

Progress::~Progress() {
    if (!drawn_) draw();
    if (terminal_ && !line_.empty()) std::cerr << "\n";
}

void Progress::update(int done, const std::string& note) {
    std::string bar(static_cast<std::size_t>(done) * kBarWidth / std::max(total_, 1), '#');
    bar.resize(kBarWidth, '.');
    line_ = total_ > 0 ? absl::StrFormat("[%s] %d/%d  %s", bar, done, total_, note)
                       : clock_face(steady_time() - started_) + "  " + note;
    if (done > done_before_ && done < total_) {
        line_ +=
            "  " + clock_face((steady_time() - started_) * (total_ - done) / (done - done_before_)) + " left";
    }
    drawn_ = false;
    if (terminal_ || steady_time() >= next_line_) draw();
}

void Progress::remark(const std::string& text) {
    std::cerr << (terminal_ ? kEraseLine : "") + text + "\n";
    if (terminal_) draw();
}

void Progress::hide() {
    if (terminal_ && !line_.empty()) std::cerr << kEraseLine;
    line_.clear();
    drawn_ = true;
}

void Progress::draw() {
    std::cerr << (terminal_ ? absl::StrFormat("%s%s%s%s", kEraseLine, kWrapOff, line_, kWrapOn)
                            : line_ + "\n");
    drawn_ = true;
    next_line_ = steady_time() + kLineInterval;
}

}  // namespace ziggurat::cli
