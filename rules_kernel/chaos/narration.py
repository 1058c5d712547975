"""Positions and explosions in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_kernel.chaos.explosions import (
    COLOURS,
    DOWN,
    FULL,
    LEFT,
    RIGHT,
    UP,
    Explosion,
    Progress,
    cell_name,
    fallen,
)
from rules_kernel.state import Log
from rules_kernel.text import Text, _

if TYPE_CHECKING:
    from rules_kernel.chaos.rules import Chaos

COLOUR_NAMES = {"B": _("blue"), "R": _("red")}
WAY_NAMES = {UP: _("up"), RIGHT: _("right"), DOWN: _("down"), LEFT: _("left")}


def placed(log: Log, state: Chaos, progress: Progress) -> None:
    name, cell = state.players[progress.seat], cell_name(progress.cell, state.size)
    text = _("{name} places a piece on {cell}.", name=name, cell=cell)
    log.tell("chaos.place", state, text, progress)


def exploded(log: Log, state: Chaos, progress: Progress) -> None:
    latest = progress.explosions[progress.done - 1]
    rule = "chaos.explode" if latest.cause is None else "chaos.chain"
    rule = "chaos.overfull" if latest.height > FULL else rule
    log.tell(rule, state, explosion(progress.explosions, progress.done - 1, state.size), progress)


def settled(log: Log, state: Chaos, progress: Progress) -> None:
    name, hand = state.players[progress.seat], state.hands[progress.seat]
    if any(returned := fallen(progress.explosions)):
        log.tell("chaos.fall_off", state, _went_back(state.players, returned), progress)
    if hand == 1:
        text = _("{name} calls out: one piece left!", name=name)
        log.tell("chaos.last_piece", state, text, progress)
    if hand == 0:
        log.tell("chaos.end", state, _("{name} has no pieces left, and wins.", name=name), progress)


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


def _went_back(players: Sequence[str], counts: Sequence[int]) -> Text:
    shares = [
        _("{count} to {name}", count=count, name=name)
        for name, count in zip(players, counts, strict=True)
        if count
    ]
    return _("What fell off the board went back: {shares}.", shares=shares)


def diagram(state: Chaos) -> str:
    if state.turn is None:
        heading = state.game_over()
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
