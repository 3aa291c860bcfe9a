#include "engine/network/network_file.h"

#include "engine/base/forever.h"

namespace ziggurat {

const std::shared_ptr<const Network>& builtin_network() {
    static constexpr char kBytes[] =
#include "builtin.network.inc"
        ;
    static const auto& network =
        forever(std::make_shared<const Network>(parse_network({kBytes, sizeof kBytes - 1}).value()));
    return network;
}

const std::shared_ptr<const Network>& builtin_guide() {
    static constexpr char kBytes[] =
#include "guide.network.inc"
        ;
    static const auto& guide =
        forever(std::make_shared<const Network>(parse_guide({kBytes, sizeof kBytes - 1}).value()));
    return guide;
}

}  // namespace ziggurat
