#include "match/contestant.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "match/fault.h"

namespace ziggurat::match {
namespace {

// A reply that already loses on time is awaited only to tell a slow engine from a hung one.
constexpr Seconds kPatienceOnceLost{10};
constexpr Seconds kPatienceOtherwise{120};

absl::Status unless_refused(const absl::Status& status) {
    return fault_in(status) == Reason::Refusal ? absl::OkStatus() : status;
}

// Most programs read a seed as an int.
std::string with_seed(const std::string& text, std::uint64_t seed) {
    return absl::StrReplaceAll(text, {{"%SEED", absl::StrCat(seed >> 33)}});
}

std::string exact(Seconds time) { return seconds_text(std::chrono::floor<std::chrono::milliseconds>(time)); }

// GTP itself has only whole seconds, and to many engines zero means no limit.
std::string whole(Seconds time) { return absl::StrFormat("%.0f", std::max(1.0, std::floor(time.count()))); }

}  // namespace

Contestant::Contestant(const EngineSpec& spec, const Settings& settings, const Patience& patience,
                       std::stop_token stop)
    : spec_(spec),
      settings_(settings),
      start_patience_(patience.start),
      reply_patience_(patience.reply.value_or(
          settings.clocks.any() && !spec.forgive_overrun ? kPatienceOnceLost : kPatienceOtherwise)),
      stop_(std::move(stop)) {}

absl::StatusOr<Identity> Contestant::audition() {
    RETURN_IF_ERROR(start(settings_.seed));
    Identity identity;
    for (const auto& [command, text] : {std::pair{"name", &identity.name}, {"version", &identity.version}}) {
        const absl::StatusOr<std::string> reply = client_->ask(command, start_patience_);
        RETURN_IF_ERROR(unless_refused(reply.status()));
        if (reply.ok()) *text = printable(reply->substr(0, reply->find('\n')));
    }
    for (const Geometry& geometry : settings_.sizes) RETURN_IF_ERROR(set_size(geometry));
    return identity;
}

absl::Status Contestant::new_game(Geometry geometry, std::uint64_t seed) {
    const bool keep = spec_.restart == Restart::Never || (spec_.restart == Restart::Auto && can_forget());
    // What went wrong with a process since its last game is no fault in this game.
    if (client_ && keep && set_up(geometry, seed).ok()) return absl::OkStatus();
    RETURN_IF_ERROR(start(seed));
    return set_up(geometry, seed);
}

absl::Status Contestant::tell_stone(const Geometry& geometry, Color color, Cell cell) {
    return say(absl::StrFormat("play %s %s", name(color), name(geometry, cell)));
}

absl::Status Contestant::tell_pass(Color color) {
    return unless_refused(say(absl::StrFormat("play %s pass", name(color))));
}

absl::Status Contestant::tell_swapped_position(const Position& position) {
    RETURN_IF_ERROR(say("clear_board"));
    RETURN_IF_ERROR(allow_swap(false));  // The lone stone must not look like a first move.
    return tell_stone(position.geometry(), Color::White, position.stones(Color::White).front());
}

// benzene lists time_left, but refuses GTP's third argument.
absl::Status Contestant::tell_time(Color color, Seconds left) {
    const std::string command = absl::StrFormat("time_left %s ", name(color));
    const char* const stones = settings_.clocks.move > Seconds::zero() ? " 1" : " 0";
    return unless_refused(say_any({command + exact(left) + stones, command + whole(left) + stones,
                                   command + exact(left), command + whole(left)},
                                  refused_time_forms_));
}

absl::StatusOr<std::string> Contestant::ask_move(Color color, Seconds left) {
    return client_->ask(absl::StrFormat("genmove %s", name(color)), left + reply_patience_);
}

absl::Status Contestant::say_any(const std::vector<std::string>& forms, std::size_t& refused) {
    absl::Status first_refusal;
    for (; refused < forms.size(); ++refused) {
        absl::Status status = say(forms[refused]);
        if (fault_in(status) != Reason::Refusal) return status;
        first_refusal.Update(status);
    }
    return first_refusal;
}

absl::Status Contestant::say(const std::string& command) {
    return client_->ask(command, std::max(reply_patience_, start_patience_)).status();
}

bool Contestant::knows(const std::string& command) const {
    return std::find(commands_.begin(), commands_.end(), command) != commands_.end();
}

bool Contestant::can_forget() const { return knows("param_ziggurat") && knows("dfpn-clear-tt"); }

absl::Status Contestant::start(std::uint64_t seed) {
    dismiss();
    ASSIGN_OR_RETURN(std::vector<std::string> words, split_command(with_seed(spec_.command, seed)));
    ASSIGN_OR_RETURN(std::unique_ptr<ChildProcess> process,
                     ChildProcess::start(std::move(words), spec_.directory));
    client_.emplace(std::move(process), stop_);
    refused_time_forms_ = 0;

    const absl::StatusOr<std::string> listed = client_->ask("list_commands", start_patience_);
    RETURN_IF_ERROR(unless_refused(listed.status()));
    commands_ = absl::StrSplit(listed.value_or(""), absl::ByAnyChar(" \t\n"));
    RETURN_IF_ERROR(set_benzene_clock());
    for (const std::string& command : spec_.init) RETURN_IF_ERROR(say(with_seed(command, seed)));
    return absl::OkStatus();
}

absl::Status Contestant::set_up(Geometry geometry, std::uint64_t seed) {
    RETURN_IF_ERROR(set_size(geometry));
    RETURN_IF_ERROR(say("clear_board"));
    RETURN_IF_ERROR(allow_swap(settings_.swap));
    RETURN_IF_ERROR(set_clock());
    if (!can_forget()) return absl::OkStatus();
    // No two games have the same seed, and a change of seed restarts ziggurat's random choices.
    RETURN_IF_ERROR(say(absl::StrCat("param_ziggurat seed ", seed)));
    return say("dfpn-clear-tt");
}

absl::Status Contestant::set_size(Geometry geometry) {
    std::vector<std::string> forms{absl::StrCat("boardsize ", geometry.columns(), " ", geometry.rows())};
    if (geometry.square()) forms.push_back(absl::StrCat("boardsize ", geometry.columns()));
    std::size_t refused = 0;
    return say_any(forms, refused);
}

// An engine without this parameter can still play, and is free to swap when the rule allows.
absl::Status Contestant::allow_swap(bool allowed) {
    if (!settings_.swap && !knows("param_game")) return absl::OkStatus();
    return unless_refused(say(absl::StrCat("param_game allow_swap ", allowed ? 1 : 0)));
}

// Wolve and MoHex have no time_settings, and by default take no notice of time_left.
absl::Status Contestant::set_benzene_clock() {
    const Clocks& clocks = settings_.clocks;
    if (!clocks.any() || knows("time_settings")) return absl::OkStatus();
    const std::string setting =
        clocks.move > Seconds::zero() ? " max_time " + exact(clocks.move) : " use_time_management 1";
    for (const char* const command : {"param_wolve", "param_mohex"}) {
        if (knows(command)) RETURN_IF_ERROR(unless_refused(say(command + setting)));
    }
    return absl::OkStatus();
}

// GTP has no increment. The engine sees it in each time_left.
absl::Status Contestant::set_clock() {
    const Clocks& clocks = settings_.clocks;
    if (!clocks.any()) return absl::OkStatus();
    std::vector<std::string> forms;
    for (const auto text : {exact, whole}) {
        forms.push_back(clocks.move > Seconds::zero() ? "time_settings 0 " + text(clocks.move) + " 1"
                                                      : "time_settings " + text(clocks.game) + " 0 0");
    }
    std::size_t refused = 0;
    return unless_refused(say_any(forms, refused));
}

}  // namespace ziggurat::match
