"""The sealed sales, and the count at the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.for_sale.pieces import Pairing, minus, plus
from rules_kernel.state import CHANCE, Log, highest, with_item
from rules_kernel.text import Text, _, ngettext

if TYPE_CHECKING:
    from rules_kernel.for_sale.rules import ForSale


def turn_up(before: ForSale, card: int, log: Log | None) -> ForSale:
    table = plus(before.table, card)
    turn = before.first if len(table) == len(before.players) else CHANCE
    state = before.but(table=table, cheque_deck=minus(before.cheque_deck, card), turn=turn)
    if log:
        log.tell("for_sale.setup", state, _("A cheque for {card} is turned up.", card=card))
    return state


def seal(before: ForSale, card: int, log: Log | None) -> ForSale:
    seat = before.turn or 0
    sealed = with_item(before.sealed, seat, card)
    state = before.but(sealed=sealed, turn=before.left_of(seat))
    if log:
        name = before.players[seat]
        secret = seat, _("{name} lays property {card} face down.", name=name, card=card)
        text = _("{name} lays a property face down.", name=name)
        log.tell("for_sale.sell", state, text, secret=secret)
    return state if None in sealed else _reveal(state, log)


def _reveal(before: ForSale, log: Log | None) -> ForSale:
    cards = [card or 0 for card in before.sealed]
    kept = tuple(map(minus, before.properties, cards))
    state = before.but(properties=kept, revealed=True, pairings=())
    if log:
        shown = [
            _("{name} {what}", name=name, what=card)
            for name, card in zip(state.players, cards, strict=True)
        ]
        log.tell("for_sale.sell", state, _("The properties turn over: {cards}.", cards=shown))

    for card in sorted(cards, reverse=True):
        seat, cheque = cards.index(card), state.table[-1]
        state = state.but(
            table=state.table[:-1],
            cheques=with_item(state.cheques, seat, plus(state.cheques[seat], cheque)),
            pairings=(*state.pairings, Pairing(seat, card, cheque)),
        )
        if log:
            text = _which_cheque(state).fill(name=state.players[seat], card=card, cheque=cheque)
            log.tell("for_sale.sell", state, text)

    if state.round_number == state.rounds:
        return _finish(state, log)
    state = state.with_round_begun("sell", state.round_number + 1)
    if log:
        text = _("Sale {number} of {rounds} begins.", rounds=state.rounds)
        log.tell("for_sale.setup", state, text.fill(number=state.round_number))
    return state


def _which_cheque(state: ForSale) -> Text:
    if len(state.pairings) == 1:
        return _("{name}'s {card} is the highest, and takes the best cheque, {cheque}.")
    if state.table:
        return _("{name}'s {card} comes next, and takes the cheque for {cheque}.")
    return _("{name}'s {card} is the lowest, and takes the last cheque, {cheque}.")


def _finish(before: ForSale, log: Log | None) -> ForSale:
    totals = before.totals()
    tied = highest(totals)
    winners = highest(before.coins, tied) if before.published else tied
    state = before.won_by(winners)
    if not log:
        return state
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
    log.tell("for_sale.end", state, text)
    return state
