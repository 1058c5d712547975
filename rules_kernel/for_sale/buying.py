"""The auctions. The two editions differ only in what a pass costs and in how an auction ends.

The detail of an event in which coins change hands is the seat that pays.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules_kernel.for_sale.pieces import BANK, Purchase, minus, plus
from rules_kernel.state import Event, with_item
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_kernel.for_sale.rules import ForSale


def offer(before: ForSale, card: int) -> Iterator[Event]:
    bidders = before.buyers()
    state = before.but(lot=card, bidders=bidders, turn=before.after_seat(before.seller, bidders))
    text = _("{name} puts property {card} up for auction.", name=state.players[state.seller])
    yield Event("for_sale.offer", state, text.fill(card=card))


def bid(before: ForSale, amount: int) -> Iterator[Event]:
    seat = before.turn or 0
    bids = with_item(before.bids, seat, amount)
    state = before.but(bids=bids, turn=before.after_seat(seat, before.bidders))
    text = _("{name} bids {amount}.", name=state.players[seat], amount=amount)
    yield Event("for_sale.bid", state, text)


def drop_out(before: ForSale) -> Iterator[Event]:
    seat = before.turn or 0
    bidders = minus(before.bidders, seat)
    state = before.but(bidders=bidders, turn=before.after_seat(seat, bidders))
    if state.published:
        yield from _take_the_lowest(state, seat)
        return
    state = state.but(bids=with_item(state.bids, seat, 0))
    yield Event("for_sale.bid", state, _("{name} passes.", name=state.players[seat]))
    if len(bidders) == 1:
        yield from _sell_the_lot(state)


def _sell_the_lot(before: ForSale) -> Iterator[Event]:
    (buyer,), seller, card = before.bidders, before.seller, before.lot or 0
    price, rule, payee = before.bids[buyer], "for_sale.pay", None
    if not price:
        rule, text = "for_sale.no_bids", _("Nobody bids, so {name} takes property {card} free.")
    elif before.pay_to == "bank":
        text = _("{name} wins property {card} and pays {price} to the bank.")
    elif buyer == seller:
        text = _("{name} wins property {card} and, being the seller, pays {price} to the bank.")
    else:
        payee, text = seller, _("{name} wins property {card} and pays {price} to {seller}.")
    state = _buy(before, buyer, Purchase(card, price, payee)).but(lot=None, bidders=())
    seller = state.after_seat(seller, state.buyers())
    state = state.but(turn=seller)
    text = text.fill(name=state.players[buyer], seller=state.players[before.seller])
    yield Event(rule, state, text.fill(card=card, price=price), buyer)

    state, name = state.but(seller=seller), state.players[seller]
    if len(state.table) > 1:
        yield Event("for_sale.next_seller", state, _("{name} is the next seller.", name=name))
        return
    text = _("Only {name} has no property this round, and takes the last one, {card}, free.")
    text = text.fill(name=name, card=state.table[0])
    state = _buy(state, seller, Purchase(state.table[0], 0, BANK))
    yield Event("for_sale.one_each", state, text)
    yield _next_round(state, (seller + 1) % len(state.players))


def _take_the_lowest(before: ForSale, seat: int) -> Iterator[Event]:
    card, price, bid = before.table[0], before.cost_of_passing(seat), before.bids[seat]
    state = _buy(before, seat, Purchase(card, price, BANK))
    if bid:
        text = _(
            "{name} passes, takes the lowest property, {card}, and pays {price} instead of {bid}."
        )
    else:
        text = _("{name} passes without a bid, and takes the lowest property, {card}, free.")
    text = text.fill(name=state.players[seat], card=card, price=price, bid=bid)
    yield Event("for_sale.published", state, text, seat)
    if len(state.bidders) > 1:
        return

    (buyer,), (card,) = state.bidders, state.table
    price = state.bids[buyer]
    state = _buy(state, buyer, Purchase(card, price, BANK)).but(bidders=())
    if price:
        text = _("{name} is the last one left, takes property {card} and pays the full {price}.")
    else:
        text = _("{name} is the last one left without having bid, and takes property {card} free.")
    text = text.fill(name=state.players[buyer], card=card, price=price)
    yield Event("for_sale.published", state, text, buyer)
    yield _next_round(state, buyer)


def _buy(state: ForSale, seat: int, purchase: Purchase) -> ForSale:
    card, price, payee = purchase
    coins = with_item(state.coins, seat, state.coins[seat] - price)
    return state.but(
        coins=coins if payee is None else with_item(coins, payee, coins[payee] + price),
        table=minus(state.table, card),
        properties=with_item(state.properties, seat, plus(state.properties[seat], card)),
        purchases=with_item(state.purchases, seat, purchase),
        bids=with_item(state.bids, seat, 0),
    )


def _next_round(before: ForSale, seller: int) -> Event:
    if before.round_number == before.rounds:
        text = _("The buying is over. Now the properties are sold for cheques.")
        return Event("for_sale.sell", before.with_round_begun("sell", 1), text)
    state = before.but(seller=seller).with_round_begun("buy", before.round_number + 1)
    if state.published:
        rule, text = "for_sale.setup", _("Round {number} begins, and {name} opens the bidding.")
    else:
        rule, text = "for_sale.next_seller", _("Round {number} begins, and {name} sells first.")
    return Event(rule, state, text.fill(number=state.round_number, name=state.players[seller]))
