#include "engine/network/network_file.h"

#include <absl/strings/str_cat.h>
#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat {
namespace {

constexpr std::string_view kMagic = "ziggurat network";
// Version 1 has a float for each weight of a convolution, where version 2 has its byte, and has no
// calibration.
constexpr std::uint32_t kLatestVersion = 2;
constexpr float kCalibrationOfVersion1 = 1.5F;
constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kHeaderWords = 4;  // The version, the checksum, the channels and the blocks.

constexpr float kMaxWeight = 15.99F;  // What the policy's 16 bits hold.

// Takes numbers from the front of a file. Past its end, or on a number out of range, it gives 0.
class Reader {
  public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    void expect_bytes_in_convolutions() { bytes_in_convolutions_ = true; }

    std::string_view rest() const { return rest_; }
    bool overran() const { return overran_; }
    bool out_of_range() const { return out_of_range_; }

    std::uint32_t word() {
        overran_ |= rest_.size() < kWordBytes;
        if (overran_) return 0;
        const auto* bytes = reinterpret_cast<const unsigned char*>(rest_.data());
        rest_.remove_prefix(kWordBytes);
        return boost::endian::load_little_u32(bytes);
    }

    float weight() {
        const auto value = std::bit_cast<float>(word());
        out_of_range_ |= !(std::abs(value) <= kMaxWeight);
        return out_of_range_ ? 0 : value;
    }

    Network::Layer convolution(int inputs, int input_unit, int outputs) {
        constexpr int kRounding = 1 << (Convolution::kWeightBits - 1);  // So that scaling a sum rounds it.
        const float weight_unit = Network::kSumUnit / static_cast<float>(input_unit);
        std::vector<std::int8_t> weights(std::size_t{Convolution::kTaps} * inputs * outputs);
        for (std::int8_t& each : weights) {
            const long rounded = bytes_in_convolutions_ ? signed_byte() : std::lround(weight() * weight_unit);
            each = static_cast<std::int8_t>(std::clamp(rounded, -127L, 127L));
        }
        Network::Layer layer{{inputs, weights, vector_units().front()}};
        for (int output = 0; output < outputs; ++output) {
            layer.biases.push_back(static_cast<std::int32_t>(std::lround(weight() * Network::kSumUnit)) +
                                   kRounding);
        }
        return layer;
    }

    Network::Head head(int channels) {
        Network::Head head;
        for (int i = 0; i < channels; ++i)
            head.weights.push_back(static_cast<std::int16_t>(std::lround(weight() * Network::kHeadUnit)));
        return head;
    }

    Network::Dense dense(int inputs, int outputs) {
        Network::Dense layer{std::vector<float>(std::size_t(inputs) * outputs), std::vector<float>(outputs)};
        for (int output = 0; output < outputs; ++output) {
            for (int input = 0; input < inputs; ++input) layer.weights[input * outputs + output] = weight();
        }
        for (float& bias : layer.biases) bias = weight();
        return layer;
    }

  private:
    std::int8_t signed_byte() {
        overran_ |= rest_.empty();
        if (overran_) return 0;
        const auto byte = static_cast<std::int8_t>(rest_.front());
        rest_.remove_prefix(1);
        return byte;
    }

    std::string_view rest_;
    bool bytes_in_convolutions_ = false;
    bool overran_ = false;
    bool out_of_range_ = false;
};

Network read_layers(Reader& reader, int channels, int blocks, int values) {
    Network network;
    network.channels = channels;
    network.stem = reader.convolution(Network::kInputs, Network::kInputUnit, channels);
    for (int i = 0; i < blocks; ++i) {
        Network::Block& block = network.blocks.emplace_back();
        block.first = reader.convolution(channels, Network::kActivationUnit, channels);
        if (i % 2 == 1) block.global_pool = reader.dense(2 * channels, channels);
        block.second = reader.convolution(channels, Network::kActivationUnit, channels);
    }
    network.policy = reader.head(channels);
    for (Network::Head& head : network.chains) head = reader.head(channels);
    for (Network::Head& head : network.chains) head.bias = reader.weight();
    network.value_hidden = reader.dense(2 * channels, channels);
    network.value = reader.dense(channels, values);
    return network;
}

absl::StatusOr<Network> parse(std::string_view bytes, int values) {
    if (!bytes.starts_with(kMagic)) return absl::InvalidArgumentError("not a ziggurat network");
    if (bytes.size() < kMagic.size() + kHeaderWords * kWordBytes)
        return absl::DataLossError("damaged: cut short");
    Reader reader(bytes.substr(kMagic.size()));
    const std::uint32_t version = reader.word();
    if (version == 0) return absl::DataLossError("damaged: it has no format version");
    if (version > kLatestVersion) {
        return absl::InvalidArgumentError(
            absl::StrCat("format version ", version, " needs a later release of ziggurat"));
    }
    const std::uint32_t checksum = reader.word();
    if (crc_of(reader.rest()) != checksum)
        return absl::DataLossError("damaged or cut short: the checksum does not match");

    const std::uint32_t channels = reader.word();
    const std::uint32_t blocks = reader.word();
    if (channels == 0 || channels % Convolution::kLanes != 0 || channels > Convolution::kMaxChannels ||
        blocks > Network::kMaxBlocks) {
        return absl::InvalidArgumentError(absl::StrCat("channels must be a multiple of ", Convolution::kLanes,
                                                       " up to ", Convolution::kMaxChannels,
                                                       ", and blocks at most ", Network::kMaxBlocks));
    }
    float calibration = kCalibrationOfVersion1;
    if (version >= 2) {
        calibration = reader.weight();
        if (calibration <= 0) return absl::DataLossError("damaged: its calibration is not between 0 and 16");
        reader.word();  // The core-hours and the games that it has had, which serve training only.
        reader.word();
        reader.expect_bytes_in_convolutions();
    }
    Network network = read_layers(reader, static_cast<int>(channels), static_cast<int>(blocks), values);
    network.calibration = calibration;
    if (reader.overran() || !reader.rest().empty()) {
        return absl::DataLossError("damaged: its length does not fit its layers");
    }
    if (reader.out_of_range()) return absl::DataLossError("damaged: a weight is not between -16 and 16");
    return network;
}

}  // namespace

absl::StatusOr<Network> parse_network(std::string_view bytes) { return parse(bytes, 1); }
absl::StatusOr<Network> parse_guide(std::string_view bytes) { return parse(bytes, kGuideValues); }

}  // namespace ziggurat
