"""The network of the games: gpu/network.cu, or on a CPU PyTorch."""

import ctypes

import torch
from torch import Tensor

from trainer.fit import prepare
from trainer.gpu.native import DEVICE, launch, library
from trainer.network import HexConvolution, Network

CHANNELS = (32, 48, 64)  # A wider network does not fit in a multiprocessor.
SPARE_WEIGHTS = 16 * max(CHANNELS)  # The kernel reads a step ahead.


class NetworkJob(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_void_p) for name in ("weights", "floats", "inputs", "logits")),
        *((name, ctypes.c_int32) for name in ("blocks", "side", "count")),
    ]


def in_lane_order(layer: HexConvolution) -> Tensor:
    """For each tap, 16 inputs and 16 outputs, each of the 32 lanes reads 8 weights at once."""
    outputs, taps, inputs = layer.weight.shape
    weights = layer.weight.view(outputs // 16, 2, 8, taps, inputs // 16, 2, 4, 2)
    return weights.permute(3, 4, 0, 2, 6, 1, 5, 7).flatten()


@torch.no_grad()
def packed(network: Network) -> tuple[Tensor, Tensor]:
    """A NetworkJob's weights and floats."""
    layers = [layer for layer in network.modules() if isinstance(layer, HexConvolution)]
    weights = torch.cat([*map(in_lane_order, layers), network.stem.bias.new_zeros(SPARE_WEIGHTS)])
    floats: list[Tensor] = [network.stem.bias]
    for block in network.blocks:
        pool = block.global_pool
        floats += [pool.weight.T, pool.bias + block.first.bias] if pool else [block.first.bias]
        floats.append(block.second.bias)
    floats += [network.value_hidden.weight.T, network.value_hidden.bias, network.policy.weight]
    floats += [network.value.weight, network.value.bias]
    return weights.half(), torch.cat([each.flatten() for each in floats])


class Inference:
    def __init__(self, network: Network) -> None:
        if network.channels not in CHANNELS:
            raise ValueError(f"the network has {network.channels} channels, and must have one of {CHANNELS}")
        self.network = network
        self.weights, self.floats = packed(network)

    def refresh(self) -> None:
        """Takes up the network's present weights."""
        for own, new in zip((self.weights, self.floats), packed(self.network)):
            own.copy_(new)

    def __call__(self, inputs: Tensor, logits: Tensor) -> None:
        """For each position, writes the value's logit and then each cell's."""
        if DEVICE.type == "cpu":
            logits.copy_(self.network.logits(inputs))
            return
        pointers = (each.data_ptr() for each in (self.weights, self.floats, inputs, logits))
        job = NetworkJob(*pointers, len(self.network.blocks), inputs.shape[1], len(inputs))
        launch(library("network.cu", f"ZIGGURAT_CHANNELS={self.network.channels}"), "evaluate", job)

    def check(self, inputs: Tensor) -> None:
        """No test without a GPU can do this."""
        expected = prepare(self.network, 0, 0, bfloat16=False).logits(inputs)
        logits = torch.full_like(expected, torch.nan)
        self(inputs, logits)
        if not (logits - expected).abs().mean(0).max() < 0.1:
            raise FloatingPointError("on this GPU the kernel's network differs from PyTorch's")
