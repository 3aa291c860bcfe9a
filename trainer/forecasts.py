"""How well win chances foretold results."""

import math
from bisect import bisect_left
from typing import NamedTuple

FACTORS = [hundredths / 100 for hundredths in range(10, 400)]


class Forecast(NamedTuple):
    """A player's chance, strictly between 0 and 1, and whether that player won."""

    chance: float
    won: bool


def surprise(found: list[Forecast], factor: float) -> float:
    """The mean cross-entropy, in nats, once the log-odds are scaled."""
    odds = [(each.chance / (1 - each.chance)) ** (-factor if each.won else factor) for each in found]
    return sum(math.log1p(against) for against in odds) / len(found)


def best_factor(found: list[Forecast]) -> float:
    """Below 1 if the chances were too sure. Surprise is convex in the factor, so the first rise marks its least."""

    def rises_after(index: int) -> bool:
        return surprise(found, FACTORS[index + 1]) >= surprise(found, FACTORS[index])

    return FACTORS[bisect_left(range(len(FACTORS) - 1), True, key=rises_after)]
