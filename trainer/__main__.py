"""Train the network by self-play and fitting, round after round.

The same command carries on after a kill. Flags may change between runs, and apply from the next round.
The result is DIR/best.network, for `ziggurat --network`.
"""

import argparse
import math
import os
import re
from dataclasses import fields, replace
from pathlib import Path

import torch

from trainer.command import (
    add_real_game_flags,
    check_network,
    check_real_game_flags,
    count,
    explained_failures,
    locked_run,
    parse_with_fitting_flags,
    positive,
    positive_number,
    refuse_to_replace,
)
from trainer.curves import draw_curves
from trainer.plan import Plan
from trainer.rounds import Result, Training
from trainer.self_play import Arena

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
USUAL_SIZES = "9-15,9-14,9-14,9-11,9-11,11,11,13,13,19"
GAMES_FOR_A_GPU = 1024
LARGEST_SIDE = 19


def square_sizes(text: str) -> str:
    """The engine checks the rest."""
    if "x" in text.lower() or not all(1 <= int(side) <= LARGEST_SIDE for side in re.split("[,-]", text)):
        raise argparse.ArgumentTypeError(f"boards must be square, up to {LARGEST_SIDE}, as in 9 or 9-13")
    return text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/train", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="where the games and networks go")
    add("--start", metavar="FILE", type=Path, help="the network to go on from; with none, random weights")
    add("--rounds", type=positive, help="stop once DIR has this many")
    add("--core-hours", type=positive_number, help="stop once DIR has had this many")
    add("--size", type=square_sizes, default=USUAL_SIZES, help="square boards, of which each game draws one")
    add("--games", type=positive, default=2500, help="self-play games a round")
    add("--nodes", type=positive, default=100, help="nodes for a thorough move; a quick one gets a quarter")
    add_real_game_flags(parser, share=30)
    add("--window", type=positive, default=200, help="learn from the games of at most this many rounds")
    add("--reuse", type=positive_number, default=1, help="samples to fit for each new position")
    add("--finish", metavar="PASSES", type=positive_number,
        help="end with one more round, which fits the whole window this many times while the rate falls to zero")
    add("--rating-games", type=count, default=200, help="games against the frozen opponent, each core-hour")
    add("--rating-nodes", type=positive, default=50, help="nodes for each of their moves")
    add("--rating-size", type=square_sizes, default="11", help="their boards")
    add("--batched", metavar="GAMES", type=count, default=GAMES_FOR_A_GPU if torch.cuda.is_available() else 0,
        help="play this many games at once, with PyTorch as their network; with 0 the engine uses its own")
    add("--shards", type=positive, default=1, help="share the games out through a scheduler")
    add("--scheduler", choices=["parallel", "slurm"], default="parallel", help="which one")
    add("--seed", type=positive, default=1000, help="each round adds its number")
    arguments = parse_with_fitting_flags(parser, usual_rate=0.002)
    check_real_game_flags(parser, arguments)
    if arguments.finish and not (arguments.rounds or arguments.core_hours):
        parser.error("--finish needs an end to the run: give --rounds or --core-hours")
    if arguments.shards > 1:
        arguments.batched = 0  # A shard has no PyTorch beside it.
    return arguments


def summary(result: Result) -> str:
    rating = result.get("rating")
    return (
        f"round {result['round']}: {result['positions']} positions, "
        f"policy loss {result['trained']['policy']:.3f}, value loss {result['trained']['value']:.3f}, "
        + (f"{rating['wins']}-{rating['losses']} against the frozen opponent, " if rating else "")
        + f"{result['core_seconds']} core-seconds"
    )


def check_folder(folder: Path) -> None:
    """A folder that no run has used must hold none of the names that a run writes."""
    if (folder / ".lock").exists() or any(folder.glob("round-*/plan.json")) or any(folder.glob("round-*/result.json")):
        return
    for pattern in ("best.network", "start.network", "curves.svg", "round-[0-9][0-9][0-9]*"):
        for path in folder.glob(pattern):
            refuse_to_replace(path)


def train(arguments: argparse.Namespace) -> None:
    engine = os.environ["ZIGGURAT"]
    folder = arguments.folder.resolve()
    if arguments.start:
        check_network(engine, arguments.start)
    if not arguments.force:
        check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with locked_run(folder / ".lock"):
        training = Training(Arena(engine, str(SCRIPTS / f"match-{arguments.scheduler}"), folder, arguments.jobs))
        plan = Plan(**{field.name: getattr(arguments, field.name) for field in fields(Plan)})
        plan.imitated(plan.seed)  # Fails now, not after a round of games.
        training.begin(arguments.start, plan, arguments.force)
        check_network(engine, training.best)

        rounds, hours = arguments.rounds or math.inf, arguments.core_hours or math.inf

        def run_round(its_plan: Plan) -> None:
            print(summary(training.run_round(its_plan, rounds, hours)), flush=True)
            draw_curves(training.results(), folder / "curves.svg")

        while training.rounds_done() < rounds and training.core_hours() < hours:
            run_round(replace(plan, finish=None))
        while plan.finish and not training.results()[-1].get("finish"):
            run_round(plan)
        print(f"stopped after round {training.rounds_done()}, {training.core_hours():.1f} core-hours: {training.best}")


def main() -> None:
    with explained_failures("train"):
        train(parse_arguments())


if __name__ == "__main__":
    main()
