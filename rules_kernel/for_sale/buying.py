"""The auctions. The two editions differ only in what a pass costs and in how an auction ends.

The detail of an event in which coins change hands is the seat that pays.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.for_sale.pieces import BANK, Purchase, minus, plus
from rules_kernel.state import Log, with_item
from rules_kernel.text import Text, _

if TYPE_CHECKING:
    from rules_kernel.for_sale.rules import ForSale


def turn_up(before: ForSale, card: int, log: Log | None) -> ForSale:
    state = before.but(
        table=plus(before.table, card), property_deck=minus(before.property_deck, card)
    )
    if len(state.table) == len(state.players):
        state = state.but(turn=state.seller, bidders=state.buyers() if state.published else ())
    if log:
        log.tell("for_sale.setup", state, _("Property {card} is turned up.", card=card))
    return state


def offer(before: ForSale, card: int, log: Log | None) -> ForSale:
    bidders = before.buyers()
    state = before.but(lot=card, bidders=bidders, turn=before.after_seat(before.seller, bidders))
    if log:
        text = _("{name} puts property {card} up for auction.", name=state.players[state.seller])
        log.tell("for_sale.offer", state, text.fill(card=card))
    return state


def bid(before: ForSale, amount: int, log: Log | None) -> ForSale:
    seat = before.turn or 0
    bids = with_item(before.bids, seat, amount)
    state = before.but(bids=bids, turn=before.after_seat(seat, before.bidders))
    if log:
        text = _("{name} bids {amount}.", name=state.players[seat], amount=amount)
        log.tell("for_sale.bid", state, text)
    return state


def drop_out(before: ForSale, log: Log | None) -> ForSale:
    seat = before.turn or 0
    bidders = minus(before.bidders, seat)
    turn = before.after_seat(seat, bidders)
    if before.published:
        return _take_the_lowest(before.but(bidders=bidders, turn=turn), seat, log)
    state = before.but(bidders=bidders, turn=turn, bids=with_item(before.bids, seat, 0))
    if log:
        log.tell("for_sale.bid", state, _("{name} passes.", name=state.players[seat]))
    return _sell_the_lot(state, log) if len(bidders) == 1 else state


def _sell_the_lot(before: ForSale, log: Log | None) -> ForSale:
    (buyer,), seller, card = before.bidders, before.seller, before.lot or 0
    price = before.bids[buyer]
    pays_seller = price and before.pay_to == "seller" and buyer != seller
    state = _buy(before, buyer, Purchase(card, price, seller if pays_seller else BANK))
    follower = state.after_seat(seller, state.buyers())
    state = state.but(lot=None, bidders=(), turn=follower, seller=follower)
    if log:
        rule, text = _how_it_sold(before, buyer)
        text = text.fill(name=state.players[buyer], seller=state.players[seller])
        log.tell(rule, state.but(seller=seller), text.fill(card=card, price=price), buyer)

    name, card = state.players[follower], state.table[0]
    if len(state.table) > 1:
        if log:
            log.tell("for_sale.next_seller", state, _("{name} is the next seller.", name=name))
        return state
    state = _buy(state, follower, Purchase(card, 0, BANK))
    if log:
        text = _("Only {name} has no property this round, and takes the last one, {card}, free.")
        log.tell("for_sale.one_each", state, text.fill(name=name, card=card))
    return _next_round(state, state.left_of(follower), log)


def _how_it_sold(before: ForSale, buyer: int) -> tuple[str, Text]:
    if not before.bids[buyer]:
        return "for_sale.no_bids", _("Nobody bids, so {name} takes property {card} free.")
    if before.pay_to == "bank":
        text = _("{name} wins property {card} and pays {price} to the bank.")
    elif buyer == before.seller:
        text = _("{name} wins property {card} and, being the seller, pays {price} to the bank.")
    else:
        text = _("{name} wins property {card} and pays {price} to {seller}.")
    return "for_sale.pay", text


def _take_the_lowest(before: ForSale, seat: int, log: Log | None) -> ForSale:
    card, price, bid = before.table[0], before.cost_of_passing(seat), before.bids[seat]
    state = _buy(before, seat, Purchase(card, price, BANK))
    if log:
        text = _(
            "{name} passes, takes the lowest property, {card}, and pays {price} instead of {bid}."
        )
        if not bid:
            text = _("{name} passes without a bid, and takes the lowest property, {card}, free.")
        text = text.fill(name=state.players[seat], card=card, price=price, bid=bid)
        log.tell("for_sale.published", state, text, seat)
    if len(state.bidders) > 1:
        return state

    (buyer,), (card,) = state.bidders, state.table
    price = state.bids[buyer]
    state = _buy(state, buyer, Purchase(card, price, BANK)).but(bidders=())
    if log:
        text = _("{name} is the last one left, takes property {card} and pays the full {price}.")
        if not price:
            text = _(
                "{name} is the last one left without having bid, and takes property {card} free."
            )
        text = text.fill(name=state.players[buyer], card=card, price=price)
        log.tell("for_sale.published", state, text, buyer)
    return _next_round(state, buyer, log)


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


def _next_round(before: ForSale, seller: int, log: Log | None) -> ForSale:
    if before.round_number == before.rounds:
        state = before.with_round_begun("sell", 1)
        if log:
            text = _("The buying is over. Now the properties are sold for cheques.")
            log.tell("for_sale.sell", state, text)
        return state
    state = before.but(seller=seller).with_round_begun("buy", before.round_number + 1)
    if log:
        rule, text = "for_sale.next_seller", _("Round {number} begins, and {name} sells first.")
        if state.published:
            rule, text = "for_sale.setup", _("Round {number} begins, and {name} opens the bidding.")
        log.tell(rule, state, text.fill(number=state.round_number, name=state.players[seller]))
    return state
