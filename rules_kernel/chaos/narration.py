"""Positions and explosions in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_kernel.chaos.explosions import COLOURS, DOWN, FULL, LEFT, RIGHT, UP, Explosion, cell_name
from rules_kernel.text import Text, _

if TYPE_CHECKING:
    from rules_kernel.chaos.rules import Chaos

COLOUR_NAMES = {"B": _("blue"), "R": _("red")}
WAY_NAMES = {UP: _("up"), RIGHT: _("right"), DOWN: _("down"), LEFT: _("left")}


def explosion(explosions: Sequence[Explosion], number: int, size: int) -> Text:
    cell, height, cause, throws = explosions[number]
    flights = [
        (_("{colour} {way} and off") if to is None else _("{colour} {way}")).fill(
            colour=COLOUR_NAMES[colour], way=WAY_NAMES[way]
        )
        for colour, way, to in throws
    ]
    if cause is None:
        return _("{cell} explodes: {flights}.", cell=cell_name(cell, size), flights=flights)
    if height > FULL:
        text = _("{cell}, set off by {cause}, holds {height} and throws its top four: {flights}.")
    else:
        text = _("{cell}, set off by {cause}, explodes: {flights}.")
    before = cell_name(explosions[cause].cell, size)
    return text.fill(cell=cell_name(cell, size), cause=before, height=height, flights=flights)


def fallen(players: Sequence[str], counts: Sequence[int]) -> Text:
    shares = [
        _("{count} to {name}", count=count, name=name)
        for name, count in zip(players, counts, strict=True)
        if count
    ]
    return _("What fell off the board went back: {shares}.", shares=shares)


def diagram(state: Chaos) -> str:
    if state.turn is None:
        heading = _("Game over, won by {names}", names=state.names(state.winners))
    else:
        heading = _("{name} to place", name=state.players[state.turn])
    hands = [
        _("{name} ({colour}) {hand}", name=name, colour=colour, hand=hand)
        for name, colour, hand in zip(state.players, COLOURS, state.hands, strict=True)
    ]
    width = max(3, *map(len, state.stacks))
    table = [[" ", *"abcdefghi"[: state.size]]]
    table += [[str(n), *(stack or "." for stack in row)] for n, row in enumerate(state.rows(), 1)]
    lines = [" ".join([first, *(s.ljust(width) for s in rest)]).rstrip() for first, *rest in table]
    key = _("In hand: {hands}. Stacks read from the bottom up.", hands=hands)
    return "\n".join([str(heading), *lines, str(key)])
