"""Run by `.ci/run training`."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from ziggurat_hex import Board, Engine

from trainer.network_file import load_network, save_network

ROOT = Path(__file__).resolve().parents[2]
BUILTIN = ROOT / "engine/network/builtin.network"


def assess(games, *words):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "games.tsv").write_text(games)
        return subprocess.run([ROOT / "scripts/assess", f"{folder}/games.tsv", *words], capture_output=True, text=True)


def rows_of(finished):
    return {row[1]: row[2:] for row in (line.split("\t") for line in finished.stdout.splitlines()[1:])}


def percent(row):
    return float(row[0].split("%")[0])


def own_game(side, opening, length):
    """With the policy's first choice at every move."""
    engine, board = Engine(), Board(side, opening)
    while len(board.moves) < length:
        board.play(board.cell(engine.evaluate(board.to_numpy()[None], board.to_move).policy.argmax()))
    return " ".join(board.moves)


class Assess(unittest.TestCase):
    OTHERS = "7\t500\t500\twhite\ta1 a2 a3 a4\n" * 9

    def test_only_strong_players_in_the_games_kept_apart_count(self):
        games = f"{self.OTHERS}7\t100\t50\tblack\t{own_game(7, 'd4', 9)}\n"
        rows = rows_of(assess(games, "--size", "7", "--nodes=0"))
        self.assertEqual(rows["finds the move, of 4"], ["100.0%"])
        self.assertGreater(percent(rows["names the winner, of 8 played"]), 50)

    def test_solved_positions_go_by_the_proof_and_not_by_the_result(self):
        games = f"{self.OTHERS}7\t0\t0\twhite\t{own_game(7, 'd4', 9)}\n"
        rows = rows_of(assess(games, "--size", "7", "--nodes=0"))
        self.assertLess(percent(rows["names the winner, of 8 played"]), 50)
        self.assertEqual(percent(rows["names the winner, of 2 solved"]), 100)

    def test_results_that_are_a_toss_up_get_the_least_factor(self):
        moves = own_game(7, "d4", 9)
        games = "".join(f"{self.OTHERS}7\t0\t0\t{winner}\t{moves}\n" for winner in ("black", "white"))
        [figures] = rows_of(assess(games, "--size", "7", "--nodes=0"))["names the winner, of 16 played"]
        loss, least = map(float, re.fullmatch(r"50.0%, loss (.*), or (.*) at a factor of 0.10", figures).groups())
        self.assertTrue(0.693 <= least < loss, figures)

    def test_a_network_with_its_value_reversed_misjudges_first_moves(self):
        with tempfile.TemporaryDirectory() as folder:
            network, provenance = load_network(BUILTIN)
            for parameter in network.value.parameters():
                parameter.detach().neg_()
            save_network(network, provenance, Path(folder, "reversed"))
            rows = rows_of(assess(self.OTHERS, BUILTIN, f"{folder}/reversed", "--size", "11", "--nodes=2"))
        sound, wrong = rows["agrees with the swap rule, of 61"]
        self.assertNotRegex(sound, "a1|f6")
        self.assertRegex(wrong, "not a1 .* f6$")

    def test_a_bad_file_gets_a_message(self):
        finished = assess("7\t0\t0\twhite\ta1 z9\n")
        self.assertEqual(finished.returncode, 2)
        self.assertRegex(finished.stderr, "^assess: .*z9")
