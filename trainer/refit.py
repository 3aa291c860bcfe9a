"""Fit a network to games already played, so that a match can compare sizes or inputs on equal terms."""

import argparse
import os
import sys
from pathlib import Path

import numpy as np
import torch
from ziggurat_hex.training import PLANES

from trainer.batches import Batch, batches_of, window_of
from trainer.command import check_network, explained_failures, parse_with_fitting_flags, positive, refuse_to_replace
from trainer.fit import Learner, Losses, falling, prepare
from trainer.network import fresh_network
from trainer.network_file import MAGIC, Provenance, load_network, save_network
from trainer.rounding import rounded

STEPS_PER_REPORT = 100


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/refit", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folders", metavar="GAMES", type=Path, nargs="+", help="self-play folders, such as DIR/round-*/games")
    add("--out", metavar="FILE", type=Path, required=True, default=argparse.SUPPRESS, help="the network to write")
    add("--start", metavar="FILE", type=Path, help="the network to go on from; with none, random weights")
    add("--steps", type=positive, default=3000, help="batches to fit")
    add("--without", choices=PLANES, action="append", default=[], help="inputs to ignore; may be repeated")
    add("--seed", type=positive, default=1000, help="for the weights and the batches")
    return parse_with_fitting_flags(parser, usual_rate=0.01)


def may_replace(out: Path, start: Path | None) -> bool:
    if not out.exists() or out.stat().st_size == 0:
        return True
    with out.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC and not (start and start.exists() and out.samefile(start))


def without(planes: list[int], batch: Batch) -> Batch:
    batch.inputs[..., planes] = 0
    return batch


def refit(arguments: argparse.Namespace) -> None:
    engine = os.environ["ZIGGURAT"]
    if arguments.out.is_dir():
        sys.exit(f"refit: {arguments.out} is a folder, and --out takes a file")
    if not arguments.force and not may_replace(arguments.out, arguments.start):
        refuse_to_replace(arguments.out)
    if arguments.start:
        check_network(engine, arguments.start)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(arguments.seed)
    network, provenance = fresh_network(arguments.channels, arguments.blocks), Provenance(calibration=1)
    if arguments.start:
        network, provenance = load_network(arguments.start)
    network = prepare(network, arguments.channels, arguments.blocks, arguments.bfloat16)
    # Weights whose inputs are always zero get no gradient, so they stay zero and the engine ignores those inputs.
    hidden = [plane for kind in arguments.without for plane in PLANES[kind]]
    network.stem.weight.detach()[..., hidden] = 0

    learner = Learner(network, arguments.jobs)
    seen = []
    window = window_of(arguments.folders, arguments.seed)
    batches = (without(hidden, batch) for batch in batches_of(window))
    for step, batch in zip(range(arguments.steps), batches):
        seen.append(learner.step(batch, falling(arguments.rate, step / arguments.steps)))
        if len(seen) % STEPS_PER_REPORT == 0:
            print(f"fitted {len(seen)}/{arguments.steps} batches", file=sys.stderr)
    save_network(rounded(network, batches), provenance, arguments.out.resolve())
    losses = Losses(*np.mean(seen[len(seen) // 2 :], 0))
    print(f"{window.positions} positions, policy loss {losses.policy:.3f}, value loss {losses.value:.3f}")


if __name__ == "__main__":
    with explained_failures("refit"):
        refit(parse_arguments())
