import _thread
import copy
import functools
import itertools
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np

import ziggurat_hex
from ziggurat_hex import Board, Engine, Player, read_records, verify

ROOT = Path(__file__).resolve().parents[2]


def engine():
    return Engine(memory_mb=16, seed=1)


@functools.cache
def mover_wins(size, black, white, mover):
    """By exhaustive search."""
    board = Board(size, black=black, white=white, first=mover)
    if board.winner:
        return board.winner == mover
    return any(wins_by(size, black, white, mover, cell) for cell in board.legal_moves())


def wins_by(size, black, white, mover, cell):
    if mover == "black":
        return not mover_wins(size, black | {cell}, white, "white")
    return not mover_wins(size, black, white | {cell}, "black")


class Boards(unittest.TestCase):
    def test_moves_swaps_and_undo(self):
        board = Board((3, 3), "b1")
        self.assertEqual(board.legal_moves(allow_swap=True)[-2:], ["c3", "swap"])
        board.play("swap")
        self.assertEqual(board.to_numpy().tolist(), [[0, 0, 0], [-1, 0, 0], [0, 0, 0]])
        board.play("resign")
        self.assertEqual(board.winner, "white")
        self.assertEqual(Board(3, board.moves), board)
        for _ in range(3):
            board.undo()
        self.assertEqual(board, Board(3))
        self.assertRaises(IndexError, Board(3, black="a1").undo)

    def test_copies_are_equal_and_apart(self):
        board = Board((5, 4), "c2 pass", black="a1", first="black")
        for other in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
            self.assertEqual(other, board)
            other.play("e4")
            self.assertEqual(board.moves, ["c2", "pass"])
        self.assertEqual([board.number(board.cell(number)) for number in range(20)], list(range(20)))
        self.assertEqual(board._repr_svg_().count("data-cell"), 20)

    def test_bad_input_raises_and_changes_nothing(self):
        board = Board(2, "a1")
        for move in ("a1", "c3", "", "\0", "é", "\ud800"):
            self.assertRaises(ValueError, board.play, move)
        self.assertRaises(TypeError, board.play, 3)
        self.assertEqual(board.moves, ["a1"])
        self.assertRaisesRegex(ValueError, "over", Board, 1, "a1 pass")
        self.assertRaisesRegex(ValueError, "only White", Board, 3, "a1 swap", first="white")
        self.assertRaisesRegex(ValueError, "^a1 is occupied", Board, 3, black="a1", white="a1")
        self.assertRaises(ValueError, Board, 20)
        self.assertRaises(TypeError, Board, 2.5)

    def test_records_come_from_files_and_text(self):
        with tempfile.TemporaryDirectory() as name:
            path = Path(name, "games.sgf")
            path.write_text("(;SZ[5]PB[Zoë]RE[B+R];B[c3])\r\n4 a1 b2\r\n", encoding="utf-16")
            first, second = read_records(path)
            self.assertRaisesRegex(ValueError, "Path", read_records, str(path))
            self.assertRaises(FileNotFoundError, read_records, Path(name, "absent"))
        self.assertEqual((first.black, first.result, second.board), ("Zoë", "B+R", Board(4, "a1 b2")))
        self.assertEqual(read_records(second.board.link())[0].board, second.board)
        self.assertRaisesRegex(ValueError, "game 1", read_records, b"(;SZ[5];B[\xff])")
        self.assertEqual(read_records("(;SZ[3]CA[ISO-8859-1]PB[Zoë])")[0].black, "Zoë")
        errors = []
        self.assertEqual(len(read_records("3 a1\n3 a1 a1\n3 b2", on_error=errors.append)), 2)
        self.assertEqual(len(errors), 1)


