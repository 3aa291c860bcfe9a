"""Reads batches from `ziggurat training-batches`, which keeps the games and makes the network's inputs."""

import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

import torch
from torch import Tensor

from trainer.network import INPUTS

BATCH = 128


class UnusableGames(Exception):
    pass


class Batch(NamedTuple):
    """Positions of one board size, each seen with the mover joining top and bottom."""

    policy: Tensor  # [position, cell]: -1 where there is no move, and elsewhere 0 if there is nothing to learn.
    value: Tensor  # [position]: the mover's chance.
    inputs: Tensor  # [position, row, column, plane]
    chains: Tensor  # [position, cell]: on the final chain, 1 if it is the mover's and else -1.


class Window(NamedTuple):
    games: int
    positions: int
    batches: Iterator[Batch]  # Without end.


def read_counts(pipe: IO[bytes]) -> tuple[int, int]:
    counts = pipe.read(8)
    if len(counts) < 8:
        raise EOFError
    first, second = struct.unpack("=II", counts)
    return first, second


def read_tensor(pipe: IO[bytes], kind: torch.dtype, *shape: int) -> Tensor:
    tensor = torch.empty(shape, dtype=kind)
    room = tensor.numpy().data.cast("B")
    content = pipe.read(len(room))
    if len(content) < len(room):
        raise EOFError
    room[:] = content
    return tensor


def read_batches(pipe: IO[bytes]) -> Iterator[Batch]:
    while True:
        side, size = read_counts(pipe)
        yield Batch(
            policy=read_tensor(pipe, torch.float32, size, side * side),
            value=read_tensor(pipe, torch.float32, size),
            inputs=read_tensor(pipe, torch.int8, size, side, side, INPUTS),
            chains=read_tensor(pipe, torch.int8, size, side * side),
        )


@contextmanager
def open_window(engine: str, sources: list[str], seed: int) -> Iterator[Window]:
    """`sources` are folders of games, or --held-out with its file."""
    command = [engine, "training-batches", f"--batch={BATCH}", f"--seed={seed}", *sources]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            games, positions = read_counts(process.stdout)
            if positions == 0:
                raise UnusableGames("there are no moves to learn from, as happens when the boards are too small")
            yield Window(games, positions, read_batches(process.stdout))
        except EOFError:
            raise subprocess.CalledProcessError(process.wait(), command) from None
        finally:
            process.kill()
