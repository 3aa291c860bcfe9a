"""The network, as engine/kernel/inference runs it. docs/training.md describes the layers."""

from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from ziggurat_hex.training import ACTIVATION_UNIT, INPUT_UNIT, INPUTS, SUM_UNIT

MAX_ACTIVATION = 255 / ACTIVATION_UNIT


class Prediction(NamedTuple):
    policy: Tensor  # [position, cell]: logits.
    value: Tensor  # [position]: the log-odds that the mover wins.
    works: Tensor  # [position, outcome]: of a guide, the logarithm of the nodes that a win takes, and a loss.
    chains: Tensor  # [position, player, cell]: the log-odds that the cell is part of that player's win.


class HexConvolution(nn.Module):
    """Sees a cell and its six neighbours: a 3x3 square without its first and last corners."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1, input_unit: int = ACTIVATION_UNIT) -> None:
        super().__init__()
        self.unit = SUM_UNIT // input_unit
        self.weight = nn.Parameter(torch.randn(outputs, 7, inputs) * gain * (2 / (7 * inputs)) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def as_bytes(self, weights: Tensor) -> Tensor:
        return (weights.detach() * self.unit).round_().clamp_(-127, 127)

    def nearest(self, weights: Tensor) -> Tensor:
        """That bytes can hold."""
        return self.as_bytes(weights) / self.unit

    def forward(self, x: Tensor) -> Tensor:
        square = functional.pad(self.weight, (0, 0, 1, 1)).unflatten(1, (3, 3))
        return functional.conv2d(x, square.permute(0, 3, 1, 2).to(x.dtype), self.bias.to(x.dtype), padding=1)


class Clip(torch.autograd.Function):
    """Cuts activations to what the engine's bytes hold. Unlike PyTorch's own, it works in place with no copy."""

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:  # type: ignore[override]
        context.mark_dirty(x.clamp_(0, MAX_ACTIVATION))
        context.save_for_backward(x)
        return x

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Any:  # type: ignore[override]
        return torch.ops.aten.hardtanh_backward(gradient, *context.saved_tensors, 0, MAX_ACTIVATION)


def has_bfloat16() -> bool:
    """Debian 12's PyTorch lacks it for Clip's gradient."""
    try:
        Clip.apply(torch.ones(1, dtype=torch.bfloat16, requires_grad=True).clone()).backward()
    except RuntimeError:
        return False
    return True


def pool(x: Tensor) -> Tensor:
    """In this form the gradients keep the channels last, as the convolutions want them."""
    means = x.permute(0, 2, 3, 1).sum((1, 2)).float() / x[0, 0].numel()
    if x.is_cuda:  # There the other is slow.
        maxima = x.permute(0, 2, 3, 1).flatten(1, 2).max(1).values
    else:
        maxima = functional.adaptive_max_pool2d(x, 1).flatten(1)
    return torch.cat([means, maxima.float()], 1)


class Block(nn.Module):
    def __init__(self, channels: int, global_pool: bool) -> None:
        super().__init__()
        self.first = HexConvolution(channels, channels)
        self.global_pool = nn.Linear(2 * channels, channels) if global_pool else None
        self.second = HexConvolution(channels, channels, gain=0)  # A new block changes nothing.

    def forward(self, x: Tensor) -> Tensor:
        hidden = self.first(x)
        if self.global_pool is not None:
            hidden += self.global_pool(pool(x))[:, :, None, None].to(x.dtype)
        result: Tensor = Clip.apply(self.second(Clip.apply(hidden)).add_(x))
        return result


class Network(nn.Module):
    """The file holds the parameters in the order in which they are declared."""

    def __init__(self, channels: int, blocks: int, values: int = 1) -> None:
        super().__init__()
        self.channels = channels
        self.precision = torch.float32  # Of the convolutions.
        self.stem = HexConvolution(INPUTS, channels, input_unit=INPUT_UNIT)
        self.blocks = nn.ModuleList(Block(channels, global_pool=i % 2 == 1) for i in range(blocks))
        self.policy = nn.Linear(channels, 1, bias=False)
        self.chains = nn.Linear(channels, 2)
        self.value_hidden = nn.Linear(2 * channels, channels)
        self.value = nn.Linear(channels, values)

    def forward(self, inputs: Tensor) -> Prediction:
        """`inputs` are bytes as the engine makes them: [position, row, column, plane]."""
        x = Clip.apply(self.stem(inputs.to(self.precision).div_(INPUT_UNIT).permute(0, 3, 1, 2)))
        for block in self.blocks:
            x = block(x)
        cells = x.permute(0, 2, 3, 1).flatten(1, 2).float()
        heads = cells @ torch.cat([self.policy.weight, self.chains.weight]).T
        value = self.value(self.value_hidden(pool(x)).relu())
        chains = (heads[..., 1:] + self.chains.bias).transpose(1, 2)
        return Prediction(heads[..., 0], value[:, 0], value[:, 1:], chains)

    def logits(self, inputs: Tensor) -> Tensor:
        """As self-play takes them: for each position the value's, and then each cell's."""
        with torch.no_grad():
            prediction = self(inputs.to(self.stem.bias.device))
        return torch.cat([prediction.value[:, None], prediction.policy], 1)

    def inputs_of_convolutions(self, inputs: Tensor) -> dict[HexConvolution, Tensor]:
        seen: dict[HexConvolution, Tensor] = {}
        with ExitStack() as hooks:
            for layer in self.modules():
                if isinstance(layer, HexConvolution):
                    hooks.enter_context(layer.register_forward_pre_hook(lambda own, x: seen.update({own: x[0]})))
            self(inputs.to(self.stem.bias.device))
        return seen

    def grown(self, channels: int, blocks: int) -> "Network":
        """A network at least that large which says the same, since nothing old listens to what is new."""
        larger = Network(max(channels, self.channels), max(blocks, len(self.blocks)), self.value.out_features)
        with torch.no_grad():
            for name, old in self.named_parameters():
                new = larger.get_parameter(name)[: len(old)]
                if name.endswith(("global_pool.weight", "value_hidden.weight")):  # Means, and then maxima.
                    old, new = old.unflatten(1, (2, -1)), new.unflatten(1, (2, -1))
                new.zero_()[..., : old.shape[-1]] = old
        return larger


def fresh_network(channels: int, blocks: int) -> Network:
    """With random weights. A zero leaves that size to the default."""
    return Network(channels or 32, blocks or 4)
