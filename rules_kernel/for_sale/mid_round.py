"""The part of a `[setup]` that goes beyond the start of a round: an auction or a sale under way."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from rules_kernel.errors import impossible
from rules_kernel.for_sale.pieces import BANK, Cards, Purchase, minus, plus
from rules_kernel.for_sale.rules import ForSale, next_among
from rules_kernel.state import unheard, with_item
from rules_kernel.text import _

OF_AN_AUCTION = "lot", "bids", "passed", "bought", "paid", "paid_to"
NOT_ALL_DEALT = _("A round has {count} cards, one for each player, and this one has {found}.")


def _is_given(setup: Mapping[str, Any], key: str) -> bool:
    value = setup.get(key)
    return any(value) if isinstance(value, list) else bool(value)


def _taken_from(deck: Cards, card: int, key: str, name: str = "") -> Cards:
    if card not in deck:
        raise impossible(key, _("The deck has no {card} left.", card=card), name)
    return minus(deck, card)


def in_a_sale(state: ForSale, setup: Mapping[str, Any]) -> ForSale:
    """Turn up the round's cheques, and lay the chosen properties face down."""
    for key in OF_AN_AUCTION:
        if _is_given(setup, key):
            raise impossible(key, _("All the properties are bought, so there is no auction."))
    table, count = setup.get("table", []), len(state.players)
    if len(table) > count or (len(table) < count and _is_given(setup, "sealed")):
        raise impossible("table", NOT_ALL_DEALT.fill(count=count, found=len(table)))
    for card in table:
        _taken_from(state.cheque_deck, card, "table")
        state = state.after(f"cheque {card}", unheard)
    sealed = setup.get("sealed", [""] * count)
    for seat in state.seats_from(state.first):
        name, card = state.players[seat], sealed[seat]
        if not card:
            continue
        if card not in state.properties[seat]:
            raise impossible("sealed", _("{name} does not own {card}.", name=name, card=card), name)
        if seat != state.turn:
            waiting = state.players[state.mover]
            cause = _("{name} has not chosen, and chooses before {later}.")
            raise impossible("sealed", cause.fill(name=waiting, later=name), waiting)
        if state.left_of(seat) == state.first:
            raise impossible("sealed", _("All have chosen, so this sale would be over."), name)
        state = state.after(f"sell {card}", unheard)
    return state


def in_an_auction(state: ForSale, setup: Mapping[str, Any]) -> ForSale:
    """Turn up the round's properties, hand out those that are bought, and place the bids."""
    if not setup:
        return state
    if _is_given(setup, "sealed"):
        raise impossible("sealed", _("Nothing is sold until all the properties are bought."))
    state = _with_purchases(state, setup)
    for card in setup.get("table", []):
        deck = _taken_from(state.property_deck, card, "table")
        state = state.but(table=plus(state.table, card), property_deck=deck)
    count = len(state.players)
    found = len(state.table) + count - len(state.buyers())
    if found < count and not any(_is_given(setup, key) for key in OF_AN_AUCTION):
        return state
    if found != count:
        raise impossible("table", NOT_ALL_DEALT.fill(count=count, found=found))
    if len(state.table) < 2:
        raise impossible(
            "table", _("With fewer than two properties left, the round would be over.")
        )
    if state.published:
        for key in "lot", "passed":
            if _is_given(setup, key):
                cause = _(
                    "In the published rules there is no lot, and who passes takes a property."
                )
                raise impossible(key, cause)
        return _with_bids(state, setup, state.seats_from(state.seller))
    return _with_lot(state, setup)


def _with_purchases(state: ForSale, setup: Mapping[str, Any]) -> ForSale:
    count = len(state.players)
    cards, prices, payees = (setup.get(key, [0] * count) for key in ("bought", "paid", "paid_to"))
    for seat, name in enumerate(state.players):
        if card := cards[seat]:
            payee = state.players.index(payees[seat]) if payees[seat] else BANK
            state = state.but(
                property_deck=_taken_from(state.property_deck, card, "bought", name),
                properties=with_item(state.properties, seat, plus(state.properties[seat], card)),
                purchases=with_item(state.purchases, seat, Purchase(card, prices[seat], payee)),
            )
        elif prices[seat] or payees[seat]:
            raise impossible("paid", _("{name} has bought nothing this round.", name=name), name)
    return state


def _with_lot(state: ForSale, setup: Mapping[str, Any]) -> ForSale:
    if state.purchases[state.seller]:
        cause = _("{name} has a property this round, and so cannot be the seller.")
        raise impossible("seller", cause.fill(name=state.players[state.seller]))
    if "lot" not in setup:
        if _is_given(setup, "bids") or _is_given(setup, "passed"):
            raise impossible("lot", _("Nobody bids or passes until a property is up for auction."))
        return state.but(turn=state.seller)
    if setup["lot"] not in state.table:
        raise impossible("lot", _("{card} is not on the table.", card=setup["lot"]))
    order = state.seats_from(state.left_of(state.seller))
    return _with_bids(state.but(lot=setup["lot"]), setup, order)


def _with_bids(state: ForSale, setup: Mapping[str, Any], order: Sequence[int]) -> ForSale:
    """`order` is that in which the bidding began. Whose turn it is follows from the bids."""
    bids, passed = setup.get("bids", [0] * len(order)), setup.get("passed", [])
    bidders = tuple(seat for seat in state.buyers() if state.players[seat] not in passed)
    if len(bidders) < 2:
        raise impossible(
            "passed", _("With fewer than two bidders left, the auction would be over.")
        )
    waiting = None  # the first who has yet to bid or pass
    for seat in order:
        name = state.players[seat]
        if bids[seat] and seat not in bidders:
            raise impossible("bids", _("{name} is out of this auction.", name=name), name)
        if bids[seat] > state.coins[seat]:
            cause = _("{name} cannot bid {bid} with only {coins} coins.", name=name, bid=bids[seat])
            raise impossible("bids", cause.fill(coins=state.coins[seat]), name)
        has_passed = name in passed or (state.published and seat not in bidders)
        if waiting and (bids[seat] or has_passed):
            cause = _("{name} must bid or pass before {later} does.", name=waiting, later=name)
            raise impossible("bids", cause, waiting)
        if seat in bidders and not bids[seat]:
            waiting = waiting or name
    turn = state.players.index(waiting) if waiting else next_among(bids.index(max(bids)), bidders)
    standing = [seat for seat in state.seats_from(turn) if bids[seat]]
    for earlier, later in pairwise(standing):
        if bids[later] <= bids[earlier]:
            cause = _("{name} bid after {earlier}, and so must have bid more than {bid}.")
            name = state.players[later]
            cause = cause.fill(name=name, earlier=state.players[earlier], bid=bids[earlier])
            raise impossible("bids", cause, name)
    return state.but(turn=turn, bids=tuple(bids), bidders=bidders)
