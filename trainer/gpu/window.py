"""The games to learn from, in parts, so that many cores can make batches of them at once."""

import random
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import torch
from ziggurat_hex.training import SAMPLES_HEADER, Window

from trainer.batches import SAMPLES, Batch, window_of
from trainer.files import replace_file
from trainer.gpu.native import DEVICE
from trainer.gpu.plan import Plan

PARTS = 16  # One core at a time can draw from each.
BATCHES_AHEAD = 96  # They are made while the GPU plays.


def batch_from(window: Window, size: int) -> Batch:
    tensors = map(torch.from_numpy, window.draw(size))
    return Batch(*(each.pin_memory() if DEVICE.type == "cuda" else each for each in tensors))


class SlidingWindow:
    """Each part is also a folder, named for how many games had been played by its end."""

    def __init__(self, plan: Plan, played: int) -> None:
        self.plan = plan
        saved = {int(path.parent.name[6:]): path.parent for path in plan.folder.glob(f"games-[0-9]*/{SAMPLES}")}
        self.played = max([played, *saved])
        self.random = random.Random(plan.seed + self.played)
        self.parts = deque(self.read(saved[end]) for end in sorted(saved) if end > self.played - self.span())
        self.fresh: list[bytes] = []
        self.coming: deque[Future[Window]] = deque()
        self.keeper = ThreadPoolExecutor(1)
        self.makers = ThreadPoolExecutor(plan.jobs)

    @property
    def games(self) -> int:
        return sum(part.games for part in self.parts)

    def span(self) -> int:
        """The later half of the run, but at first all of it."""
        return min(self.plan.window, max(self.plan.window // 3, self.played // 2))

    def read(self, place: Path) -> Window:
        return window_of([place], self.random.getrandbits(64))

    def add(self, games: list[bytes]) -> None:
        self.fresh += games
        if len(self.fresh) * PARTS >= min(self.span(), max(self.games, self.plan.window // 8)):
            self.close_part()

    def close_part(self) -> None:
        """Another thread saves it and reads it in."""
        if self.fresh:
            self.played += len(self.fresh)
            self.coming.append(self.keeper.submit(self.keep, self.fresh, self.plan.folder / f"games-{self.played:010}"))
            self.fresh = []

    def keep(self, games: list[bytes], place: Path) -> Window:
        place.mkdir(exist_ok=True)
        replace_file(place / SAMPLES, b"".join([SAMPLES_HEADER, *games]))
        return self.read(place)

    def slide(self) -> int:
        """Takes in the parts that are ready, and returns how many positions they have."""
        positions = 0
        while self.coming and self.coming[0].done():
            self.parts.append(self.coming.popleft().result())
            positions += self.parts[-1].positions
        while len(self.parts) > 1 and self.games > self.span():
            self.parts.popleft()
        return positions

    def batches(self, only: Window | None = None, ahead: int = BATCHES_AHEAD) -> Iterator[Batch]:
        """Without end."""
        coming: deque[Future[Batch]] = deque()
        while True:
            while len(coming) < ahead:
                part = only or self.random.choices(self.parts, [each.positions for each in self.parts])[0]
                coming.append(self.makers.submit(batch_from, part, self.plan.batch))
            yield coming.popleft().result()
