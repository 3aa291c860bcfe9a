#include "gtp/protocol/inbox.h"

#include <utility>

#include "gtp/protocol/message.h"

namespace ziggurat::gtp {
namespace {

std::size_t footprint(const Inbox::Line& line) { return sizeof(line) + line.text.size(); }

}  // namespace

void Inbox::fill_from(std::istream& input) {
    LineReader reader(input);
    while (read_line(reader)) {
    }
}

bool Inbox::read_line(LineReader& reader) {
    if (std::optional<LineReader::Line> line = reader.next()) {
        auto& [text, too_long] = *line;
        if (text.find_first_not_of(" \t\r") != std::string::npos)
            std::exchange(next_line_, {}).request_stop();
        if (!too_long && is_interrupt(text)) {
            std::exchange(interrupt_, {}).request_stop();
            return true;
        }
        if (add({std::move(text), too_long, interrupt_.get_token(), next_line_.get_token()})) return true;
    }
    next_line_.request_stop();
    close();
    return false;
}

std::size_t Inbox::queued_bytes() {
    const std::scoped_lock lock(mutex_);
    return queued_bytes_;
}

std::optional<Inbox::Line> Inbox::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !lines_.empty(); });
    if (lines_.empty()) return std::nullopt;
    Line line = std::move(lines_.front());
    lines_.pop_front();
    queued_bytes_ -= footprint(line);
    changed_.notify_all();
    return line;
}

void Inbox::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

bool Inbox::add(Line line) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || queued_bytes_ < kMaxQueuedBytes; });
    if (closed_) return false;
    queued_bytes_ += footprint(line);
    lines_.push_back(std::move(line));
    changed_.notify_all();
    return true;
}

}  // namespace ziggurat::gtp
