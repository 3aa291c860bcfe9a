"""Time `ziggurat api` and the Python package beside the engine's own work, and watch the memory of `api`."""

import argparse
import json
import random
import re
import subprocess
import time
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from threading import Thread
from typing import Any

import numpy as np

from ziggurat_hex import Board, Engine, read_records

BUILD = Path(__file__).parent.parent / "build"
NODES = 100
ROUNDS = 4  # The rivals take turns, so that a change in the machine's speed favours none.
LINE = "g10 h5 j4 i6 g5 f7 e7 e8"  # That of kernel_benchmark.cpp on 11x11.


class Api:
    def __init__(self, threads: int) -> None:
        command = [str(BUILD / "ziggurat"), "api", f"--threads={threads}", f"--memory={64 * threads}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, boards: list[Board], nodes: int) -> list[dict[str, Any]]:
        assert self.process.stdin and self.process.stdout
        queries = [{"id": "", "record": board.link(), "maxVisits": nodes} for board in boards]
        lines = (json.dumps(query) for query in queries)
        Thread(target=print, args=lines, kwargs={"sep": "\n", "file": self.process.stdin, "flush": True}).start()
        return [json.loads(line) for line in islice(self.process.stdout, len(boards))]

    def nodes(self, boards: list[Board]) -> int:
        return sum(reply["rootInfo"]["nodes"] for reply in self.ask(boards, NODES))

    def megabytes(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1024


def positions_of(games: Iterable[Board], count: int) -> list[Board]:
    draw = random.Random(1)
    long_games = cycle(game for game in games if len(game.moves) > 20 and game.size == (11, 11))
    return [Board(11, game.moves[: draw.randrange(2, 20)]) for game in islice(long_games, count)]


def time_queries(boards: list[Board]) -> None:
    engine = Engine(memory_mb=64)
    rivals = {
        # Searches twenty times as long, so that starting one costs nothing.
        "the search alone": lambda some: sum(engine.analyze(board, nodes=20 * NODES).nodes for board in some[::20]),
        "api on one thread": Api(1).nodes,
        "api on two threads": Api(2).nodes,
    }
    totals = {name: np.zeros(2) for name in rivals}
    for turn in range(ROUNDS):
        for name, search in rivals.items():
            started = time.perf_counter()
            totals[name] += search(boards[turn::ROUNDS]), time.perf_counter() - started
    for name, (nodes, seconds) in totals.items():
        print(f"{name}: {nodes / seconds:.0f} nodes a second")


def watch_memory(boards: list[Board]) -> None:
    api = Api(2)
    for done in range(1, 101):
        api.ask(boards, 1)
        if done % 20 == 0:
            print(f"after {done * len(boards)} queries: {api.megabytes():.1f} MB")


def time_batch() -> None:
    command = [str(BUILD / "tools/kernel_benchmark"), "--benchmark_filter=glance/11", "--benchmark_format=json"]
    engine, batch = Engine(), np.stack([Board(11, LINE).to_numpy()] * 256)
    native, ours = [], []
    for _ in range(2 * ROUNDS):
        native.append(json.loads(subprocess.check_output(command))["benchmarks"][0]["real_time"])
        started = time.perf_counter()
        for _ in range(10):
            engine.evaluate(batch, "black")
        ours.append(1e6 * (time.perf_counter() - started) / (10 * len(batch)))
    print(f"evaluating a position: {np.median(native):.1f} us in C++, {np.median(ours):.1f} us from Python")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark-api", description=__doc__)
    parser.add_argument("games", metavar="FILE", type=Path, help="records with games on 11x11")
    boards = positions_of((record.board for record in read_records(parser.parse_args().games)), 1000)
    time_queries(boards)
    time_batch()
    watch_memory(boards)


if __name__ == "__main__":
    main()
