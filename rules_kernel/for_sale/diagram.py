"""A position as plain text, for terminals and screen readers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.for_sale.pieces import HIDDEN, Cards
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _

if TYPE_CHECKING:
    from rules_kernel.for_sale.rules import ForSale


def describe(state: ForSale) -> str:
    lines = [str(_heading(state))]
    if state.table:
        table = _("Properties: {cards}") if state.phase == "buy" else _("Cheques: {cards}")
        lines.append(str(table.fill(cards=_spaced(state.table))))
    return "\n".join([*lines, *state.seat_lines(_holdings)])


def _heading(state: ForSale) -> Text:
    if state.turn is None:
        return state.game_over()
    if state.phase == "sell":
        text = _("Sale {number} of {rounds}")
    elif state.turn == CHANCE or state.published:
        text = _("Buying round {number} of {rounds}")
    elif state.lot:
        text = _("Buying round {number} of {rounds}: {name} is selling {lot}", lot=state.lot)
    else:
        text = _("Buying round {number} of {rounds}: {name} to offer a property")
    name = state.players[state.seller]
    return text.fill(number=state.round_number, rounds=state.rounds, name=name)


def _holdings(state: ForSale, seat: int) -> Text:
    parts = [_("coins {coins}", coins=state.coins[seat])]
    if state.properties[seat]:
        parts.append(_("properties {cards}", cards=_spaced(state.properties[seat])))
    if state.cheques[seat]:
        parts.append(_("cheques {cards}", cards=_spaced(state.cheques[seat])))
    if state.bids[seat]:
        parts.append(_("bid {bid}", bid=state.bids[seat]))
    if purchase := state.purchases[seat]:
        parts.append(_("bought {card} for {price}", card=purchase.card, price=purchase.price))
    elif state.bidders and seat not in state.bidders:
        parts.append(_("passed"))
    if state.turn is None:
        parts.append(_("total {total}", total=state.totals()[seat]))
    elif card := state.sealed[seat]:
        parts.append(_("has chosen") if card == HIDDEN else _("sells {card}", card=card))
    return _("{parts}", parts=parts)


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
