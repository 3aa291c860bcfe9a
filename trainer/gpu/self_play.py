"""Thousands of games at once, by gpu/self_play.cpp."""

import struct
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from ctypes import CDLL, Structure, c_float, c_int32, c_uint64, c_void_p

import numpy as np
import torch
from torch import Tensor
from ziggurat_hex import _engine
from ziggurat_hex.training import INPUTS, RealGame

from trainer.gpu.inference import Inference
from trainer.gpu.native import DEVICE, launch, library

SIDES = range(5, 20)
SEARCHES_PER_TREE = 4  # Thorough ones. A full tree is begun afresh.
OUTBOX_BYTES_PER_GAME = 8192
CHECKED_POSITIONS = 255


class EdgeTemplates(Structure):
    _fields_ = [("all", c_void_p), ("per_player", c_int32)]


class Outbox(Structure):
    _fields_ = [("bytes", c_void_p), ("used", c_void_p), ("capacity", c_int32)]


class Settings(Structure):
    _fields_ = [
        ("starts", c_void_p),
        ("start_count", c_int32),
        ("starts_share", c_float),
        ("nodes", c_int32),
        ("tree_capacity", c_int32),
        ("outbox", Outbox),
    ]


class Job(Structure):
    _fields_ = [
        *((name, c_void_p) for name in ("players", "nodes", "inputs", "logits")),
        ("seed", c_uint64),
        ("count", c_int32),
        ("templates", EdgeTemplates),
        ("settings", Settings),
    ]


def code_for(side: int) -> CDLL:
    return library("self_play.cpp", f"ZIGGURAT_SIDE={side}")


def edge_templates(side: int) -> Tensor:
    """A row for each, Black's first: its cells in words of 32 bits, its end, and its side."""
    words = (side * side + 31) // 32
    rows = [
        sum(1 << cell for cell in cells).to_bytes(4 * words, "little") + struct.pack("<ii", cells[0], edge)
        for black in (True, False)
        for edge, cells in _engine.edge_templates(side, black)
    ]
    return torch.tensor([list(row) for row in rows], dtype=torch.uint8)


def table_of_moves(side: int, games: list[RealGame]) -> Tensor:
    lines = [game.moves for game in games if game.side == side]
    table = np.full((len(lines), side * side + 1), -1, np.int16)
    for row, moves in zip(table, lines):
        row[: len(moves)] = moves
    return torch.from_numpy(table)


class Table:
    """The games on one board."""

    def __init__(self, side: int, count: int, nodes: int, seed: int, starts: list[RealGame], share: float) -> None:
        self.code = code_for(side)
        capacity = SEARCHES_PER_TREE * self.code.most_visits(nodes)
        self.players = torch.zeros(count * self.code.player_bytes(), dtype=torch.uint8, device=DEVICE)
        self.nodes = torch.empty(count * capacity * self.code.node_bytes(), dtype=torch.uint8, device=DEVICE)
        self.inputs = torch.zeros(count, side, side, INPUTS, dtype=torch.int8, device=DEVICE)
        self.logits = torch.zeros(count, 1 + side * side, device=DEVICE)
        self.outbox = torch.zeros(count * OUTBOX_BYTES_PER_GAME, dtype=torch.uint8, device=DEVICE)
        self.used = torch.zeros(1, dtype=torch.int32, device=DEVICE)
        self.templates = edge_templates(side).to(DEVICE)
        self.starts = table_of_moves(side, starts).to(DEVICE)
        self.stream = torch.cuda.Stream() if DEVICE.type == "cuda" else None
        outbox = Outbox(self.outbox.data_ptr(), self.used.data_ptr(), len(self.outbox))
        self.job = Job(
            *(each.data_ptr() for each in (self.players, self.nodes, self.inputs, self.logits)),
            (seed << 32) + (side << 24),
            count,
            EdgeTemplates(self.templates.data_ptr(), len(self.templates) // 2),
            Settings(self.starts.data_ptr(), len(self.starts), share, nodes, capacity, outbox),
        )

    def advance(self) -> None:
        launch(self.code, "advance", self.job)

    def finished(self) -> Iterator[bytes]:
        """The games that have ended since the last call, as games.samples has them."""
        posted = self.outbox[: int(self.used)].cpu().numpy().tobytes()
        self.used.zero_()
        start = 0
        while start + 4 <= len(posted):
            (size,) = struct.unpack_from("<I", posted, start)
            body = posted[start + 4 : (start := start + 4 + size)]
            if len(body) == size:
                yield struct.pack("<II", size, zlib.crc32(body)) + body


class SelfPlay:
    """Each board has a stream, so that one's searches run beside another's network."""

    def __init__(self, counts: dict[int, int], nodes: int, seed: int, starts: list[RealGame], share: float) -> None:
        with ThreadPoolExecutor() as builders:
            list(builders.map(code_for, counts))
        self.tables = [Table(side, count, nodes, seed, starts, share) for side, count in counts.items()]

    def check(self, network: Inference) -> None:
        """Gives every game a visit, and compares the network with PyTorch's on those positions."""
        for table in self.tables:
            table.advance()
            network.check(table.inputs[:CHECKED_POSITIONS])
            network(table.inputs, table.logits)

    def play(self, network: Inference, visits: int) -> list[bytes]:
        """Gives every game that many visits, and returns those that ended."""
        for stream in self.streams():
            stream.wait_stream(torch.cuda.current_stream())
        for _ in range(visits):
            for table in self.tables:
                with torch.cuda.stream(table.stream):
                    table.advance()
                    network(table.inputs, table.logits)
        for stream in self.streams():
            torch.cuda.current_stream().wait_stream(stream)
        return [game for table in self.tables for game in table.finished()]

    def streams(self) -> list[torch.cuda.Stream]:
        return [table.stream for table in self.tables if table.stream]
