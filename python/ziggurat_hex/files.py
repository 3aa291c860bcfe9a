"""Game records and strategies. A path names a file, and a string or bytes are the content itself."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ziggurat_hex import _engine
from ziggurat_hex.board import Board, Color, Size, sides_of

Source = str | bytes | os.PathLike[str]
LARGEST_FILE_MIB = 256


def content_of(source: Source) -> bytes:
    if isinstance(source, str):
        return source.encode()
    if isinstance(source, bytes):
        return source
    with Path(source).open("rb") as file:
        content = file.read((LARGEST_FILE_MIB << 20) + 1)
    if len(content) > LARGEST_FILE_MIB << 20:
        raise ValueError(f"{source} is over the limit of {LARGEST_FILE_MIB} MiB")
    return content


@dataclass(frozen=True)
class Record:
    board: Board  # At the end of the main line.
    black: str  # The players who end with those colours, or empty.
    white: str
    result: str  # As SGF's RE.
    sgf: str  # With its comments and variations.


def read_records(
    source: Source,
    size: Size | None = None,
    *,
    dialect: Literal["katahex"] | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> list[Record]:
    """SGF, links, move lists or a site's JSON. `size` is for a move list that states none.

    A bad game raises ValueError. With `on_error`, that gets the error and the other games are read.
    """
    if isinstance(source, str) and os.path.isfile(source):
        raise ValueError(f"{source!r} is taken as a record's text: for the file, give Path({source!r})")
    if dialect not in ("katahex", None):
        raise ValueError("dialect must be 'katahex' or None")
    sides = None if size is None else "{}x{}".format(*sides_of(size))
    if isinstance(source, str):  # It is decoded already, and a byte-order mark overrules SGF's CA.
        source = source.removeprefix("\ufeff").encode("utf-8-sig")
    records = []
    for game in _engine.read_games(content_of(source), sides, dialect is not None):
        if isinstance(game, tuple):
            records.append(Record(Board._of(game[0]), *(text.decode(errors="replace") for text in game[1:])))
            continue
        error = ValueError(re.sub(r"--(size|dialect) ?", r"\1=", game.decode(errors="replace")))
        if on_error is None:
            raise error
        on_error(error)
    return records


@dataclass(frozen=True)
class Verdict:
    """True if the strategy is sound: on `board`, `winner` links the two `ends`, which for a game are its edges."""

    flaw: str | None
    board: Board
    winner: Color
    ends: tuple[str, str]

    def __bool__(self) -> bool:
        return self.flaw is None


def verify(strategy: Source) -> Verdict:
    """Checks a strategy from the rules of Hex alone. What is no strategy at all raises ValueError."""
    flaw, game, winner, first, second = _engine.check_strategy(content_of(strategy))
    return Verdict(flaw, Board._of(game), winner, (first, second))
