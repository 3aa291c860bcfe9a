"""Self-play and fitting, which take turns on the GPU about once a second."""

import io
import time
from pathlib import Path

import torch
from ziggurat_hex.training import start_games

from trainer.batches import openings_to_imitate, without_values
from trainer.files import replace_file
from trainer.fit import check_not_diverged, falling, prepare
from trainer.gpu.fit import Learner
from trainer.gpu.inference import Inference
from trainer.gpu.native import DEVICE
from trainer.gpu.plan import Plan
from trainer.gpu.self_play import SelfPlay
from trainer.gpu.window import SlidingWindow
from trainer.network_file import load_network, save_network
from trainer.rounding import rounded

VISITS_PER_TURN = 32
FEWEST_STEPS_PER_TURN = 16
TURNS_PER_PART = 12  # Over about this many, the steps that new games have earned are spread.
STEPS_PER_IMITATION = 24
STEADY_SHARE = 0.45  # Of the run's time. After it the rate falls to zero.
PLAYING_SHARE = 0.97  # The rest lets the last games be fitted too.
SECONDS_PER_REPORT = 30
REPORTS_PER_SAVE = 4


class Run:
    def __init__(self, plan: Plan) -> None:
        self.started = time.monotonic()
        self.plan = plan
        self.checkpoint = plan.folder / "state.pt"
        state = torch.load(self.checkpoint, "cpu", weights_only=True) if self.checkpoint.exists() else {}
        self.started -= state.get("seconds", 0)
        self.window = SlidingWindow(plan, state.get("games", 0))
        seed = plan.seed + self.window.played
        torch.manual_seed(seed)

        network, self.provenance = load_network(plan.folder / "start.network")
        channels, blocks = state.get("shape", (plan.channels, plan.blocks))
        self.learner = Learner(prepare(network, channels, blocks, bfloat16=DEVICE.type == "cuda"))
        if state:
            self.learner.restore(state["learner"])
        self.player = Inference(self.learner.averaged)

        self.batches = self.window.batches()
        self.imitated = None
        if plan.starts and plan.imitate is not None:
            openings = openings_to_imitate(Path(plan.starts), plan.imitate, seed)
            self.imitated = without_values(self.window.batches(openings, ahead=4))
        starts = start_games(Path(plan.starts).read_bytes()) if plan.starts else []
        self.self_play = SelfPlay(plan.games_by_side(), plan.nodes, seed, starts, plan.starts_share / 100)

        self.owed_steps = 0.0
        self.losses: list[torch.Tensor] = []  # This and the next two, since the last report.
        self.nodes = 0
        self.playing_seconds = 0.0

    def seconds(self) -> float:
        return time.monotonic() - self.started

    def done(self) -> float:
        return self.seconds() / (60 * self.plan.minutes)

    def run(self) -> None:
        self.self_play.check(self.player)
        reports, reported = 0, self.seconds()
        try:
            while self.done() < 1:
                self.take_turn()
                if self.seconds() - reported >= SECONDS_PER_REPORT:
                    reports, reported = reports + 1, self.seconds()
                    self.report()
                    if reports % REPORTS_PER_SAVE == 0:
                        self.save()
        except KeyboardInterrupt:
            self.batches = self.window.batches()  # It may have ended the others.
            self.save()
            raise
        if not self.learner.steps:
            raise ValueError("the time was up before there were games enough to fit: raise --minutes")
        self.save()
        self.report()

    def take_turn(self) -> None:
        if self.done() < PLAYING_SHARE or not self.window.parts:
            self.play()
        else:
            self.window.close_part()
            self.owed_steps = FEWEST_STEPS_PER_TURN
        self.owed_steps += self.window.slide() * self.plan.reuse * self.trust() / self.plan.batch
        self.fit()

    def play(self) -> None:
        started = time.monotonic()
        self.player.refresh()
        self.window.add(self.self_play.play(self.player, VISITS_PER_TURN))
        self.nodes += VISITS_PER_TURN * sum(self.plan.games_by_side().values())
        self.playing_seconds += time.monotonic() - started

    def trust(self) -> float:
        """Trained weights that are fitted to few games at the full rate unlearn the rest."""
        return min(1, 4 * self.window.games / self.plan.window)

    def fit(self) -> None:
        rate = falling(self.plan.rate * self.trust() ** 0.5, self.done(), STEADY_SHARE)
        steps = int(min(self.owed_steps, max(FEWEST_STEPS_PER_TURN, self.owed_steps / TURNS_PER_PART)))
        self.owed_steps -= steps
        for _ in range(steps):
            if self.imitated and self.learner.steps % STEPS_PER_IMITATION == 0:
                self.learner.step(next(self.imitated), rate)
            self.losses.append(self.learner.step(next(self.batches), rate))
        check_not_diverged([self.learner.weights])

    def report(self) -> None:
        news = f"{self.seconds() / 60:.1f} minutes: {self.window.played} games, {self.learner.steps} batches"
        if self.playing_seconds:
            news += f", {self.nodes / self.playing_seconds:.0f} nodes a second for {self.playing_seconds:.0f} s"
        if self.losses:
            policy, value, _ = torch.stack(self.losses).mean(0).tolist()
            news += f", policy loss {policy:.3f}, value loss {value:.3f}"
        print(news, flush=True)
        self.losses, self.nodes, self.playing_seconds = [], 0, 0

    def save(self) -> None:
        if not self.learner.steps:
            return
        check_not_diverged([self.learner.weights])
        network = self.learner.averaged
        state = {"shape": [network.channels, len(network.blocks)], "learner": self.learner.state()}
        file = io.BytesIO()
        torch.save(state | {"seconds": int(self.seconds()), "games": self.window.played}, file)
        replace_file(self.checkpoint, file.getvalue())
        if self.window.parts:
            provenance = self.provenance._replace(games=self.provenance.games + self.window.played)
            save_network(rounded(network, self.batches), provenance, self.plan.folder / "best.network")
