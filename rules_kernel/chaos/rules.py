"""Chaos: stack pieces until they explode, and be the first with an empty hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self

from rules_kernel.chaos import narration
from rules_kernel.chaos.explosions import (
    CLOCKWISE,
    COLOURS,
    FROM_OPPOSITE,
    FULL,
    Explosion,
    Progress,
    Way,
    cell_name,
    chain,
    rows_of,
)
from rules_kernel.chaos.setup import stacks_and_hands
from rules_kernel.errors import IllegalMove
from rules_kernel.spelling import quoted
from rules_kernel.state import Log, Move, State
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True, repr=False)
class Chaos(State):
    game_id: ClassVar[str] = "chaos"

    size: int
    up: str
    chain_order: str
    stacks: tuple[str, ...]
    hands: tuple[int, ...]

    def rows(self) -> list[list[str]]:
        return rows_of(self.stacks)

    def facts(self) -> dict[str, Any]:
        return {"stacks": self.rows(), "hands": list(self.hands)}

    def as_setup(self) -> dict[str, Any]:
        return {"first": self.players[self.turn or 0], "stacks": self.rows()}

    def __str__(self) -> str:
        return narration.diagram(self)

    def choices(self) -> Sequence[Move]:
        return placements(self.size)

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        if verb != "place":
            return None
        reason = _("There is no cell {cell}: give a letter and a number, from a1 to {last}.")
        last = cell_name(self.size**2 - 1, self.size)
        return IllegalMove("chaos.place", reason.fill(cell=quoted(rest), last=last))

    def ways(self, seat: int) -> tuple[Way, ...]:
        """Where the pieces of an explosion go, from the top one down, when `seat` has moved."""
        return FROM_OPPOSITE if self.up == "mover" and seat == 1 else CLOCKWISE

    def explode(self, stacks: list[str], cell: int, seat: int) -> Iterator[Explosion]:
        return chain(stacks, cell, self.ways(seat), self.chain_order == "newest")

    def set_off_by(self, cell: int) -> tuple[Explosion, ...]:
        """The chain that the player to move would start there."""
        seat, stacks = self.turn or 0, list(self.stacks)
        stacks[cell] += COLOURS[seat]
        return tuple(self.explode(stacks, cell, seat))

    def after(self, move: Move, log: Log | None) -> Self:
        seat, cell = self.turn or 0, placements(self.size).index(move)
        stacks, hands = list(self.stacks), list(self.hands)
        stacks[cell] += COLOURS[seat]
        hands[seat] -= 1
        if log:
            progress = Progress(seat, cell, self.set_off_by(cell), 0)
            state = self.but(stacks=tuple(stacks), hands=tuple(hands))
            narration.placed(log, state, progress)
        if len(stacks[cell]) >= FULL:
            for explosion in self.explode(stacks, cell, seat):
                for colour, _way, to in explosion.throws:
                    if to is None:
                        hands[COLOURS.index(colour)] += 1
                if log:
                    progress = progress._replace(done=progress.done + 1)
                    state = self.but(stacks=tuple(stacks), hands=tuple(hands), phase="explode")
                    narration.exploded(log, state, progress)
        if log:
            narration.settled(log, state, progress)
        state = self.but(stacks=tuple(stacks), hands=tuple(hands), turn=1 - seat)
        return state if hands[seat] else state.won_by([seat])


@cache
def placements(size: int) -> tuple[Move, ...]:
    """The moves, in the order of the cells."""
    return tuple(f"place {cell_name(cell, size)}" for cell in range(size**2))


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Chaos:
    stacks, hands = stacks_and_hands(options["size"], options["pieces"], setup.get("stacks"))
    return Chaos(
        players=players,
        turn=first,
        phase="place",
        size=options["size"],
        up=options["up"],
        chain_order=options["chain_order"],
        stacks=stacks,
        hands=hands,
    )
