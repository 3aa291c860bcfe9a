"""The engine's part in training. Positions are turned so that the mover joins top and bottom."""

import math
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ziggurat_hex import _engine
from ziggurat_hex._engine import ACTIVATION_UNIT, INPUT_UNIT, INPUTS, SAMPLES_HEADER, SUM_UNIT
from ziggurat_hex.engine import within

__all__ = [
    "ACTIVATION_UNIT",
    "INPUTS",
    "INPUT_UNIT",
    "PLANES",
    "SAMPLES_HEADER",
    "SUM_UNIT",
    "Batch",
    "RealGame",
    "Window",
    "games_by_number",
    "held_out_games",
    "play_batched",
    "start_games",
]

# The input planes of each kind: the mover's, and then the opponent's.
PLANES = {kind: own + [plane + INPUTS // 2 for plane in own] for kind, own in _engine.PLANE_GROUPS.items()}
LARGEST_SEED = 2**64 - 1


class Batch(NamedTuple):
    """Positions of one board size."""

    policy: NDArray[np.float32]  # [position, cell]: -1 where there is no move, and all 0 if there is nothing to learn.
    value: NDArray[np.float32]  # [position]: the mover's chance.
    inputs: NDArray[np.int8]  # [position, row, column, plane]
    chains: NDArray[np.int8]  # [position, cell]: on the final chain, 1 if it is the mover's and else -1.


class RealGame(NamedTuple):
    """Mirrored if need be, so that it has no swap."""

    side: int
    moves: list[int]  # Cells in row order, from Black's first.
    black_won: bool
    ratings: list[int | None]  # Black's and White's.


def as_inputs(raw: bytearray, side: int) -> NDArray[np.int8]:
    return np.frombuffer(raw, np.int8).reshape(-1, side, side, INPUTS)


class Window:
    """Games to learn from. They keep their stored form, and a position's inputs are made when it is drawn."""

    def __init__(self, seed: int = 1) -> None:
        self._window = _engine.Window(within("seed", seed, 0, LARGEST_SEED))
        self._lock = threading.Lock()

    @property
    def games(self) -> int:
        return self._window.games()

    @property
    def positions(self) -> int:
        return self._window.positions()

    def add_samples(self, samples: bytes) -> None:
        """The content of a games.samples file."""
        with self._lock:
            self._window.add_samples(samples)

    def add_held_out(self, records: bytes) -> None:
        """The tenth of these real games that self-play never starts from."""
        with self._lock:
            self._window.add_held_out(records)

    def add_openings(self, records: bytes, least_rating: int) -> None:
        """Of the other real games, moves 2 to 36 of the players with at least that rating."""
        with self._lock:
            self._window.add_openings(records, within("least_rating", least_rating, -(2**31), 2**31 - 1))

    def draw(self, size: int) -> Batch:
        """By weight, and half of them with a half turn."""
        with self._lock:
            side, policy, value, inputs, chains = self._window.draw(within("size", size, 1, 2**14))
        return Batch(
            np.frombuffer(policy, np.float32).reshape(size, -1),
            np.frombuffer(value, np.float32),
            as_inputs(inputs, side),
            np.frombuffer(chains, np.int8).reshape(size, -1),
        )


def games_by_number(samples: bytes) -> dict[int, bytes]:
    """The whole games of a games.samples file. SAMPLES_HEADER and any of these make such a file."""
    return _engine.frames_by_number(samples)


def held_out_games(records: bytes) -> list[RealGame]:
    """Those that Window.add_held_out takes."""
    return [RealGame(*game) for game in _engine.real_games(records, True)]


def start_games(records: bytes) -> list[RealGame]:
    """The others, which self-play may start from."""
    return [RealGame(*game) for game in _engine.real_games(records, False)]


def play_batched(
    numbers: Iterable[int],
    network: Callable[[NDArray[np.int8]], ArrayLike],
    keep: Callable[[bytes], object],
    *,
    games_at_once: int,
    size: int | str,
    nodes: int,
    seed: int = 1,
    starts: bytes | None = None,
    starts_share: int = 30,
    blind_spots: bytes | None = None,
) -> None:
    """Plays the games that `ziggurat training-games` gives those numbers, and passes each to `keep`.

    `network` takes inputs as a Batch has them. For each position it gives the value's logit, and then each cell's.
    """

    def evaluate(cells: int, raw: bytearray) -> NDArray[np.float32]:
        inputs = as_inputs(raw, math.isqrt(cells))
        logits = np.ascontiguousarray(network(inputs), np.float32)
        if logits.shape != (len(inputs), 1 + cells):
            raise ValueError(f"the network must give the shape {[len(inputs), 1 + cells]}, not {list(logits.shape)}")
        if not np.isfinite(logits).all():
            raise ValueError("the network gave a logit that is not finite")
        return logits

    _engine.play_batched(
        list(numbers),
        within("games_at_once", games_at_once, 1, 4096),
        str(size),
        within("nodes", nodes, 1, 1_000_000),
        within("seed", seed, 0, LARGEST_SEED),
        starts,
        within("starts_share", starts_share, 0, 100) / 100,
        blind_spots or SAMPLES_HEADER,
        evaluate,
        keep,
    )
