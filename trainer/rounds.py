"""One round of training: self-play, fitting and, now and then, a rating. A kill loses little of any step."""

import io
import json
import math
import os
import shlex
import shutil
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ziggurat_hex.training import SAMPLES_HEADER, Window

from trainer.batches import BATCH, SAMPLES, batches_of, samples_of, window_of
from trainer.files import replace_file, write_json
from trainer.fit import Learner, Losses, falling, measure, prepare
from trainer.network import fresh_network
from trainer.network_file import Provenance, load_network, save_network
from trainer.plan import RATING_FLAGS, SELF_PLAY_FLAGS, Plan
from trainer.revival import revive
from trainer.rounding import rounded
from trainer.self_play import Arena, play_batched

Result = dict[str, Any]  # A round's result.json.

CHECKPOINT = "state.pt"
SHORTEST_WINDOW = 20  # Rounds. Past that, the earlier half of a run is too weak to learn from.
ENOUGH_GAMES = 10_000  # Trained weights that are fitted to fewer, at the full rate, unlearn the rest.
STEPS_PER_IMITATION = 8
MEASURED_BATCHES = 20
REVIVAL_BATCHES = 8
FEWEST_GAMES_FOR_REVIVAL = 1000  # In fewer, a channel may only be waiting for its pattern.
SECONDS_PER_CHECKPOINT = 120
SECONDS_PER_RATING = 3600  # Core-seconds.


def report(number: int, news: str) -> None:
    print(f"round {number}: {news}", file=sys.stderr)


def core_seconds() -> float:
    return sum(os.times()[:4])


