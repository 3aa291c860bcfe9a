"""Run by `.ci/run training`, which sets ZIGGURAT to the engine."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
import torch

from trainer.__main__ import main
from trainer.calibrate import Forecast, surprise
from trainer.fit import find_gradients, fit, measure
from trainer.network import ACTIVATION_UNIT, INPUTS, MAX_ACTIVATION, SUM_UNIT, Clip, Network, has_bfloat16
from trainer.rounds import Training, write_json
from trainer.samples import UnusableGames, place_of, read_folder, read_games

ROOT = Path(__file__).resolve().parents[2]
BUILTIN = ROOT / "engine/network/builtin.network"
ENGINE = os.environ["ZIGGURAT"]


def run(*command, text=""):
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def clip_to_bytes(x):
    return (x.clamp(0, MAX_ACTIVATION) * ACTIVATION_UNIT + 0.5).floor() / ACTIVATION_UNIT


@torch.no_grad()
def predict_with_rounding(network, inputs):
    """Rounds activations and biases as the engine does, which fitting has no time for."""
    for name, module in network.named_modules():
        if name.endswith(("stem", "first", "second")):
            module.bias.mul_(SUM_UNIT).round_().div_(SUM_UNIT)
        elif name.endswith("overview"):
            module.register_forward_hook(lambda _module, _inputs, sums: (sums * SUM_UNIT).trunc() / SUM_UNIT)
    with mock.patch.object(Clip, "apply", clip_to_bytes):
        return network(inputs)


class Inference(unittest.TestCase):
    def check(self, path, size, moves):
        """Black must be to move, since the trainer turns the board for White."""
        planes = np.frombuffer(run(ENGINE, "inputs", "-", text=f"{size} {moves} resign"), np.int8)
        inputs = planes[: -size * size].reshape(-1, size, size, INPUTS)[-1:]
        prediction = predict_with_rounding(Network.load(path), torch.tensor(inputs))

        script = f"boardsize {size}\nplay-game {moves}\neval-network b\neval-network-cells b\n"
        value, cells = run(ENGINE, f"--network={path}", text=script).decode().split("=")[-2:]
        self.assertAlmostEqual(float(value), prediction.value.sigmoid().item(), delta=0.002)
        logits = prediction.policy.reshape(size, size)
        chances = torch.stack([logits[place_of(cell)] for cell in cells.split()[::2]]).softmax(0)
        np.testing.assert_allclose(np.array(cells.split()[1::2], float), chances, atol=0.002)

    def test_the_engine_agrees_with_the_trainer(self):
        for size, moves in ((7, "a4 d4"), (11, "g10 h5 j4 i6 g5 f7"), (19, "a15 j10 e15 o5")):
            self.check(BUILTIN, size, moves)

    def test_a_grown_network_says_the_same(self):
        small = Network.load(BUILTIN)
        large = small.grown(small.channels + 16, len(small.blocks) + 1)
        inputs = torch.randint(64, (2, 9, 9, INPUTS), generator=torch.Generator().manual_seed(1))
        torch.testing.assert_close(large(inputs).policy, small(inputs).policy, atol=1e-3, rtol=1e-3)
        with tempfile.TemporaryDirectory() as folder:
            large.save(Path(folder) / "large.network")
            self.check(Path(folder) / "large.network", 9, "b2 e5")


class Fitting(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            run(ENGINE, "selfplay", "--size=7", "--games=4", "--nodes=10", "--lessons", f"--out={folder}")
            cls.samples = read_folder(ENGINE, Path(folder))[7]

    def test_workers_find_the_same_gradients_as_one(self):
        def gradients(workers):
            network = Network.load(BUILTIN)
            with ThreadPoolExecutor(workers) as executor:
                losses = find_gradients(network, self.samples, executor, workers)
            return [losses, *(weight.grad for weight in network.parameters())]

        torch.testing.assert_close(gradients(3), gradients(1), atol=1e-3, rtol=1e-2)

    def test_the_losses_fall_in_either_precision(self):
        for precision in (torch.float32, torch.bfloat16) if has_bfloat16() else (torch.float32,):
            torch.manual_seed(1)
            network = Network(16, 1)
            network.precision = precision
            before = measure(network, [self.samples], count=1)
            fit(network, [self.samples], steps=15, rate=0.02, seed=1, jobs=2)
            self.assertLess(sum(measure(network, [self.samples], count=1)), sum(before) - 0.1)


class Calibration(unittest.TestCase):
    def test_the_best_factor_undoes_overconfidence(self):
        found = [Forecast(0.9, won) for won in (True, True, True, False)]  # Odds of 9 for 3.
        self.assertAlmostEqual(min((0.25, 0.5, 1), key=lambda factor: surprise(found, factor)), 0.5)

    def test_a_folder_gets_a_table(self):
        with tempfile.TemporaryDirectory() as folder:
            run(ENGINE, "selfplay", "--size=9", "--games=3", "--nodes=10", f"--out={folder}")
            table = run(ROOT / "scripts/calibrate", folder, "--nodes=20").decode()
        self.assertRegex(table, r"(?s)^chance.*% to .*best factor")


class Refitting(unittest.TestCase):
    def test_a_network_without_the_circuit_ignores_it(self):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "blind.network"
            run(ENGINE, "selfplay", "--size=7", "--games=4", "--nodes=10", "--lessons", f"--out={folder}")
            run(ROOT / "scripts/refit", folder, f"--out={out}", "--steps=5", "--channels=16", "--without=circuit")
            self.assertRegex(run(ENGINE, f"--network={out}", "--nodes=9", text="genmove b\n").decode(), r"^= \w\d")
            ignored = (Network.load(out).stem.weight == 0).all(0).all(0).nonzero().flatten().tolist()
        self.assertEqual(ignored, [6, 7, 8, 12, 13, 22, 23, 24, 28, 29])


class Reading(unittest.TestCase):
    GAME = {"size": 5, "opening": ["a1"], "moves": ["a1", "c3"], "winner": "white"}

    def read(self, *games, end=""):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "games.jsonl").write_text("".join(f"{json.dumps(game)}\r\n\n" for game in games) + end)
            return read_games(Path(folder))

    def test_a_line_cut_short_is_no_game(self):
        self.assertEqual(self.read(self.GAME, end='{"size":'), [self.GAME])

    def test_games_that_teach_nothing_are_refused(self):
        for cause, change in (("square", {"size": "5x4"}), ("swap", {"moves": ["a1", "swap-pieces"]}),
                              ("no moves", {"moves": ["a1"]})):
            self.assertRaisesRegex(UnusableGames, cause, self.read, self.GAME | change)
        self.assertRaisesRegex(UnusableGames, "damaged", self.read, end="{\n")
        self.assertRaisesRegex(UnusableGames, "not a self-play folder", read_games, ROOT)


class Rounds(unittest.TestCase):
    TINY = [f"--start={BUILTIN}", *"--size 7 --games 4 --nodes 5 --gate-games 0 --rounds 1 --jobs 1".split()]

    def test_a_bad_flag_does_not_spoil_the_folder(self):
        with tempfile.TemporaryDirectory() as name:
            for flag in ("--size=5x4", "--rate=nan", "--reuse=-1", "--size=25"):
                failed = subprocess.run([ROOT / "scripts/train", name, *self.TINY, flag], capture_output=True)
                self.assertNotEqual(failed.returncode, 0)
                self.assertNotIn(b"Traceback", failed.stderr)
            self.assertEqual((Path(name) / "best.network").read_bytes(), BUILTIN.read_bytes())
            self.assertIn(b"best.network is from round 1", run(ROOT / "scripts/train", name, *self.TINY))

    def test_self_play_ends_with_the_trainer(self):
        with tempfile.TemporaryDirectory() as name:
            command = [ROOT / "scripts/train", name, *self.TINY, "--games=100000"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
                next(line for line in trainer.stderr if "/100000" in line)
                trainer.terminate()
                self.assertIn("interrupted", trainer.stderr.read())  # It closes once all who share it have gone.

    def test_shards_end_with_the_trainer(self):
        with tempfile.TemporaryDirectory() as name:
            command = [ROOT / "scripts/train", name, *self.TINY, "--games=100000", "--shards=2"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
                next(line for line in trainer.stderr if "/50000" in line)
                trainer.terminate()
                self.assertIn("interrupted", trainer.stderr.read())
            self.assertTrue(any(Path(name).glob("round-001/games/shards/*/summary.json")))

    def test_a_released_folder_goes_on(self):
        with tempfile.TemporaryDirectory() as name:
            shutil.copytree(ROOT / "tests/data/c46fe31/training", name, dirs_exist_ok=True)
            self.assertIn(b"from round 3", run(ROOT / "scripts/train", name, *self.TINY, "--rounds=3"))

    def test_other_work_is_not_overwritten(self):
        with tempfile.TemporaryDirectory() as name:
            mine = Path(name) / "best.network"
            mine.write_text("mine")
            games = ROOT / "tests/data/c46fe31/training/round-002/games"
            for command in (["train", name, *self.TINY], ["refit", games, "--out", mine]):
                failed = subprocess.run([ROOT / "scripts" / command[0], *command[1:]], capture_output=True)
                self.assertIn(b"--force", failed.stderr)
                self.assertEqual(mine.read_text(), "mine")

    def test_jobs_follow_the_cores_that_may_be_used(self):
        core = str(min(os.sched_getaffinity(0)))
        self.assertRegex(run("taskset", "-c", core, ROOT / "scripts/train", "--help"), rb"machine \(default:\s+1\)")

    def test_fitting_goes_on_from_a_near_miss_but_not_from_a_rout(self):
        with tempfile.TemporaryDirectory() as folder:
            training = Training(Path(folder), ENGINE, "", 1)
            for number, score in enumerate((0.6, 0.6, 0.47, 0.1), 1):
                training.place(number).mkdir()
                result = {"round": number, "score": score, "passed": score >= 0.5}
                write_json(training.place(number) / "result.json", result)
            shutil.rmtree(training.place(1))
            self.assertEqual(training.rounds_done(), 4)
            self.assertEqual(training.best().parent, training.place(2))
            self.assertEqual(training.student().parent, training.place(3))

    def test_a_run_starts_from_nothing_and_carries_on(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            tiny = "--size 6-7 --games 20 --nodes 10 --gate-games 4 --gate-nodes 5 --channels 16 --blocks 2".split()
            run(ROOT / "scripts/train", folder, *tiny, "--rounds=1")
            first = (folder / "round-001/result.json").read_text()
            run(ROOT / "scripts/train", folder, *tiny, "--rounds=2", "--shards=2")

            self.assertEqual((folder / "round-001/result.json").read_text(), first)
            second = json.loads((folder / "round-002/result.json").read_text())
            self.assertGreater(second["positions"], 0)
            self.assertIn(second["score"], (0, 0.25, 0.5, 0.75, 1))
            self.assertIn("<svg", (folder / "curves.svg").read_text())
            reply = run(ENGINE, f"--network={folder / 'best.network'}", "--nodes=20", text="genmove b\n")
            self.assertRegex(reply.decode(), r"^= [a-k]\d+\n")

    def test_a_failed_gate_still_counts_after_a_kill(self):
        def add_round(training, _plan=None, passed=False):
            number = len(training.results()) + 1
            losses = {"policy": 1, "value": 1}
            result = {"round": number, "positions": 1, "trained": losses, "core_seconds": 1}
            result |= {"score": float(passed), "passed": passed}
            training.place(number).mkdir()
            write_json(training.place(number) / "result.json", result)
            return result

        for gates, rounds in (([True], 3), ([True, False], 3), ([False, True], 4), ([True, False, False], 5)):
            with tempfile.TemporaryDirectory() as folder:
                training = Training(Path(folder), ENGINE, "", 1)
                for passed in gates:
                    add_round(training, passed=passed)
                with (
                    mock.patch("sys.argv", ["train", folder]),
                    mock.patch("trainer.__main__.draw_curves"),
                    mock.patch.object(Training, "run_round", add_round),
                ):
                    main()
                self.assertEqual(len(training.results()), rounds, gates)
