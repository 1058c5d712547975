"""Chaos: stack pieces until they explode, and be the first with an empty hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from typing import Any, Self

from rules_kernel.chaos.pieces import (
    CLOCKWISE,
    COLOURS,
    FROM_OPPOSITE,
    FULL,
    Explosion,
    Way,
    cell_name,
    rows_of,
    throws_of,
)
from rules_kernel.state import Move, State, Tell


@dataclass(frozen=True, kw_only=True, repr=False)
class Chaos(State):
    game_id = "chaos"

    size: int
    up: str
    chain_order: str

    stacks: tuple[str, ...]  # by cell, such as "RBR", from the bottom up
    hands: tuple[int, ...]  # by seat, the pieces left

    def choices(self) -> Sequence[Move]:
        """Any cell will do, whatever is on it."""
        return placements(self.size)

    def after(self, move: Move, tell: Tell) -> Self:
        seat, cell = self.mover, self.choices().index(move)
        stacks, hands = list(self.stacks), list(self.hands)

        # Put one of your pieces on top of the stack.
        stacks[cell] += COLOURS[seat]
        hands[seat] -= 1
        state = self.but(stacks=tuple(stacks), hands=tuple(hands))
        tell("placed", state, seat, cell)

        # Full stacks explode. What flies off the board goes back to its owner.
        for explosion in self.explode(stacks, cell, seat):
            for throw in explosion.throws:
                if throw.to is None:
                    hands[COLOURS.index(throw.colour)] += 1
            state = self.but(stacks=tuple(stacks), hands=tuple(hands), phase="explode")
            tell("exploded", state, seat, explosion)

        # If your hand is empty now, you win.
        tell("settled", state, seat)
        if hands[seat] == 0:
            return state.won_by([seat])
        return state.but(phase="place", turn=1 - seat)

    def explode(self, stacks: list[str], cell: int, seat: int) -> Iterator[Explosion]:
        return chain(stacks, cell, self.ways(seat), self.chain_order == "newest")

    def ways(self, seat: int) -> tuple[Way, ...]:
        """Where the pieces of an explosion go, from the top one down, when `seat` has moved."""
        return FROM_OPPOSITE if self.up == "mover" and seat == 1 else CLOCKWISE

    def set_off_by(self, cell: int) -> tuple[Explosion, ...]:
        """The chain that the player to move would start there."""
        stacks = list(self.stacks)
        stacks[cell] += COLOURS[self.mover]
        return tuple(self.explode(stacks, cell, self.mover))

    # As plain data

    def points(self) -> Sequence[int]:
        return ["".join(self.stacks).count(colour) for colour in COLOURS]

    def standing(self) -> dict[str, Any]:
        return {"stacks": rows_of(self.stacks), "hands": list(self.hands)}

    def knowledge(self) -> dict[str, Any]:
        return {"size": self.size, "up": self.up, "chain_order": self.chain_order}

    def as_setup(self) -> dict[str, Any]:
        return {"first": self.players[0]} | super().as_setup() | {"stacks": rows_of(self.stacks)}


def chain(
    stacks: list[str], cell: int, ways: tuple[Way, ...] = CLOCKWISE, newest_first: bool = False
) -> Iterator[Explosion]:
    """Explode `stacks` in place, from `cell` on, pausing after each explosion."""
    # Full stacks wait in the order in which they filled up, each with its cause.
    waiting: dict[int, int | None] = {cell: None} if len(stacks[cell]) >= FULL else {}
    number = 0
    while waiting:
        cell = next(reversed(waiting) if newest_first else iter(waiting))
        stack, cause = stacks[cell], waiting[cell]

        # The top four pieces leave, and any others stay.
        stacks[cell], top = stack[:-FULL], stack[-FULL:]
        if len(stacks[cell]) < FULL:
            del waiting[cell]

        # Each goes its own way, and may fill the stack that it lands on.
        throws = throws_of(top, cell, ways, isqrt(len(stacks)))
        for colour, _way, to in throws:
            if to is not None:
                stacks[to] += colour
                if len(stacks[to]) == FULL:
                    waiting[to] = number
        yield Explosion(cell, len(stack), cause, throws)
        number += 1


@cache
def placements(size: int) -> tuple[Move, ...]:
    """The moves, in the order of the cells."""
    return tuple(f"place {cell_name(cell, size)}" for cell in range(size**2))
