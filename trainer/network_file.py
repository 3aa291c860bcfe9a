"""The network's file, as docs/training.md lays it out."""

import io
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from trainer.files import replace_file
from trainer.network import HexConvolution, Network

MAGIC = b"ziggurat network"
VERSION = 2
MAX_WEIGHT = 15.9


class Provenance(NamedTuple):
    """What a file says about its weights. The defaults are those of version 1, which says nothing."""

    calibration: float = 1.5  # The factor from the search's log-odds to those that users are shown.
    core_hours: float = 0
    games: int = 0


def parameters_of(network: Network) -> Iterator[tuple[Tensor, HexConvolution | None]]:
    """In the file's order, each with its convolution if it is the weights of one."""
    for module in network.modules():
        for name, parameter in module.named_parameters(recurse=False):
            yield parameter, module if isinstance(module, HexConvolution) and name == "weight" else None


def save_network(network: Network, provenance: Provenance, path: Path) -> None:
    body = struct.pack("<IIffI", network.channels, len(network.blocks), *provenance)
    for parameter, convolution in parameters_of(network):
        if convolution:
            body += convolution.as_bytes(parameter).cpu().numpy().astype("i1").tobytes()
        else:
            body += parameter.detach().clamp(-MAX_WEIGHT, MAX_WEIGHT).cpu().numpy().astype("<f4").tobytes()
    replace_file(path, MAGIC + struct.pack("<II", VERSION, zlib.crc32(body)) + body)


def load_network(path: Path, values: int = 1) -> tuple[Network, Provenance]:
    """The engine should have accepted the file first, since it says what is wrong with a bad one."""
    file = io.BytesIO(path.read_bytes()[len(MAGIC) :])
    version, _checksum, channels, blocks = struct.unpack("<IIII", file.read(16))
    provenance = Provenance(*struct.unpack("<ffI", file.read(12))) if version > 1 else Provenance()
    network = Network(channels, blocks, values)
    for parameter, convolution in parameters_of(network):
        kind, unit = ("<i1", convolution.unit) if convolution and version > 1 else ("<f4", 1)
        read = np.frombuffer(file.read(parameter.numel() * np.dtype(kind).itemsize), kind).astype(np.float32) / unit
        parameter.detach().copy_(torch.from_numpy(read).view_as(parameter))
        if convolution:  # The floats of version 1 were fitted to be rounded, as the engine does.
            parameter.detach().copy_(convolution.nearest(parameter))
    return network, provenance
