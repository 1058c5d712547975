"""For Sale: buy properties at auction with coins, then sell them in secret for cheques."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Self

from rules_kernel.for_sale.pieces import (
    BANK,
    HIDDEN,
    LARGEST_CHEQUE,
    Cards,
    Pairing,
    Purchase,
    minus,
    plus,
)
from rules_kernel.state import CHANCE, Move, State, Tell, highest, with_item

# Each card's moves are written out once, since bots list them by the million.
SALES, OFFERS, PROPERTY_MOVES, CHEQUE_MOVES = (
    [f"{verb} {card}" for card in range(LARGEST_CHEQUE + 1)]
    for verb in ("sell", "offer", "property", "cheque")
)
PROPERTY_IN = {move: card for card, move in enumerate(PROPERTY_MOVES)}
CHEQUE_IN = {move: card for card, move in enumerate(CHEQUE_MOVES)}


@dataclass(frozen=True, kw_only=True, repr=False)
class ForSale(State):
    game_id = "for_sale"

    edition: str
    pay_to: str
    refund: str
    rounds: int  # of buying, and then of selling
    all_cheques: Cards

    coins: tuple[int, ...]  # a bid leaves them only when it is settled
    properties: tuple[Cards, ...]
    cheques: tuple[Cards, ...]
    property_deck: Cards
    cheque_deck: Cards
    first: int
    round_number: int  # counted afresh when the selling begins
    table: Cards = ()  # properties while buying, cheques while selling

    seller: int  # in the published edition, who opens the bidding
    lot: int | None = None  # the property that the seller offers
    bids: tuple[int, ...] = ()
    bidders: tuple[int, ...] = ()  # still in the auction
    purchases: tuple[Purchase | None, ...] = ()  # this round's, by seat

    sealed: tuple[int | None, ...] = ()  # None until that player has chosen
    revealed: bool = False
    pairings: tuple[Pairing, ...] = ()  # of the latest sale, highest first

    @property
    def published(self) -> bool:
        return self.edition == "published"

    def choices(self) -> Sequence[Move]:
        if self.phase == "sell":
            return [SALES[card] for card in self.properties[self.mover]]
        if not self.bidders:
            return [OFFERS[card] for card in self.table]
        return list(_bids(max(self.bids) + 1, self.coins[self.mover]))

    def unseen(self) -> dict[Move, int]:
        if self.phase == "buy":
            return {PROPERTY_MOVES[card]: 1 for card in self.property_deck}
        bag: dict[Move, int] = {}
        for card in self.cheque_deck:
            move = CHEQUE_MOVES[card]
            bag[move] = bag.get(move, 0) + 1
        return bag

    def accept(self, typed: object) -> Move:
        # Bots make moves by the million, so a plainly legal card is spared the whole bag.
        if self.turn == CHANCE:
            if self.phase == "buy":
                card, deck = PROPERTY_IN.get(str(typed)), self.property_deck
            else:
                card, deck = CHEQUE_IN.get(str(typed)), self.cheque_deck
            if card in deck:
                return str(typed)
        return super().accept(typed)

    def after(self, move: Move, tell: Tell) -> Self:
        if move == "pass":
            return self._take_the_lowest(tell) if self.published else self._drop_out(tell)
        verb, number = move.split()
        if verb == "property":
            return self._turn_up_property(int(number), tell)
        if verb == "offer":
            return self._offer(int(number), tell)
        if verb == "bid":
            return self._bid(int(number), tell)
        if verb == "cheque":
            return self._turn_up_cheque(int(number), tell)
        return self._seal(int(number), tell)

    # Buying: each round turns up one property for each player, and everyone gets one.

    def _turn_up_property(self, card: int, tell: Tell) -> Self:
        table, deck = plus(self.table, card), minus(self.property_deck, card)
        state = self.but(table=table, property_deck=deck)
        if len(table) == len(self.players):
            state = state.but(turn=self.seller, bidders=self.buyers() if self.published else ())
        tell("property turned up", state, detail=card)
        return state

    def _bid(self, amount: int, tell: Tell) -> Self:
        seat = self.mover
        state = self.but(
            bids=with_item(self.bids, seat, amount), turn=next_among(seat, self.bidders)
        )
        tell("bid", state, seat)
        return state

    def _buy(self, seat: int, card: int, price: int, payee: int | None = BANK) -> Self:
        coins = with_item(self.coins, seat, self.coins[seat] - price)
        return self.but(
            coins=coins if payee is BANK else with_item(coins, payee, coins[payee] + price),
            table=minus(self.table, card),
            properties=with_item(self.properties, seat, plus(self.properties[seat], card)),
            purchases=with_item(self.purchases, seat, Purchase(card, price, payee)),
            bids=with_item(self.bids, seat, 0),
        )

    def buyers(self) -> tuple[int, ...]:
        """Who has no property yet this round."""
        return tuple([seat for seat, purchase in enumerate(self.purchases) if not purchase])

    def _end_buying_round(self, next_seller: int, tell: Tell) -> Self:
        if self.round_number == self.rounds:
            state = self.with_round_begun("sell", 1)
            tell("buying over", state)
        else:
            state = self.but(seller=next_seller).with_round_begun("buy", self.round_number + 1)
            tell("round begun", state, next_seller)
        return state

    # In one edition, a seller auctions them one at a time, and passing costs nothing.

    def _offer(self, card: int, tell: Tell) -> Self:
        bidders = self.buyers()
        state = self.but(lot=card, bidders=bidders, turn=next_among(self.seller, bidders))
        tell("offered", state, self.seller)
        return state

    def _drop_out(self, tell: Tell) -> Self:
        seat = self.mover
        bidders, bids = minus(self.bidders, seat), with_item(self.bids, seat, 0)
        state = self.but(bidders=bidders, bids=bids, turn=next_among(seat, bidders))
        tell("passed", state, seat)
        return state._sell_the_lot(tell) if len(bidders) == 1 else state

    def _sell_the_lot(self, tell: Tell) -> Self:
        (buyer,) = self.bidders
        price = self.bids[buyer]
        pays_seller = price and self.pay_to == "seller" and buyer != self.seller
        state = self._buy(buyer, self.lot or 0, price, self.seller if pays_seller else BANK)
        follower = next_among(self.seller, state.buyers())
        state = state.but(lot=None, bidders=(), turn=follower)
        tell("lot sold", state, buyer)

        state = state.but(seller=follower)
        if len(state.table) > 1:
            tell("next seller", state, follower)
            return state
        state = state._buy(follower, state.table[0], price=0)
        tell("took the leftover", state, follower)
        return state._end_buying_round(self.left_of(follower), tell)

    # In the published edition, one auction hands out them all, and passing costs half your bid.

    def _take_the_lowest(self, tell: Tell) -> Self:
        seat = self.mover
        bidders = minus(self.bidders, seat)
        state = self._buy(seat, self.table[0], self.cost_of_passing(seat))
        state = state.but(bidders=bidders, turn=next_among(seat, bidders))
        tell("took the lowest", state, seat, self.bids[seat])
        if len(bidders) > 1:
            return state
        (last,) = bidders
        state = state._buy(last, state.table[0], state.bids[last]).but(bidders=())
        tell("took the highest", state, last)
        return state._end_buying_round(last, tell)

    def cost_of_passing(self, seat: int) -> int:
        bid = self.bids[seat] if self.published else 0
        return bid - (bid + (self.refund == "up")) // 2

    # Selling: all lay a property face down, and the higher it is, the better its cheque.

    def _turn_up_cheque(self, card: int, tell: Tell) -> Self:
        table = plus(self.table, card)
        turn = self.first if len(table) == len(self.players) else CHANCE
        state = self.but(table=table, cheque_deck=minus(self.cheque_deck, card), turn=turn)
        tell("cheque turned up", state, detail=card)
        return state

    def _seal(self, card: int, tell: Tell) -> Self:
        seat = self.mover
        state = self.but(sealed=with_item(self.sealed, seat, card), turn=self.left_of(seat))
        tell("sealed", state, seat)
        return state if None in state.sealed else state._reveal(tell)

    def _reveal(self, tell: Tell) -> Self:
        cards = [card or 0 for card in self.sealed]
        kept = tuple(map(minus, self.properties, cards))
        state = self.but(properties=kept, revealed=True, pairings=())
        tell("revealed", state)
        for card in sorted(cards, reverse=True):
            seat, cheque = cards.index(card), state.table[-1]
            state = state.but(
                table=state.table[:-1],
                cheques=with_item(state.cheques, seat, plus(state.cheques[seat], cheque)),
                pairings=(*state.pairings, Pairing(seat, card, cheque)),
            )
            tell("took a cheque", state, seat)

        if self.round_number < self.rounds:
            state = state.with_round_begun("sell", self.round_number + 1)
            tell("sale begun", state)
            return state
        return state.end_game(tell)

    def end_game(self, tell: Tell) -> Self:
        tied = highest(self.totals())
        state = self.won_by(highest(self.coins, tied) if self.published else tied)
        tell("won", state, detail=tied)
        return state

    def totals(self) -> list[int]:
        return [coins + sum(won) for coins, won in zip(self.coins, self.cheques, strict=True)]

    def with_round_begun(self, phase: str, number: int) -> Self:
        count = len(self.players)
        return self.but(
            phase=phase,
            round_number=number,
            turn=CHANCE,
            revealed=False,
            bids=(0,) * count,
            purchases=(None,) * count,
            sealed=(None,) * count,
        )

    def rule_in_force(self) -> str:
        if self.phase != "buy":
            return f"for_sale.{self.phase}"
        if self.published:
            return "for_sale.published"
        if self.turn == CHANCE:
            return "for_sale.setup"
        return "for_sale.bid" if self.lot else "for_sale.offer"

    # Secrets: every purchase is made in the open, so only a sealed choice is hidden

    def is_private(self) -> bool:
        return self.phase == "sell"

    def hidden_from(self, seat: int | None) -> Self:
        if self.revealed or not any(self.sealed):
            return self
        sealed = (
            card if card is None or other == seat else HIDDEN
            for other, card in enumerate(self.sealed)
        )
        return self.but(sealed=tuple(sealed))

    def filled_in(self, rng: Random) -> Self:
        sealed = (
            rng.choice(owned) if card == HIDDEN else card
            for card, owned in zip(self.sealed, self.properties, strict=True)
        )
        return self.but(sealed=tuple(sealed))

    # As plain data

    def points(self) -> Sequence[int]:
        return self.totals()

    def standing(self) -> dict[str, Any]:
        return {
            "coins": list(self.coins),
            "properties": list(map(list, self.properties)),
            "cheques": list(map(list, self.cheques)),
        }

    def knowledge(self) -> dict[str, Any]:
        return {
            "table": list(self.table),
            "property_deck": list(self.property_deck),
            "cheque_deck": list(self.cheque_deck),
            "seller": self.players[self.seller],
            "lot": self.lot,
            "bids": list(self.bids),
            "bidders": self.names(self.bidders),
            "bought": [purchase and purchase.card for purchase in self.purchases],
            "sealed": [None if card == HIDDEN else card for card in self.sealed],
            "first": self.players[self.first],
            "round": self.round_number,
            "rounds": self.rounds,
            "edition": self.edition,
            "pay_to": self.pay_to,
            "refund": self.refund,
        }

    def as_setup(self) -> dict[str, Any]:
        setup = {"first": self.players[self.first], **self.standing()}
        for seat, purchase in enumerate(self.purchases):
            if purchase:
                setup["properties"][seat].remove(purchase.card)
        bought = [purchase or Purchase(0, 0, BANK) for purchase in self.purchases]
        passed = [seat for seat in self.buyers() if self.lot and seat not in self.bidders]
        by_seat: dict[str, list[Any]] = {
            "bids": list(self.bids),
            "bought": [card or "" for card, _price, _payee in bought],
            "paid": [price for _card, price, _payee in bought],
            "paid_to": ["" if to is BANK else self.players[to] for _card, _price, to in bought],
            "sealed": [card or "" for card in self.sealed],
        }
        seller = self.seller != self.first and self.players[self.seller]
        rest: dict[str, Any] = {"table": list(self.table), "seller": seller, "lot": self.lot}
        rest["passed"] = self.names(passed)
        setup |= {key: value for key, value in rest.items() if value}
        return setup | {key: values for key, values in by_seat.items() if any(values)}


def next_among(seat: int, among: Sequence[int]) -> int:
    """The first of these seats, which are in order, that comes clockwise after `seat`."""
    for other in among:
        if other > seat:
            return other
    return among[0]


@lru_cache(maxsize=1024)
def _bids(lowest: int, most: int) -> tuple[Move, ...]:
    return "pass", *(f"bid {bid}" for bid in range(lowest, most + 1))
