"""A game in progress."""

import json
import operator
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ziggurat_hex import _engine

Color = Literal["black", "white"]
Size = int | tuple[int, int]
LARGEST_SIDE = 19


def words_of(moves: str | Iterable[str]) -> list[str]:
    return moves.replace(",", " ").split() if isinstance(moves, str) else list(moves)


def sides_of(size: Size) -> tuple[int, int]:
    columns, rows = map(operator.index, size if isinstance(size, (tuple, list)) else (size, size))
    if not (1 <= columns <= LARGEST_SIDE and 1 <= rows <= LARGEST_SIDE):
        raise ValueError(f"a board has from 1 to {LARGEST_SIDE} columns and rows")
    return columns, rows


class Board:
    """Stones that are set up, and then moves in turn. A list may be given as one string, as in "a2 f6"."""

    def __init__(
        self,
        size: Size = 11,
        moves: str | Iterable[str] = (),
        *,
        black: str | Iterable[str] = (),
        white: str | Iterable[str] = (),
        first: Color | None = None,
    ) -> None:
        """`size` is a side, or columns and rows. By default White is `first` if Black has more stones."""
        columns, rows = sides_of(size)
        stones = [("B", cell) for cell in words_of(black)] + [("W", cell) for cell in words_of(white)]
        fields = {"boardXSize": columns, "boardYSize": rows, "initialStones": stones, "initialPlayer": first}
        self._game = _engine.Game(json.dumps(fields))
        for move in words_of(moves):
            self.play(move)

    @classmethod
    def _of(cls, game: _engine.Game) -> "Board":
        board = cls.__new__(cls)
        board._game = game
        return board

    def _fields(self) -> dict[str, Any]:
        """As the JSON API takes a game."""
        return json.loads(self._game.fields())

    def play(self, move: str) -> None:
        """A cell, "swap", "swap-sides", "pass" or "resign". An illegal move raises ValueError and changes nothing."""
        if not isinstance(move, str):
            raise TypeError(f"a move is a string such as 'c3', not {type(move).__name__}")
        self._game.play(move)

    def undo(self) -> None:
        if not self._game.undo():
            raise IndexError("there is no move to take back")

    def copy(self) -> "Board":
        return self._of(self._game.copy())

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self._game.size()

    @property
    def moves(self) -> list[str]:
        return [move for _, move in self._fields()["moves"]]

    @property
    def to_move(self) -> Color:
        return self._game.to_move()

    @property
    def winner(self) -> Color | None:
        return self._game.winner()

    def legal_moves(self, allow_swap: bool = False) -> list[str]:
        """The empty cells in row order, and then "swap" if White may. Empty once the game is over."""
        if self.winner:
            return []
        cells = [self.cell(number) for number, stone in enumerate(self._game.cells()) if stone == "."]
        return cells + ["swap"] * (allow_swap and self._game.may_swap())

    def cell(self, number: int) -> str:
        """The name of a cell, counted from 0 in row order."""
        columns, rows = self.size
        if not 0 <= number < columns * rows:
            raise IndexError(f"the board has no cell number {number}")
        return f"{chr(ord('a') + number % columns)}{number // columns + 1}"

    def number(self, cell: str) -> int:
        """The inverse of cell()."""
        return int(Board(self.size, black=[cell]).to_numpy().argmax())

    def to_numpy(self) -> NDArray[np.int8]:
        """[row, column]: 1 for Black, -1 for White and 0 for an empty cell."""
        cells = np.frombuffer(self._game.cells().encode(), np.uint8).reshape(self.size[::-1])
        return (cells == ord("B")).astype(np.int8) - (cells == ord("W"))

    def sgf(self) -> str:
        return self._game.sgf()

    def link(self) -> str:
        """To HexWorld. A board with stones that were set up has none, and raises ValueError."""
        return self._game.link()

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        return f"<Board {self.size[0]}x{self.size[1]}, {self.to_move} to move after {' '.join(self.moves)!r}>"

    def _repr_svg_(self) -> str:
        return self._game.svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.__getstate__() == other.__getstate__()

    __copy__ = copy

    def __getstate__(self) -> str:
        return json.dumps({"record": self.sgf()})

    def __setstate__(self, state: str) -> None:
        self._game = _engine.Game(state)
