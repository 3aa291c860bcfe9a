"""Has the engine play games: by itself, in shards through a scheduler, or with PyTorch as its network."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray
from ziggurat_hex import training

from trainer.batches import SAMPLES
from trainer.files import replace_file
from trainer.network import Network

GAMES_PER_REPORT = 500


def play_batched(network: Network, out: Path, games: int, **flags: Any) -> None:
    """Adds the games that the folder lacks. The flags are the package's play_batched's, with paths for files."""
    path = out / SAMPLES
    out.mkdir(parents=True, exist_ok=True)
    played = training.games_by_number(path.read_bytes()) if path.exists() else {}
    replace_file(path, b"".join([training.SAMPLES_HEADER, *played.values()]))  # A kill may have cut the last short.
    missing = [number for number in range(1, games + 1) if number not in played]
    done = len(played)

    def logits_of(inputs: NDArray[Any]) -> NDArray[Any]:
        logits: NDArray[Any] = network.logits(torch.from_numpy(inputs)).cpu().numpy()
        return logits

    def keep(game: bytes) -> None:
        nonlocal done
        with path.open("ab") as file:
            file.write(game)
        if (done := done + 1) % GAMES_PER_REPORT == 0:
            print(f"{done}/{games} games", file=sys.stderr)

    flags |= {name: Path(flags[name]).read_bytes() for name in ("starts", "blind_spots") if name in flags}
    training.play_batched(missing, logits_of, keep, **flags)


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

    def run(self, command: list[str]) -> None:
        path = f"{Path(self.engine).parent}:{os.environ['PATH']}"
        environment = os.environ | {"ZIGGURAT": self.engine, "PATH": path, "SBATCH_WAIT": "1"}
        unused = subprocess.DEVNULL
        tied = ["setpriv", "--pdeathsig=TERM", *command]  # So that it ends even if this process is killed outright.
        with subprocess.Popen(tied, cwd=self.folder, env=environment, stdin=unused, stdout=unused) as runner:
            try:
                runner.wait()
            except KeyboardInterrupt:
                runner.terminate()
                runner.wait()
                raise
        if runner.returncode != 0:
            raise subprocess.CalledProcessError(runner.returncode, command)


def as_words(**flags: object) -> list[str]:
    return [
        f"--{key.replace('_', '-')}={each}"
        for key, value in flags.items()
        for each in (value if isinstance(value, list) else [value])
    ]
