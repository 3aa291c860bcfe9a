"""Recycles the channels that have died, as in ReDo (Sokar and others, 2023).

A channel that is zero everywhere gets no gradient, so a long run would otherwise lose ever more of its network.
"""

import torch
from torch import Tensor

from trainer.network import HexConvolution, Network


def dead_channels(network: Network, samples: list[Tensor]) -> Tensor:
    """[block, channel]: whether that channel between the block's two convolutions is zero for all these inputs."""
    highest = [
        torch.stack([seen[block.second].amax((0, 2, 3)) for block in network.blocks])
        for seen in map(network.inputs_of_convolutions, samples)
    ]
    return torch.stack(highest).amax(0) == 0


@torch.no_grad()
def revive(networks: list[Network], samples: list[Tensor]) -> int:
    """Gives each channel that is dead in all the networks new weights, which nothing reads yet. Returns how many."""
    if not networks[0].blocks:
        return 0
    dead = torch.stack([dead_channels(network, samples) for network in networks]).all(0)
    for number, channels in enumerate(dead):
        fresh = HexConvolution(len(channels), len(channels), gain=0.5).weight.to(channels.device)[channels]
        for block in (network.blocks[number] for network in networks):
            block.first.weight[channels] = fresh - fresh.mean(1, keepdim=True)  # Contrasts, so that some are positive.
            block.first.bias[channels] = 0
            block.second.weight[..., channels] = 0
            for parameter in block.global_pool.parameters() if block.global_pool else ():
                parameter[channels] = 0
    return int(dead.sum())
