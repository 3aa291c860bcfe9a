"""What the solver's searches teach its guide. tools/guide_lessons.cpp writes the files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from ziggurat_hex.training import INPUTS

from trainer.batches import BATCH
from trainer.fit import Objective, policy_losses
from trainer.network import Network

# See engine/network/input_planes.h for those that differ from the player's, and those that a half turn exchanges.
GUIDE_PLANES = [plane for plane in range(INPUTS) if plane % 16 in (6, 7, 12, 13, 14, 15)]
TURNED_PLANES = [plane ^ 1 if plane % 16 < 8 or plane % 16 in (12, 13) else plane for plane in range(INPUTS)]

# An open node's labels are only the player's network's opinions.
OPINION_WEIGHT = 0.3
# The share of the search's estimate of the work left that is taken as sure to be needed.
SURE_SHARE = 0.2
WORK_SHARPNESS = 2


class Lessons(NamedTuple):
    """Positions of one board size. engine/types/learning.h says what each part means."""

    value: Tensor
    solved: Tensor
    work: Tensor
    work_left: Tensor  # [position, outcome]
    policy: Tensor
    proof: Tensor
    inputs: Tensor


def read_lessons(path: Path) -> NDArray[Any]:
    side = int(path.suffix[1:])
    numbers = [("value", "f4"), ("solved", "f4"), ("work", "f4"), ("work_left", "f4", 2), ("policy", "f4", side**2)]
    layout = np.dtype([*numbers, ("proof", "i1", side**2), ("inputs", "i1", (side, side, INPUTS))])
    return np.fromfile(path, layout)


def batches_of(files: list[NDArray[Any]], seed: int) -> Iterator[Lessons]:
    """Without end. Dear nodes are drawn more often, since a mistake there costs more."""
    random = np.random.default_rng(seed)
    files = [file for file in files if len(file) > 0]
    sums = [np.cumsum(np.maximum(file["work"] / 4, 1, dtype=float) ** 0.3) for file in files]
    totals = np.array([each[-1] for each in sums])
    while True:
        chosen = random.choice(len(files), p=totals / totals.sum())
        rows = files[chosen][sums[chosen].searchsorted(random.random(BATCH) * totals[chosen])]
        batch = Lessons(*(torch.from_numpy(rows[name].copy()) for name in Lessons._fields))
        half = BATCH // 2
        batch.policy[:half] = batch.policy[:half].flip(1)
        batch.proof[:half] = batch.proof[:half].flip(1)
        batch.inputs[:half] = batch.inputs[:half].flip(1, 2)[..., TURNED_PLANES]
        yield batch


def guide_losses(network: Network, batch: Lessons) -> Tensor:
    """Of the policy, the value, the work and the proof set.

    Work is fitted as a time to failure, with a log-logistic law for each outcome. A solved node gives the time. An
    open one shows only that it is longer, whichever the outcome will be.
    """
    batch = Lessons(*(part.to(network.stem.bias.device) for part in batch))
    prediction = network(batch.inputs)
    trust = batch.solved + (1 - batch.solved) * OPINION_WEIGHT
    policy = policy_losses(prediction.policy, batch.policy)
    value = functional.binary_cross_entropy_with_logits(prediction.value, batch.value, reduction="none")

    solved = batch.solved[:, None]
    least = (batch.work[:, None] + (1 - solved) * SURE_SHARE * batch.work_left).minimum(100 * batch.work[:, None])
    excess = WORK_SHARPNESS * (least.clamp(min=1).log() - prediction.works)
    longer = functional.logsigmoid(-excess)
    outcome = torch.stack([batch.value, 1 - batch.value], 1)
    exact = (longer + functional.logsigmoid(excess)) * outcome
    outcomes = functional.logsigmoid(torch.stack([prediction.value, -prediction.value], 1))
    still_open = (outcomes + longer).logsumexp(1) * (batch.work > 1)
    work = -torch.where(batch.solved > 0, exact.sum(1), still_open)

    proof = functional.binary_cross_entropy_with_logits(
        prediction.chains,
        batch.proof[:, None].expand_as(prediction.chains).float(),
        weight=(outcome * batch.proof.any(1, keepdim=True))[..., None],
    )
    return torch.stack([(trust * policy).mean(), (trust * value).mean(), work.mean(), proof])


GUIDE = Objective(guide_losses, (1, 1, 0.5, 6))
