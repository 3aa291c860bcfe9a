"""Run by `.ci/run training`, which sets ZIGGURAT to the engine."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from ziggurat_hex import Board, Engine
from ziggurat_hex.training import ACTIVATION_UNIT, INPUTS, PLANES, SUM_UNIT, games_by_number

from trainer import batches, rounds
from trainer.__main__ import main
from trainer.fit import Learner, find_gradients, measure
from trainer.forecasts import Forecast, best_factor
from trainer.network import MAX_ACTIVATION, Clip, HexConvolution, Network, has_bfloat16
from trainer.network_file import Provenance, load_network, save_network
from trainer.revival import dead_channels, revive
from trainer.rounding import rounded
from trainer.self_play import Arena, play_batched

ROOT = Path(__file__).resolve().parents[2]
BUILTIN = ROOT / "engine/network/builtin.network"
RELEASED = ROOT / "tests/data/c46fe31/training"
ENGINE = os.environ["ZIGGURAT"]
STONE, THEIR_STONE = PLANES["stones"]
POLICY_UNIT = 2048
SIDE_BYTE = 12  # Of a stored game.


def run(*command, text=""):
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def clip_to_bytes(x):
    return (x.clamp(0, MAX_ACTIVATION) * ACTIVATION_UNIT + 0.5).floor() / ACTIVATION_UNIT


@torch.no_grad()
def with_rounding(path):
    """Rounds activations and biases as the engine does, which fitting has no time for."""
    network = load_network(path)[0]
    network.policy.weight.mul_(POLICY_UNIT).round_().div_(POLICY_UNIT)
    for name, module in network.named_modules():
        if name.endswith(("stem", "first", "second")):
            module.bias.mul_(SUM_UNIT).round_().div_(SUM_UNIT)
        elif name.endswith("global_pool"):
            module.register_forward_hook(lambda _module, _inputs, sums: (sums * SUM_UNIT).trunc() / SUM_UNIT)
    network.forward = mock.patch.object(Clip, "apply", clip_to_bytes)(network.forward)
    return network


def batches_of(folder, count=1):
    return list(islice(batches.batches_of(batches.window_of([Path(folder)], seed=1)), count))


def some_batch(size, games=2):
    with tempfile.TemporaryDirectory() as folder:
        run(ENGINE, "training-games", f"--size={size}", f"--games={games}", "--nodes=8", f"--out={folder}")
        return batches_of(folder)[0]


class Inference(unittest.TestCase):
    def check(self, path, size):
        """Sets up an early position of a batch, with Black as its mover."""
        inputs = min(some_batch(size, games=1).inputs, key=lambda each: abs(each[..., STONE].count_nonzero() - 3))
        with torch.no_grad():
            prediction = with_rounding(path)(inputs[None])

        script = f"boardsize {size}\n"
        for colour, plane in (("b", STONE), ("w", THEIR_STONE)):
            for row, column in inputs[..., plane].nonzero().tolist():
                script += f"play {colour} {chr(ord('a') + column)}{row + 1}\n"
        replies = run(ENGINE, f"--network={path}", text=script + "eval-network b\neval-network-cells b\n")
        value, cells = replies.decode().split("=")[-2:]
        self.assertAlmostEqual(float(value), prediction.value.sigmoid().item(), delta=0.002)
        logits = prediction.policy.reshape(size, size)
        chances = torch.stack([logits[int(cell[1:]) - 1, ord(cell[0]) - ord("a")] for cell in cells.split()[::2]])
        np.testing.assert_allclose(np.array(cells.split()[1::2], float), chances.softmax(0), atol=0.002)

    def test_the_engine_agrees_with_the_trainer(self):
        for size in (7, 11, 19):
            self.check(BUILTIN, size)

    def test_a_grown_network_says_the_same(self):
        small = load_network(BUILTIN)[0]
        large = small.grown(small.channels + 16, len(small.blocks) + 1)
        inputs = torch.randint(64, (2, 9, 9, INPUTS), generator=torch.Generator().manual_seed(1))
        torch.testing.assert_close(large(inputs).policy, small(inputs).policy, atol=1e-3, rtol=1e-3)
        with tempfile.TemporaryDirectory() as folder:
            save_network(large, Provenance(), Path(folder) / "large.network")
            self.check(Path(folder) / "large.network", 9)

    def test_a_released_network_says_the_same_once_saved_again(self):
        script = "boardsize 9\nplay-game b2 e5\neval-network b\neval-network-cells b\nanalyze b\n"
        with tempfile.TemporaryDirectory() as folder:
            paths = RELEASED / "best.network", Path(folder) / "again.network"
            save_network(*load_network(paths[0]), paths[1])
            old, new = (run(ENGINE, f"--network={path}", "--nodes=30", "--threads=1", text=script) for path in paths)
        self.assertEqual(old, new)

    def test_batched_games_are_those_of_the_engine(self):
        flags = {"size": "7-8", "games": 6, "nodes": 8}
        network = RELEASED / "best.network"
        with tempfile.TemporaryDirectory() as name:
            arena = Arena(ENGINE, "", Path(name), jobs=1)
            arena.play("training-games", Path("earlier"), shards=1, network=network, seed=2, **flags)
            flags["blind_spots"] = Path(name, "earlier/games.samples")
            arena.play("training-games", Path("own"), shards=1, network=network, **flags)
            play_batched(with_rounding(network), Path(name, "batched"), games_at_once=6, **flags)
            run(ENGINE, "merge", f"{name}/batched", f"--out={name}/in-order")
            torch.testing.assert_close(
                batches_of(f"{name}/in-order", 4), batches_of(f"{name}/own", 4), atol=0.02, rtol=0
            )

    def test_batched_games_go_on_after_a_kill_and_end_with_an_error(self):
        flags = {"size": "7", "nodes": 4, "games_at_once": 3}
        network = Network(16, 1)
        with tempfile.TemporaryDirectory() as name:
            path = Path(name, "games.samples")
            play_batched(network, Path(name), games=3, **flags)
            path.write_bytes(path.read_bytes()[:-5])
            play_batched(network, Path(name), games=4, **flags)
            with mock.patch.object(network, "forward", side_effect=KeyboardInterrupt):
                self.assertRaises(KeyboardInterrupt, play_batched, network, Path(name), games=9, **flags)
            self.assertEqual(sorted(games_by_number(path.read_bytes())), [1, 2, 3, 4])


class Fitting(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.batch = some_batch(7, games=4)

    def test_workers_find_the_same_gradients_as_one(self):
        def gradients(workers):
            network = load_network(BUILTIN)[0]
            with ThreadPoolExecutor(workers) as executor:
                losses = find_gradients(network, self.batch, executor, workers)
            return [losses, *(weight.grad for weight in network.parameters())]

        torch.testing.assert_close(gradients(3), gradients(1), atol=1e-3, rtol=1e-2)

    def test_the_losses_of_the_averaged_weights_fall_in_either_precision(self):
        for precision in (torch.float32, torch.bfloat16) if has_bfloat16() else (torch.float32,):
            torch.manual_seed(1)
            network = Network(16, 1)
            network.precision = precision
            before = measure(network, [self.batch], count=1)
            learner = Learner(network, jobs=2)
            for _ in range(20):
                learner.step(self.batch, rate=0.02)
            self.assertLess(sum(measure(learner.averaged, [self.batch], count=1)), sum(before) - 0.1)

    def test_a_batch_to_imitate_teaches_the_policy_alone(self):
        with tempfile.TemporaryDirectory() as name:
            real = Path(name, "real.tsv")
            real.write_text("7\t0\t100\twhite\td4 b6 f2\n")
            losses = measure(load_network(BUILTIN)[0], batches.batches_to_imitate(real, 100, seed=1), count=1)
        self.assertGreater(losses.policy, 0)
        self.assertEqual((losses.value, losses.chains), (0, 0))

    def test_dead_channels_are_revived_and_the_network_says_the_same(self):
        torch.manual_seed(1)
        network, samples = load_network(BUILTIN)[0], [self.batch.inputs]
        network.blocks[1].first.bias.detach()[:5] = -100
        before = network(*samples)
        self.assertGreaterEqual(revive([network], samples), 5)
        self.assertFalse(dead_channels(network, samples).any())
        torch.testing.assert_close(network(*samples), before)


class Rounding(unittest.TestCase):
    @torch.no_grad()
    def test_it_keeps_the_value_far_better_than_plain_rounding_and_a_file_holds_it(self):
        torch.manual_seed(1)
        network = load_network(BUILTIN)[0]
        for layer in network.modules():
            if isinstance(layer, HexConvolution):
                layer.weight += (torch.rand_like(layer.weight) - 0.5) / layer.unit
        careful = rounded(network, [some_batch(size, games=4) for size in (7, 9)])
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "plain"), Path(folder, "careful")
            for path, each in zip(paths, (network, careful)):
                save_network(each, Provenance(), path)
            plain, saved = (load_network(path)[0] for path in paths)
        torch.testing.assert_close(saved.state_dict(), careful.state_dict(), atol=0, rtol=0)

        unseen = some_batch(8, games=4).inputs
        errors = [(each(unseen).value - network(unseen).value).square().mean() for each in (plain, saved)]
        self.assertLess(errors[1], errors[0] / 2)

    def test_weights_that_are_bytes_already_stay(self):
        network = load_network(BUILTIN)[0]
        torch.testing.assert_close(rounded(network, [some_batch(5)]).state_dict(), network.state_dict(), atol=0, rtol=0)


class Calibration(unittest.TestCase):
    def test_the_best_factor_undoes_overconfidence(self):
        found = [Forecast(0.9, won) for won in (True, True, True, False)]  # Odds of 9 for 3.
        self.assertEqual(best_factor(found), 0.5)

    def test_the_best_factor_stops_at_the_ends_of_its_range(self):
        self.assertEqual([best_factor([Forecast(0.9, won)]) for won in (False, True)], [0.1, 3.99])

    def test_a_folder_gets_a_table(self):
        with tempfile.TemporaryDirectory() as folder:
            run(ENGINE, "selfplay", "--size=9", "--games=3", "--nodes=10", f"--out={folder}")
            table = run(ROOT / "scripts/calibrate", folder, "--nodes=20").decode()
        self.assertRegex(table, r"(?s)^chance.*% to .*best factor")

    def test_the_factor_is_stored_in_the_network(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(shutil.copy(BUILTIN, folder))
            run(ENGINE, "selfplay", "--size=9", "--games=3", "--nodes=10", f"--out={folder}/games")
            table = run(ROOT / "scripts/calibrate", f"{folder}/games", "--nodes=20", "--update", path).decode()
            factor = float(table.split("best factor ")[1].split(":")[0])
            self.assertAlmostEqual(load_network(path)[1].calibration / load_network(BUILTIN)[1].calibration, factor, 4)


class Refitting(unittest.TestCase):
    def test_a_network_without_the_circuit_ignores_it(self):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "blind.network"
            run(ENGINE, "training-games", "--size=7", "--games=4", "--nodes=10", f"--out={folder}")
            run(ROOT / "scripts/refit", folder, f"--out={out}", "--steps=5", "--channels=16", "--without=circuit")
            self.assertRegex(run(ENGINE, f"--network={out}", "--nodes=9", text="genmove b\n").decode(), r"^= \w\d")
            ignored = (load_network(out)[0].stem.weight == 0).all(0).all(0).nonzero().flatten().tolist()
        self.assertEqual(ignored, [6, 7, 8, 12, 13, 22, 23, 24, 28, 29])


def result_of(folder, number):
    return json.loads(Path(folder, f"round-{number:03}/result.json").read_text())


@contextmanager
def killed_at_step(number, folder, *flags):
    """Has `main` run one tiny round that saves every step. Yields the learner's count and the rate at each step."""
    taken, rates = [], []

    def step(learner, batch, rate, real=Learner.step):
        taken.append(learner.steps)
        rates.append(rate)
        if len(taken) == number:
            raise KeyboardInterrupt
        return real(learner, batch, rate)

    tiny = "--size 7 --games 4 --nodes 5 --channels 16 --blocks 1 --rounds 1".split()
    with (
        mock.patch("sys.argv", ["train", folder, *tiny, *flags]),
        mock.patch.object(rounds, "SECONDS_PER_CHECKPOINT", 0),
        mock.patch.object(Learner, "step", step),
    ):
        yield taken, rates


