"""Rounds a network's convolutions to the engine's bytes, as in GPTQ (Frantar and others, 2022).

The errors of plain rounding add up over the board, and tilt every value towards the mover or away. Here each weight's
error is made up for by those not yet rounded whose inputs go with its own, and at last by the bias.
"""

import copy
from collections.abc import Iterable
from itertools import islice
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from trainer.network import HexConvolution, Network

DAMPING = 0.01  # Of the mean square input. It keeps inputs that the samples seldom have from taking the errors.
BATCHES = 8
POSITIONS_PER_BATCH = 32


def second_moments(x: Tensor) -> Tensor:
    """Sums over the cells of `x`, for each pair of a convolution's inputs. The last input is the bias's."""
    padded = functional.pad(x.float().permute(0, 2, 3, 1), (0, 0, 1, 1, 1, 1))
    rows, columns = x.shape[2:]
    taps = [padded[:, tap // 3 :, tap % 3 :][:, :rows, :columns] for tap in range(1, 8)]
    inputs = functional.pad(torch.cat(taps, 3).flatten(0, 2), (0, 1), value=1)
    return inputs.T @ inputs


def round_layer(layer: HexConvolution, moments: Tensor) -> None:
    squares = moments.diagonal()[:-1]
    order = functional.pad(squares.argsort(descending=True), (0, 1), value=len(squares))
    moments = moments[order][:, order].double()
    moments.diagonal().add_(DAMPING * (1 + squares.mean()))
    # Row i says how the later weights best make up for an error in weight i.
    shares = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True)
    shares = (shares / shares.diagonal()[:, None]).float()

    weights = torch.cat([layer.weight.flatten(1), layer.bias[:, None]], 1)[:, order]
    for i in range(len(squares)):
        error = weights[:, i] - layer.nearest(weights[:, i])
        weights[:, i:] -= error[:, None] * shares[i, i:]
    weights = weights[:, order.argsort()]
    layer.weight.copy_(layer.nearest(weights[:, :-1]).view_as(layer.weight))
    layer.bias.copy_(weights[:, -1])


@torch.no_grad()
def rounded(network: Network, batches: Iterable[Any]) -> Network:
    """A copy that a file holds exactly, and that says nearly the same of inputs like those of the batches."""
    network = copy.deepcopy(network)
    moments: dict[HexConvolution, Tensor] = {}
    for batch in islice(batches, BATCHES):
        for layer, inputs in network.inputs_of_convolutions(batch.inputs[:POSITIONS_PER_BATCH]).items():
            moments[layer] = second_moments(inputs) + moments.get(layer, 0)
    for layer, sums in moments.items():
        round_layer(layer, sums)
    return network
