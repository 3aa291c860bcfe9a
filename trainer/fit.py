"""Gradient descent on samples."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from trainer.muon import Muon
from trainer.network import Network
from trainer.samples import Samples

BATCH = 128
WEIGHT_DECAY = 0.02
ADAM_SHARE = 0.25  # Of the learning rate, for the weights that Muon does not take.
WARM_UP_STEPS = 20
STEPS_PER_REPORT = 100
MOST_WORKERS = 4  # More would wait for Python's lock.


class Losses(NamedTuple):
    """Cross-entropies, in nats."""

    policy: float
    value: float
    chains: float


LOSS_WEIGHTS = Losses(policy=1, value=2, chains=4)


def prepare(start: Path | None, channels: int, blocks: int, bfloat16: bool) -> Network:
    """A network of at least that size, on a GPU if there is one."""
    network = (Network.load(start) if start else Network(channels, blocks)).grown(channels, blocks)
    network.precision = torch.bfloat16 if bfloat16 else torch.float32
    return network.to("cuda" if torch.cuda.is_available() else "cpu")


def losses_on(network: Network, batch: Samples) -> Tensor:
    def tensor(array: object) -> Tensor:
        return torch.as_tensor(np.ascontiguousarray(array), device=network.stem.bias.device)

    prediction = network(tensor(batch.inputs))
    occupied = tensor(batch.occupied()).flatten(1)
    wanted = tensor(batch.policy).flatten(1).float().masked_fill(occupied, 0)
    policy = -(wanted * prediction.policy.masked_fill(occupied, -1e4).log_softmax(1)).sum(1).mean()
    value = functional.binary_cross_entropy_with_logits(prediction.value, tensor(batch.value))

    signs = tensor(batch.chains).flatten(1)
    chains = functional.binary_cross_entropy_with_logits(
        prediction.chains,
        torch.stack([signs > 0, signs < 0], 1).float(),
        weight=(signs != 0).any(1).float()[:, None, None],  # The solver may have found no chain.
    )
    return torch.stack([policy, value, chains])


def batches(pools: list[Samples], count: int, random: np.random.Generator) -> Iterator[Samples]:
    """A batch has one board size, and comes from up to four of the pools that have it."""
    lengths = np.array([len(pool) for pool in pools])
    sizes = np.array([pool.inputs.shape[1] for pool in pools])
    for _ in range(count):
        size = random.choice(sizes, p=lengths / lengths.sum())
        shares = lengths * (sizes == size)
        chosen = [pools[i] for i in random.choice(len(pools), 4, p=shares / shares.sum())]
        parts = [pool.draw(BATCH // 4, random) for pool in chosen]
        yield Samples.join([part.turned() if i % 2 else part for i, part in enumerate(parts)])


def find_gradients(network: Network, batch: Samples, executor: Executor, workers: int) -> Tensor:
    """Returns the losses. Each worker takes some of the positions: a layer is too small to share out."""
    parameters = list(network.parameters())
    weights = torch.tensor(LOSS_WEIGHTS, device=parameters[0].device)

    def work(chosen: NDArray[np.int64]) -> tuple[Tensor, ...]:
        losses = losses_on(network, batch.take(chosen)) * len(chosen) / len(batch)
        return losses.detach(), *torch.autograd.grad((losses * weights).sum(), parameters)

    shares = executor.map(work, np.array_split(np.arange(len(batch)), workers))
    losses, *gradients = (torch.stack(parts).sum(0) for parts in zip(*shares))
    for parameter, gradient in zip(parameters, gradients):
        parameter.grad = gradient
    return losses


def fit(network: Network, pools: list[Samples], steps: int, rate: float, seed: int, jobs: int) -> Losses:
    """The rate falls to zero over the last two thirds. Returns the losses over the last half."""
    heads = [network.policy.weight, network.chains.weight, network.value.weight]
    others = heads + [weight for weight in network.parameters() if weight.dim() == 1]
    kernels: list[Tensor] = [weight for weight in network.parameters() if all(weight is not other for other in others)]
    muon = Muon(kernels, WEIGHT_DECAY)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY)
    workers = 1 if network.stem.bias.is_cuda else min(jobs, MOST_WORKERS)
    torch.set_num_threads(jobs // workers)

    seen = []
    with ThreadPoolExecutor(workers) as executor:
        for step, batch in enumerate(batches(pools, steps, np.random.default_rng(seed))):
            seen.append(find_gradients(network, batch, executor, workers))
            current = rate * min((step + 1) / WARM_UP_STEPS, 1, 1.5 * (1 - step / steps))
            adam.param_groups[0]["lr"] = current * ADAM_SHARE
            adam.step()
            muon.step(current)
            if (step + 1) % STEPS_PER_REPORT == 0:
                print(f"fitted {step + 1}/{steps} batches", file=sys.stderr)
    return Losses(*torch.stack(seen[steps // 2 :]).mean(0).tolist())


def measure(network: Network, pools: list[Samples], count: int) -> Losses:
    with torch.no_grad():
        seen = [losses_on(network, batch) for batch in batches(pools, count, np.random.default_rng(0))]
    return Losses(*torch.stack(seen).mean(0).tolist())
