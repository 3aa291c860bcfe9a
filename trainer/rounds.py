"""One round of training: self-play, fitting and a gate. Each step leaves files, and is skipped if it has."""

import json
import os
import shlex
import shutil
import subprocess
import time
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import torch

from trainer.fit import BATCH, fit, measure, prepare
from trainer.samples import Samples, read_folder

Result = dict[str, Any]


@dataclass
class Plan:
    """What a round does. __main__.py explains each field."""

    size: str
    games: int
    nodes: int
    window: int
    reuse: float
    rate: float
    gate_games: int
    gate_nodes: int
    channels: int
    blocks: int
    bfloat16: bool
    shards: int
    seed: int


def write_json(path: Path, value: object) -> None:
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(value) + "\n")
    draft.replace(path)


def core_seconds() -> float:
    return sum(os.times()[:4])


class Training:
    def __init__(self, folder: Path, engine: str, scheduler: str, jobs: int) -> None:
        self.folder = folder
        self.engine = engine
        self.scheduler = scheduler
        self.jobs = jobs
        self.samples: dict[int, list[Samples]] = {}  # By round.

    def place(self, number: int) -> Path:
        return self.folder / f"round-{number:03}"

    def results(self) -> list[Result]:
        return [json.loads(path.read_text()) for path in sorted(self.folder.glob("round-*/result.json"))]

    def failures_in_a_row(self) -> int:
        return len(list(takewhile(lambda result: not result["passed"], reversed(self.results()))))

    def latest(self, passed: bool) -> Path | None:
        """The last network made, or the last that passed its gate."""
        numbers = [result["round"] for result in self.results() if result["passed"] or not passed]
        path = self.place(max(numbers)) / "candidate.network" if numbers else self.folder / "start.network"
        return path if path.exists() else None

    def run_round(self, wanted: Plan) -> Result:
        number = len(self.results()) + 1
        place = self.place(number)
        place.mkdir(exist_ok=True)
        # A round that was begun keeps its plan, which its folders would insist on.
        if not (place / "plan.json").exists():
            write_json(place / "plan.json", asdict(wanted))
        plan = Plan(**json.loads((place / "plan.json").read_text()))

        started = core_seconds()
        self.play(plan, number)
        if not (place / "fit.json").exists():
            write_json(place / "fit.json", self.learn(plan, number))
        score = self.gate(plan, number)
        result = {"round": number, **json.loads((place / "fit.json").read_text()), "score": score}
        result |= {"passed": score is None or score >= 0.5, "core_seconds": round(core_seconds() - started)}
        if result["passed"]:
            shutil.copy(place / "candidate.network", self.folder / "best.part")
            (self.folder / "best.part").replace(self.folder / "best.network")
        write_json(place / "result.json", result)
        return result

    def hold(self, event: str, out: Path, shards: int, **flags: object) -> None:
        """Runs `ziggurat match` or `selfplay` to its end, in our folder. A list repeats its flag."""
        words = [event, f"--concurrency={self.jobs if shards == 1 else 1}"]
        for key, value in flags.items():
            words += [f"--{key.replace('_', '-')}={each}" for each in (value if isinstance(value, list) else [value])]
        command = [self.engine, *words, f"--out={out}"]
        if shards > 1:
            command = [self.scheduler, str(shards), str(out), *words]
        path = f"{Path(self.engine).parent}:{os.environ['PATH']}"
        environment = os.environ | {"ZIGGURAT": self.engine, "PATH": path}
        subprocess.run(command, cwd=self.folder, env=environment, stdout=subprocess.DEVNULL, check=True)

    def play(self, plan: Plan, number: int) -> None:
        """With no network yet, the circuit plays."""
        best = self.latest(passed=True)
        player: dict[str, object] = {"eval": "circuit", "adjudicate": 10}
        if best:
            player = {"lessons": 1, "network": best.relative_to(self.folder)}
        self.hold("selfplay", self.place(number) / "games", plan.shards, size=plan.size, games=plan.games,
                  nodes=plan.nodes, memory=32, seed=plan.seed + number, opening_moves=1 + (number + 1) % 4, **player)

    def learn(self, plan: Plan, number: int) -> Result:
        window = range(max(1, number - plan.window + 1), number + 1)
        self.samples = {
            each: self.samples.get(each) or list(read_folder(self.engine, self.place(each) / "games").values())
            for each in window
        }
        fresh = self.samples[number]
        positions = sum(len(pool) for pool in fresh)

        torch.manual_seed(plan.seed + number)
        network = prepare(self.latest(passed=False), plan.channels, plan.blocks, plan.bfloat16)
        unseen = measure(network, fresh, count=min(20, 1 + positions // BATCH))
        steps = 2 + int(plan.reuse * positions / BATCH)
        started = time.monotonic()
        pools = [pool for each in window for pool in self.samples[each]]
        trained = fit(network, pools, steps, plan.rate, plan.seed + number, self.jobs)
        network.save(self.place(number) / "candidate.network")
        return {"positions": positions, "steps": steps, "fit_seconds": round(time.monotonic() - started),
                "unseen": unseen._asdict(), "trained": trained._asdict()}

    def gate(self, plan: Plan, number: int) -> float | None:
        """The new network's score against the best so far."""
        best = self.latest(passed=True)
        if best is None or plan.gate_games == 0:
            return None
        out = self.place(number) / "gate"
        program = shlex.quote(Path(self.engine).name)  # Found on the PATH, so that the folder may be moved.
        engines = [
            f"{program} --threads 1 --memory 32 --nodes {plan.gate_nodes} --network {path.relative_to(self.folder)}"
            for path in (self.place(number) / "candidate.network", best)
        ]
        self.hold("match", out, plan.shards, engine=engines, size=plan.size, games=plan.gate_games,
                  seed=plan.seed + number, adjudicate=1)
        candidate = json.loads((out / "summary.json").read_text())["engines"][0]
        return float(candidate["wins"] / (candidate["wins"] + candidate["losses"]))
