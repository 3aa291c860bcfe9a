#include "cli/commands/training/network_batcher.h"

#include <algorithm>
#include <utility>

namespace ziggurat {

NetworkBatcher::NetworkBatcher(Evaluate evaluate)
    : evaluate_(std::move(evaluate)), server_(std::bind_front(&NetworkBatcher::serve, this)) {}

float NetworkBatcher::operator()(std::span<const std::int8_t> inputs, std::span<float> policy_logits) {
    Request request{inputs, policy_logits};
    std::unique_lock lock(mutex_);
    waiting_.push_back(&request);
    if (waiting_.size() == 1) asked_.notify_one();
    request.wake.wait(lock, [&] { return request.answered; });
    return request.value_logit;
}

// While one batch is out the next gathers, so batches grow by themselves until the network keeps up.
void NetworkBatcher::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (asked_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
        // The board of the oldest request goes first.
        const std::size_t cells = waiting_.front()->policy_logits.size();
        const auto same_board = [&](const Request* request) {
            return request->policy_logits.size() == cells;
        };
        std::vector<Request*> batch;
        std::ranges::copy_if(waiting_, std::back_inserter(batch), same_board);
        std::erase_if(waiting_, same_board);
        lock.unlock();
        answer(batch);
        lock.lock();
        for (Request* request : batch) {
            request->answered = true;
            request->wake.notify_one();
        }
    }
}

void NetworkBatcher::answer(const std::vector<Request*>& batch) {
    const std::size_t cells = batch.front()->policy_logits.size();
    std::vector<std::int8_t> inputs;
    for (const Request* request : batch)
        inputs.insert(inputs.end(), request->inputs.begin(), request->inputs.end());
    std::vector<float> logits(batch.size() * (1 + cells));
    evaluate_(static_cast<int>(cells), inputs, logits);
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::span<const float> own = std::span(logits).subspan(i * (1 + cells), 1 + cells);
        batch[i]->value_logit = own[0];
        std::ranges::copy(own.subspan(1), batch[i]->policy_logits.begin());
    }
}

}  // namespace ziggurat
