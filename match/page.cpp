#include "match/page.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "engine/board/group.h"
#include "engine/board/notation.h"
#include "engine/records/replay.h"
#include "match/report.h"
#include "match/runner.h"
#include "render/answers.h"
#include "render/review_json.h"
#include "render/viewer.h"

namespace ziggurat::match {
namespace {

nlohmann::json listed_game(const Manifest& manifest, const Fixture& fixture, const PlayedGame& game) {
    std::vector<std::string> moves;
    Game board = literal_game(game.opening.geometry);
    for (const Move move : game.moves) {
        moves.push_back(name(board.geometry(), move));
        board.play(board.to_move(), move).IgnoreError();  // The referee has checked the moves.
    }
    return {{"number", game.number},
            {"black", manifest.players[fixture.engine(Color::Black)].name},
            {"white", manifest.players[fixture.engine(Color::White)].name},
            {"columns", game.opening.geometry.columns()},
            {"rows", game.opening.geometry.rows()},
            {"detail", game.detail},
            {"moves", moves},
            {"chain", cell_names(board.geometry(), winning_chain(board.position()))},
            {"result", absl::StrCat(title(game.winner), " won by ", name(game.reason))}};
}

}  // namespace

std::string page(const Folder& folder) {
    constexpr const char* kBody =
#include "page.html.inc"
        ;
    const Manifest& manifest = folder.manifest();
    const Standings& standings = folder.standings();
    std::vector<std::string> names;
    for (const Identity& player : manifest.players) names.push_back(player.name);
    std::vector<std::string> notes =
        absl::StrSplit(conclusions(manifest, standings), '\n', absl::SkipEmpty());
    const Schedule schedule(manifest.settings);
    if (!finished(folder) || manifest.shard.count > 1) {
        notes.insert(notes.begin(), absl::StrCat(finished(folder) ? "This is one shard of a match: "
                                                                  : "This match is unfinished: ",
                                                 standings.games(), " of ", schedule.games(), " games."));
    }
    nlohmann::json data{{"title", manifest.settings.selfplay() ? "Self-play by " + names[0]
                                                               : absl::StrJoin(names, " against ")},
                        {"notes", notes},
                        {"openings", opening_table(manifest, standings)}};
    const auto add_table = [&](const char* heading, const Table& rows) {
        data["tables"].push_back(nlohmann::json::array({heading, rows}));
    };
    if (!manifest.settings.selfplay()) add_table("Crosstable", crosstable(manifest, standings));
    add_table("Engines", engine_table(manifest, standings));

    for (const auto& [number, game] : folder.games())
        data["games"].push_back(listed_game(manifest, schedule.fixture(number), game));
    return viewer_page(kBody, one_line(data));
}

}  // namespace ziggurat::match
