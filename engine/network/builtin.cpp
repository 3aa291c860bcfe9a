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

}  // namespace ziggurat
