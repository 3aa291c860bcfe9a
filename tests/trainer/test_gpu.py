"""Run by `.ci/run training`. With no GPU, the same games run on the CPU, with PyTorch as their network."""

import io
import itertools
import subprocess
import tempfile
import unittest
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from ziggurat_hex import Board, Engine
from ziggurat_hex.training import PLANES, SAMPLES_HEADER, RealGame, Window

from trainer import fit
from trainer.batches import batches_of
from trainer.gpu import __main__ as command
from trainer.gpu import fit as gpu_fit
from trainer.gpu import self_play
from trainer.gpu.inference import Inference
from trainer.network import Network
from trainer.network_file import load_network

ROOT = Path(__file__).resolve().parents[2]
RELEASED = ROOT / "tests/data/c46fe31/training/best.network"


def small_network():
    return fit.prepare(load_network(RELEASED)[0], 32, 0, bfloat16=False)


def play(side, games, network=None, starts=(), seed=1):
    players = self_play.SelfPlay({side: 16}, 12, seed, list(starts), 1)
    network, played = network or Inference(small_network()), []
    while len(played) < games:
        played += players.play(network, 16)
    return played


def window_of(games):
    window = Window()
    window.add_samples(b"".join([SAMPLES_HEADER, *games]))
    return window


def winner_and_moves(game):
    count = int.from_bytes(game[14:16], "little")
    return ["black", "white"][game[13]], np.frombuffer(game, "<u2", count, offset=22).tolist()


def train(folder, minutes):
    """By a clock that counts how often it is read."""
    small = ["--size=7", "--games=16", "--nodes=8", "--window=64", "--batch=8", "--jobs=1", "--channels=32"]
    words = ["train-gpu", str(folder), f"--start={RELEASED}", f"--minutes={minutes}", *small]
    clock = mock.Mock(monotonic=itertools.count().__next__)
    with mock.patch("sys.argv", words), mock.patch("trainer.gpu.run.time", clock), redirect_stdout(io.StringIO()):
        command.main()


def error_of(folder, *flags):
    words = [ROOT / "scripts/train-gpu", folder, f"--start={RELEASED}", "--minutes=1", *flags]
    return subprocess.run(words, capture_output=True, text=True).stderr


class Games(unittest.TestCase):
    def test_fill_in_and_inputs_are_the_engines(self):
        network = Inference(small_network())
        for side in (7, 12):
            seen = {}

            def watched(inputs, logits):
                seen.update({each[..., PLANES["stones"]].tobytes(): each.copy() for each in inputs.cpu().numpy()})
                network(inputs, logits)

            found = 0
            drawn = window_of(play(side, 16, watched)).draw(400).inputs
            for inputs in drawn:
                stones = inputs[..., PLANES["stones"]]
                if stones.tobytes() in seen:
                    self.assertLessEqual(np.abs(seen[stones.tobytes()].astype(int) - inputs).max(), 1)
                # Half are turned. The engine also fills corners that are made of stones.
                found += stones.tobytes() in seen or stones[::-1, ::-1].tobytes() in seen
            self.assertGreater(found, 0.9 * len(drawn))

    def test_the_solver_agrees_with_each_winner(self):
        engine = Engine(memory_mb=16)
        for game in play(7, 40):
            winner, moves = winner_and_moves(game)
            board = Board(7)
            for move in moves:
                board.play(board.cell(move))
            self.assertEqual(engine.solve(board).winner, winner)

    def test_games_depend_on_the_seed_alone(self):
        self.assertCountEqual(play(7, 8), play(7, 8))
        self.assertNotEqual(sorted(play(7, 8)), sorted(play(7, 8, seed=2)))

    def test_games_begin_from_the_real_ones_of_their_board(self):
        starts = [RealGame(7, [48, 3, 20], True, [None, None]), RealGame(8, [5, 6], True, [None, None])]
        firsts = [winner_and_moves(game)[1][0] for game in play(7, 16, starts=starts)]
        self.assertGreater(firsts.count(48), len(firsts) / 2)  # The others replay a blind spot, perhaps from the start.

    def test_a_full_outbox_loses_only_the_games_that_do_not_fit(self):
        with mock.patch.object(self_play, "OUTBOX_BYTES_PER_GAME", 100):
            players = self_play.SelfPlay({7: 16}, 12, 1, [], 0)
        games = players.play(Inference(small_network()), 200)
        self.assertEqual(window_of(games).games, len(games))
        self.assertTrue(800 < sum(len(game) - 4 for game in games) <= 1600)


class Fitting(unittest.TestCase):
    def test_its_steps_are_those_of_the_other_learner(self):
        batch = next(batches_of(window_of(play(7, 8))))
        torch.manual_seed(1)
        network = Network(32, 2)
        usual = fit.Learner(fit.prepare(network, 0, 0, False), 1)
        graphed = gpu_fit.Learner(fit.prepare(network, 0, 0, False))
        with mock.patch.object(gpu_fit, "WARM_UP_STEPS", fit.WARM_UP_STEPS):
            for _ in range(3):
                torch.testing.assert_close(graphed.step(batch, 0.1).tolist(), usual.step(batch, 0.1), atol=1e-3, rtol=0)
        torch.testing.assert_close(graphed.averaged.state_dict(), usual.averaged.state_dict(), atol=1e-3, rtol=0)


class Script(unittest.TestCase):
    def test_a_run_gives_a_network_and_goes_on_with_or_without_its_games(self):
        with tempfile.TemporaryDirectory() as name:
            folder, best = Path(name), Path(name, "best.network")
            train(folder, minutes=3)
            network, first = load_network(best)
            self.assertGreater(first.games, 0)
            self.assertFalse(torch.equal(network.policy.weight, small_network().policy.weight.cpu()))
            self.assertTrue(Engine(network=best, memory_mb=16).analyze(Board(11), nodes=10).moves)
            for path in sorted(folder.glob("games-*/*"))[::2]:
                path.unlink()
            train(folder, minutes=5)
            self.assertGreater(load_network(best)[1].games, first.games)

    def test_it_leaves_other_work_alone(self):
        with tempfile.TemporaryDirectory() as name:
            Path(name, "best.network").write_text("mine")
            self.assertIn("holds other work", error_of(name))
            self.assertEqual([path.read_text() for path in Path(name).iterdir()], ["mine"])

    def test_bad_flags_are_explained(self):
        with tempfile.TemporaryDirectory() as name:
            for flag, news in [("--size=4", "from 5 to 19"), ("--imitate=0", "needs the games of --starts")]:
                self.assertIn(news, error_of(name, flag))