class Rounds(unittest.TestCase):
    TINY = [f"--start={BUILTIN}", *"--size 7 --games 4 --nodes 5 --rating-games 0 --rounds 1 --jobs 1".split()]

    def test_a_bad_flag_does_not_spoil_the_folder(self):
        with tempfile.TemporaryDirectory() as name:
            for flag in ("--size=5x4", "--rate=nan", "--reuse=-1", "--size=25", "--rating-size=99", "--rate=1e30"):
                failed = subprocess.run([ROOT / "scripts/train", name, *self.TINY, flag], capture_output=True)
                self.assertNotEqual(failed.returncode, 0)
                self.assertNotIn(b"Traceback", failed.stderr)
            self.assertEqual((Path(name) / "best.network").read_bytes(), BUILTIN.read_bytes())
            self.assertIn(b"stopped after round 1", run(ROOT / "scripts/train", name, *self.TINY))

    def test_self_play_ends_with_the_trainer(self):
        with tempfile.TemporaryDirectory() as name:
            command = [ROOT / "scripts/train", name, *self.TINY, "--games=100000"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
                next(line for line in trainer.stderr if "/100000" in line)
                trainer.terminate()
                self.assertIn("interrupted", trainer.stderr.read())  # It closes once all who share it have gone.

    def test_self_play_ends_even_if_the_trainer_is_killed_outright(self):
        with tempfile.TemporaryDirectory() as name:
            command = [ROOT / "scripts/train", name, *self.TINY, "--games=100000"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
                next(line for line in trainer.stderr if "/100000" in line)
                trainer.kill()
                self.assertIn("interrupted", trainer.stderr.read())

    def test_weights_and_their_shape_outlast_the_rounds(self):
        with tempfile.TemporaryDirectory() as name:
            start = Path(name, "small.network")
            save_network(Network(16, 1), Provenance(calibration=1), start)
            folder = Path(name, "run")
            for _ in range(2):
                run(ROOT / "scripts/train", folder, *self.TINY, f"--start={start}")
                shutil.rmtree(folder / "round-001")
            network, provenance = load_network(folder / "best.network")
        self.assertEqual((network.channels, len(network.blocks), provenance.games), (16, 1, 8))

    def test_shards_end_with_the_trainer(self):
        with tempfile.TemporaryDirectory() as name:
            command = [ROOT / "scripts/train", name, *self.TINY, "--games=100000", "--shards=2"]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
                next(line for line in trainer.stderr if "/50000" in line)
                trainer.terminate()
                self.assertIn("interrupted", trainer.stderr.read())
            self.assertTrue(any(Path(name).glob("round-001/games/shards/*/games.samples")))

    def test_a_released_folder_goes_on_with_its_games(self):
        with tempfile.TemporaryDirectory() as name:
            shutil.copytree(RELEASED, name, dirs_exist_ok=True)
            run(ROOT / "scripts/train", name, *self.TINY, "--rounds=3")
            self.assertEqual(result_of(name, 3)["window_games"], 12)
            for path in RELEASED.glob("round-*/**/*.*"):
                self.assertEqual((name / path.relative_to(RELEASED)).read_bytes(), path.read_bytes())

    def test_a_released_round_that_was_killed_is_finished(self):
        with tempfile.TemporaryDirectory() as name:
            shutil.copytree(RELEASED, name, dirs_exist_ok=True)
            place = Path(name, "round-002")
            for file in ("result.json", "fit.json"):
                (place / file).unlink()
            (place / "games").rename(place / "shard")
            (place / "games/shards").mkdir(parents=True)
            (place / "shard").rename(place / "games/shards/1")
            run(ROOT / "scripts/train", name, *self.TINY, "--rounds=2")
            self.assertEqual(result_of(name, 2)["window_games"], 8)

    def test_other_work_is_not_overwritten(self):
        with tempfile.TemporaryDirectory() as name:
            mine = Path(name) / "best.network"
            mine.write_text("mine")
            games = RELEASED / "round-002/games"
            for command in (["train", name, *self.TINY], ["refit", games, "--out", mine]):
                failed = subprocess.run([ROOT / "scripts" / command[0], *command[1:]], capture_output=True)
                self.assertIn(b"--force", failed.stderr)
                self.assertEqual(mine.read_text(), "mine")

    def test_jobs_follow_the_cores_that_may_be_used(self):
        core = str(min(os.sched_getaffinity(0)))
        self.assertRegex(run("taskset", "-c", core, ROOT / "scripts/train", "--help"), rb"machine \(default:\s+1\)")

    def test_a_run_starts_from_nothing_and_carries_on(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            tiny = "--size 6-7 --games 20 --nodes 10 --rating-games 4 --rating-size 6 --channels 16 --blocks 2".split()
            run(ROOT / "scripts/train", folder, *tiny, "--rounds=1")
            first = result_of(folder, 1)
            run(ROOT / "scripts/train", folder, *tiny, "--rounds=2", "--shards=2")

            self.assertEqual(result_of(folder, 1), first)
            second = result_of(folder, 2)
            self.assertEqual((second["games"], second["window_games"]), (20, 40))
            self.assertEqual(second["rating"]["wins"] + second["rating"]["losses"], 4)
            self.assertEqual(load_network(folder / "best.network")[1].games, 40)
            self.assertIn("<svg", (folder / "curves.svg").read_text())
            reply = run(ENGINE, f"--network={folder / 'best.network'}", "--nodes=20", text="genmove b\n")
            self.assertRegex(reply.decode(), r"^= [a-k]\d+\n")

    def test_a_run_goes_on_when_only_its_weights_are_left(self):
        with tempfile.TemporaryDirectory() as name:
            run(ROOT / "scripts/train", name, *self.TINY)
            shutil.rmtree(Path(name, "round-001/games"))
            Path(name, "round-001/state.pt").unlink()
            run(ROOT / "scripts/train", name, *self.TINY, "--rounds=2")
            self.assertEqual(result_of(name, 2)["window_games"], 4)
            before, after = (load_network(path)[0].policy.weight for path in (BUILTIN, Path(name, "best.network")))
        self.assertTrue(0 < (after - before).abs().max() < 1e-4)

    def test_the_window_is_half_of_all_the_games_behind_the_weights(self):
        for recorded_games, window_games in ((0, 20 * 4), (200, 25 * 4), (10_000, 30 * 4)):
            with self.subTest(recorded_games), tempfile.TemporaryDirectory() as name:
                start = Path(name, "mine.network")
                save_network(Network(16, 1), Provenance(calibration=1, games=recorded_games), start)
                command = [ROOT / "scripts/train", Path(name, "run"), *self.TINY, f"--start={start}"]
                run(*command)
                for number in range(2, 30):
                    place = shutil.copytree(Path(name, "run/round-001"), Path(name, f"run/round-{number:03}"))
                    (place / "result.json").write_text(json.dumps(result_of(place.parent, 1) | {"round": number}))
                run(*command, "--rounds=30")
                self.assertEqual(result_of(place.parent, 30)["window_games"], window_games)

    def test_a_round_plays_the_blind_spots_of_the_last_again(self):
        with tempfile.TemporaryDirectory() as name:
            run(ROOT / "scripts/train", name, *self.TINY, "--games=10", "--size=8")
            run(ROOT / "scripts/train", name, *self.TINY, "--games=10", "--rounds=2")
            games = games_by_number(Path(name, "round-002/games/games.samples").read_bytes())
        self.assertEqual(sorted(game[SIDE_BYTE] for game in games.values()), [7] * 8 + [8] * 2)

    def test_real_games_give_starts_and_a_measure(self):
        with tempfile.TemporaryDirectory() as name:
            real = Path(name, "real.tsv")
            real.write_text("7\t0\t0\twhite\ta1 d4 b2 c5 g7\n" * 10)
            run(ROOT / "scripts/train", f"{name}/run", *self.TINY, f"--starts={real}")
            self.assertGreater(result_of(f"{name}/run", 1)["held_out"]["policy"], 0)
            real.write_text("7\t0\t0\twhite\ta1 d4 b2 c5 g7\n")
            run(ROOT / "scripts/train", f"{name}/run", *self.TINY, f"--starts={real}", "--rounds=2")
            self.assertNotIn("held_out", result_of(f"{name}/run", 2))

    def test_a_strong_players_move_is_imitated_and_a_weak_ones_is_not(self):
        with tempfile.TemporaryDirectory() as name:
            real = Path(name, "real.tsv")
            real.write_text("7\t0\t100\twhite\td4 b6 a1\n")
            flags = [*self.TINY[1:], *"--channels 16 --blocks 1 --reuse 400 --rate 0.02 --starts-share 0".split()]
            with mock.patch("sys.argv", ["train", f"{name}/run", *flags, f"--starts={real}", "--imitate=100"]):
                with mock.patch.object(rounds, "STEPS_PER_IMITATION", 1):
                    main()
            boards = np.stack([Board(7, moves).to_numpy() for moves in ("d4", "d4 b6")])
            policy = Engine(network=Path(name, "run/best.network")).evaluate(boards, [-1, 1]).policy
        self.assertGreater(policy[0, 5, 1] + policy[0, 1, 5], 0.5)  # A half turn makes f2 of b6.
        self.assertLess(policy[1, 0, 0], 0.1)

    def test_imitation_with_nobody_to_imitate_is_refused_before_any_game(self):
        with tempfile.TemporaryDirectory() as name:
            real = Path(name, "real.tsv")
            real.write_text("7\t0\t50\twhite\td4 b6 f2\n")
            for flags, message in (([], b"needs the games"), ([f"--starts={real}"], b"no player has a rating of 100")):
                command = [ROOT / "scripts/train", f"{name}/run", *self.TINY, "--imitate=100", *flags]
                self.assertIn(message, subprocess.run(command, capture_output=True).stderr)
                self.assertFalse(Path(name, "run/round-001").exists())

    def test_weights_put_in_by_the_user_are_gone_on_from(self):
        with tempfile.TemporaryDirectory() as name:
            best = Path(name, "best.network")
            run(ROOT / "scripts/train", name, *self.TINY)
            network, provenance = load_network(best)
            network.value.bias.detach().fill_(3)
            save_network(network, provenance, best)
            run(ROOT / "scripts/train", name, *self.TINY, "--rounds=2")
            self.assertAlmostEqual(load_network(best)[0].value.bias.item(), 3, places=2)

    def test_a_run_is_finished_once_with_a_falling_rate_even_if_killed(self):
        with tempfile.TemporaryDirectory() as name:
            with killed_at_step(6, name, "--reuse=0.01", "--rating-games=0", "--finish=20") as (_, rates):
                self.assertRaisesRegex(SystemExit, "carries on", main)
                main()
                main()
            self.assertFalse(Path(name, "round-003").exists())
            first, last = result_of(name, 1), result_of(name, 2)
        self.assertAlmostEqual(last["steps"], 20 * (first["positions"] + last["positions"]) / batches.BATCH, delta=2)
        self.assertEqual(len(rates), first["steps"] + last["steps"] + 1)
        self.assertEqual(rates, sorted(rates, reverse=True))
        self.assertTrue(0 < rates[-1] < rates[0] / 4)

    def test_a_kill_while_fitting_loses_no_saved_step(self):
        with tempfile.TemporaryDirectory() as name:
            with killed_at_step(4, name, "--reuse=20") as (taken, _):
                self.assertRaisesRegex(SystemExit, "carries on", main)
                spent = Path(name, "round-001/spent.json")
                self.assertGreater(json.loads(spent.read_text()), 0)
                spent.write_text("1000")
                main()
            self.assertGreaterEqual(result_of(name, 1)["core_seconds"], 1000)
            self.assertEqual(taken, [0, 1, 2, 3, *range(3, result_of(name, 1)["steps"])])
