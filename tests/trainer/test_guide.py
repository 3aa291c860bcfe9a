"""Run by `.ci/run training`."""

import subprocess
import tempfile
import unittest
from itertools import islice
from pathlib import Path

import torch

from trainer.guide import GUIDE_VALUES, PLAYER, first_guide
from trainer.lessons import TURNED_PLANES, Lessons, batches_of, guide_losses, read_lessons
from trainer.network_file import load_network

ROOT = Path(__file__).resolve().parents[2]
BUILTIN = ROOT / "engine/network/guide.network"


def train_guide(*flags):
    command = [ROOT / "scripts/train-guide", "--rounds=2", "--nodes=100", "--jobs=1", *flags]
    return subprocess.run(command, capture_output=True, text=True)


class Guide(unittest.TestCase):
    def test_the_script_makes_a_guide_and_replaces_nothing(self):
        with tempfile.TemporaryDirectory() as name:
            out = Path(name, "guide")
            made = train_guide(f"--out={out}")
            self.assertIn("round 2: ", made.stdout, made.stderr)
            self.assertEqual(load_network(out, GUIDE_VALUES)[0].value.out_features, GUIDE_VALUES)
            self.assertIn("--force", train_guide(f"--out={out}").stderr)
            self.assertIn("not a guide", train_guide(f"--out={out}2", f"--start={PLAYER}").stderr)

            subprocess.run([ROOT / "build/tools/guide_lessons", name, "100", "1", BUILTIN], check=True)
            self.check_lessons(list(islice(batches_of([read_lessons(Path(name, "1.9"))], seed=1), 2)))

    def check_lessons(self, batches):
        """The built-in guide knows them, turned or not, far better than one that has had none."""
        batch = Lessons(*map(torch.cat, zip(*batches)))
        with torch.no_grad():
            taught = guide_losses(load_network(BUILTIN, GUIDE_VALUES)[0], batch)
            untaught = guide_losses(first_guide(None), batch)
        self.assertLess(taught.sum(), 0.8 * untaught.sum())
        near_north = batch.inputs[:, 0, :, 0]
        self.assertTrue((near_north == near_north.max()).all())
        self.assertEqual(sorted(TURNED_PLANES), list(range(len(TURNED_PLANES))))
