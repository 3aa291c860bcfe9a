"""Gradient descent on batches."""

import copy
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from trainer.batches import Batch
from trainer.muon import Muon
from trainer.network import Network

WEIGHT_DECAY = 0.02
ADAM_SHARE = 0.25  # Of the learning rate, for the weights that Muon does not take.
WARM_UP_STEPS = 20
AVERAGED_STEPS = 1000
DIVERGED = 100  # Far past the largest weight that a file holds.
MOST_WORKERS = 4  # More would wait for Python's lock.


class Losses(NamedTuple):
    """Cross-entropies, in nats."""

    policy: float
    value: float
    chains: float


LOSS_WEIGHTS = Losses(policy=1, value=2, chains=4)


def prepare(network: Network, channels: int, blocks: int, bfloat16: bool) -> Network:
    """A copy of at least that size, on a GPU if there is one."""
    network = network.grown(channels, blocks)
    network.precision = torch.bfloat16 if bfloat16 else torch.float32
    return network.to("cuda" if torch.cuda.is_available() else "cpu")


def falling(rate: float, done: float, steady: float = 1 / 3) -> float:
    """For a fit of known length: after its steady share it falls to zero."""
    return rate * max(0, min(1, (1 - done) / (1 - steady)))


def adam_for(weights: list[Tensor]) -> torch.optim.AdamW:
    return torch.optim.AdamW(weights, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY)


def share_in_average(steps: int) -> float:
    """Of the newest weights."""
    return 1 / min(1 + steps / 2, AVERAGED_STEPS)


def check_not_diverged(weights: Iterable[Tensor]) -> None:
    if not all(each.abs().max() < DIVERGED for each in weights):
        raise FloatingPointError("the fit has diverged, and none of that was saved: lower --rate")


def policy_losses(logits: Tensor, chances: Tensor) -> Tensor:
    """One for each position. A negative chance marks a cell that is no move."""
    log_chances = logits.masked_fill(chances < 0, -1e4).log_softmax(1)
    return -(chances.clamp(min=0) * log_chances).sum(1)


def losses_on(network: Network, batch: Batch) -> Tensor:
    batch = Batch(*(part.to(network.stem.bias.device) for part in batch))
    prediction = network(batch.inputs)
    policy = policy_losses(prediction.policy, batch.policy).mean()
    value = functional.binary_cross_entropy_with_logits(prediction.value, batch.value, (batch.value >= 0).float())
    chains = functional.binary_cross_entropy_with_logits(
        prediction.chains,
        torch.stack([batch.chains > 0, batch.chains < 0], 1).float(),
        weight=(batch.chains != 0).any(1).float()[:, None, None],  # The solver may have found no chain.
    )
    return torch.stack([policy, value, chains])


class Objective(NamedTuple):
    """What to make small: a weighted sum of losses, on a batch that is a named tuple of tensors."""

    losses: Callable[[Network, Any], Tensor]
    weights: tuple[float, ...]


SELF_PLAY = Objective(losses_on, LOSS_WEIGHTS)


def measure(network: Network, batches: Iterable[Batch], count: int) -> Losses:
    with torch.no_grad():
        return Losses(*torch.stack([losses_on(network, batch) for batch in islice(batches, count)]).mean(0).tolist())


def find_gradients(
    network: Network, batch: Any, executor: Executor, workers: int, objective: Objective = SELF_PLAY
) -> Tensor:
    """Returns the losses. Each worker takes some of the positions: a layer is too small to share out."""
    parameters = list(network.parameters())
    weights = torch.tensor(objective.weights, device=parameters[0].device)

    def work(*parts: Tensor) -> tuple[Tensor, ...]:
        losses = objective.losses(network, type(batch)(*parts)) * len(parts[0]) / len(batch[0])
        return losses.detach(), *torch.autograd.grad((losses * weights).sum(), parameters)

    shares = executor.map(work, *(part.chunk(workers) for part in batch))
    losses, *gradients = (torch.stack(parts).sum(0) for parts in zip(*shares))
    for parameter, gradient in zip(parameters, gradients):
        parameter.grad = gradient
    return losses


def split_for_optimizers(network: Network) -> tuple[list[Tensor], list[Tensor]]:
    """Muon's weights, and Adam's."""
    heads: list[Tensor] = [network.policy.weight, network.chains.weight, network.value.weight]
    others = heads + [weight for weight in network.parameters() if weight.dim() == 1]
    return [each for each in network.parameters() if all(each is not x for x in others)], others


class Learner:
    """A network with its optimizers, and a moving average of its weights, which is the one that plays.

    The average does for a run without end what a falling rate does for a run of known length.
    """

    def __init__(self, network: Network, jobs: int, objective: Objective = SELF_PLAY) -> None:
        self.network = network
        self.objective = objective
        self.averaged = copy.deepcopy(network)
        self.steps = 0
        matrices, others = split_for_optimizers(network)
        self.muon = Muon(matrices, WEIGHT_DECAY)
        self.adam = adam_for(others)
        self.workers = 1 if network.stem.bias.is_cuda else min(jobs, MOST_WORKERS)
        self.executor = ThreadPoolExecutor(self.workers)
        torch.set_num_threads(jobs // self.workers)

    def step(self, batch: Any, rate: float) -> list[float]:
        losses = find_gradients(self.network, batch, self.executor, self.workers, self.objective)
        self.steps += 1
        rate *= min(self.steps / WARM_UP_STEPS, 1)
        self.adam.param_groups[0]["lr"] = rate * ADAM_SHARE
        self.adam.step()
        self.muon.step(rate)
        check_not_diverged(self.network.parameters())
        for average, weight in zip(self.averaged.parameters(), self.network.parameters()):
            average.detach().lerp_(weight.detach(), share_in_average(self.steps))
        return losses.tolist()

    def state(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "averaged": self.averaged.state_dict(),
            "steps": self.steps,
            "velocities": self.muon.velocities,
            "adam": self.adam.state_dict()["state"],
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.averaged.load_state_dict(state["averaged"])
        self.steps = state["steps"]
        for velocity, saved in zip(self.muon.velocities, state["velocities"]):
            velocity.copy_(saved)
        self.adam.load_state_dict(self.adam.state_dict() | {"state": state["adam"]})
