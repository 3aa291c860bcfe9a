"""ziggurat as an opponent in OpenSpiel's Hex, where an action is a cell's number in row order and Black starts.

Run by itself, this plays a random opponent, and needs no OpenSpiel. With a pyspiel state it is

    state.apply_action(opponent.step(state.history()))
"""

import random
from collections.abc import Sequence

from ziggurat_hex import Board, Player


class Opponent:
    def __init__(self, size: int, player: Player) -> None:
        self.empty = Board(size)
        self.player = player

    def board_after(self, actions: Sequence[int]) -> Board:
        return Board(self.empty.size, map(self.empty.cell, actions))

    def step(self, actions: Sequence[int]) -> int:
        """The next action, given all those so far."""
        return self.empty.number(self.player.choose(self.board_after(actions)))


def main() -> None:
    size = 7
    opponent = Opponent(size, Player(nodes=50, seed=1))
    draw = random.Random(1)
    actions: list[int] = []
    while not (board := opponent.board_after(actions)).winner:
        legal = sorted(set(range(size * size)) - set(actions))
        actions.append(opponent.step(actions) if board.to_move == "white" else draw.choice(legal))
    print(f"{board}\n{board.winner} wins after the actions {actions}")


if __name__ == "__main__":
    main()
