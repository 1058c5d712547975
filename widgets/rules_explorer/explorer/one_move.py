"""A table for a question whose answer is a move."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.kit import Moment
from rules_explorer.explorer.table import Table
from rules_kernel.game import random_move
from rules_kernel.match import Match
from rules_kernel.state import Move, State


class OneMove(Table):
    """Whoever is to move makes one move, and nobody replies."""

    def __init__(self, state: State, on_move: Callable[[Move], Any]) -> None:
        seats = [None if seat == state.mover else random_move for seat in range(len(state.players))]
        super().__init__(Match(state), seats)
        self.on_move = on_move

    def can_advance(self) -> bool:
        return bool(self.pending)

    def can_move(self) -> bool:
        return super().can_move() and not self.match.line()

    def moment(self, space: Space = WIDE) -> Moment[Any]:
        # A board's hint would give the answer away, or lead to a move that is then called wrong.
        return replace(super().moment(space), with_hints=False)

    def play(self, move: Move) -> None:
        super().play(move)
        if not self.refusal:
            self.on_move(self.match.node.move)
