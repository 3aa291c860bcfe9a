"""Train the network: self-play, fitting and a gating match, round after round.

The same command carries on after a kill. Flags may change between runs, and apply from the next round.
The result is DIR/best.network, for `ziggurat --network`.
"""

import argparse
import fcntl
import filecmp
import itertools
import os
import shutil
import sys
from dataclasses import fields
from pathlib import Path

from trainer.command import (
    check_network,
    count,
    explained_failures,
    parse_with_fitting_flags,
    positive,
    positive_number,
    refuse_to_replace,
)
from trainer.curves import draw_curves
from trainer.rounds import Plan, Result, Training

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
MOST_FAILURES = 2


def square_sizes(text: str) -> str:
    """The engine checks the rest."""
    if "x" in text.lower():
        raise argparse.ArgumentTypeError("boards must be square, as in 9 or 9-13")
    return text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/train", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="where the games and networks go")
    add("--start", metavar="FILE", type=Path, help="the network to go on from; with none, the circuit plays first")
    add("--rounds", type=positive, help="stop once DIR has this many; with none, after two failed gates in a row")
    add("--size", type=square_sizes, default="9-13", help="square boards to play on, as for ziggurat selfplay")
    add("--games", type=positive, default=2000, help="self-play games a round")
    add("--nodes", type=positive, default=100, help="nodes for each of their moves")
    add("--window", type=positive, default=8, help="learn from the games of this many rounds")
    add("--reuse", type=positive_number, default=4, help="samples to fit for each new position")
    add("--gate-games", type=count, default=400, help="games of the gating match; with 0 every network passes")
    add("--gate-nodes", type=positive, default=50, help="nodes for each of their moves")
    add("--shards", type=positive, default=1, help="share the games out through a scheduler")
    add("--scheduler", choices=["parallel", "slurm"], default="parallel", help="which one")
    add("--seed", type=positive, default=1000, help="each round adds its number")
    arguments = parse_with_fitting_flags(parser)
    if arguments.gate_games == 0 and not arguments.rounds:
        parser.error("with --gate-games 0 no gate can fail, so give --rounds")
    return arguments


def summary(result: Result) -> str:
    gate = "no gate" if result["score"] is None else f"scored {result['score']:.1%}"
    return (
        f"round {result['round']}: {result['positions']} positions, "
        f"policy loss {result['trained']['policy']:.3f}, value loss {result['trained']['value']:.3f}, "
        f"{gate}, {'passed' if result['passed'] else 'failed'}, {result['core_seconds']} core-seconds"
    )


def conclusion(training: Training, reason: str) -> str:
    passed = [result["round"] for result in training.results() if result["passed"]]
    origin = f"from round {passed[-1]}" if passed else "still the starting network"
    return f"stopped after round {training.rounds_done()}, {reason}: {training.folder / 'best.network'} is {origin}"


def start_from(network: Path, training: Training) -> None:
    kept = training.folder / "start.network"
    if not any(training.folder.glob("round-*")):
        shutil.copy(network, kept)
        training.publish(kept)
    elif not kept.exists() or not filecmp.cmp(network, kept, shallow=False):
        print(f"train: ignoring --start, since {training.folder} was begun from other weights", file=sys.stderr)


def check_folder(folder: Path) -> None:
    """A folder that no run has used must hold none of the names that a run writes."""
    if (folder / ".lock").exists() or any(folder.glob("round-*/plan.json")) or any(folder.glob("round-*/result.json")):
        return
    for pattern in ("best.network", "best.part", "start.network", "curves.svg", "round-[0-9][0-9][0-9]"):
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
    with open(folder / ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        training = Training(folder, engine, str(SCRIPTS / f"match-{arguments.scheduler}"), arguments.jobs)
        if arguments.start:
            start_from(arguments.start, training)
        plan = Plan(**{field.name: getattr(arguments, field.name) for field in fields(Plan)})

        # A run that was killed after a failed gate keeps it; one that failed them all starts afresh.
        failures = training.failures_in_a_row() % MOST_FAILURES
        for done in itertools.count(training.rounds_done()):
            if done >= arguments.rounds if arguments.rounds else failures == MOST_FAILURES:
                break
            result = training.run_round(plan)
            failures = 0 if result["passed"] else failures + 1
            print(summary(result), flush=True)
            draw_curves(training.results(), folder / "curves.svg")
        print(conclusion(training, "as --rounds asks" if arguments.rounds else "since two gates in a row failed"))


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
