#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "engine/kernel/kernel.h"

namespace ziggurat {

// The build writes variants.inc: one ZIGGURAT_VARIANT_ROW for each variant it compiled.
#define ZIGGURAT_VARIANT_ROW(name, words, instructions)               \
    namespace name {                                                  \
    std::unique_ptr<Kernel> make_variant(const KernelConfig& config); \
    }
#include "variants.inc"
#undef ZIGGURAT_VARIANT_ROW

namespace {

bool cpu_runs(InstructionSet instructions) {
#if defined(__x86_64__)
    if (instructions == InstructionSet::Avx2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    }
#endif
    return instructions == InstructionSet::Portable;
}

}  // namespace

std::vector<Variant> variants_for(const Geometry& geometry) {
    std::vector<Variant> variants{
#define ZIGGURAT_VARIANT_ROW(name, words, instructions) \
    {words, InstructionSet::instructions, name::make_variant},
#include "variants.inc"
#undef ZIGGURAT_VARIANT_ROW
    };
    std::erase_if(variants, [&](const Variant& variant) {
        return 64 * variant.words < geometry.cell_count() || !cpu_runs(variant.instructions);
    });
    std::ranges::sort(variants, [](const Variant& a, const Variant& b) {
        return std::tie(a.words, b.instructions) < std::tie(b.words, a.instructions);
    });
    return variants;
}

std::unique_ptr<Kernel> make_kernel(const KernelConfig& config) {
    const std::vector<Variant> variants = variants_for(config.geometry);
    if (variants.empty())
        throw std::runtime_error("this was built for a CPU with AVX2: build it anew here, or use a package");
    return variants.front().make(config);
}

}  // namespace ziggurat
