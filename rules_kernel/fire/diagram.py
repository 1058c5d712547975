"""A position as plain text, for terminals and screen readers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.fire.pieces import DEVIL, FACES, HIDDEN
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _, shown_name

if TYPE_CHECKING:
    from rules_kernel.fire.rules import Fire


def describe(state: Fire) -> str:
    left = [
        _("{count}×{face}", count=count, face=face)
        for face, count in zip(FACES, state.oven, strict=True)
        if count
    ]
    oven = _("Oven ({count}): {coals}", count=sum(state.oven), coals=left)
    return "\n".join([str(_heading(state)), str(oven), *state.seat_lines(_holdings)])


def _heading(state: Fire) -> Text:
    if state.turn is None:
        return state.game_over()
    if state.turn == CHANCE:
        text = _("Round {number}: a coal is turned over")
    elif state.phase == "bet":
        text = _("Round {number}: {name} to bet")
    elif state.phase == "draw":
        text = _("Round {number}: {name} is at the oven")
    else:
        text = _("Round {number}: scoring")
    return text.fill(number=state.round_number, name=state.players[state.turn])


def _holdings(state: Fire, seat: int) -> Text:
    chips, stake, coals = state.chips[seat], state.stakes[seat], state.coals[seat]
    parts = [_("chips {chips}", chips=chips_known(state, seat) if chips == HIDDEN else chips)]
    if seat in state.pacts:
        parts.append(_("pact"))
    if stake is not None:
        parts.append(_("secret bet") if stake == HIDDEN else _("bet {stake}", stake=stake))
    if coals:
        drawn = " ".join(shown_name("devil") if coal == DEVIL else str(coal) for coal in coals)
        parts.append(_("drew {coals}, haul {haul}", coals=drawn, haul=state.haul(seat)))
    return _("{parts}", parts=parts)


def chips_known(state: Fire, seat: int) -> Text:
    """What the table can tell of a hidden total."""
    low, high = state.ranges[seat]
    if high is None:
        return _("{low}+", low=low)
    return _("{low}", low=low) if low == high else _("{low}-{high}", low=low, high=high)
