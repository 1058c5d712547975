"""What solving a game gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from rules_kernel.errors import RulesError
from rules_kernel.state import Move, State, View
from rules_kernel.text import _

USUAL_POSITIONS, MOST_POSITIONS = 60_000, 3_000_000
MOVES_FOR_EACH_POSITION = 10  # on average, at most
DIGITS = 8  # of a value; the arithmetic is good to about ten

Aim = Callable[[State], Sequence[float]]  # what a finished game is worth to each seat


def shares_of_the_win(end: State) -> list[float]:
    winners = end.winners or range(len(end.players))
    return [(seat in winners) / len(winners) for seat in range(len(end.players))]


def leads_in_points(end: State) -> list[float]:
    """Give each seat's points, less the average of all the seats."""
    points = end.points()
    return [own - sum(points) / len(points) for own in points]


AIMS: dict[str, Aim] = {"wins": shares_of_the_win, "points": leads_in_points}


def too_large(most: int) -> RulesError:
    reason = _("This game is too large to solve within {most:,} positions.", most=most)
    return RulesError(reason)


class Solution(ABC):
    """`positions` counts those of the game, and `values` is what it is worth to each seat."""

    positions: int
    values: tuple[float, ...]

    def __init__(self, start: State) -> None:
        self._players = start.players

    def _known_as(self, state: State) -> State:
        """The players' names are no part of the answer, so any names find a position."""
        return state.but(players=self._players)

    @abstractmethod
    def covers(self, view: View[Any]) -> bool:
        """Whether the view is of a position that can follow from the start."""

    @abstractmethod
    def worth(self, view: View[Any]) -> float:
        """Give what a position is worth to the view's seat."""

    @abstractmethod
    def _worths(self, view: View[Any]) -> dict[Move, float]: ...

    def moves(self, view: View[Any]) -> dict[Move, float]:
        """Give what each move is worth to the seat that must choose, the best first."""
        if not view.moves() or view.seat != view.position.turn or not self.covers(view):
            reason = _("This needs the view of the player to move, in the game that was solved.")
            raise RulesError(reason)
        ranked = sorted(self._worths(view).items(), key=lambda pair: -pair[1])
        return {move: tidy(worth) for move, worth in ranked}

    def strategy(self, view: View[Any], rng: Random) -> Move:
        """Play perfectly. This is a strategy, for `rk.tournament` or `rx.explore`."""
        return next(iter(self.moves(view)))

    def __repr__(self) -> str:
        told = _("Solved, with {count:,} positions. The seats' values are {values}.")
        return str(told.fill(count=self.positions, values=[f"{v:.4f}" for v in self.values]))


def tidy(value: float) -> float:
    return round(float(value), DIGITS) + 0.0  # which is never -0.0
