#include "python/extension/network_batcher.h"

#include <algorithm>
#include <stdexcept>

namespace ziggurat::python {

float NetworkBatcher::operator()(std::span<const std::int8_t> inputs, std::span<float> policy_logits) {
    std::ranges::fill(policy_logits, 0);
    Request request{inputs, policy_logits};
    std::unique_lock lock(mutex_);
    if (closed_) return 0;
    waiting_.push_back(&request);
    if (waiting_.size() == 1) asked_.notify_one();
    request.wake.wait(lock, [&] { return request.answered; });
    return request.value_logit;
}

NetworkBatcher::Batch NetworkBatcher::take() {
    std::unique_lock lock(mutex_);
    asked_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    if (closed_) return {};
    Batch batch{.cells = waiting_.front()->policy_logits.size()};
    const auto same_board = [&](const Request* request) {
        return request->policy_logits.size() == batch.cells;
    };
    std::ranges::copy_if(waiting_, std::back_inserter(taken_), same_board);
    std::erase_if(waiting_, same_board);
    for (const Request* request : taken_) batch.inputs.append(request->inputs.begin(), request->inputs.end());
    return batch;
}

void NetworkBatcher::answer(std::span<const float> logits) {
    const std::lock_guard lock(mutex_);
    const std::size_t cells = taken_.front()->policy_logits.size();
    if (logits.size() != taken_.size() * (1 + cells))
        throw std::invalid_argument("each position needs a logit for its value, and one for each cell");
    for (Request* request : taken_) {
        request->value_logit = logits[0];
        std::ranges::copy(logits.subspan(1, cells), request->policy_logits.begin());
        logits = logits.subspan(1 + cells);
    }
    release(taken_);
}

void NetworkBatcher::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    release(waiting_);
    release(taken_);
    asked_.notify_one();
}

void NetworkBatcher::release(std::vector<Request*>& requests) {
    for (Request* request : requests) {
        request->answered = true;
        request->wake.notify_one();
    }
    requests.clear();
}

}  // namespace ziggurat::python
