"""Looking ahead in Chaos: proving a win, and finding a good move when there is no proof."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rules_kernel.chaos.pieces import COLOURS, FULL, fallen
from rules_kernel.chaos.rules import Chaos
from rules_kernel.errors import RulesError
from rules_kernel.fields import whole_number, wrong
from rules_kernel.state import Move, State
from rules_kernel.text import _

__all__ = ["OutOfBudget", "forced_win"]

USUAL_BUDGET = 2_000_000
MOST_BUDGET = 20_000_000
MOST_PLIES = 99
MOST_REMEMBERED = 300_000  # positions; beyond it the search forgets, and only gets slower
WIN = 10_000


class OutOfBudget(RulesError):
    """The search stopped before it knew the answer. There may still be a win."""


class Position(NamedTuple):
    """A state without its words and history, which a search has no use for."""

    stacks: tuple[str, ...]
    seat: int
    own: int  # pieces in the hand of the seat to move
    rival: int


class Search:
    """Every position looked at costs 1 of the budget, and so does every explosion on the way."""

    def __init__(self, state: Chaos, budget: int) -> None:
        seat = state.mover
        self.state, self.budget, self.spent = state, budget, 0
        self.root = Position(state.stacks, seat, state.hands[seat], state.hands[1 - seat])
        self._wins: dict[tuple[Position, int], bool] = {}

    def after(self, position: Position, cell: int) -> Position:
        """The next position, seen by the other seat: if its `rival` is 0, the move won."""
        stacks, seat, own, rival = list(position.stacks), *position[1:]
        stacks[cell] += COLOURS[seat]
        self.spent += 1
        if len(stacks[cell]) == FULL:
            explosions = list(self.state.explode(stacks, cell, seat))
            returned = fallen(explosions)
            own, rival = own + returned[seat], rival + returned[1 - seat]
            self.spent += len(explosions)
        if self.spent > self.budget:
            reason = _("The search used up its budget of {budget:,} positions without an answer.")
            raise OutOfBudget(reason.fill(budget=self.budget))
        return Position(tuple(stacks), 1 - seat, rival, own - 1)

    def options(self, position: Position, explosive_first: bool) -> Iterator[tuple[int, Position]]:
        stacks = position.stacks
        cells = sorted(range(len(stacks)), key=lambda c: len(stacks[c]), reverse=explosive_first)
        return ((cell, self.after(position, cell)) for cell in cells)

    def winning_cells(self, position: Position, plies: int) -> Iterator[int]:
        # A move sheds one piece at best, so a larger hand cannot be emptied in time.
        if position.own <= (plies + 1) // 2:
            for cell, reply in self.options(position, explosive_first=False):
                if reply.rival == 0 or self.is_lost(reply, plies - 1):
                    yield cell

    def is_lost(self, position: Position, plies: int) -> bool:
        """Whether the seat to move loses within so many plies, whatever it does."""
        if position.rival > plies // 2:
            return False
        return all(
            onward.rival > 0 and self.is_won(onward, plies - 1)
            for _cell, onward in self.options(position, explosive_first=True)
        )

    def is_won(self, position: Position, plies: int) -> bool:
        if (won := self._wins.get((position, plies))) is None:
            won = next(self.winning_cells(position, plies), None) is not None
            if len(self._wins) >= MOST_REMEMBERED:
                self._wins.clear()
            self._wins[position, plies] = won
        return won

    def worth(
        self, position: Position, plies: int, low: int = -2 * WIN, high: int = 2 * WIN
    ) -> int:
        """The lead in pieces that the seat to move can secure (negamax with alpha-beta)."""
        if position.rival == 0:
            return -WIN - plies  # a sooner win is worth more
        if plies == 0:
            return position.rival - position.own
        for _cell, reply in self.options(position, explosive_first=True):
            low = max(low, -self.worth(reply, plies - 1, -high, -low))
            if low >= high:
                break
        return low


def forced_win(state: State, plies: int, *, budget: int = USUAL_BUDGET) -> Move | None:
    """A move that wins by force within so many plies, this one counted, or None if none does.

    It gives a move of the fastest win. If the budget runs out first, it raises OutOfBudget.
    """
    if not isinstance(state, Chaos):
        raise wrong("state", _("a state of Chaos"), state)
    plies = whole_number(plies, "plies", 0, MOST_PLIES)
    budget = whole_number(budget, "budget", 1, MOST_BUDGET)
    if state.turn is None:
        return None
    search = Search(state, budget)
    for depth in range(1, plies + 1, 2):
        for cell in search.winning_cells(search.root, depth):
            return state.moves()[cell]
    return None


def best_guess(state: Chaos, budget: int, rng: Random) -> Move:
    """Look one ply deeper at a time until the budget is spent, and keep the best move so far."""
    search = Search(state, budget)
    cells = rng.sample(range(len(state.stacks)), len(state.stacks))  # so ties fall at random
    try:
        for plies in range(MOST_PLIES):
            best = -2 * WIN
            for cell in list(cells):
                worth = -search.worth(search.after(search.root, cell), plies, high=-best)
                if worth > best:
                    best = worth
                    cells.insert(0, cells.pop(cells.index(cell)))
            if abs(best) >= WIN:
                break
    except OutOfBudget:
        pass  # a bot must move, and `cells[0]` is the best that it found
    return state.moves()[cells[0]]
