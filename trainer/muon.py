"""The Muon optimizer (Jordan and others, 2024), which Debian's PyTorch is too old to have."""

import torch
from torch import Tensor


def orthogonalized(matrix: Tensor) -> Tensor:
    """Nearly the same singular vectors, with all singular values close to 1, by Newton-Schulz steps.

    It takes a stack of matrices too.
    """
    x = matrix / (matrix.norm(dim=(-2, -1), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


class Muon:
    """For weights whose first dimension is their outputs. Each step changes all directions about equally."""

    MOMENTUM = 0.9

    def __init__(self, weights: list[Tensor], decay: float) -> None:
        self.weights = weights
        self.decay = decay
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for weight, velocity in zip(self.weights, self.velocities):
                assert weight.grad is not None
                velocity.mul_(self.MOMENTUM).add_(weight.grad)
                direction = orthogonalized((weight.grad + self.MOMENTUM * velocity).flatten(1))
                weight.mul_(1 - rate * self.decay).sub_(direction.view_as(weight), alpha=rate)