def rounds_in_window(plan: Plan, number: int, recorded_games: int) -> int:
    """The later half of the run, which may have begun long before its folder did."""
    return min(plan.window, max(SHORTEST_WINDOW, number // 2, recorded_games // plan.games // 2))


def has_games(place: Path) -> bool:
    return any(path.stat().st_size > len(SAMPLES_HEADER) for path in place.glob("games/**/games.*"))


class Training:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.folder = arena.folder
        self.start = self.folder / "start.network"
        self.best = self.folder / "best.network"

    def place(self, number: int) -> Path:
        return self.folder / f"round-{number:03}"

    def results(self) -> list[Result]:
        found = [json.loads(path.read_text()) for path in self.folder.glob("round-*/result.json")]
        return sorted(found, key=lambda result: result["round"])

    def rounds_done(self) -> int:
        return max((result["round"] for result in self.results()), default=0)

    def core_hours(self) -> float:
        return sum(result["core_seconds"] for result in self.results()) / 3600

    def begin(self, start: Path | None, plan: Plan, force: bool) -> None:
        """Sees to it that there are weights to play with."""
        trained = self.best.exists() and not (self.start.exists() and self.start.read_bytes() == self.best.read_bytes())
        if start and not any(self.folder.glob("round-*")) and (force or not trained):
            replace_file(self.start, start.read_bytes())
            replace_file(self.best, start.read_bytes())
        elif start and not (self.start.exists() and self.start.read_bytes() == start.read_bytes()):
            print(f"train: ignoring --start, since {self.folder} was begun from other weights", file=sys.stderr)
        if self.best.exists():
            return
        if done := self.rounds_done():
            replace_file(self.best, (self.place(done) / "candidate.network").read_bytes())
        elif self.start.exists():
            replace_file(self.best, self.start.read_bytes())
        else:
            torch.manual_seed(plan.seed)
            save_network(fresh_network(plan.channels, plan.blocks), Provenance(calibration=1), self.best)

    def plan_round(self, number: int, wanted: Plan) -> Plan:
        """A step that has games keeps its flags, which its folders would insist on."""
        place = self.place(number)
        path = place / "plan.json"
        if path.exists() and has_games(place):
            keys = SELF_PLAY_FLAGS + (RATING_FLAGS if any(place.glob("rating/**/games.jsonl")) else ())
            kept = {key: value for key, value in json.loads(path.read_text()).items() if key in keys}
            if replace(wanted, **kept) != wanted:
                report(number, f"keeping the flags that its games began with; delete {place} to use the new ones")
            wanted = replace(wanted, **kept)
        elif place.exists():
            shutil.rmtree(place)
        place.mkdir(exist_ok=True)
        write_json(path, asdict(wanted))
        return wanted

    def run_round(self, wanted: Plan, last_round: float, most_hours: float) -> Result:
        number = self.rounds_done() + 1
        place = self.place(number)
        plan = self.plan_round(number, wanted)

        spent = place / "spent.json"
        started = core_seconds() - (json.loads(spent.read_text()) if spent.exists() else 0)
        try:
            return self.finish_round(plan, number, started, last_round, most_hours)
        except KeyboardInterrupt:
            write_json(spent, core_seconds() - started)
            raise

    def finish_round(self, plan: Plan, number: int, started: float, last_round: float, most_hours: float) -> Result:
        place = self.place(number)
        if not (place / "fit.json").exists():
            self.play(plan, number)
            write_json(place / "fit.json", self.learn(plan, number, started))
        replace_file(self.best, (place / "candidate.network").read_bytes())
        result: Result = {"round": number, **json.loads((place / "fit.json").read_text())}
        spent = core_seconds() - started
        last = number >= last_round or self.core_hours() + round(spent) / 3600 >= most_hours
        if plan.rating_games and (last or self.seconds_since_rating() + spent >= SECONDS_PER_RATING):
            result["rating"] = self.rate(plan, number)
        result["core_seconds"] = round(core_seconds() - started)
        write_json(place / "result.json", result)
        (self.place(number - 1) / CHECKPOINT).unlink(missing_ok=True)
        return result

    def play(self, plan: Plan, number: int) -> None:
        out = self.place(number) / "games"
        if matches := [str(path.parent) for path in out.glob("shards/*/games.jsonl")]:
            self.arena.run([self.arena.engine, "merge", *matches, f"--out={out}"])
        if (out / "games.jsonl").exists():
            return  # A match folder takes no more games.
        report(number, "self-play")
        flags: dict[str, Any] = {"size": plan.size, "games": plan.games, "nodes": plan.nodes}
        flags["seed"] = plan.seed + number
        if plan.starts:
            flags |= {"starts": plan.starts, "starts_share": plan.starts_share}
        if earlier := self.games_of(number - 1):
            flags["blind_spots"] = earlier[0] / SAMPLES
        if plan.batched:
            network = prepare(load_network(self.best)[0], 0, 0, plan.bfloat16)
            play_batched(network, out, games_at_once=plan.batched, **flags)
        else:
            self.arena.play("training-games", out, plan.shards, network=self.best.name, **flags)

    def games_of(self, number: int) -> list[Path]:
        """Nothing if they have been deleted. A match folder gains a file of samples, which is quicker to read."""
        games = self.place(number) / "games"
        if not (games / SAMPLES).exists() and (games / "games.jsonl").exists():
            replace_file(games / SAMPLES, samples_of(games))
        return [games] if (games / SAMPLES).exists() else []

    def load_learner(self, plan: Plan, number: int) -> tuple[Learner, list[Losses]]:
        """With the losses of the steps that this round has taken. The weights alone are enough to go on from."""
        torch.manual_seed(plan.seed + number)
        network = prepare(load_network(self.best)[0], plan.channels, plan.blocks, plan.bfloat16)
        learner = Learner(network, self.arena.jobs)
        own, last = (self.place(each) / CHECKPOINT for each in (number, number - 1))
        # The last round's state is of no use if other weights have been put in the place of its own.
        goes_on = last.exists() and last.with_name("candidate.network").read_bytes() == self.best.read_bytes()
        if not own.exists() and not goes_on:
            return learner, []
        state = torch.load(own if own.exists() else last, "cpu", weights_only=True)
        if state["shape"] != [network.channels, len(network.blocks)]:
            return learner, []
        learner.restore(state["learner"])
        return learner, [Losses(*each) for each in state["losses"].tolist()] if own.exists() else []

    def save_learner(self, learner: Learner, number: int, losses: list[Losses]) -> None:
        shape = [learner.network.channels, len(learner.network.blocks)]
        file = io.BytesIO()
        torch.save({"shape": shape, "losses": torch.tensor(losses), "learner": learner.state()}, file)
        replace_file(self.place(number) / CHECKPOINT, file.getvalue())

    def learn(self, plan: Plan, number: int, started: float) -> Result:
        report(number, "fitting")
        fit_started = time.monotonic()
        player, before = load_network(self.best)
        learner, losses = self.load_learner(plan, number)
        fresh = window_of(self.games_of(number), plan.seed)
        player = prepare(player, 0, 0, plan.bfloat16)
        unseen = measure(player, batches_of(fresh), min(MEASURED_BATCHES, 1 + fresh.positions // BATCH))

        span = rounds_in_window(plan, number, before.games)
        folders = [path for each in range(max(1, number - span + 1), number + 1) for path in self.games_of(each)]
        seed = (plan.seed + number << 20) + len(losses)
        window = window_of(folders, seed)
        batches, imitated = batches_of(window), plan.imitated(seed)
        trust = self.trust_in(window, before.games + fresh.games)
        if trust < 1:
            report(number, f"the window has few games, so the rate and the batches are scaled by {trust:.2f}")
        positions = plan.finish * window.positions if plan.finish else plan.reuse * fresh.positions
        steps = 2 + int(trust * positions / BATCH)
        if not losses and window.games >= FEWEST_GAMES_FOR_REVIVAL:
            samples = [next(batches).inputs for _ in range(REVIVAL_BATCHES)]
            if revived := revive([learner.network, learner.averaged], samples):
                report(number, f"revived {revived} dead channels")
        saved = time.monotonic()
        while len(losses) < steps:
            rate = trust * (falling(plan.rate, len(losses) / steps) if plan.finish else plan.rate)
            if imitated and len(losses) % STEPS_PER_IMITATION == 0:
                learner.step(next(imitated), rate)
            losses.append(Losses(*learner.step(next(batches), rate)))
            if len(losses) == steps or time.monotonic() - saved >= SECONDS_PER_CHECKPOINT:
                self.save_learner(learner, number, losses)
                saved = time.monotonic()
                report(number, f"fitted {len(losses)}/{steps} batches")

        candidate = rounded(learner.network if plan.finish else learner.averaged, batches)
        result: Result = {"games": fresh.games, "positions": fresh.positions, "window_games": window.games}
        result |= {"steps": steps, "fit_seconds": round(time.monotonic() - fit_started), "unseen": unseen._asdict()}
        result |= {"trained": Losses(*np.mean(losses, 0).tolist())._asdict(), "finish": plan.finish}
        if plan.starts:
            real = Window()
            real.add_held_out(Path(plan.starts).read_bytes())
            if real.positions:
                result["held_out"] = measure(candidate, batches_of(real), MEASURED_BATCHES)._asdict()
        hours = before.core_hours + (core_seconds() - started) / 3600
        provenance = before._replace(core_hours=hours, games=before.games + fresh.games)
        save_network(candidate, provenance, self.place(number) / "candidate.network")
        return result

    def trust_in(self, window: Window, recorded_games: int) -> float:
        """Scales the rate and the steps. It is below 1 while the window has few of the games behind the weights."""
        planned = sum(json.loads(path.read_text())["games"] for path in self.folder.glob("round-*/plan.json"))
        played = max(planned, recorded_games)
        return min(1, math.sqrt(window.games / (ENOUGH_GAMES if self.start.exists() else min(ENOUGH_GAMES, played))))

    def seconds_since_rating(self) -> float:
        seconds = 0
        for result in self.results():
            seconds = 0 if result.get("rating") else seconds + result["core_seconds"]
        return seconds

    def rate(self, plan: Plan, number: int) -> Result | None:
        """Elo against the weights that the run began from, or else those of its first round."""
        candidate = self.place(number) / "candidate.network"
        opponent = self.start if self.start.exists() else min(self.folder.glob("round-*/candidate.network"))
        if opponent == candidate:
            return None
        program = shlex.quote(Path(self.arena.engine).name)  # Found on the PATH, so that the folder may be moved.
        engines = [
            f"{program} --threads 1 --memory 32 --nodes {plan.rating_nodes} --network {path.relative_to(self.folder)}"
            for path in (candidate, opponent)
        ]
        out = self.place(number) / "rating"
        report(number, "rating, with the new network as the first engine")
        self.arena.play("match", out, plan.shards, engine=engines, size=plan.rating_size, games=plan.rating_games,
                        seed=plan.seed + number, adjudicate=1)
        own = json.loads((out / "summary.json").read_text())["engines"][0]
        return {"wins": own["wins"], "losses": own["losses"], "elo": own["against"][0]["elo"]}
