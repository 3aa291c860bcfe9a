"""One round of training: self-play, fitting and a gate. Each step leaves files, and is skipped if it has."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import torch

from trainer.fit import BATCH, fit, measure, prepare
from trainer.samples import Samples, read_folder

Result = dict[str, Any]  # A round's result.json.

PASS_MARK = 0.5
NEAR_MISS = 0.4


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


def report(number: int, news: str) -> None:
    print(f"round {number}: {news}", file=sys.stderr)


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

    def rounds_done(self) -> int:
        return max((result["round"] for result in self.results()), default=0)

    def best(self) -> Path | None:
        """The last network that passed its gate."""
        return self.last_network(result for result in self.results() if result["passed"])

    def student(self) -> Path | None:
        """The network to fit further. What a near miss has learned is kept, and a clear failure is dropped."""
        return self.last_network(
            result for result in self.results() if result["passed"] or result["score"] >= NEAR_MISS
        )

    def last_network(self, results: Iterable[Result]) -> Path | None:
        if numbers := [result["round"] for result in results]:
            return self.place(max(numbers)) / "candidate.network"
        path = self.folder / "start.network"
        return path if path.exists() else None

    def publish(self, network: Path) -> None:
        shutil.copy(network, self.folder / "best.part")
        (self.folder / "best.part").replace(self.folder / "best.network")

    def plan_round(self, number: int, wanted: Plan) -> Plan:
        """A round that has games keeps its plan, which its folders would insist on."""
        place = self.place(number)
        path = place / "plan.json"
        if path.exists() and any(games.stat().st_size for games in place.rglob("games.jsonl")):
            plan = Plan(**json.loads(path.read_text()))
            if plan != wanted:
                report(number, f"keeping the flags that it began with; delete {place} to use the new ones")
            return plan
        if place.exists():
            shutil.rmtree(place)
        place.mkdir()
        write_json(path, asdict(wanted))
        return wanted

    def run_round(self, wanted: Plan) -> Result:
        number = self.rounds_done() + 1
        place = self.place(number)
        plan = self.plan_round(number, wanted)

        started = core_seconds()
        self.play(plan, number)
        if not (place / "fit.json").exists():
            write_json(place / "fit.json", self.learn(plan, number))
        score = self.gate(plan, number)
        result = {"round": number, **json.loads((place / "fit.json").read_text()), "score": score}
        result |= {"passed": score is None or score >= PASS_MARK, "core_seconds": round(core_seconds() - started)}
        if result["passed"]:
            self.publish(place / "candidate.network")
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
        environment = os.environ | {"ZIGGURAT": self.engine, "PATH": path, "SBATCH_WAIT": "1"}
        with subprocess.Popen(command, cwd=self.folder, env=environment, stdout=subprocess.DEVNULL) as runner:
            try:
                runner.wait()
            except KeyboardInterrupt:
                runner.terminate()
                runner.wait()
                raise
        if runner.returncode != 0:
            raise subprocess.CalledProcessError(runner.returncode, command)

    def play(self, plan: Plan, number: int) -> None:
        """With no network yet, the circuit plays."""
        best = self.best()
        player: dict[str, object] = {"eval": "circuit", "adjudicate": 10}
        if best:
            player = {"lessons": 1, "network": best.relative_to(self.folder)}
        report(number, "self-play")
        self.hold("selfplay", self.place(number) / "games", plan.shards, size=plan.size, games=plan.games,
                  nodes=plan.nodes, memory=32, seed=plan.seed + number, opening_moves=1 + (number + 1) % 4, **player)

    def learn(self, plan: Plan, number: int) -> Result:
        report(number, "fitting")
        recent = range(max(1, number - plan.window + 1), number + 1)
        window = [each for each in recent if (self.place(each) / "games").exists()]
        self.samples = {
            each: self.samples.get(each) or list(read_folder(self.engine, self.place(each) / "games").values())
            for each in window
        }
        fresh = self.samples[number]
        positions = sum(len(pool) for pool in fresh)

        torch.manual_seed(plan.seed + number)
        network = prepare(self.student(), plan.channels, plan.blocks, plan.bfloat16)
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
        best = self.best()
        if best is None or plan.gate_games == 0:
            return None
        out = self.place(number) / "gate"
        program = shlex.quote(Path(self.engine).name)  # Found on the PATH, so that the folder may be moved.
        engines = [
            f"{program} --threads 1 --memory 32 --nodes {plan.gate_nodes} --network {path.relative_to(self.folder)}"
            for path in (self.place(number) / "candidate.network", best)
        ]
        report(number, "gate, with the new network as the first engine")
        self.hold("match", out, plan.shards, engine=engines, size=plan.size, games=plan.gate_games,
                  seed=plan.seed + number, adjudicate=1)
        candidate = json.loads((out / "summary.json").read_text())["engines"][0]
        return float(candidate["wins"] / (candidate["wins"] + candidate["losses"]))
