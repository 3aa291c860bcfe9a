"""Writes files so that a kill or a power cut leaves either the old content or the new."""

import json
import os
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def write_json(path: Path, value: object) -> None:
    replace_file(path, json.dumps(value).encode() + b"\n")
