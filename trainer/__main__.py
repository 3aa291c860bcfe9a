"""Train the network: self-play, fitting and a gating match, round after round.

The same command carries on after a kill. Flags may change between runs, and apply from the next round.
The result is DIR/best.network, for `ziggurat --network`.
"""

import argparse
import fcntl
import itertools
import os
import shutil
import sys
from dataclasses import fields
from pathlib import Path

from trainer.command import check_network, explained_failures, parse_with_fitting_flags, positive
from trainer.curves import draw_curves
from trainer.rounds import Plan, Result, Training

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
MOST_FAILURES = 2


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/train", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="where the games and networks go")
    add("--start", metavar="FILE", type=Path, help="the network to go on from; with none, the circuit plays first")
    add("--rounds", type=positive, help="stop once DIR has this many; with none, after two failed gates in a row")
    add("--size", default="9-13", help="square boards to play on, as for ziggurat selfplay")
    add("--games", type=positive, default=2000, help="self-play games a round")
    add("--nodes", type=positive, default=100, help="nodes for each of their moves")
    add("--window", type=positive, default=8, help="learn from the games of this many rounds")
    add("--reuse", type=float, default=4, help="samples to fit for each new position")
    add("--gate-games", type=int, default=400, help="games of the gating match; with 0 every network passes")
    add("--gate-nodes", type=positive, default=50, help="nodes for each of their moves")
    add("--shards", type=positive, default=1, help="share the games out through a scheduler")
    add("--scheduler", choices=["parallel", "slurm"], default="parallel", help="which one")
    add("--seed", type=positive, default=1000, help="each round adds its number")
    return parse_with_fitting_flags(parser)


def summary(result: Result) -> str:
    gate = "no gate" if result["score"] is None else f"scored {result['score']:.1%}"
    return (
        f"round {result['round']}: {result['positions']} positions, "
        f"policy loss {result['trained']['policy']:.3f}, value loss {result['trained']['value']:.3f}, "
        f"{gate}, {'passed' if result['passed'] else 'failed'}, {result['core_seconds']} core-seconds"
    )


def train(arguments: argparse.Namespace) -> None:
    engine = os.environ["ZIGGURAT"]
    folder = arguments.folder.resolve()
    if arguments.start:
        check_network(engine, arguments.start)
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if arguments.start and not any(folder.glob("round-*")):
            shutil.copy(arguments.start, folder / "start.network")
        training = Training(folder, engine, str(SCRIPTS / f"match-{arguments.scheduler}"), arguments.jobs)
        plan = Plan(**{field.name: getattr(arguments, field.name) for field in fields(Plan)})

        # A run that was killed after a failed gate keeps it; one that failed them all starts afresh.
        failures = training.failures_in_a_row() % MOST_FAILURES
        for done in itertools.count(len(training.results())):
            if done >= arguments.rounds if arguments.rounds else failures == MOST_FAILURES:
                break
            result = training.run_round(plan)
            failures = 0 if result["passed"] else failures + 1
            print(summary(result), flush=True)
            draw_curves(training.results(), folder / "curves.svg")


def main() -> None:
    with explained_failures("train"):
        try:
            train(parse_arguments())
        except KeyboardInterrupt:
            sys.exit("train: interrupted; the same command carries on")
        except BlockingIOError:
            sys.exit("train: another run is using that folder")


if __name__ == "__main__":
    main()
