"""The opening position, or one from `[setup]` if it could be real."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_kernel.chaos.pieces import COLOURS, FULL, LARGEST_BOARD, cell_name
from rules_kernel.chaos.rules import Chaos
from rules_kernel.errors import Place, ScenarioError
from rules_kernel.fields import Field, listed, wrong
from rules_kernel.text import _

STACKS = Place("setup.stacks")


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
                    cell = cell_name(number * size + column, size)
                    wanted = _("up to three of the letters B and R")
                    raise wrong(Place(f"{place} ({cell})"), wanted, stack)
        return [["".join(stack.upper().split()) for stack in row] for row in rows]


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Chaos:
    size, rows = options["size"], setup.get("stacks")
    pieces = options["pieces"] or size**2 + size
    if rows and len(rows) != size:
        reason = _("{place} has {rows} rows, but the board has {size}; set {option} to match.")
        raise ScenarioError(
            reason.fill(place=STACKS, option=Place("options.size"), rows=len(rows), size=size)
        )
    stacks = tuple(stack for row in rows for stack in row) if rows else ("",) * size**2
    hands = tuple(pieces - "".join(stacks).count(colour) for colour in COLOURS)
    for colour, hand in zip((_("blue"), _("red")), hands, strict=True):
        if hand < 1:
            reason = _(
                "{place} has {placed} {colour} pieces, but each player owns {pieces} "
                "and needs one in hand; remove some or raise {option}."
            ).fill(place=STACKS, option=Place("options.pieces"))
            raise ScenarioError(reason.fill(placed=pieces - hand, colour=colour, pieces=pieces))
    return Chaos(
        players=players,
        turn=first,
        phase="place",
        size=size,
        up=options["up"],
        chain_order=options["chain_order"],
        stacks=stacks,
        hands=hands,
    )
