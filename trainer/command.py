"""What the command lines of the training scripts share."""

import argparse
import fcntl
import math
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import torch

from trainer.batches import UnusableGames
from trainer.network import has_bfloat16


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError
    return int(text)


def positive_number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError
    return float(text)


def full_path(text: str) -> str:
    return str(Path(text).resolve())


def add_real_game_flags(parser: argparse.ArgumentParser, share: int) -> None:
    add = parser.add_argument
    add("--starts", metavar="FILE", type=full_path, help="real games, from whose positions some games begin")
    add("--starts-share", metavar="PERCENT", type=int, choices=range(101), default=share, help="how many do")
    add("--imitate", metavar="RATING", type=int, help="also learn the openings of their players rated this or more")


def check_real_game_flags(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    if arguments.imitate is not None and not arguments.starts:
        parser.error("--imitate needs the games of --starts")


def parse_with_fitting_flags(parser: argparse.ArgumentParser, usual_rate: float) -> argparse.Namespace:
    add = parser.add_argument
    add("--rate", type=positive_number, default=usual_rate, help="the highest learning rate")
    add("--channels", type=int, default=0, choices=range(16, 129, 16), help="widen to this; a new one has 32")
    add("--blocks", type=int, default=0, choices=range(1, 33), metavar="N", help="deepen to this; a new one has 4")
    add("--bfloat16", action="store_true", help="fit in short floats: twice as quick where the processor has them")
    add("--force", action="store_true", help="replace an input, or files that this command did not write")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="cores to use on this machine")
    arguments = parser.parse_args()
    if arguments.bfloat16 and not has_bfloat16():
        parser.error(f"PyTorch {torch.__version__} is too old for --bfloat16; set PYTHON to use another")
    return arguments


def refuse_to_replace(path: Path) -> NoReturn:
    raise FileExistsError(f"{path}: this would overwrite other work. Choose another name, or replace it with --force")


def check_network(engine: str, path: Path) -> None:
    """The engine says what is wrong with a bad file."""
    if subprocess.run([engine, f"--network={path}"], input=b"").returncode != 0:
        sys.exit(1)


@contextmanager
def locked_run(lock: Path) -> Iterator[None]:
    """For a run that has a folder to itself, and that can be resumed."""
    with open(lock, "w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BlockingIOError("another run is using that folder") from None
        try:
            yield
        except KeyboardInterrupt:
            raise InterruptedError("interrupted; the same command carries on") from None


@contextmanager
def explained_failures(program: str) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # As Ctrl-C, so that our children end too.
    try:
        yield
    except subprocess.CalledProcessError as error:
        sys.exit(f"{program}: {Path(error.cmd[0]).name} {error.cmd[1]} failed")
    except (OSError, ValueError, UnusableGames, FloatingPointError) as error:
        sys.exit(f"{program}: {error}")
    except KeyboardInterrupt:
        sys.exit(f"{program}: interrupted")
