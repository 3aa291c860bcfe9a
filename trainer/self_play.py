"""Has the engine play games: by itself, in shards through a scheduler, or with PyTorch as its network."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import torch

from trainer.batches import read_counts, read_tensor
from trainer.network import INPUTS, Network


@torch.no_grad()
def serve_network(network: Network, questions: IO[bytes], answers: IO[bytes]) -> None:
    """Answers `ziggurat training-games --remote` until it ends."""
    with suppress(EOFError, BrokenPipeError):
        while True:
            cells, count = read_counts(questions)
            side = round(cells**0.5)
            inputs = read_tensor(questions, torch.int8, count, side, side, INPUTS)
            prediction = network(inputs.to(network.stem.bias.device))
            answers.write(torch.cat([prediction.value[:, None], prediction.policy], 1).cpu().numpy().tobytes())
            answers.flush()


@dataclass
class Arena:
    """Commands run in `folder`, so that paths may be relative to it. A list repeats its flag."""

    engine: str
    scheduler: str
    folder: Path
    jobs: int

    def play(self, event: str, out: Path, shards: int, **flags: object) -> None:
        words = [event, *as_words(concurrency=self.jobs if shards == 1 else 1, **flags)]
        if shards == 1:
            self.run([self.engine, *words, f"--out={out}"])
        else:
            self.run([self.scheduler, str(shards), str(out), *words])

    def play_batched(self, network: Network, /, out: Path, games_at_once: int, **flags: object) -> None:
        words = as_words(concurrency=games_at_once, out=out, **flags)
        self.run([self.engine, "training-games", "--remote", *words], lambda *pipes: serve_network(network, *pipes))

    def run(self, command: list[str], talk: Callable[[IO[bytes], IO[bytes]], None] | None = None) -> None:
        path = f"{Path(self.engine).parent}:{os.environ['PATH']}"
        environment = os.environ | {"ZIGGURAT": self.engine, "PATH": path, "SBATCH_WAIT": "1"}
        pipe = subprocess.PIPE if talk else subprocess.DEVNULL
        tied = ["setpriv", "--pdeathsig=TERM", *command]  # So that it ends even if this process is killed outright.
        with subprocess.Popen(tied, cwd=self.folder, env=environment, stdin=pipe, stdout=pipe) as runner:
            try:
                if talk and runner.stdout and runner.stdin:
                    talk(runner.stdout, runner.stdin)
                runner.wait()
            except KeyboardInterrupt:
                runner.terminate()
                runner.communicate()
                raise
        if runner.returncode != 0:
            raise subprocess.CalledProcessError(runner.returncode, command)


def as_words(**flags: object) -> list[str]:
    return [
        f"--{key.replace('_', '-')}={each}"
        for key, value in flags.items()
        for each in (value if isinstance(value, list) else [value])
    ]
