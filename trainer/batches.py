"""Batches to fit, drawn from folders of games."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from ziggurat_hex.training import Window

BATCH = 128
SAMPLES = "games.samples"


class UnusableGames(Exception):
    pass


class Batch(NamedTuple):
    """The package's Batch, as tensors. A negative value is not learned."""

    policy: Tensor
    value: Tensor
    inputs: Tensor
    chains: Tensor


def samples_of(folder: Path) -> bytes:
    """A match folder's games are converted."""
    if (folder / SAMPLES).exists() or not (folder / "games.jsonl").exists():
        return (folder / SAMPLES).read_bytes()
    with tempfile.TemporaryDirectory() as draft:
        subprocess.run([os.environ["ZIGGURAT"], "merge", "--training", folder, f"--out={draft}"], check=True)
        return Path(draft, SAMPLES).read_bytes()


def window_of(folders: list[Path], seed: int) -> Window:
    window = Window(seed)
    for folder in folders:
        try:
            window.add_samples(samples_of(folder))
        except ValueError as error:
            raise UnusableGames(f"{folder / SAMPLES}: {error}") from None
    if window.positions == 0:
        raise UnusableGames("there are no moves to learn from, as happens when the boards are too small")
    return window


def batches_of(window: Window) -> Iterator[Batch]:
    """Without end. The next is made while the last is in use."""
    with ThreadPoolExecutor(1) as maker:
        coming = maker.submit(window.draw, BATCH)
        while True:
            arrays, coming = coming.result(), maker.submit(window.draw, BATCH)
            yield Batch(*map(torch.from_numpy, arrays))


def openings_to_imitate(records: Path, least_rating: int, seed: int) -> Window:
    window = Window(seed)
    window.add_openings(records.read_bytes(), least_rating)
    if window.positions == 0:
        raise UnusableGames(f"{records}: no player has a rating of {least_rating} or more")
    return window


def without_values(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Real games teach the policy alone: a few thousand results would only be learned by heart."""
    return (batch._replace(value=torch.full_like(batch.value, -1)) for batch in batches)


def batches_to_imitate(records: Path, least_rating: int, seed: int) -> Iterator[Batch]:
    return without_values(batches_of(openings_to_imitate(records, least_rating, seed)))
