"""The flags of a run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Plan:
    """__main__.py explains each field."""

    folder: Path
    minutes: float
    size: list[int]
    games: int
    nodes: int
    starts: str | None
    starts_share: int
    imitate: int | None
    window: int
    reuse: float
    batch: int
    rate: float
    channels: int
    blocks: int
    jobs: int
    seed: int

    def games_by_side(self) -> dict[int, int]:
        return {side: max(1, self.games * self.size.count(side) // len(self.size)) for side in self.size}
