#include "engine/api/training/sample_file.h"

#include "engine/base/text.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>

namespace ziggurat {
namespace {

constexpr std::string_view kSamplesMagic = "ziggurat samples";
constexpr std::uint32_t kSamplesVersion = 1;
constexpr std::size_t kFrameHeadBytes = 8;
constexpr float kValueUnit = 65535;
constexpr float kWeightUnit = 64;
constexpr float kChanceUnit = 255;

// Little-endian.
void put(std::string& out, std::uint32_t number, int bytes) {
    for (int i = 0; i < bytes; ++i) out += static_cast<char>(number >> 8 * i);
}

void put_fraction(std::string& out, double fraction, float unit, int bytes) {
    put(out, static_cast<std::uint32_t>(std::clamp(std::lround(fraction * unit), 0L, (1L << 8 * bytes) - 1)),
        bytes);
}

// Past the end it gives 0.
class FrameReader {
  public:
    explicit FrameReader(std::string_view bytes) : rest_(bytes) {}

    std::uint32_t take(std::size_t bytes) {
        overran_ = overran_ || rest_.size() < bytes;
        if (overran_) return 0;
        std::uint32_t number = 0;
        for (std::size_t i = 0; i < bytes; ++i)
            number |= std::uint32_t{static_cast<std::uint8_t>(rest_[i])} << 8 * i;
        rest_.remove_prefix(bytes);
        return number;
    }
    float take_fraction(float unit, std::size_t bytes) { return static_cast<float>(take(bytes)) / unit; }
    bool overran() const { return overran_; }
    bool ended_well() const { return rest_.empty() && !overran_; }

  private:
    std::string_view rest_;
    bool overran_ = false;
};

}  // namespace

std::string sample_file_header() {
    std::string header(kSamplesMagic);
    put(header, kSamplesVersion, 4);
    return header;
}

std::string to_frame(const TrainingGame& game) {
    std::string body;
    put(body, game.number, 4);
    put(body, game.side, 1);
    put(body, static_cast<std::uint32_t>(game.winner), 1);
    for (const std::size_t count :
         {game.moves.size(), std::size_t(game.opening), game.samples.size(), std::size_t(game.chain.size())})
        put(body, count, 2);
    for (const Cell cell : game.moves) put(body, index(cell), 2);
    for (const Cell cell : game.chain) put(body, index(cell), 2);
    for (const TrainingSample& sample : game.samples) {
        put_fraction(body, sample.value, kValueUnit, 2);
        put_fraction(body, sample.move_value, kValueUnit, 2);
        put_fraction(body, sample.weight, kWeightUnit, 1);
        put(body, sample.policy.size(), 2);
        for (const auto& [cell, chance] : sample.policy) {
            put(body, index(cell), 2);
            put_fraction(body, chance, kChanceUnit, 1);
        }
    }
    std::string frame;
    put(frame, body.size(), 4);
    put(frame, crc_of(body), 4);
    return frame + body;
}

absl::StatusOr<TrainingGame> parse_frame(std::string_view frame) {
    FrameReader reader(frame.substr(std::min(kFrameHeadBytes, frame.size())));
    const auto illegal = [&] {
        return reader.overran() ? absl::OutOfRangeError("damaged: a game is cut short")
                                : absl::DataLossError("damaged: a game is not legal");
    };
    TrainingGame game{.number = reader.take(4), .side = static_cast<int>(reader.take(1))};
    const std::uint32_t winner = reader.take(1);
    const std::uint32_t moves = reader.take(2);
    game.opening = static_cast<int>(reader.take(2));
    const std::uint32_t samples = reader.take(2);
    const std::uint32_t chain = reader.take(2);
    if (game.side < 1 || game.side > kMaxSide || winner > 1 || game.opening + samples > moves + 1)
        return illegal();
    game.winner = kColors[winner];

    const auto cells = static_cast<std::uint32_t>(game.side * game.side);
    bool on_board = true;
    const auto take_cell = [&] {
        const std::uint32_t number = reader.take(2);
        on_board = on_board && number < cells;
        return static_cast<Cell>(std::min(number, cells - 1));
    };
    CellSet played;
    for (std::uint32_t i = 0; i < moves; ++i) played.insert(game.moves.emplace_back(take_cell()));
    for (std::uint32_t i = 0; i < chain; ++i) game.chain.insert(take_cell());
    if (played.size() != std::ssize(game.moves)) return illegal();
    game.samples.resize(samples);
    for (TrainingSample& sample : game.samples) {
        sample = {reader.take_fraction(kValueUnit, 2), reader.take_fraction(kValueUnit, 2),
                  reader.take_fraction(kWeightUnit, 1)};
        sample.policy.resize(std::min(reader.take(2), cells));
        for (CellScore& move : sample.policy) move = {take_cell(), reader.take_fraction(kChanceUnit, 1)};
    }
    if (!on_board || !reader.ended_well()) return illegal();
    return game;
}

absl::StatusOr<std::vector<std::string_view>> split_frames(std::string_view file) {
    std::vector<std::string_view> frames;
    const std::string header = sample_file_header();
    if (header.starts_with(file)) return frames;
    if (!file.starts_with(kSamplesMagic))
        return absl::InvalidArgumentError("not a file of ziggurat's training games");
    if (!file.starts_with(header))
        return absl::InvalidArgumentError("its format needs a later release of ziggurat");
    for (file.remove_prefix(header.size()); file.size() >= kFrameHeadBytes;) {
        FrameReader head(file);
        const std::size_t length = kFrameHeadBytes + head.take(4);
        const std::uint32_t checksum = head.take(4);
        if (length == kFrameHeadBytes || length > file.size() ||
            crc_of(file.substr(0, length).substr(kFrameHeadBytes)) != checksum) {
            // A power cut may leave zeros for what was not written. No game ends in so many.
            const std::size_t nonzero = file.find_last_not_of('\0') + 1;
            const std::string_view written =
                nonzero + kFrameHeadBytes <= file.size() ? file.substr(0, nonzero) : file;
            if (written.size() < length && absl::IsOutOfRange(parse_frame(written).status())) break;
            return absl::DataLossError(
                absl::StrCat("damaged: the checksum of game ", frames.size() + 1, " does not match"));
        }
        frames.push_back(file.substr(0, length));
        file.remove_prefix(length);
    }
    return frames;
}

}  // namespace ziggurat
