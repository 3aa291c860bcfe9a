"""A game in progress."""

import json
import operator
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ziggurat_hex import _engine
from ziggurat_hex._engine import LARGEST_SIDE

Color = Literal["black", "white"]
Size = int | tuple[int, int]


def as_word(word: str) -> str:
    if not isinstance(word, str):
        raise TypeError(f"a cell or move is a string such as 'c3', not {type(word).__name__}")
    return word.encode(errors="backslashreplace").decode()


def words_of(moves: str | Iterable[str]) -> list[str]:
    return [as_word(word) for word in (moves.replace(",", " ").split() if isinstance(moves, str) else moves)]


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
        if first not in ("black", "white", None):
            raise ValueError("first must be 'black' or 'white'")
        stones = [("B", cell) for cell in words_of(black)] + [("W", cell) for cell in words_of(white)]
        fields = {"boardXSize": columns, "boardYSize": rows, "initialStones": stones, "initialPlayer": first}
        try:
            self._game = _engine.Game(json.dumps(fields))
        except ValueError as error:
            raise ValueError(str(error).split(": ", 2)[-1]) from None  # Without the JSON field and item.
        for move in words_of(moves):
            self.play(move)

    @classmethod
    def _of(cls, game: _engine.Game) -> "Board":
        board = cls.__new__(cls)
        board._game = game
        return board

    def _fields(self) -> dict[str, Any]:
        """As the JSON API takes a game."""
        return dict(json.loads(self._game.fields()))

    def play(self, move: str) -> None:
        """A cell, "swap", "swap-sides", "pass" or "resign". An illegal move raises ValueError and changes nothing."""
        self._game.play(as_word(move))

    def undo(self) -> None:
        """Takes back the last move. With none it raises IndexError, as a list's pop() does."""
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
        """Those after the set-up, as play() takes them. "swap" reads back as "swap-pieces", its full name."""
        return [move for _, move in self._fields()["moves"]] + ["resign"] * self._game.resigned()

    @property
    def to_move(self) -> Color:
        return self._game.to_move()

    @property
    def winner(self) -> Color | None:
        """By a complete chain, or by resignation. An engine looks at the stones alone."""
        return self._game.winner()

    def legal_moves(self, allow_swap: bool = False) -> list[str]:
        """The empty cells in row order, and then "swap" if White may. Empty once the game is over."""
        if self.winner:
            return []
        cells = [self.cell(number) for number, stone in enumerate(self._game.cells()) if stone == "."]
        return cells + ["swap"] * (allow_swap and self._game.may_swap())

    def cell(self, number: SupportsIndex) -> str:
        """The name of a cell, counted from 0 in row order."""
        columns, rows = self.size
        number = operator.index(number)
        if not 0 <= number < columns * rows:
            raise IndexError(f"the board has no cell number {number}")
        return f"{chr(ord('a') + number % columns)}{number // columns + 1}"

    def number(self, cell: str) -> int:
        """The inverse of cell()."""
        return self._game.number(as_word(cell))

    def to_numpy(self) -> NDArray[np.int8]:
        """[row, column]: 1 for Black, -1 for White and 0 for an empty cell."""
        cells = np.frombuffer(self._game.cells().encode(), np.uint8).reshape(self.size[::-1])
        return np.select([cells == ord("B"), cells == ord("W")], [1, -1]).astype(np.int8)

    def sgf(self) -> str:
        return self._game.sgf()

    def link(self) -> str:
        """To HexWorld. A board with stones that were set up has none, and raises ValueError."""
        return self._game.link()

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        stones = " ".join(":".join(stone) for stone in self._fields()["initialStones"])
        state = f"{self.winner} has won" if self.winner else f"{self.to_move} to move"
        start = f" from {stones!r}" if stones else ""
        return f"<Board {self.size[0]}x{self.size[1]}, {state} after {' '.join(self.moves)!r}{start}>"

    def _repr_svg_(self) -> str:
        return self._game.svg().replace("<svg ", '<svg style="max-width: min(100%, 40em); height: auto" ', 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.__getstate__() == other.__getstate__()

    __copy__ = copy

    def __getstate__(self) -> str:
        return json.dumps({"record": self.sgf()})

    def __setstate__(self, state: str) -> None:
        self._game = _engine.Game(state)
