"""Draws how training has gone."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from trainer.rounds import Result


def draw_curves(results: list[Result], path: Path) -> None:
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    policy, value, gate = figure.subplots(1, 3)
    rounds = [result["round"] for result in results]
    for axes, loss in ((policy, "policy"), (value, "value")):
        axes.plot(rounds, [result["trained"][loss] for result in results], ".-", label="in training")
        axes.plot(rounds[1:], [result["unseen"][loss] for result in results[1:]], ".-", label="on new games")
        axes.set(title=f"{loss.capitalize()} loss", ylabel="nats")
        axes.legend()
    gated = [result for result in results if result["score"] is not None]
    gate.plot([result["round"] for result in gated], [100 * result["score"] for result in gated], "o")
    gate.axhline(50, color="grey")
    gate.set(title="Score against the best so far", ylabel="%")
    for axes in (policy, value, gate):
        axes.set_xlabel("round")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.savefig(path)
