"""Searching and solving."""

import json
import operator
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ziggurat_hex._engine import FULL_STRENGTH
from ziggurat_hex._engine import Engine as NativeEngine
from ziggurat_hex.board import Board, Color, sides_of, words_of
from ziggurat_hex.files import content_of
from ziggurat_hex.results import Analysis, Evaluation, Labels, RankedMove, Solution

MOST_NODES = 2**53
NO_TIME_LIMIT = 1e8  # Seconds.


def within(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}")
    return int(value)


def limits(time: float | None, nodes: int | None) -> dict[str, Any]:
    if time is not None and not time > 0:
        raise ValueError("time must be above 0")
    return {
        "maxTime": None if time is None else min(float(time), NO_TIME_LIMIT),
        "maxVisits": None if nodes is None else within("nodes", nodes, 1, MOST_NODES),
    }


def as_batch(boards: ArrayLike, to_move: ArrayLike) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    stones = np.asarray(boards)
    if stones.ndim != 3:
        raise ValueError(f"boards must have the shape [board, row, column], not {list(stones.shape)}")
    sides_of((stones.shape[2], stones.shape[1]))
    if not ((stones == 0) | (stones == 1) | (stones == -1)).all():
        raise ValueError("boards must hold 1 for Black, -1 for White and 0 for an empty cell")
    movers = np.asarray(to_move)
    signs = {"black": 1, "white": -1, 1: 1, -1: -1}
    if movers.shape not in ((), stones.shape[:1]) or not all(mover in signs for mover in movers.ravel().tolist()):
        raise ValueError("to_move must be 'black' or 1, or 'white' or -1, for all boards or for each")
    movers = np.array([signs[mover] for mover in movers.ravel().tolist()])
    return np.ascontiguousarray(stones, np.int8), np.full(len(stones), movers, np.int8)


def checked(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    return board


def allowed_moves(board: Board, only: str | Iterable[str]) -> list[dict[str, Any]]:
    cells = [board.cell(board.number(word)) for word in words_of(only)]
    if not cells or not set(cells) <= set(board.legal_moves()):
        raise ValueError("only must name one or more cells that can be played")
    return [{"player": board.to_move, "moves": cells}]


class Engine:
    """Keeps what it has proved from call to call. Threads take turns at it, and a forked child starts afresh."""

    def __init__(
        self,
        *,
        threads: int = 1,
        memory_mb: int = 256,
        seed: int | None = None,
        network: str | os.PathLike[str] | None = None,
    ) -> None:
        """With one thread, a seed and limits on nodes, the same calls give the same answers."""
        self._threads = within("threads", threads, 1, 256)
        self._memory_mb = within("memory_mb", memory_mb, 1, 2**20)
        self._seed = None if seed is None else within("seed", seed, 0, 2**64 - 1)
        self._weights = None if network is None else content_of(Path(network))
        self._started = self._start()

    def _start(self) -> NativeEngine:
        seed = secrets.randbits(64) if self._seed is None else self._seed
        return NativeEngine(self._threads, self._memory_mb, seed, self._weights)

    @property
    def _engine(self) -> NativeEngine:
        if self._started.inherited():
            self._started = self._start()
        return self._started

    def _ask(self, action: str, board: Board, **fields: Any) -> dict[str, Any]:
        query = {"id": "", "action": action} | checked(board)._fields() | fields
        reply: dict[str, Any] = json.loads(self._engine.query(json.dumps(query)))
        if "field" in reply:
            raise ValueError(reply["error"])
        if "error" in reply:
            raise MemoryError("out of memory: lower memory_mb or threads")
        return reply

    def analyze(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        only: str | Iterable[str] | None = None,
        allow_swap: bool = False,
    ) -> Analysis:
        """The moves that a search visits, or `only` those cells. With no limit it takes 2 seconds."""
        allowed = None if only is None else allowed_moves(checked(board), only)
        reply = self._ask("analyze", board, allowMoves=allowed, allowSwap=bool(allow_swap), **limits(time, nodes))
        keys = ("move", "winrate", "result", "visits", "prior", "pv")
        moves = [RankedMove(*(info[key] for key in keys)) for info in reply["moveInfos"]]
        root = reply["rootInfo"]
        return Analysis(root["winrate"], root["result"], moves, root["nodes"])

    def solve(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        all_moves: bool = False,
        allow_swap: bool = False,
    ) -> Solution:
        """Who wins with perfect play. With no limit it runs until it knows, or until Ctrl-C."""
        caps = limits(NO_TIME_LIMIT if time is None else time, nodes)
        reply = self._ask("solve", board, allMoves=bool(all_moves), allowSwap=bool(allow_swap), **caps)
        other: Color = "white" if board.to_move == "black" else "black"
        winner = {"win": board.to_move, "loss": other}.get(reply["result"])
        lists = (reply.get("winningMoves"), reply.get("unknownMoves"))
        return Solution(winner, reply["move"], reply["pv"], reply["proofSet"], reply["nodes"], *lists)

    def strategy(self, board: Board, *, time: float | None = None) -> str:
        """The winner's strategy, as the text that verify() checks. Raises TimeoutError if the time runs out."""
        return self._engine.strategy(checked(board)._game, limits(time, None)["maxTime"])

    def evaluate(self, boards: ArrayLike, to_move: ArrayLike) -> Evaluation:
        """The network's opinion, with no search. `boards` is a stack of Board.to_numpy().

        `to_move` is "black" or 1, or "white" or -1, for all boards or for each.
        """
        stones, movers = as_batch(boards, to_move)
        evaluation = Evaluation(np.zeros(len(stones), np.float32), np.zeros(stones.shape, np.float32))
        self._engine.evaluate(stones, movers, *evaluation)
        return evaluation

    def label(self, boards: ArrayLike, to_move: ArrayLike, *, nodes: int | None = None) -> Labels:
        """Solves each board and its every move, within `nodes` for each board. The arrays are as for evaluate()."""
        stones, movers = as_batch(boards, to_move)
        labels = Labels(np.zeros(len(stones), np.int8), np.zeros(stones.shape, np.int8))
        self._engine.label(stones, movers, limits(None, nodes)["maxVisits"], *labels)
        return labels

    def stop(self) -> None:
        """Ends other threads' calls. A search returns what it has, and a batch or a strategy raises TimeoutError."""
        self._engine.stop()

    def clear(self) -> None:
        """Forgets all that it has proved."""
        self._engine.clear()


class Player:
    """An opponent, from level 1 for a beginner to 10 for full strength. With no limit a move takes up to 2 seconds."""

    def __init__(
        self,
        level: int = FULL_STRENGTH,
        *,
        time: float | None = None,
        nodes: int | None = None,
        allow_swap: bool = False,
        seed: int | None = None,
        engine: Engine | None = None,
    ) -> None:
        """It has an engine of its own, with that `seed`, unless it is given one."""
        self._fields = {"level": within("level", level, 1, FULL_STRENGTH), "allowSwap": bool(allow_swap)}
        self._fields |= limits(time, nodes)
        self._engine = engine or Engine(seed=seed)

    def choose(self, board: Board) -> str:
        """A cell, or "swap". It does not play the move."""
        if checked(board).winner:
            raise ValueError("the game is over")
        return str(self._engine._ask("choose_move", board, **self._fields)["move"])
