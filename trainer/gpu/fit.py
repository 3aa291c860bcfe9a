"""trainer/fit.py's Learner for a GPU, where launching its thousand small kernels would take longer than they do."""

import copy
from collections.abc import Callable
from itertools import groupby
from typing import Any

import torch
from torch import Tensor, nn

from trainer.batches import Batch
from trainer.fit import (
    ADAM_SHARE,
    LOSS_WEIGHTS,
    WEIGHT_DECAY,
    adam_for,
    losses_on,
    share_in_average,
    split_for_optimizers,
)
from trainer.gpu.native import DEVICE
from trainer.muon import Muon, orthogonalized
from trainer.network import Network

WARM_UP_STEPS = 500


class Graphed:
    """Records a function's kernels once for each shape of its arguments, and replays them as a CUDA graph.

    The function must change nothing, and its result is good until the next call.
    """

    def __init__(self, function: Callable[..., Tensor]) -> None:
        self.function = function
        self.graphs: dict[Any, tuple[torch.cuda.CUDAGraph, list[Tensor], Tensor]] = {}

    def __call__(self, *arguments: Tensor) -> Tensor:
        if DEVICE.type == "cpu":
            return self.function(*arguments)
        shapes = tuple(each.shape for each in arguments)
        if shapes not in self.graphs:
            self.graphs[shapes] = self.record([each.to(DEVICE, copy=True) for each in arguments])
        graph, places, result = self.graphs[shapes]
        for place, argument in zip(places, arguments):
            place.copy_(argument, non_blocking=True)
        graph.replay()
        return result

    def record(self, places: list[Tensor]) -> tuple[torch.cuda.CUDAGraph, list[Tensor], Tensor]:
        stream = torch.cuda.Stream()
        torch.cuda.synchronize()
        torch.backends.cudnn.benchmark = True  # It times its kernels for these shapes, and remembers the best.
        with torch.cuda.stream(stream):
            for _ in range(2):
                self.function(*places)
        torch.backends.cudnn.benchmark = False
        graph = torch.cuda.CUDAGraph()
        options: dict[str, Any] = {"capture_error_mode": "thread_local"}  # Other threads are making batches.
        with torch.cuda.graph(graph, stream=stream, **options):
            return graph, places, self.function(*places)


def in_order(network: Network) -> tuple[list[Tensor], list[Tensor]]:
    """Muon's weights, with those of one shape together, and Adam's, with the few that would spoil alignment last."""
    matrices, others = split_for_optimizers(network)
    return sorted(matrices, key=lambda each: each.shape), sorted(others, key=lambda each: -each.numel())


def as_one_tensor(network: Network) -> Tensor:
    """The parameters become views of it."""
    matrices, others = in_order(network)
    whole = nn.utils.parameters_to_vector(matrices + others).detach()
    nn.utils.vector_to_parameters(whole, matrices + others)
    return whole


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.averaged = copy.deepcopy(network)
        self.weights, self.average = as_one_tensor(network), as_one_tensor(self.averaged)
        matrices, others = in_order(network)
        self.parameters = matrices + others
        self.stacks = [(len(list(same)), *shape) for shape, same in groupby(each.shape for each in matrices)]
        self.matrices, self.others = self.weights.tensor_split([sum(each.numel() for each in matrices)])
        self.velocity = torch.zeros_like(self.matrices)
        self.adam = adam_for([self.others])
        self.loss_weights = torch.tensor(LOSS_WEIGHTS, device=DEVICE)
        self.gradient_and_losses = Graphed(self.find_gradient)
        self.direction = Graphed(self.orthogonalize)
        self.steps = 0

    def find_gradient(self, *batch: Tensor) -> Tensor:
        losses = losses_on(self.network, Batch(*batch))
        gradients = torch.autograd.grad((losses * self.loss_weights).sum(), self.parameters)
        return torch.cat([*(each.flatten() for each in gradients), losses.detach()])

    def orthogonalize(self, update: Tensor) -> Tensor:
        parts = update.split([torch.Size(stack).numel() for stack in self.stacks])
        stacked = (part.view(*stack[:2], -1) for part, stack in zip(parts, self.stacks))
        return torch.cat([orthogonalized(each).flatten() for each in stacked])

    def step(self, batch: Batch, rate: float) -> Tensor:
        """Returns the losses, without waiting for them."""
        sizes = [len(self.matrices), len(self.others), len(LOSS_WEIGHTS)]
        gradient, self.others.grad, losses = self.gradient_and_losses(*batch).split(sizes)
        self.steps += 1
        rate *= min(self.steps / WARM_UP_STEPS, 1)
        self.adam.param_groups[0]["lr"] = rate * ADAM_SHARE
        self.adam.step()
        self.velocity.mul_(Muon.MOMENTUM).add_(gradient)
        direction = self.direction(gradient.add(self.velocity, alpha=Muon.MOMENTUM))
        self.matrices.mul_(1 - rate * WEIGHT_DECAY).sub_(direction, alpha=rate)
        self.average.lerp_(self.weights, share_in_average(self.steps))
        return losses.clone()

    def state(self) -> dict[str, Any]:
        tensors = {name: getattr(self, name).cpu() for name in ("weights", "average", "velocity")}
        return tensors | {"steps": self.steps, "adam": self.adam.state_dict()["state"]}

    def restore(self, state: dict[str, Any]) -> None:
        for name in ("weights", "average", "velocity"):
            getattr(self, name).copy_(state[name])
        self.steps = state["steps"]
        self.adam.load_state_dict(self.adam.state_dict() | {"state": state["adam"]})
