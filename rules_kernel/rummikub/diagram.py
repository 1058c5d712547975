"""A position as plain text, for terminals and screen readers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.rummikub.tiles import HIDDEN, written
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _, ngettext

if TYPE_CHECKING:
    from rules_kernel.rummikub.rules import Rummikub

SETS_PER_LINE = 5


def describe(state: Rummikub) -> str:
    lines = [str(_heading(state)), str(_("Pool: {count}", count=len(state.pool)))]
    for start in range(0, len(state.table), SETS_PER_LINE):
        lines.append(str(_("Table: {sets}", sets=written(state.table[start:][:SETS_PER_LINE]))))
    return "\n".join([*lines, *state.seat_lines(_seat)])


def _heading(state: Rummikub) -> Text:
    if state.turn is None:
        return state.game_over()
    if state.turn == CHANCE:
        text = _("Game {number}: {name} takes a tile")
    elif state.phase == "opening":
        text = _("Game {number}: {name} needs {opening} to open")
    elif state.phase == "lay":
        text = _("Game {number}: {name} to play")
    else:
        text = _("Game {number}: scoring")
    name = state.players[state.mover]
    return text.fill(number=state.game_number, name=name, opening=state.opening)


def _seat(state: Rummikub, seat: int) -> Text:
    rack, parts = state.racks[seat], []
    if rack and HIDDEN not in rack:
        parts.append(_("{tiles}", tiles=" ".join(rack)))
    else:
        parts.append(ngettext("{n} tile", "{n} tiles", len(rack)))
    if state.shown and state.shown[seat]:
        parts.append(_("turned up {tiles}", tiles=" ".join(state.shown[seat])))
    if seat in state.opened:
        parts.append(_("opened"))
    if any(state.scores):
        parts.append(_("score {score}", score=state.scores[seat]))
    return _("{parts}", parts=parts)
