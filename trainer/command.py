"""What the command lines of scripts/train and scripts/refit share."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from trainer.network import has_bfloat16


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_with_fitting_flags(parser: argparse.ArgumentParser) -> argparse.Namespace:
    add = parser.add_argument
    add("--rate", type=float, default=0.01, help="the highest learning rate")
    add("--channels", type=int, default=32, choices=range(16, 129, 16), help="widen the network to at least this")
    add("--blocks", type=int, default=4, choices=range(1, 33), metavar="N", help="deepen it to at least this")
    add("--bfloat16", action="store_true", help="fit in short floats: twice as quick where the processor has them")
    add("--jobs", type=positive, default=os.cpu_count(), help="cores to use on this machine")
    arguments = parser.parse_args()
    if arguments.bfloat16 and not has_bfloat16():
        parser.error(f"PyTorch {torch.__version__} is too old for --bfloat16; set PYTHON to use another")
    return arguments


def check_network(engine: str, path: Path) -> None:
    """The engine says what is wrong with a bad file."""
    subprocess.run([engine, f"--network={path}"], input=b"", check=True)


@contextmanager
def explained_failures(program: str) -> Iterator[None]:
    try:
        yield
    except subprocess.CalledProcessError as error:
        sys.exit(f"{program}: {Path(error.cmd[0]).name} {error.cmd[1]} failed")
    except OSError as error:
        sys.exit(f"{program}: {error}")
    except KeyboardInterrupt:
        sys.exit(f"{program}: interrupted")
