#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace ziggurat::python {

// Gathers the positions that many games ask about into batches for one network, such as one on a GPU. Each
// game has a thread, which sleeps until its answer comes while the others go on. While one batch is out the
// next gathers, so batches grow by themselves until the network keeps up.
class NetworkBatcher {
  public:
    struct Batch {
        std::size_t cells = 0;
        std::string inputs{};  // Empty once the batcher is closed.
    };

    // A RemoteNetwork, for any thread.
    float operator()(std::span<const std::int8_t> inputs, std::span<float> policy_logits);

    // Waits for positions, and takes those with the board of the oldest.
    Batch take();

    // For each position taken, the value's logit and then each cell's.
    void answer(std::span<const float> logits);

    // Every request, now or later, gets zeros at once.
    void close();

  private:
    struct Request {
        std::span<const std::int8_t> inputs;
        std::span<float> policy_logits;
        float value_logit = 0;
        bool answered = false;
        std::condition_variable wake{};
    };

    static void release(std::vector<Request*>& requests);

    std::mutex mutex_;
    std::condition_variable asked_;
    std::vector<Request*> waiting_;
    std::vector<Request*> taken_;
    bool closed_ = false;
};

}  // namespace ziggurat::python
