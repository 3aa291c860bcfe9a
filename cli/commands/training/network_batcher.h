#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace ziggurat {

// Gathers the positions that many games ask about into batches for one network, such as one on a GPU. Each
// game has a thread, which sleeps until its answer comes while the others go on.
class NetworkBatcher {
  public:
    // Takes the inputs of some positions of one board. For each it sets the value's logit and then each
    // cell's.
    using Evaluate =
        std::function<void(int cells, std::span<const std::int8_t> inputs, std::span<float> logits)>;

    explicit NetworkBatcher(Evaluate evaluate);

    // A RemoteNetwork, for any thread.
    float operator()(std::span<const std::int8_t> inputs, std::span<float> policy_logits);

  private:
    struct Request {
        std::span<const std::int8_t> inputs;
        std::span<float> policy_logits;
        float value_logit = 0;
        bool answered = false;
        std::condition_variable wake{};
    };

    void serve(const std::stop_token& stop);
    void answer(const std::vector<Request*>& batch);

    Evaluate evaluate_;
    std::mutex mutex_;
    std::condition_variable_any asked_;
    std::vector<Request*> waiting_;
    std::jthread server_;  // Last, so that it ends first.
};

}  // namespace ziggurat
