// What trainer/gpu/self_play.py calls, in one library for each board. It owns all the memory.

#include <cstddef>
#include <cstdint>

#include "gpu/inputs.h"
#include "gpu/player.h"

namespace ziggurat::gpu {

struct Job {
    Player* players;
    Node* nodes;
    PlayerPlanes* inputs;
    const float* logits;
    std::uint64_t seed;
    std::int32_t count;
    EdgeTemplates templates;
    Settings settings;
};

DEVICE void advance_one(const Job& job, int i) {
    const std::size_t place = i;
    job.players[i].advance(job.settings, job.logits + place * (1 + kCells),
                           job.nodes + place * job.settings.tree_capacity, job.seed + i);
}

DEVICE void describe_one(const Job& job, int i) {
    const std::size_t place = i / 2;
    const Node& leaf = job.players[place].leaf();
    describe(Stones(leaf.stones), static_cast<Color>(i % 2), leaf.mover, job.templates,
             job.inputs + place * 2 * kCells);
}

extern "C" {

int player_bytes() { return sizeof(Player); }
int node_bytes() { return sizeof(Node); }
int most_visits(int nodes) { return Search::most_visits(nodes); }

// Takes each game to its next leaf, and writes the inputs for that. Returns CUDA's error code.
int advance(const Job* job, void* stream) {
    const int error = for_each<advance_one>(*job, job->count, stream);
    return error != 0 ? error : for_each<describe_one>(*job, 2 * job->count, stream);
}
}

}  // namespace ziggurat::gpu
