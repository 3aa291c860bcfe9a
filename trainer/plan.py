"""The flags of a round of training, which its plan.json keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from trainer.batches import Batch, batches_to_imitate

SELF_PLAY_FLAGS = ("size", "games", "nodes", "starts", "starts_share", "shards", "seed")
RATING_FLAGS = ("rating_games", "rating_nodes", "rating_size")


@dataclass
class Plan:
    """What a round does. __main__.py explains each field."""

    size: str
    games: int
    nodes: int
    starts: str | None
    starts_share: int
    imitate: int | None
    batched: int
    shards: int
    window: int
    reuse: float
    finish: float | None
    rate: float
    channels: int
    blocks: int
    bfloat16: bool
    rating_games: int
    rating_nodes: int
    rating_size: str
    seed: int

    def imitated(self, seed: int) -> Iterator[Batch] | None:
        if self.starts is None or self.imitate is None:
            return None
        return batches_to_imitate(Path(self.starts), self.imitate, seed)