class Engines(unittest.TestCase):
    def test_labels_are_those_of_exhaustive_search(self):
        boards = np.random.default_rng(1).choice([0, 0, 1, -1], (60, 3, 4))
        movers = np.resize([1, -1], 60)
        labels = engine().label(boards, movers)
        cells = Board((4, 3))
        for stones, sign, result, moves in zip(boards, movers, *labels):
            black, white = (frozenset(map(cells.cell, np.flatnonzero(stones == each))) for each in (1, -1))
            position = ((4, 3), black, white, "black" if sign == 1 else "white")
            self.assertEqual(result, 1 if mover_wins(*position) else -1)
            expected = np.zeros(12)
            for cell in Board((4, 3), black=black, white=white).legal_moves():
                expected[cells.number(cell)] = 1 if wins_by(*position, cell) else -1
            self.assertEqual(moves.ravel().tolist(), expected.tolist())

    def test_a_batch_agrees_with_analysis_whatever_its_layout(self):
        board = Board((9, 9), "a2 e5 f3")
        stack = np.stack([board.to_numpy(), -board.to_numpy().T])
        chance, policy = engine().evaluate(np.asfortranarray(stack, float), ["white", "black"])
        best = engine().analyze(board, nodes=10).moves[0]
        self.assertAlmostEqual(policy[0].ravel()[board.number(best.move)], best.prior, places=5)
        self.assertAlmostEqual(chance[0], chance[1], places=1)
        self.assertEqual((policy == 0).tolist(), (stack != 0).tolist())
        self.assertEqual(engine().evaluate(np.zeros((0, 3, 3)), "black").policy.shape, (0, 3, 3))
        for boards, movers in ((stack[0], 1), (2 * stack, 1), (stack, 0), (stack, [1] * 3), (np.zeros((1, 20, 1)), 1)):
            self.assertRaises(ValueError, engine().evaluate, boards, movers)

    def test_solving_and_verifying(self):
        solver = engine()
        self.assertEqual(solver.solve(Board(3), all_moves=True).winning_moves, ["c1", "a2", "b2", "c2", "a3"])
        self.assertEqual(solver.solve(Board(3, "b2"), allow_swap=True).move, "swap")
        self.assertIsNone(solver.solve(Board(11, "a2"), nodes=1).winner)
        strategy = solver.strategy(Board(5, "c3"))
        self.assertEqual(verify(strategy).winner, "black")
        self.assertTrue(verify(strategy))
        self.assertFalse(verify(strategy.replace("c3", "a1", 1)))
        self.assertRaises(ValueError, verify, "no strategy")
        self.assertRaises(TimeoutError, solver.strategy, Board(11, "a2"), time=0.01)
        self.assertRaisesRegex(ValueError, "nodes", solver.analyze, Board(), nodes=0)
        self.assertEqual(solver.solve(Board(2, "a1 b1 a2", first="black"), all_moves=True).winning_moves, [])
        self.assertEqual(solver.solve(Board(2, black="a1 a2", first="black"), all_moves=True).winning_moves, [])
        for only in ([], "a1", "swap"):
            self.assertRaises(ValueError, solver.analyze, Board(3, "a1"), only=only)
        for call in (solver.analyze, solver.solve, solver.strategy, Player(engine=solver).choose):
            self.assertRaises(TypeError, call, "a1")

    def test_a_strong_player_beats_a_beginner(self):
        board = Board(7)
        players = itertools.cycle([Player(1, seed=1), Player(nodes=50, seed=1)])
        while not board.winner:
            board.play(next(players).choose(board))
        self.assertEqual(board.winner, "white")

    def test_another_thread_runs_and_can_interrupt(self):
        """Each call would never end by itself, and the timer could not fire without the interpreter's lock."""
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
        shared = Engine(memory_mb=16, threads=2)
        board = Board(13, "a2")
        for call in (
            lambda: shared.solve(board),
            lambda: shared.analyze(board, nodes=10**12),
            lambda: shared.label([board.to_numpy()], board.to_move),
            lambda: shared.strategy(board),
        ):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, _thread.interrupt_main).start()
                call()
        self.assertEqual(shared.solve(Board(3, "b2")).winner, "black")

    def test_a_worker_thread_can_be_stopped(self):
        shared = engine()
        board = Board(13, "a2")
        with ThreadPoolExecutor() as pool:
            calls = [pool.submit(shared.solve, board), pool.submit(shared.label, [board.to_numpy()], "white")]
            while wait(calls, 0.05).not_done:
                shared.stop()
        self.assertIsNone(calls[0].result().winner)
        self.assertRaises(TimeoutError, calls[1].result)
        self.assertEqual(shared.solve(Board(3, "b2")).winner, "black")


class Processes(unittest.TestCase):
    def output_of(self, code):
        code = "import os, threading, time\nfrom ziggurat_hex import *\n" + textwrap.dedent(code)
        return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120)

    def test_the_interpreter_exits_while_a_daemon_thread_thinks(self):
        code = """
            class SlowToGo:
                def __del__(self, sleep=time.sleep):
                    sleep(0.3)
            slow = SlowToGo()
            threading.Thread(target=Engine(threads=2).solve, args=[Board(13, "a2")], daemon=True).start()
            time.sleep(0.2)
        """
        self.assertEqual(self.output_of(code), "")

    def test_forked_children_think_and_have_their_own_luck(self):
        code = """
            engine = Engine(threads=2, memory_mb=16)
            engine.analyze(Board(11), nodes=50)
            for _ in range(2):
                if os.fork() == 0:
                    engine.analyze(Board(11), nodes=50)
                    print([Player(1, engine=engine).choose(Board(11, "f6")) for _ in range(30)])
                    break
                assert os.wait()[1] == 0
        """
        self.assertEqual(len(set(self.output_of(code).splitlines())), 2)


class Docs(unittest.TestCase):
    def test_the_examples_run(self):
        page = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]
        self.assertIn(b"RankedMove(", subprocess.check_output([sys.executable, "-c", page]))
        example = ROOT / "python/examples/openspiel_opponent.py"
        self.assertIn(b"white wins", subprocess.check_output([sys.executable, example]))

    def test_the_package_has_the_version_of_the_engine(self):
        self.assertIn(f'\nversion = "{ziggurat_hex.__version__}"', (ROOT / "pyproject.toml").read_text())
