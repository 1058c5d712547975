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
        played = [f"{state.players[state.seat_of(n)]} {card}" for n, card in enumerate(state.trick)]
        lines.append(str(_("Trick: {cards}", cards=played)))
    width = max(map(len, state.players))
    for seat, name in enumerate(state.players):
        lines.append(
            f"{'>' if seat == state.turn else ' '} {name:{width}}  {_holdings(state, seat)}"
        )
    return "\n".join(lines)


def _heading(state: Plague) -> Text:
    if state.turn is None:
        return _("Game over, won by {names}", names=state.names(state.winners))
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
