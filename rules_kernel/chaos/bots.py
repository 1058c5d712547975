"""Strategies for Chaos, among them the rulebook's four pieces of advice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rules_kernel.chaos.pieces import CLOCKWISE, COLOURS, FULL, fallen, neighbour
from rules_kernel.chaos.rules import Chaos
from rules_kernel.chaos.search import best_guess
from rules_kernel.game import Strategy
from rules_kernel.state import Move, View, with_item

CAREFUL_BUDGET = 30_000

Advice = Callable[[Chaos, int], Sequence[int]]  # the cells it recommends to a seat, if any


def simple(view: View[Chaos], rng: Random) -> Move:
    """Greedy for one move: win if you can, else take the largest lead in pieces."""
    state, seat = view.position, view.position.mover

    def worth(cell: int) -> tuple[bool, int]:
        returned = fallen(state.set_off_by(cell))
        return state.hands[seat] == 1 and not returned[seat], returned[1 - seat] - returned[seat]

    worths = [worth(cell) for cell in range(len(state.stacks))]
    return rng.choice(
        [move for move, w in zip(view.moves(), worths, strict=True) if w == max(worths)]
    )


def careful(view: View[Chaos], rng: Random) -> Move:
    return best_guess(view.position, CAREFUL_BUDGET, rng)


@dataclass(frozen=True)
class Advised:
    """Follows the advice where it has something to say, and otherwise plays as it usually would."""

    advice: Advice
    usually: Strategy

    def __call__(self, view: View[Chaos], rng: Random) -> Move:
        cells = self.advice(view.position, view.position.mover)
        return view.moves()[rng.choice(cells)] if cells else self.usually(view, rng)


def open_in_the_centre(state: Chaos, seat: int) -> Sequence[int]:
    is_opening = len("".join(state.stacks)) == seat
    return [state.size // 2 * (state.size + 1)] if is_opening else []


def mind_the_third_piece(state: Chaos, seat: int) -> Sequence[int]:
    """Stacks of two where, if the rival then adds the fourth, only the rival's pieces fall off."""

    def is_trap(cell: int) -> bool:
        stacks = with_item(state.stacks, cell, state.stacks[cell] + COLOURS[seat])
        returned = fallen(state.but(stacks=stacks, turn=1 - seat).set_off_by(cell))
        return returned[seat] == 0 < returned[1 - seat]

    return [cell for cell in _of_height(state, FULL - 2) if is_trap(cell)]


def explode_to_safety(state: Chaos, seat: int) -> Sequence[int]:
    """Explosions that leave your pieces on cells with more neighbours, and drop none of them."""

    def safety(cell: int) -> int:
        return sum(neighbour(cell, way, state.size) is not None for way in CLOCKWISE)

    def is_safer(cell: int) -> bool:
        flights = [
            (explosion.cell, to)
            for explosion in state.set_off_by(cell)
            for colour, _way, to in explosion.throws
            if colour == COLOURS[seat]
        ]
        gains = [safety(to) - safety(start) for start, to in flights if to is not None]
        return len(gains) == len(flights) and sum(gains) > 0

    return [cell for cell in _of_height(state, FULL - 1) if is_safer(cell)]


def hold_back_the_leader(state: Chaos, seat: int) -> Sequence[int]:
    """When behind, the explosions that give the rival most pieces back, whatever you get back."""
    if state.hands[1 - seat] >= state.hands[seat]:
        return []
    returned = {c: fallen(state.set_off_by(c))[1 - seat] for c in _of_height(state, FULL - 1)}
    return [cell for cell, count in returned.items() if count == max(returned.values()) > 0]


def _of_height(state: Chaos, height: int) -> list[int]:
    return [cell for cell, stack in enumerate(state.stacks) if len(stack) == height]
