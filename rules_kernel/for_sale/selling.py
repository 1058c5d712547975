"""The sealed sales, and the count at the end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules_kernel.for_sale.pieces import Pairing, minus, plus
from rules_kernel.state import Event, with_item
from rules_kernel.text import _, ngettext

if TYPE_CHECKING:
    from rules_kernel.for_sale.rules import ForSale


def seal(before: ForSale, card: int) -> Iterator[Event]:
    seat = before.turn or 0
    name = before.players[seat]
    sealed = with_item(before.sealed, seat, card)
    state = before.but(sealed=sealed, turn=(seat + 1) % len(sealed))
    secret = seat, _("{name} lays property {card} face down.", name=name, card=card)
    text = _("{name} lays a property face down.", name=name)
    yield Event("for_sale.sell", state, text, secret=secret)
    if None not in sealed:
        yield from _reveal(state)


def _reveal(before: ForSale) -> Iterator[Event]:
    cards = [card or 0 for card in before.sealed]
    kept = tuple(map(minus, before.properties, cards))
    state = before.but(properties=kept, revealed=True, pairings=())
    shown = [
        _("{name} {what}", name=name, what=card)
        for name, card in zip(state.players, cards, strict=True)
    ]
    yield Event("for_sale.sell", state, _("The properties turn over: {cards}.", cards=shown))

    for card in sorted(cards, reverse=True):
        seat, cheque = cards.index(card), state.table[-1]
        state = state.but(
            table=state.table[:-1],
            cheques=with_item(state.cheques, seat, plus(state.cheques[seat], cheque)),
            pairings=(*state.pairings, Pairing(seat, card, cheque)),
        )
        if len(state.pairings) == 1:
            text = _("{name}'s {card} is the highest, and takes the best cheque, {cheque}.")
        elif state.table:
            text = _("{name}'s {card} comes next, and takes the cheque for {cheque}.")
        else:
            text = _("{name}'s {card} is the lowest, and takes the last cheque, {cheque}.")
        text = text.fill(name=state.players[seat], card=card, cheque=cheque)
        yield Event("for_sale.sell", state, text)

    if state.round_number == state.rounds:
        yield _finish(state)
    else:
        state = state.with_round_begun("sell", state.round_number + 1)
        text = _(
            "Sale {number} of {rounds} begins.", number=state.round_number, rounds=state.rounds
        )
        yield Event("for_sale.setup", state, text)


def _finish(before: ForSale) -> Event:
    totals = before.totals()
    winners = tied = [seat for seat, total in enumerate(totals) if total == max(totals)]
    if before.published:
        most_coins = max(before.coins[seat] for seat in tied)
        winners = [seat for seat in tied if before.coins[seat] == most_coins]
    if winners == tied:
        text = ngettext(
            "{names} wins with {most} in coins and cheques.",
            "{names} share the win with {most} each in coins and cheques.",
            len(winners),
        )
    else:
        text = ngettext(
            "{tied} are level on {most}, and {names} wins with the most coins.",
            "{tied} are level on {most}, and {names} share the win with the most coins.",
            len(winners),
        )
    text = text.fill(names=before.names(winners), tied=before.names(tied), most=max(totals))
    return Event("for_sale.end", before.but(phase="end", turn=None, winners=tuple(winners)), text)
