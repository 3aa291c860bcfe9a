"""Measure how far the mover's chance falls once the engine's own best move is played.

A fall on average draws a saw on the graph of a review. Each position is analyzed from empty tables, and those that
are proved are left out.
"""

import argparse
import os
import random
import statistics
import subprocess
from pathlib import Path


def best_move(size: str, moves: list[str], flags: list[str]) -> tuple[str, float]:
    script = f"boardsize {size}\nplay-game {' '.join(moves)}\nanalyze\n"
    command = [os.environ["ZIGGURAT"], "--threads=1", "--swap-meaning=pieces", *flags]
    words = subprocess.run(command, input=script, text=True, stdout=subprocess.PIPE, check=True).stdout.split()
    return words[words.index("move") + 1], float(words[words.index("chance") + 1])


def falls_in(record: Path, positions: int, flags: list[str]) -> list[float]:
    """In points, at one position each of games drawn at random."""
    command = [os.environ["ZIGGURAT"], "convert", str(record), "--to=moves"]
    listing = subprocess.run(command, text=True, stdout=subprocess.PIPE, check=True).stdout
    games = [line.split() for line in listing.splitlines() if len(line.split()) > 3]
    draw = random.Random(1)
    falls = []
    for size, *moves in draw.sample(games, min(positions, len(games))):
        played = moves[: draw.randrange(2, len(moves))]
        move, before = best_move(size, played, flags)
        if 0 < before < 1:
            falls.append(100 * (before - 1 + best_move(size, [*played, move], flags)[1]))
    return falls


def main() -> None:
    parser = argparse.ArgumentParser("scripts/drift", description=__doc__, epilog="Other flags go to the engine.")
    parser.add_argument("record", metavar="FILE", type=Path, help="games, in any form that ziggurat convert reads")
    parser.add_argument("--positions", metavar="N", type=int, default=300, help="how many to draw")
    arguments, flags = parser.parse_known_args()
    try:
        falls = falls_in(arguments.record, max(arguments.positions, 0), flags)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"drift: {error}\n")
    if len(falls) < 2:
        parser.exit(2, "drift: too few positions were left unproved\n")
    margin = 1.96 * statistics.stdev(falls) / len(falls) ** 0.5
    print(f"{len(falls)} positions: the chance falls by {statistics.mean(falls):.2f} ± {margin:.2f} points")


if __name__ == "__main__":
    main()
