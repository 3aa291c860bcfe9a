#include "match/sgf.h"

#include <absl/strings/str_cat.h>

#include "engine/records/sgf_writer.h"
#include "match/schedule.h"

namespace ziggurat::match {
namespace {

// SGF's letters for a win by resignation, on time and by forfeit.
const char* manner(Reason reason) {
    if (reason == Reason::Resignation) return "R";
    if (reason == Reason::Time) return "T";
    return is_fault(reason) ? "F" : "";
}

}  // namespace

std::string sgf_text(const Manifest& manifest, const PlayedGame& game) {
    const Fixture fixture = Schedule(manifest.settings).fixture(game.number);
    Record record(game.opening.geometry);
    Node& root = record.root();
    root.set("PB", manifest.players[fixture.engine(Color::Black)].name);
    root.set("PW", manifest.players[fixture.engine(Color::White)].name);
    root.set("RE", absl::StrCat(game.winner == Color::Black ? "B+" : "W+", manner(game.reason)));
    root.set("RO", absl::StrCat(game.number));
    root.set("DT", game.date.substr(0, game.date.find('T')));
    root.set("GC", absl::StrCat(name(game.reason), game.detail.empty() ? "" : ": ", game.detail));

    NodeId last = Record::kRoot;
    Color mover = Color::Black;
    for (const Move move : game.moves) {
        last = record.add(last, {.turn = Turn{mover, move}});
        mover = opponent(mover);
    }
    return to_sgf(record);
}

}  // namespace ziggurat::match
