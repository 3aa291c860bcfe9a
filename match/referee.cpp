#include "match/referee.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/time/clock.h>

#include "engine/api/engine.h"
#include "engine/base/budget.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "match/fault.h"
#include "match/schedule.h"

namespace ziggurat::match {
namespace {

constexpr std::uint64_t kNodesAfterPasses = 3000;

// One or two letters and a number, on this board or not.
bool looks_like_cell(const std::string& word) {
    const std::size_t letters = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    return (letters == 1 || letters == 2) &&
           word.find_first_not_of("0123456789", letters) == std::string::npos;
}

}  // namespace

Referee::Referee(const Settings& settings, std::stop_token stop)
    : settings_(settings),
      stop_(std::move(stop)),
      solver_(std::make_unique<Engine>(EngineSettings{.memory_mb = 64})) {}

Referee::~Referee() = default;

absl::StatusOr<PlayedGame> Referee::play(int number, const Opening& opening,
                                         const ByColor<Contestant*>& players) {
    players_ = players;
    game_ = Game(opening.geometry, SwapMeaning::Pieces);
    played_ = {.number = number, .opening = opening};
    clocks_ = {{settings_.clocks.game, settings_.clocks.game}};
    solver_->clear();

    const absl::Status status = play_out();
    for (const Color color : kColors) played_.usage[color].peak_memory_mb = players_[color]->peak_memory_mb();
    if (!status.ok()) {
        const std::optional<Reason> reason = fault_in(status);
        if (!reason) return in_context(players_[addressed_]->spec().command, status);
        players_[addressed_]->dismiss();
        played_.winner = opponent(addressed_);
        played_.reason = *reason;
        played_.detail = std::string(status.message());
    }
    played_.date = absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone());
    return played_;
}

absl::Status Referee::play_out() {
    for (const Color color : kColors) {
        addressed_ = color;
        const std::uint64_t seed =
            derive_seed(derive_seed(settings_.seed, played_.number), color == Color::White);
        RETURN_IF_ERROR(players_[color]->new_game(game_.geometry(), seed));
    }
    for (const Move move : played_.opening.moves) {
        RETURN_IF_ERROR(game_.play(game_.to_move(), move));
        record(move, Seconds::zero());
        RETURN_IF_ERROR(announce(Color::Black));
        RETURN_IF_ERROR(announce(Color::White));
    }

    while (!game_.winner()) {
        const std::optional<Color> winner = proved_winner();
        if (winner || both_passed()) {
            played_.winner = winner ? *winner : player_ahead();
            played_.reason = winner ? Reason::Adjudication : Reason::Passes;
        }
        if (!winner && stop_.stop_requested()) return absl::CancelledError("stopped");
        if (winner || both_passed()) return absl::OkStatus();
        RETURN_IF_ERROR(take_turn());
    }
    played_.winner = *game_.winner();
    played_.reason = game_.resigned() ? Reason::Resignation : Reason::Connection;
    return absl::OkStatus();
}

absl::Status Referee::take_turn() {
    const Color mover = addressed_ = game_.to_move();
    Contestant& player = *players_[mover];
    const Clocks& rules = settings_.clocks;
    const Seconds left = rules.move > Seconds::zero() ? rules.move : clocks_[mover];
    if (rules.any()) RETURN_IF_ERROR(player.tell_time(mover, left));

    const Seconds started = steady_time();
    const absl::StatusOr<std::string> reply = player.ask_move(mover, left + rules.margin);
    const Seconds time = std::chrono::round<std::chrono::microseconds>(steady_time() - started);
    played_.usage[mover] += {.moves = 1, .total = time, .longest = time};
    RETURN_IF_ERROR(reply.status());
    if (rules.any() && time > left + rules.margin && !player.spec().forgive_overrun) {
        return fault(Reason::Time,
                     absl::StrFormat("took %.3f s with %.3f s left", time.count(), left.count()));
    }
    clocks_[mover] = std::max(clocks_[mover] - time, Seconds::zero()) + rules.increment;

    ASSIGN_OR_RETURN(const Move move, interpret(*reply));
    if (const absl::Status legal = game_.play(mover, move); !legal.ok()) {
        return fault(Reason::IllegalMove, std::string(legal.message()));
    }
    if (move == Move::resign()) return absl::OkStatus();
    record(move, time);
    if (game_.winner() || both_passed()) return absl::OkStatus();
    if (move.is_swap()) RETURN_IF_ERROR(announce(mover));
    return announce(opponent(mover));
}

absl::StatusOr<Move> Referee::interpret(const std::string& reply) const {
    const std::string word = lower(reply);
    if (word == "forfeit") return Move::resign();
    const absl::StatusOr<Move> move = parse_move(game_.geometry(), word);
    if (!move.ok()) {
        if (looks_like_cell(word)) return fault(Reason::IllegalMove, excerpt(word) + " is off the board");
        return fault(Reason::MalformedReply, excerpt(reply) + " is not a move");
    }
    if (!move->is_swap()) return *move;
    if (!settings_.swap) return fault(Reason::IllegalMove, "the swap rule is off");
    if (game_.to_move() != Color::White) return fault(Reason::IllegalMove, "only White may swap");
    // Both kinds give the same game, but for a reflection.
    return Move::swap_pieces();
}

void Referee::record(Move move, Seconds time) {
    played_.moves.push_back(move);
    played_.times.push_back(time);
}

absl::Status Referee::announce(Color listener) {
    addressed_ = listener;
    const Game::Step& last = game_.history().back();
    if (last.move->is_swap()) return players_[listener]->tell_swapped_position(game_.position());
    if (last.move == Move::pass()) return players_[listener]->tell_pass(last.color);
    return players_[listener]->tell_stone(game_.geometry(), last.color, last.move->cell());
}

bool Referee::swap_is_open() const { return settings_.swap && played_.moves.size() < 2; }

// The solver knows nothing of the swap rule. Nash's argument would end a game before either engine had moved.
std::optional<Color> Referee::proved_winner() {
    const std::uint64_t nodes = std::max(settings_.adjudication, both_passed() ? kNodesAfterPasses : 0);
    if (nodes == 0 || swap_is_open()) return std::nullopt;
    const Solution solution =
        solver_->solve(game_.position(), game_.to_move(), {.nodes = nodes, .stop = stop_}).value();
    return solution.by_stealing ? std::nullopt : solution.winner;
}

bool Referee::both_passed() const {
    const std::vector<Move>& moves = played_.moves;
    return moves.size() >= 2 && moves.back() == Move::pass() && moves[moves.size() - 2] == Move::pass();
}

// Hex has no draw, and an engine may pass when far ahead as well as when far behind.
Color Referee::player_ahead() {
    const Color mover = game_.to_move();
    const Ranking ranking =
        solver_->rank({game_.position(), mover}, {.nodes = kNodesAfterPasses, .stop = stop_});
    return ranking.moves.front().win_chance > 0.5 ? mover : opponent(mover);
}

}  // namespace ziggurat::match
