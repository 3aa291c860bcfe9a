"""Turns the games of a self-play folder into what the network should say of each position."""

import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.network import INPUT_UNIT, INPUTS

# The planes of engine/inference/inputs.h that the trainer must know.
PLANES_PER_PLAYER = INPUTS // 2
PAIRED_PLANES = 8
STONE = 9
PLANE_GROUPS = {"circuit": (6, 7, 8, 12, 13), "distances": (4, 5, 10, 14), "links": (2, 3, 11)}
TURNED_PLANES = [p ^ 1 if p % PLANES_PER_PLAYER < PAIRED_PLANES else p for p in range(INPUTS)]

# How much of each later correction to a search's value is passed back to the position before.
TRACE_DECAY = 0.85

# A position is drawn for fitting in proportion to its surprise, cut to this range.
SURPRISES = 0.2, 1.5


class UnusableGames(Exception):
    pass


@dataclass
class Samples:
    """Positions of one board size, each seen with the mover joining top and bottom."""

    inputs: NDArray[np.int8]  # [position, row, column, plane]
    policy: NDArray[np.float16]  # [position, row, column]: all zero if there is nothing to learn.
    value: NDArray[np.float32]  # [position]: the mover's chance.
    chains: NDArray[np.int8]  # [position, row, column]: the final chain, 1 if the mover's and else -1.
    surprise: NDArray[np.float64]  # [position]

    def __len__(self) -> int:
        return len(self.value)

    def take(self, chosen: NDArray[np.int64]) -> "Samples":
        return Samples(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def draw(self, count: int, random: np.random.Generator) -> "Samples":
        return self.take(random.choice(len(self), count, p=self.surprise / self.surprise.sum()))

    @staticmethod
    def join(parts: list["Samples"]) -> "Samples":
        return Samples(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Samples)))

    def turned(self) -> "Samples":
        """The same positions after a half turn of the board."""
        inputs = self.inputs[:, ::-1, ::-1].take(TURNED_PLANES, axis=3)
        return Samples(inputs, self.policy[:, ::-1, ::-1], self.value, self.chains[:, ::-1, ::-1], self.surprise)

    def occupied(self) -> NDArray[np.bool_]:
        return np.asarray(self.inputs[..., STONE] + self.inputs[..., PLANES_PER_PLAYER + STONE] == INPUT_UNIT)


def place_of(cell: str) -> tuple[int, int]:
    return int(cell[1:]) - 1, ord(cell[0]) - ord("a")


def lessons_of(game: dict[str, Any]) -> list[list[str]]:
    """For each move after the opening: the value, the move's value, the surprise, and cells with their chances.

    A game without lessons teaches its own moves and result.
    """
    if "lessons" in game:
        return [lesson.split() for lesson in game["lessons"]]
    lessons = []
    for number, move in list(enumerate(game["moves"]))[len(game["opening"]) :]:
        result = "1" if (number % 2 == 0) == (game["winner"] == "black") else "0"
        lessons.append([result, result, "1", move, "1"])
    return lessons


def values_of(lessons: list[list[str]], last_mover_won: bool) -> list[float]:
    """Each search's value, corrected by how its move turned out."""
    values = []
    outcome = float(last_mover_won)
    for lesson in reversed(lessons):
        value = min(max(float(lesson[0]) + TRACE_DECAY * (outcome - float(lesson[1])), 0), 1)
        values.append(value)
        outcome = 1 - value
    return values[::-1]


def samples_of(game: dict[str, Any], inputs: NDArray[np.int8], chain: NDArray[np.int8]) -> Samples:
    lessons = lessons_of(game)
    numbers = len(game["opening"]) + np.arange(len(lessons))
    white = numbers % 2 == 1
    won = white == (game["winner"] == "white")

    policy = np.zeros((len(lessons), *chain.shape), np.float16)
    for board, lesson in zip(policy, lessons):
        for cell, chance in zip(lesson[3::2], lesson[4::2]):
            board[place_of(cell)] = float(chance)
    values = np.array(values_of(lessons, bool(won[-1])), np.float32)
    chains = np.where(won, 1, -1).astype(np.int8)[:, None, None] * chain
    surprises = np.clip([float(lesson[2]) for lesson in lessons], *SURPRISES)
    samples = Samples(inputs[numbers], policy, values, chains, surprises)
    by_cell: list[NDArray[Any]] = [samples.inputs, samples.policy, samples.chains]
    for boards in by_cell:
        boards[white] = boards[white].swapaxes(1, 2)
    return samples


def read_games(folder: Path) -> list[dict[str, Any]]:
    """Those with a move to learn from. As in any match folder, a game counts once its whole line is written."""
    path = folder / "games.jsonl"
    if not path.exists():
        raise UnusableGames(f"{folder} is not a self-play folder, such as DIR/round-001/games: it has no {path.name}")
    try:
        games = [json.loads(line) for line in path.read_text("utf-8-sig").split("\n")[:-1] if line.strip()]
    except ValueError as error:
        raise UnusableGames(f"{path} is damaged: {error}") from error
    if any(not isinstance(game["size"], int) for game in games):
        raise UnusableGames(f"{folder}: only square boards can be learned from")
    if any(move.startswith("swap") for game in games for move in game["moves"]):
        raise UnusableGames(f"{folder}: games with a swap cannot be learned from")
    games = [game for game in games if lessons_of(game)]
    if not games:
        raise UnusableGames(f"{folder} holds no moves to learn from, as happens when the boards are too small")
    return games


def read_folder(engine: str, folder: Path) -> dict[int, Samples]:
    """By board size."""
    games = sorted(read_games(folder), key=lambda game: game["size"])
    turns = [game["moves"] + ["resign"] * (game["reason"] == "resignation") for game in games]
    listing = "".join(f"{game['size']} {' '.join(moves)}\n" for game, moves in zip(games, turns))
    output = subprocess.run([engine, "inputs", "-"], input=listing.encode(), stdout=subprocess.PIPE, check=True)

    rest = np.frombuffer(output.stdout, np.int8)
    parts = defaultdict(list)
    for game, moves in zip(games, turns):
        size = game["size"]
        inputs, chain, rest = np.split(rest, np.cumsum([len(moves) * size * size * INPUTS, size * size]))
        parts[size].append(samples_of(game, inputs.reshape(-1, size, size, INPUTS), chain.reshape(size, size)))
    return {size: Samples.join(found) for size, found in parts.items()}
