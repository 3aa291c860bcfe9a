"""What the engine answers. Chances and results are the mover's."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ziggurat_hex.board import Color

Result = Literal["win", "loss", "unknown"]  # A win or a loss is proved.


@dataclass(frozen=True)
class RankedMove:
    move: str
    chance: float
    result: Result
    visits: int
    prior: float
    line: list[str]  # The move, and the play expected.


@dataclass(frozen=True)
class Analysis:
    chance: float  # The best listed move's.
    result: Result  # The position's, whichever moves were asked for.
    moves: list[RankedMove]  # The best first.
    nodes: int


@dataclass(frozen=True)
class Solution:
    winner: Color | None  # None if a limit ended the search.
    move: str | None  # None if the mover loses, or wins by an argument that names no move, as on an empty board.
    line: list[str]
    proof_set: list[str]  # The winner still wins if the loser gets every other empty cell, after any swap.
    nodes: int
    winning_moves: list[str] | None  # These two are None unless all moves were asked for.
    unknown_moves: list[str] | None


class Evaluation(NamedTuple):
    chance: NDArray[np.float32]  # [board]
    policy: NDArray[np.float32]  # [board, row, column]: 0 where there is a stone.


class Labels(NamedTuple):
    """1 wins and -1 loses. 0 is a stone, a move after the game's end, or what a limit left unknown."""

    result: NDArray[np.int8]  # [board]
    moves: NDArray[np.int8]  # [board, row, column]
