"""A position as plain text, for terminals and screen readers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules_kernel.plague.cards import HIDDEN, Card
from rules_kernel.text import Text, _, ngettext

if TYPE_CHECKING:
    from rules_kernel.plague.rules import Plague


def describe(state: Plague) -> str:
    lines = [str(_heading(state)), str(state.deck.label())]
    if state.trick:
        played = [
            _("{name} {what}", name=state.players[state.seat_of(n)], what=card)
            for n, card in enumerate(state.trick)
        ]
        lines.append(str(_("Trick: {cards}", cards=played)))
    return "\n".join([*lines, *state.seat_lines(_holdings)])


def _heading(state: Plague) -> Text:
    if state.turn is None:
        return state.game_over()
    if state.phase == "deal":
        return _(
            "Round {number}: {name} deals",
            number=state.round_number,
            name=state.players[state.dealer],
        )
    if state.phase == "score":
        text = _("Round {number}: scoring")
    elif len(state.trick) == len(state.players):
        text = _("Round {number}: the trick is complete")
    else:
        text = (
            _("Round {number}: {name} to play")
            if state.trick
            else _("Round {number}: {name} to lead")
        )
    return text.fill(number=state.round_number, name=state.players[state.turn])


def _holdings(state: Plague, seat: int) -> Text:
    parts = [
        _("score {score}", score=state.scores[seat]),
        _("rounds {won}", won=state.rounds_won[seat]),
    ]
    if piles := state.piles[seat]:
        parts.append(_("tops {cards}", cards=spaced(piles)))
    if HIDDEN in (hand := state.hands[seat]):
        parts.append(ngettext("{n} card", "{n} cards", len(hand)))
    elif hand:
        parts.append(_("hand {cards}", cards=spaced(hand)))
    return _("{parts}", parts=parts)


def spaced(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
