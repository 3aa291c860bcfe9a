"""Teach the solver's guide from the solver's own searches. Each round solves positions, and then fits to them."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from trainer.command import explained_failures, parse_with_fitting_flags, positive, refuse_to_replace
from trainer.fit import Learner, falling, prepare
from trainer.lessons import GUIDE, GUIDE_PLANES, batches_of, read_lessons
from trainer.network import Network
from trainer.network_file import Provenance, load_network, save_network
from trainer.rounding import rounded

PLAYER = Path(__file__).parents[1] / "engine/network/builtin.network"
BLOCKS = 4
GUIDE_VALUES = 3
WINDOW_ROUNDS = 8
NODES_PER_STEP = 200  # A node gives a third of a lesson, so each is seen about twice.


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/train-guide", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--out", metavar="FILE", type=Path, required=True, default=argparse.SUPPRESS, help="written after each round")
    add("--start", metavar="FILE", type=Path, help="the guide to go on from; with none, the player's network")
    add("--rounds", type=positive, default=30, help="the rate falls to zero over the last two thirds")
    add("--nodes", type=positive, default=300_000, help="that the solver searches in a round")
    add("--seed", type=positive, default=1000, help="for the weights, the positions and the batches")
    return parse_with_fitting_flags(parser, usual_rate=0.004)


def from_player(player: Network) -> Network:
    """Its first blocks know the shapes of Hex already."""
    guide = Network(player.channels, BLOCKS, GUIDE_VALUES)
    weights = {name: weight for name, weight in player.state_dict().items() if not name.startswith("value.")}
    guide.load_state_dict(weights, strict=False)
    guide.stem.weight.detach()[..., GUIDE_PLANES] = 0
    return guide


def first_guide(start: Path | None) -> Network:
    if start is None:
        return from_player(load_network(PLAYER)[0])
    with tempfile.TemporaryDirectory() as folder:  # The tool says what is wrong with a bad file.
        if subprocess.run([os.environ["GUIDE_LESSONS"], folder, "0", "0", start]).returncode != 0:
            sys.exit(1)
    return load_network(start, GUIDE_VALUES)[0]


def gather_lessons(guide: Path | None, nodes: int, seeds: range) -> list[NDArray[Any]]:
    """One process for each seed."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(seeds)) as executor:

        def study(seed: int) -> None:
            command = [os.environ["GUIDE_LESSONS"], folder, str(1 + nodes // len(seeds)), str(seed)]
            subprocess.run(command + ([str(guide)] if guide else []), check=True)

        list(executor.map(study, seeds))
        return [read_lessons(path) for path in sorted(Path(folder).iterdir())]


def train(arguments: argparse.Namespace) -> None:
    out, guide, jobs = arguments.out, arguments.start, arguments.jobs
    if out.exists() and not arguments.force:
        refuse_to_replace(out)
    torch.manual_seed(arguments.seed)
    network = prepare(first_guide(guide), arguments.channels, arguments.blocks, arguments.bfloat16)
    out.parent.mkdir(parents=True, exist_ok=True)
    learner = Learner(network, jobs, GUIDE)
    window: deque[list[NDArray[Any]]] = deque(maxlen=WINDOW_ROUNDS)
    steps = 1 + arguments.nodes // NODES_PER_STEP
    for number in range(arguments.rounds):
        seed = arguments.seed + number * jobs
        window.append(gather_lessons(guide, arguments.nodes, range(seed, seed + jobs)))
        seen = []
        batches = batches_of([file for files in window for file in files], seed)
        for step, batch in zip(range(steps), batches):
            done = (number + step / steps) / arguments.rounds
            seen.append(learner.step(batch, falling(arguments.rate, done)))
        save_network(rounded(learner.averaged, batches), Provenance(calibration=1), out.resolve())
        guide = out
        policy, value, work, _proof = np.mean(seen, 0)
        print(f"round {number + 1}: policy loss {policy:.3f}, value loss {value:.3f}, work loss {work:.3f}", flush=True)


if __name__ == "__main__":
    with explained_failures("train-guide"):
        train(parse_arguments())
