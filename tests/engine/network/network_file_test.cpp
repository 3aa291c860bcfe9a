#include "engine/network/network_file.h"

#include <gmock/gmock.h>
#include <boost/crc.hpp>

#include <bit>
#include <cmath>

namespace ziggurat {
namespace {

using testing::HasSubstr;

std::string word(std::uint32_t value) {
    std::string bytes;
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> 8 * i);
    return bytes;
}

// 16 channels and no block: the stem, the policy, the chains and the two layers of the value.
constexpr int kWeights = 16 * (7 * Network::kInputs + 1) + 16 + 2 * 17 + 16 * 33 + 17;

std::string floats(int count, float each) {
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += word(std::bit_cast<std::uint32_t>(each));
    return bytes;
}

std::string sealed(std::uint32_t version, const std::string& body) {
    boost::crc_32_type crc;
    crc.process_bytes(body.data(), body.size());
    return "ziggurat network" + word(version) + word(crc.checksum()) + body;
}

std::string file(std::uint32_t channels, int weights, float each = 0.5, std::uint32_t version = 1) {
    return sealed(version, word(channels) + word(0) + floats(weights, each));
}

std::string file_of_bytes(float calibration) {
    constexpr int kBytes = 16 * 7 * Network::kInputs;
    return sealed(2, word(16) + word(0) + floats(1, calibration) + word(0) + word(0) +
                         std::string(kBytes, -3) + floats(kWeights - kBytes, 0.5));
}

std::string complaint(const std::string& bytes) {
    return std::string(parse_network(bytes).status().message());
}

TEST(NetworkFile, ReadsWeightsInFixedPoint) {
    const absl::StatusOr<Network> network = parse_network(file(16, kWeights));
    ASSERT_TRUE(network.ok()) << network.status();
    EXPECT_EQ(network->channels, 16);
    EXPECT_THAT(network->stem.convolution.packed_weights,
                testing::Each(Network::kSumUnit / Network::kInputUnit / 2));
}

TEST(NetworkFile, Version2HasBytesAndItsOwnCalibration) {
    const absl::StatusOr<Network> network = parse_network(file_of_bytes(1.25));
    ASSERT_TRUE(network.ok()) << network.status();
    EXPECT_EQ(network->calibration, 1.25);
    EXPECT_THAT(network->stem.convolution.packed_weights, testing::Each(-3));
    for (const float wrong : {0.0F, -1.0F, NAN})
        EXPECT_THAT(complaint(file_of_bytes(wrong)), HasSubstr("calibration"));
}

TEST(NetworkFile, SaysWhatIsWrong) {
    EXPECT_EQ(complaint(""), "not a ziggurat network");
    EXPECT_EQ(complaint("(;GM[11])"), "not a ziggurat network");
    EXPECT_THAT(complaint(file(16, kWeights, 0.5, 3)), HasSubstr("version 3"));
    EXPECT_THAT(complaint(file(16, kWeights, 0.5, 0)), HasSubstr("damaged"));
    EXPECT_THAT(complaint(file(16, kWeights - 1)), HasSubstr("length"));
    EXPECT_THAT(complaint(file(16, kWeights + 1)), HasSubstr("length"));
    for (const std::uint32_t channels : {0U, 17U, 1U << 31}) {
        EXPECT_THAT(complaint(file(channels, kWeights)), HasSubstr("channels"));
    }
    for (const float weight : {16.0F, NAN, -INFINITY}) {
        EXPECT_THAT(complaint(file(16, kWeights, weight)), HasSubstr("weight"));
    }
}

TEST(NetworkFile, NoticesAnyCutOrChangedByte) {
    const std::string whole = file(16, kWeights);
    for (std::size_t place = 0; place < whole.size(); place += place < 40 ? 1 : 997) {
        EXPECT_FALSE(parse_network(whole.substr(0, place)).ok()) << place;
        std::string changed = whole;
        changed[place] ^= 1;
        EXPECT_FALSE(parse_network(changed).ok()) << place;
    }
}

}  // namespace
}  // namespace ziggurat
