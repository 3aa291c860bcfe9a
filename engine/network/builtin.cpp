// The assembler copies builtin.network into the program, which is far quicker than compiling it as an array.

#include "engine/network/network_file.h"

asm(".pushsection .rodata\n"
    "ziggurat_weights_begin:\n"
    ".incbin \"" ZIGGURAT_WEIGHTS
    "\"\n"
    "ziggurat_weights_end:\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char ziggurat_weights_begin[];
extern "C" [[gnu::visibility("hidden")]] const char ziggurat_weights_end[];

namespace ziggurat {

const std::shared_ptr<const Network>& builtin_network() {
    static const auto network = std::make_shared<const Network>(
        parse_network({ziggurat_weights_begin, ziggurat_weights_end}).value());
    return network;
}

}  // namespace ziggurat
