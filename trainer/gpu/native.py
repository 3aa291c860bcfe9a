"""Builds and calls the code in gpu/: for the GPU if there is one, and otherwise for the CPU."""

import ctypes
import functools
import hashlib
import subprocess
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "build/gpu"
SOURCES = ("gpu/*", "engine/network/*.h", "engine/types/*.h")
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def compiler() -> list[str]:
    if DEVICE.type == "cpu":
        return ["c++", "-x", "c++", "-fPIC", "-fvisibility-inlines-hidden"]
    major, minor = torch.cuda.get_device_capability()
    gpu = [f"-arch=sm_{major}{minor}", "--expt-relaxed-constexpr", "--use_fast_math"]
    return ["nvcc", "-x", "cu", *gpu, "-Xcompiler=-fPIC"]


@functools.cache
def library(source: str, definition: str) -> ctypes.CDLL:
    """Each variant has a namespace of its own, so that their symbols cannot be mixed up."""
    flags = ["-std=c++20", "-O3", "-shared", f"-D{definition}", f"-Dgpu=gpu{definition.partition('=')[2]}"]
    command = [*compiler(), *flags, "-I.", f"gpu/{source}"]
    digest = hashlib.sha256(str(command).encode())
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        digest.update(path.read_bytes())
    built = BUILT / f"{digest.hexdigest()[:16]}.so"
    if not built.exists():
        BUILT.mkdir(parents=True, exist_ok=True)
        draft = built.with_suffix(".draft")
        subprocess.run([*command, "-o", draft], cwd=ROOT, check=True)
        draft.replace(built)
    return ctypes.CDLL(str(built))


def launch(code: ctypes.CDLL, name: str, job: ctypes.Structure) -> None:
    """On PyTorch's current stream."""
    stream = torch.cuda.current_stream().cuda_stream if DEVICE.type == "cuda" else 0
    if error := code[name](ctypes.byref(job), ctypes.c_void_p(stream)):
        raise OSError(f"the GPU could not run {name}: CUDA error {error}")
