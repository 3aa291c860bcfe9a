"""Draws how training has gone."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from trainer.rounds import Result

SOURCES = {"trained": "in training", "unseen": "on new games", "held_out": "on real games"}


def draw_curves(results: list[Result], path: Path) -> None:
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    strength, policy, value = figure.subplots(1, 3)
    timed = list(zip(np.cumsum([result["core_seconds"] for result in results]) / 3600, results))
    for axes, loss in ((policy, "policy"), (value, "value")):
        for source, label in SOURCES.items():
            if points := [(hours, result[source][loss]) for hours, result in timed if source in result]:
                axes.plot(*zip(*points), ".-", label=label)
        axes.set(title=f"{loss.capitalize()} loss", xlabel="core-hours", ylabel="nats")
        axes.legend()

    # A bound without limit is null, which leaves a gap.
    rated = [(hours, result["rating"]["elo"]) for hours, result in timed if result.get("rating")]
    rows = [(hours, elo["value"], elo["low"], elo["high"]) for hours, elo in rated]
    hours, elo, low, high = np.array([(0, 0, 0, 0), *rows], float).T
    strength.plot(hours, elo, "o-")
    strength.vlines(hours, low, high)
    strength.axhline(0, color="grey")
    strength.set(title="Against the frozen opponent", xlabel="core-hours", ylabel="Elo, with 95% intervals")
    figure.savefig(path)
