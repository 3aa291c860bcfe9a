"""Fit a network to games already played, so that a match can compare sizes or inputs on equal terms."""

import argparse
import os
import sys
from pathlib import Path

import torch

from trainer.command import check_network, explained_failures, parse_with_fitting_flags, positive, refuse_to_replace
from trainer.fit import fit, prepare
from trainer.network import INPUTS, MAGIC, Network
from trainer.samples import PLANE_GROUPS, PLANES_PER_PLAYER, Samples, read_folder


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/refit", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folders", metavar="GAMES", type=Path, nargs="+", help="self-play folders, such as DIR/round-*/games")
    add("--out", metavar="FILE", type=Path, required=True, default=argparse.SUPPRESS, help="the network to write")
    add("--start", metavar="FILE", type=Path, help="the network to go on from; with none, random weights")
    add("--steps", type=positive, default=3000, help="batches to fit")
    add("--without", choices=PLANE_GROUPS, action="append", default=[], help="inputs to ignore; may be repeated")
    add("--seed", type=positive, default=1000, help="for the weights and the batches")
    return parse_with_fitting_flags(parser)


def withhold(groups: list[str], network: Network, pools: list[Samples]) -> None:
    """Weights whose inputs are always zero get no gradient, so they stay zero and the engine ignores those inputs."""
    planes = [p for p in range(INPUTS) if any(p % PLANES_PER_PLAYER in PLANE_GROUPS[group] for group in groups)]
    network.stem.weight.detach()[..., planes] = 0
    for pool in pools:
        pool.inputs[..., planes] = 0


def may_replace(out: Path, start: Path | None) -> bool:
    if not out.exists() or out.stat().st_size == 0:
        return True
    with out.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC and not (start and start.exists() and out.samefile(start))


def refit(arguments: argparse.Namespace) -> None:
    engine = os.environ["ZIGGURAT"]
    if arguments.out.is_dir():
        sys.exit(f"refit: {arguments.out} is a folder, and --out takes a file")
    if not arguments.force and not may_replace(arguments.out, arguments.start):
        refuse_to_replace(arguments.out)
    if arguments.start:
        check_network(engine, arguments.start)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    pools = [pool for folder in arguments.folders for pool in read_folder(engine, folder).values()]

    torch.manual_seed(arguments.seed)
    network = prepare(arguments.start, arguments.channels, arguments.blocks, arguments.bfloat16)
    withhold(arguments.without, network, pools)
    losses = fit(network, pools, arguments.steps, arguments.rate, arguments.seed, arguments.jobs)
    network.save(arguments.out.resolve())
    print(f"{sum(map(len, pools))} positions, policy loss {losses.policy:.3f}, value loss {losses.value:.3f}")


if __name__ == "__main__":
    with explained_failures("refit"):
        refit(parse_arguments())
