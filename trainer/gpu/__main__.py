"""Train the network for a given time, with the games and the fitting both on one GPU.

The same command carries on after a kill. The result is DIR/best.network, for `ziggurat --network`.
"""

import argparse
import os
import sys
from pathlib import Path

import torch

from trainer.command import (
    add_real_game_flags,
    check_network,
    check_real_game_flags,
    explained_failures,
    locked_run,
    positive,
    positive_number,
)
from trainer.files import replace_file
from trainer.gpu.inference import CHANNELS
from trainer.gpu.native import DEVICE
from trainer.gpu.plan import Plan
from trainer.gpu.run import Run
from trainer.gpu.self_play import SIDES

USUAL_SIZES = ",".join(map(str, [9, 10, *[11] * 9, 12, *[13] * 11, *[14] * 5, 15, 19]))
LOCK = ".gpu-lock"


def sides(text: str) -> list[int]:
    found = [int(side) for side in text.split(",")]
    if not all(side in SIDES for side in found):
        raise argparse.ArgumentTypeError(f"boards must be square, from {SIDES[0]} to {SIDES[-1]}, as in 11,13")
    return found


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/train-gpu", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="where the games and networks go")
    add("--start", metavar="FILE", type=Path, required=True, help="the network to go on from")
    add("--minutes", type=positive_number, required=True, help="the length of the whole run")
    add("--size", type=sides, default=USUAL_SIZES, help="square boards, each entry with an equal share of the nodes")
    add("--games", type=positive, default=32768, help="games at once")
    add("--nodes", type=positive, default=192, help="nodes for a thorough move; a quick one gets a quarter")
    add_real_game_flags(parser, share=20)
    add("--window", metavar="GAMES", type=positive, default=400_000, help="learn from at most this many games")
    add("--reuse", type=positive_number, default=3, help="samples to fit for each new position")
    add("--batch", type=positive, default=1024, help="samples for each step")
    add("--rate", type=positive_number, default=0.002, help="the highest learning rate")
    add("--channels", type=int, default=0, choices=CHANNELS, help="widen to this")
    add("--blocks", type=int, default=0, choices=range(1, 33), metavar="N", help="deepen to this")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="cores that make batches")
    add("--seed", type=positive, default=1000, help="for the games and the batches")
    arguments = parser.parse_args()
    check_real_game_flags(parser, arguments)
    return arguments


def keep_start(start: Path, folder: Path) -> None:
    kept = folder / "start.network"
    if not (folder / "state.pt").exists():
        replace_file(kept, start.read_bytes())
    elif kept.read_bytes() != start.read_bytes():
        print(f"train-gpu: ignoring --start, since {folder} was begun from other weights", file=sys.stderr)


def train(start: Path, plan: Plan) -> None:
    check_network(os.environ["ZIGGURAT"], start)
    plan.folder.mkdir(parents=True, exist_ok=True)
    if any(plan.folder.iterdir()) and not (plan.folder / LOCK).exists():
        raise FileExistsError(f"{plan.folder} holds other work: give a new or empty folder")
    if DEVICE.type == "cpu":
        print("train-gpu: PyTorch sees no GPU, so this runs on the CPU, far slower than scripts/train", file=sys.stderr)
    with locked_run(plan.folder / LOCK):
        keep_start(start, plan.folder)
        Run(plan).run()


def main() -> None:
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.set_num_threads(1)
    with explained_failures("train-gpu"):
        flags = vars(parse_arguments())
        try:
            train(flags.pop("start"), Plan(**flags))
        except torch.cuda.OutOfMemoryError:  # type: ignore[misc]
            sys.exit("train-gpu: the GPU has too little memory: lower --games, --nodes or --batch")


if __name__ == "__main__":
    main()
