"""Compare the chances that `analyze` gives with how the games of a match folder ended.

Prints a row for each range of chances, and the factor by which the log-odds would best be scaled. A calibrated
engine has a factor of 1. Proved positions are left out.
"""

import argparse
import json
import os
import random
import subprocess
from pathlib import Path

from trainer.forecasts import Forecast, best_factor, surprise

RANGES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1)


def forecasts(folder: Path, per_game: int, flags: list[str]) -> list[Forecast]:
    """Each for the player who is thought to be ahead."""
    games = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines() if line.strip()]
    draw = random.Random(1)
    script = ""
    mover_won = []
    for game in games:
        played = range(len(game["opening"]), len(game["moves"]))
        for count in draw.sample(played, min(per_game, len(played))):
            mover = ("black", "white")[count % 2]
            script += f"boardsize {game['size']}\nplay-game {' '.join(game['moves'][:count])}\nanalyze {mover}\n"
            mover_won.append(mover == game["winner"])
    command = [os.environ["ZIGGURAT"], "--threads=1", "--swap-meaning=pieces", *flags]
    replies = subprocess.run(command, input=script, text=True, stdout=subprocess.PIPE, check=True).stdout.split("\n\n")

    found = []
    for reply, won in zip(replies[2::3], mover_won):
        words = reply.split()
        chance = float(words[words.index("chance") + 1])
        if 0 < chance < 1:
            found.append(Forecast(chance, won) if chance >= 0.5 else Forecast(1 - chance, not won))
    return found


def scale_calibration(path: Path, factor: float) -> None:
    from trainer.network_file import load_network, save_network  # Only this needs PyTorch.

    network, provenance = load_network(path)
    save_network(network, provenance._replace(calibration=provenance.calibration * factor), path)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/calibrate", description=__doc__, epilog="Other flags go to the engine.")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a match or self-play folder")
    parser.add_argument("--per-game", metavar="N", type=int, default=4, help="positions to draw from each game")
    parser.add_argument("--update", metavar="FILE", type=Path, help="use this network, and store the factor in it")
    arguments, flags = parser.parse_known_args()
    if arguments.update:
        flags.append(f"--network={arguments.update}")
    try:
        found = forecasts(arguments.folder, arguments.per_game, flags)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"calibrate: {error}\n")
    if not found:
        parser.exit(2, "calibrate: every position drawn was proved\n")

    print("chance\tpositions\tforecast\twon")
    for low, high in zip(RANGES, RANGES[1:]):
        if rows := [each for each in found if low <= each.chance < high]:
            forecast, won = (sum(column) / len(rows) for column in zip(*rows))
            print(f"{low:.0%} to {high:.0%}\t{len(rows)}\t{forecast:.1%}\t{won:.1%}")
    factor = best_factor(found)
    print(f"best factor {factor:.2f}: cross-entropy {surprise(found, factor):.3f}, against {surprise(found, 1):.3f}")
    if arguments.update:
        scale_calibration(arguments.update.resolve(), factor)


if __name__ == "__main__":
    main()
