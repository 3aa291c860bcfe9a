"""Counts where the engine's 16-bit sums wrap round, which fitting does not model. See convolution.cpp."""

import torch
from torch import Tensor
from torch.nn import functional

from trainer.network import SUM_UNIT, HexConvolution, Network

RUNS_OF_TAPS = (0, 0, 1, 1, 1, 2, 2)
LARGEST_SUM = 2**15 - 1


def wraps_in(layer: HexConvolution, x: Tensor) -> Tensor:
    """For each position. The engine has a sum for each run of taps and each half of every four inputs."""
    weights = layer.weight_bytes()
    activations = (x.float() * (SUM_UNIT // layer.unit)).round()
    parts = 2 * torch.tensor(RUNS_OF_TAPS)[:, None] + torch.arange(weights.shape[2]) % 4 // 2
    apart = torch.cat([weights * (parts == part).to(weights.device) for part in range(6)])
    square = functional.pad(apart, (0, 0, 1, 1)).unflatten(1, (3, 3)).permute(0, 3, 1, 2)
    return functional.conv2d(activations, square, padding=1).flatten(1).abs().amax(1) > LARGEST_SUM


@torch.no_grad()
def wrapped_share(network: Network, inputs: Tensor) -> float:
    """Of these positions, those in which some sum wraps."""
    found: list[Tensor] = []
    layers = [module for module in network.modules() if isinstance(module, HexConvolution)]
    hooks = [each.register_forward_pre_hook(lambda layer, x: found.append(wraps_in(layer, *x))) for each in layers]
    network(inputs.to(network.stem.bias.device))
    for hook in hooks:
        hook.remove()
    return torch.stack(found).any(0).float().mean().item()
