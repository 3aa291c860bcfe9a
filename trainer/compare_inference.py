"""Time the engine's network beside ONNX Runtime's, on one thread and one position at a time.

The engine's time also has fill-in, the network's inputs and GTP in it. ONNX Runtime gets its inputs ready made, and
is tried with floats and with bytes.
"""

import argparse
import logging
import os
import statistics
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnxruntime
import torch
from onnxruntime import quantization
from torch import Tensor
from torch.nn import functional
from ziggurat_hex.training import INPUT_UNIT, INPUTS

from trainer.network import MAX_ACTIVATION, Clip, Network
from trainer.network_file import load_network

POSITIONS = 1000
ROUNDS = 7


class Exported(torch.nn.Module):
    """Only the heads that the engine runs, in the operators that ONNX Runtime is quickest with."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        def pool(x: Tensor) -> Tensor:
            board = [int(length) for length in x.shape[2:]]
            return torch.cat([functional.adaptive_avg_pool2d(x, 1), functional.max_pool2d(x, board)], 1).flatten(1)

        with (
            mock.patch.object(Clip, "apply", lambda x: functional.hardtanh(x, 0, MAX_ACTIVATION)),
            mock.patch("trainer.network.pool", pool),
        ):
            policy, value, _ = self.network(inputs)
        return policy, value


def runtime_settings(network: Network, side: int, folder: Path) -> dict[str, Callable[[], object]]:
    feed = {"inputs": np.random.default_rng(1).integers(INPUT_UNIT, size=(1, side, side, INPUTS)).astype(np.float32)}
    torch.onnx.export(Exported(network), (torch.tensor(feed["inputs"]),), str(folder / "floats"), input_names=[*feed])
    options: Any = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    folding = onnxruntime.SessionOptions()  # The weights must be constants before they can become bytes.
    folding.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    folding.optimized_model_filepath = str(folder / "folded.onnx")
    onnxruntime.InferenceSession(str(folder / "floats"), folding)
    for form in quantization.QuantFormat:
        samples = mock.Mock(get_next=mock.Mock(side_effect=[feed, None]))
        quantization.quantize_static(folder / "folded.onnx", folder / f"bytes as {form}", samples, quant_format=form,
                                     activation_type=quantization.QuantType.QUInt8)

    def timed(path: Path) -> Callable[[], object]:
        session = onnxruntime.InferenceSession(str(path), options)
        return lambda: [session.run(None, feed) for _ in range(POSITIONS)]

    return {f"ONNX Runtime, {path.name}": timed(path) for path in sorted(folder.glob("*")) if not path.suffix}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/compare-inference", description=__doc__)
    parser.add_argument("network", metavar="FILE", type=Path, help="such as engine/network/builtin.network")
    parser.add_argument("--size", type=int, default=11, choices=range(7, 20), metavar="N", help="the board's side")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # The exporter and the quantizer give much advice.
    logging.disable(logging.WARNING)
    command = [os.environ["ZIGGURAT"], "--threads=1", "--memory=1", f"--network={arguments.network}"]
    script = f"boardsize {arguments.size}\nplay-game a4 d4 c5 f2\n" + "eval-network b\n" * POSITIONS
    rivals: dict[str, Callable[[], object]] = {
        "ziggurat": lambda: subprocess.run(command, input=script.encode(), stdout=subprocess.DEVNULL, check=True)
    }
    rivals["ziggurat"]()
    with tempfile.TemporaryDirectory() as folder:
        rivals |= runtime_settings(load_network(arguments.network)[0], arguments.size, Path(folder))

    seconds: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(ROUNDS):
        for name, work in rivals.items():
            started = time.perf_counter()
            work()
            seconds[name].append(time.perf_counter() - started)
    for name, taken in seconds.items():
        ratio = statistics.median(each / own for each, own in zip(taken, seconds["ziggurat"]))
        print(f"{name}\t{statistics.median(taken) / POSITIONS * 1e6:.0f} microseconds\t{ratio:.2f}")


if __name__ == "__main__":
    main()
