#include "match/formats.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <stdexcept>

#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "match/openings.h"

namespace ziggurat::match {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFormat = "ziggurat match";
constexpr int kVersion = 1;

// The library reports a missing key or a wrong type by throwing, so the readers here do the same, and
// parse() turns it all into a status.
void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

template <class T>
T must(absl::StatusOr<T> result) {
    require(result.ok(), std::string(result.status().message()));
    return *std::move(result);
}

template <class T>
absl::StatusOr<T> parse(std::string_view text, T (*read)(const Json&)) {
    const auto shallow = [](int depth, Json::parse_event_t, Json&) {
        if (depth > 16) throw std::runtime_error("nested too deeply");
        return true;
    };
    try {
        return read(Json::parse(text.begin(), text.end(), shallow));
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        return absl::InvalidArgumentError(message.substr(message.find("] ") + 2));  // Less the library's tag.
    } catch (const std::runtime_error& error) {
        return absl::InvalidArgumentError(error.what());
    }
}

// Commands and engines' replies need not be UTF-8.
std::string dump(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class Enum, std::size_t N>
const char* word(const std::array<const char*, N>& names, Enum value) {
    return names[static_cast<std::size_t>(value)];
}

template <class Enum, std::size_t N>
Enum read_word(const std::array<const char*, N>& names, const Json& json) {
    const auto found = std::find(names.begin(), names.end(), json.get<std::string>());
    require(found != names.end(), "unknown word " + excerpt(json.get<std::string>()));
    return static_cast<Enum>(found - names.begin());
}

int read_number(const Json& object, const char* key, int least, int most) {
    const absl::StatusOr<int> number = parse_integer(dump(object.at(key)), least, most);
    require(number.ok(), absl::StrCat(key, ": ", number.status().message()));
    return *number;
}

double seconds(Seconds time) { return std::round(time.count() * 1e6) / 1e6; }
Seconds read_seconds(const Json& json) { return Seconds(json.get<double>()); }

Json size_json(const Geometry& geometry) {
    return geometry.square() ? Json(geometry.columns()) : Json(size_name(geometry));
}

Geometry read_size(const Json& json) {
    return must(parse_geometry(json.is_string() ? json.get<std::string>() : dump(json)));
}

Json moves_json(const Geometry& geometry, const std::vector<Move>& moves) {
    Json words = Json::array();
    for (const Move move : moves) words.push_back(name(geometry, move));
    return words;
}

std::vector<Move> read_moves(const Geometry& geometry, const Json& json) {
    std::vector<Move> moves;
    for (const Json& each : json) moves.push_back(must(parse_move(geometry, each.get<std::string>())));
    return moves;
}

// The keys are the names of the flags.
Json settings_json(const Settings& settings) {
    Json json;
    for (const EngineSpec& engine : settings.engines) {
        json["engines"].push_back({{"command", engine.command},
                                   {"name", engine.name},
                                   {"dir", engine.directory},
                                   {"init", engine.init},
                                   {"restart", word(kRestartNames, engine.restart)},
                                   {"forgive-overrun", engine.forgive_overrun}});
    }
    json["tournament"] = word(kTournamentNames, settings.tournament);
    for (const Geometry& geometry : settings.sizes) json["size"].push_back(size_json(geometry));
    json["swap"] = settings.swap;
    json["openings"] = word(kOpeningKindNames, settings.openings);
    json["opening-moves"] = settings.opening_moves;
    json["book"] = Json::array();
    for (const Opening& opening : settings.book) json["book"].push_back(opening_line(opening));
    json["time"] = settings.clocks.move.count();
    json["game-time"] = settings.clocks.game.count();
    json["increment"] = settings.clocks.increment.count();
    json["time-margin"] = settings.clocks.margin.count();
    json["adjudicate"] = settings.adjudication;
    json["sprt"] = settings.sprt ? Json{settings.sprt->elo0, settings.sprt->elo1} : Json();
    json["seed"] = settings.seed;
    json["lessons"] = settings.lessons;
    json["games"] = settings.games;
    return json;
}

Settings read_settings(const Json& json) {
    Settings settings{.sizes = {}};
    for (const Json& engine : json.at("engines")) {
        settings.engines.push_back({.command = engine.at("command"),
                                    .name = engine.at("name"),
                                    .directory = engine.at("dir"),
                                    .init = engine.at("init").get<std::vector<std::string>>(),
                                    .restart = read_word<Restart>(kRestartNames, engine.at("restart")),
                                    .forgive_overrun = engine.at("forgive-overrun")});
    }
    require(!settings.engines.empty() && std::ssize(settings.engines) <= kMaxEngines,
            "wrong number of engines");
    settings.tournament = read_word<Tournament>(kTournamentNames, json.at("tournament"));
    for (const Json& size : json.at("size")) settings.sizes.push_back(read_size(size));
    settings.swap = json.at("swap");
    settings.openings = read_word<OpeningKind>(kOpeningKindNames, json.at("openings"));
    settings.opening_moves = json.at("opening-moves");
    for (const Json& line : json.at("book")) settings.book.push_back(must(parse_opening_line(line)));
    settings.clocks = {.move = read_seconds(json.at("time")),
                       .game = read_seconds(json.at("game-time")),
                       .increment = read_seconds(json.at("increment")),
                       .margin = read_seconds(json.at("time-margin"))};
    settings.adjudication = json.at("adjudicate");
    if (const Json& sprt = json.at("sprt"); !sprt.is_null()) settings.sprt = Sprt{sprt.at(0), sprt.at(1)};
    settings.seed = json.at("seed");
    settings.lessons = json.value("lessons", false);
    settings.games = read_number(json, "games", 1, kMaxGames);
    return settings;
}

Manifest read_manifest(const Json& json) {
    require(json.is_object() && json.value("format", "") == kFormat, "not written by ziggurat match");
    require(json.at("version") == kVersion,
            "format version " + dump(json.at("version")) + " needs a later release of ziggurat");
    Manifest manifest{.settings = read_settings(json.at("settings"))};
    manifest.shard.count = read_number(json, "shards", 1, kMaxShards);
    manifest.shard.index = read_number(json, "shard", 1, manifest.shard.count);
    for (const Json& player : json.at("players")) {
        manifest.players.push_back(
            {.name = printable(player.at("name").get<std::string>()), .version = player.at("version")});
    }
    require(manifest.players.size() == manifest.settings.engines.size(), "wrong number of players");
    return manifest;
}

std::optional<std::string> first_difference(const std::string& key, const Json& there, const Json& here) {
    if (there == here) return std::nullopt;
    if (there.is_object()) {
        for (const auto& [inner, value] : there.items()) {
            const std::string path = key.empty() ? inner : key + "'s " + inner;
            if (auto found = first_difference(path, value, here.at(inner))) return found;
        }
    }
    if (key == "book") return "the opening file differs";
    if (key != "engines") return absl::StrCat(key, " is ", dump(there), " there and ", dump(here), " here");
    if (there.size() != here.size())
        return first_difference("the number of engines", there.size(), here.size());
    std::size_t i = 0;
    while (there[i] == here[i]) ++i;
    return first_difference(absl::StrCat("engine ", i + 1), there[i], here[i]);
}

Json usage_json(const Usage& usage) {
    return {{"moves", usage.moves},
            {"seconds", seconds(usage.total)},
            {"longest", seconds(usage.longest)},
            {"peak_memory_mb", std::round(usage.peak_memory_mb * 10) / 10}};
}

PlayedGame read_game(const Json& json) {
    const Geometry geometry = read_size(json.at("size"));
    PlayedGame game{.number = read_number(json, "game", 1, INT32_MAX),
                    .opening = {geometry, read_moves(geometry, json.at("opening"))},
                    .moves = read_moves(geometry, json.at("moves")),
                    .lessons = json.value("lessons", std::vector<std::string>()),
                    .winner = must(parse_color(json.at("winner").get<std::string>())),
                    .reason = read_word<Reason>(kReasonNames, json.at("reason")),
                    .detail = json.value("detail", ""),
                    .date = json.at("date")};
    for (const Json& time : json.at("times")) game.times.push_back(read_seconds(time));
    for (const Color color : kColors) {
        const Json& usage = json.at("usage").at(std::string(name(color)));
        game.usage[color] = {.moves = usage.at("moves"),
                             .total = read_seconds(usage.at("seconds")),
                             .longest = read_seconds(usage.at("longest")),
                             .peak_memory_mb = usage.at("peak_memory_mb")};
    }
    return game;
}

Json colors_json(const ByColor<int>& counts) {
    return {{"black", counts[Color::Black]}, {"white", counts[Color::White]}};
}

Json reasons_json(const ReasonCounts& counts) {
    Json json;
    for (std::size_t i = 0; i < counts.size(); ++i) json[kReasonNames[i]] = counts[i];
    return json;
}

// An infinite Elo is written as null.
Json estimate_json(const Estimate& estimate) {
    return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json tally_json(const std::string& player, const Tally& tally) {
    const std::optional<Estimate> score = estimate_score(tally.pairs);
    return {{"name", player},
            {"wins", tally.won()},
            {"losses", tally.lost()},
            {"wins_as", colors_json(tally.wins)},
            {"losses_as", colors_json(tally.losses)},
            {"pairs", tally.pairs},
            {"score", score ? estimate_json(*score) : Json()},
            {"elo", score ? estimate_json(elo_of(*score)) : Json()}};
}

}  // namespace

std::string manifest_text(const Manifest& manifest) {
    Json json{{"format", kFormat},
              {"version", kVersion},
              {"shard", manifest.shard.index},
              {"shards", manifest.shard.count}};
    for (const Identity& player : manifest.players) {
        json["players"].push_back({{"name", player.name}, {"version", player.version}});
    }
    json["settings"] = settings_json(manifest.settings);
    return dump(json, 2) + "\n";
}

absl::StatusOr<Manifest> parse_manifest(const std::string& text) { return parse(text, read_manifest); }

std::optional<std::string> difference(const Settings& there, const Settings& here) {
    const auto as_stored = [](const Settings& settings) {
        return Json::parse(dump(settings_json(settings)));
    };
    return first_difference("", as_stored(there), as_stored(here));
}

std::string game_line(const Manifest& manifest, const PlayedGame& game) {
    const Fixture fixture = Schedule(manifest.settings).fixture(game.number);
    const Geometry& geometry = game.opening.geometry;
    Json json{{"game", game.number},
              {"pair", fixture.pair + 1},
              {"black", manifest.players[fixture.engine(Color::Black)].name},
              {"white", manifest.players[fixture.engine(Color::White)].name},
              {"size", size_json(geometry)},
              {"winner", std::string(name(game.winner))},
              {"reason", name(game.reason)}};
    if (!game.detail.empty()) json["detail"] = game.detail;
    json["opening"] = moves_json(geometry, game.opening.moves);
    json["moves"] = moves_json(geometry, game.moves);
    json["times"] = Json::array();
    for (const Seconds time : game.times) json["times"].push_back(seconds(time));
    for (const Color color : kColors) json["usage"][std::string(name(color))] = usage_json(game.usage[color]);
    if (!game.lessons.empty()) json["lessons"] = game.lessons;
    json["date"] = game.date;
    return dump(json) + "\n";
}

absl::StatusOr<PlayedGame> parse_game_line(std::string_view line) { return parse(line, read_game); }

std::string summary_text(const Manifest& manifest, const Standings& standings) {
    Json json{{"version", kVersion},
              {"games", standings.games()},
              {"scheduled", Schedule(manifest.settings).games_in(manifest.shard)},
              {"wins", colors_json(standings.color_wins())},
              {"swaps", standings.swaps()},
              {"reasons", reasons_json(standings.reasons())}};
    if (const std::optional<SprtState>& sprt = standings.sprt()) {
        json["sprt"] = {
            {"verdict", word(kVerdictNames, sprt->verdict)}, {"llr", sprt->llr}, {"pairs", sprt->pairs}};
    }
    for (std::size_t i = 0; i < manifest.players.size(); ++i) {
        const EngineResults& results = standings.engines()[i];
        Json engine = tally_json(manifest.players[i].name, results.total);
        engine["lost_by"] = reasons_json(results.losses);
        engine["usage"] = usage_json(results.usage);
        engine["against"] = Json::array();
        for (std::size_t j = 0; j < manifest.players.size(); ++j) {
            if (j != i) engine["against"].push_back(tally_json(manifest.players[j].name, results.against[j]));
        }
        json["engines"].push_back(std::move(engine));
    }
    json["openings"] = Json::array();
    for (const auto& [line, results] : standings.openings()) {
        json["openings"].push_back({{"opening", line},
                                    {"wins", colors_json(results.color_wins)},
                                    {"engine_wins", results.engine_wins}});
    }
    return dump(json, 2) + "\n";
}

}  // namespace ziggurat::match
