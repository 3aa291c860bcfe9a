"""Measure networks by what self-play cannot see: real games that training keeps apart, and first moves.

Prints a column for each network. Losses are cross-entropies in nats, of the network alone with no search.
Each is also given with the log-odds scaled by their best factor, so that being surer is not taken for knowing less.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from ziggurat_hex import Board, Engine, Player
from ziggurat_hex.files import content_of
from ziggurat_hex.training import RealGame, held_out_games

from trainer.forecasts import Forecast, best_factor, surprise

OPENING_MOVES = 36
LAST_MOVES = (4, 8, 12, 16)  # The positions so far before a game's end are tried with the solver.
SOLVER_NODES = 100
LEAST_CHANCE = 1e-4


class Position(NamedTuple):
    stones: NDArray[np.int8]
    mover: int  # 1 for Black and -1 for White.
    move: int
    mover_wins: bool


def board_after(game: RealGame, count: int) -> Board:
    board = Board(game.side)
    for move in game.moves[:count]:
        board.play(board.cell(move))
    return board


def position_after(game: RealGame, count: int, black_wins: bool) -> Position:
    stones = np.zeros(game.side**2, np.int8)
    stones[game.moves[0:count:2]] = 1
    stones[game.moves[1:count:2]] = -1
    black = count % 2 == 0
    return Position(stones.reshape(game.side, -1), 1 if black else -1, game.moves[count], black == black_wins)


def strong_moves(game: RealGame, least_rating: int) -> Iterator[Position]:
    """But for the first move, which is weak on purpose."""
    for count in range(1, min(len(game.moves), OPENING_MOVES)):
        if (rating := game.ratings[count % 2]) is not None and rating >= least_rating:
            yield position_after(game, count, game.black_won)


def solved_positions(game: RealGame, solver: Engine) -> list[Position]:
    """The earliest that a short search proves, and the position after it, so that each player is to move once."""
    found = []
    for count in (len(game.moves) - left for left in LAST_MOVES if left < len(game.moves)):
        pair = [(each, solver.solve(board_after(game, each), nodes=SOLVER_NODES).winner) for each in (count + 1, count)]
        if not all(winner for _, winner in pair):
            break
        found = [position_after(game, each, winner == "black") for each, winner in pair]
    return found


def opinions(engine: Engine, positions: list[Position]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each, the chance that the winner is given, and whether the move played is the policy's first."""
    stones, movers, moves, mover_wins = map(np.array, zip(*positions))
    chances, policies = engine.evaluate(stones, movers)
    return np.where(mover_wins, chances, 1 - chances), policies.reshape(len(moves), -1).argmax(1) == moves


def value_figures(engine: Engine, positions: list[Position]) -> str:
    chances = opinions(engine, positions)[0]
    found = [Forecast(chance, won=True) for chance in chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE).tolist()]
    factor = best_factor(found)
    loss, least = surprise(found, 1), surprise(found, factor)
    return f"{(chances > 0.5).mean():.1%}, loss {loss:.3f}, or {least:.3f} at a factor of {factor:.2f}"


def first_moves(side: int) -> dict[str, bool]:
    """Those that differ by more than a half turn, each with whether the swap rule takes it."""
    judge = Player(nodes=1, allow_swap=True)
    cells = Board(side).legal_moves()[: (side**2 + 1) // 2]
    return {cell: judge.choose(Board(side, cell)) == "swap" for cell in cells}


def first_move_figures(engine: Engine, side: int, strong: dict[str, bool], nodes: int) -> str:
    wrong = []
    for cell, is_strong in strong.items():
        engine.clear()
        if (engine.analyze(Board(side, cell), nodes=nodes).chance < 0.5) != is_strong:
            wrong.append(cell)
    return f"{1 - len(wrong) / len(strong):.1%}" + (f", not {' '.join(wrong)}" if wrong else "")


def assess(games: list[RealGame], side: int, engines: list[Engine], rating: int, nodes: int) -> Iterator[list[str]]:
    """Rows of a table."""
    games = [game for game in games if game.side == side]
    if strong := [position for game in games for position in strong_moves(game, rating)]:
        shares = (f"{opinions(engine, strong)[1].mean():.1%}" for engine in engines)
        yield [f"finds the move, of {len(strong)}", *shares]
    played = [position_after(game, count, game.black_won) for game in games for count in range(1, len(game.moves))]
    solver = Engine(seed=1)
    solved = [position for game in games for position in solved_positions(game, solver)]
    for kind, positions in (("played", played), ("solved", solved)):
        if positions:
            yield [f"names the winner, of {len(positions)} {kind}", *(value_figures(e, positions) for e in engines)]
    if nodes:
        swapped = first_moves(side)
        figures = (first_move_figures(engine, side, swapped, nodes) for engine in engines)
        yield [f"agrees with the swap rule, of {len(swapped)}", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/assess", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("games", metavar="GAMES", type=Path, help="the real games that scripts/train had as --starts")
    add("networks", metavar="NETWORK", type=Path, nargs="*", help="with none, the built-in weights")
    add("--size", type=int, nargs="+", choices=range(2, 20), metavar="N", default=[11, 13], help="the boards")
    add("--rating", type=int, default=100, help="the least rating of the players whose moves are to be found")
    add("--nodes", type=int, default=400, help="to search after each first move; with 0 they are left out")
    arguments = parser.parse_args()
    try:
        engines = [Engine(seed=1, memory_mb=32, network=path) for path in arguments.networks or [None]]
        games = held_out_games(content_of(arguments.games))
        print("size", "figure", *(arguments.networks or ["built-in"]), sep="\t")
        for side in arguments.size:
            for row in assess(games, side, engines, arguments.rating, arguments.nodes):
                print(side, *row, sep="\t", flush=True)
    except (OSError, ValueError) as error:
        parser.exit(2, f"assess: {error}\n")


if __name__ == "__main__":
    main()
