"""Reading and checking a position to start from."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_kernel.chaos.explosions import COLOURS, FULL, cell_name
from rules_kernel.errors import ScenarioError
from rules_kernel.fields import Field, listed, wrong
from rules_kernel.text import _

LARGEST_BOARD = 9
MOST_PIECES = 1000


@dataclass(frozen=True)
class Stacks(Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> list[list[str]]:
        rows = [listed(row, _("each row of {place}", place=place)) for row in listed(value, place)]
        size = len(rows)
        if not 2 <= size <= LARGEST_BOARD:
            raise wrong(place, _("a list of 2 to {most} rows", most=LARGEST_BOARD), value)
        for number, row in enumerate(rows):
            if len(row) != size:
                where = _("{place}, row {number},", place=place, number=number + 1)
                raise wrong(where, _("{size} stacks, as many as there are rows", size=size), row)
            for column, stack in enumerate(row):
                letters = "".join(stack.upper().split()) if isinstance(stack, str) else "?"
                if len(letters) >= FULL or set(letters) - set(COLOURS):
                    where = _(
                        "{place} ({cell})",
                        place=place,
                        cell=cell_name(number * size + column, size),
                    )
                    raise wrong(where, _("up to three of the letters B and R"), stack)
        return [["".join(stack.upper().split()) for stack in row] for row in rows]


def stacks_and_hands(
    size: int, pieces: int | None, rows: Sequence[Sequence[str]] | None
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    pieces = pieces or size**2 + size
    if rows and len(rows) != size:
        reason = _(
            "setup.stacks has {rows} rows, but the board has {size}; set options.size to match."
        )
        raise ScenarioError(reason.fill(rows=len(rows), size=size))
    stacks = tuple(stack for row in rows for stack in row) if rows else ("",) * size**2
    hands = tuple(pieces - "".join(stacks).count(colour) for colour in COLOURS)
    for colour, hand in zip((_("blue"), _("red")), hands, strict=True):
        if hand < 1:
            reason = _(
                "setup.stacks has {placed} {colour} pieces, but each player owns {pieces} "
                "and needs one in hand; remove some or raise options.pieces."
            )
            raise ScenarioError(reason.fill(placed=pieces - hand, colour=colour, pieces=pieces))
    return stacks, hands
