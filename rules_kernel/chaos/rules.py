"""Chaos: stack pieces until they explode, and be the first with an empty hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, NamedTuple

from rules_kernel.chaos import narration
from rules_kernel.chaos.explosions import (
    CLOCKWISE,
    COLOURS,
    FROM_OPPOSITE,
    FULL,
    Explosion,
    Way,
    cell_name,
    chain,
    fallen,
    rows_of,
)
from rules_kernel.chaos.setup import stacks_and_hands
from rules_kernel.errors import IllegalMove
from rules_kernel.spelling import quoted
from rules_kernel.state import Event, Move, State, with_item
from rules_kernel.text import _


class Progress(NamedTuple):
    """The detail of every event: all that a move sets off, and how much has happened so far."""

    seat: int
    cell: int
    explosions: tuple[Explosion, ...]
    done: int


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

    def ways(self, seat: int) -> Sequence[Way]:
        """Where the pieces of an explosion go, from the top one down, when `seat` has moved."""
        return FROM_OPPOSITE if self.up == "mover" and seat == 1 else CLOCKWISE

    def explode(self, stacks: list[str], cell: int, seat: int) -> Iterator[Explosion]:
        return chain(stacks, cell, self.ways(seat), self.chain_order == "newest")

    def set_off_by(self, cell: int) -> tuple[Explosion, ...]:
        """The chain that the player to move would start there."""
        seat, stacks = self.turn or 0, list(self.stacks)
        stacks[cell] += COLOURS[seat]
        return tuple(self.explode(stacks, cell, seat))

    def consequences(self, move: Move) -> Iterator[Event]:
        seat, cell = self.turn or 0, placements(self.size).index(move)
        progress = Progress(seat, cell, self.set_off_by(cell), 0)
        *events, last = self._events(progress)
        yield from events
        if last.state.turn is not None:
            last = last._replace(state=last.state.but(turn=1 - seat, phase="place"))
        yield last

    def _events(self, progress: Progress) -> Iterator[Event]:
        seat, cell, explosions, _done = progress
        name, stacks = self.players[seat], list(self.stacks)
        stacks[cell] += COLOURS[seat]
        state = self.but(
            stacks=tuple(stacks), hands=with_item(self.hands, seat, self.hands[seat] - 1)
        )
        text = _("{name} places a piece on {cell}.", name=name, cell=cell_name(cell, self.size))
        yield Event("chaos.place", state, text, progress)

        for done, explosion in enumerate(self.explode(stacks, cell, seat), 1):
            blue, red = fallen([explosion])
            hands = state.hands[0] + blue, state.hands[1] + red
            state = state.but(stacks=tuple(stacks), hands=hands, phase="explode")
            progress = progress._replace(done=done)
            rule = "chaos.explode" if explosion.cause is None else "chaos.chain"
            rule = "chaos.overfull" if explosion.height > FULL else rule
            yield Event(rule, state, narration.explosion(explosions, done - 1, self.size), progress)

        if any(returned := fallen(explosions)):
            yield Event("chaos.fall_off", state, narration.fallen(self.players, returned), progress)
        if state.hands[seat] == 1:
            text = _("{name} calls out: one piece left!", name=name)
            yield Event("chaos.last_piece", state, text, progress)
        if state.hands[seat] == 0:
            state = state.but(turn=None, phase="end", winners=(seat,))
            yield Event(
                "chaos.end", state, _("{name} has no pieces left, and wins.", name=name), progress
            )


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
