"""What one bid buys, and what bidding past one's limit does to a whole game."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from rules_kernel.for_sale.bots import by_rule_of_thumb
from rules_kernel.for_sale.pieces import Cards, Purchase
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE, unheard

MOODS = range(-3, 4)  # how many coins past the simple bot's limit a rival may be ready to go


class Bought(NamedTuple):
    purchases: tuple[Purchase, ...]  # of the whole round, by seat
    has_prize: bool  # the bidder got the property that the bid was for
    spent: int  # less whatever the bidder was paid as a seller
    cheque: int  # that the bidder's property fetched

    @property
    def gain(self) -> int:
        return self.cheque - self.spent


def prize_of(state: ForSale) -> int:
    return state.lot or state.table[-1]


def after_bid(state: ForSale, bid: int, rng: Random, keenness: int = 0) -> Bought:
    """Play out a round in which the mover makes this bid, and passes if anyone goes higher.

    All else is played as by the simple bot, with each rival's limit moved by `keenness` and by a
    mood. The mover's property is then sold blindly. Nothing secret is used.
    """
    seat, prize, coins = state.mover, prize_of(state), state.coins[state.mover]
    extras = [keenness + mood for mood in rng.choices(MOODS, k=len(state.players))]
    extras[seat] = 0
    sale = Random(rng.random())  # the same luck, however long the auction is
    purchases: list[Purchase | None] = []

    def note(what: str, state: Any = None, seat: int = 0, detail: object = None) -> None:
        if all(state.purchases):  # the next round wipes them
            purchases[:] = state.purchases

    state = state.after(f"bid {bid}", note)
    while state.turn != CHANCE:
        is_outbid = state.turn == seat and prize in state.table
        move = "pass" if is_outbid else by_rule_of_thumb(state, rng, extras[state.mover])
        state = state.after(move, note)
    bought = tuple(filter(None, purchases))
    card = bought[seat].card
    cheque = _sold_blindly(state, seat, card, sale)
    return Bought(bought, card == prize, coins - state.coins[seat], cheque)


def _sold_blindly(state: ForSale, seat: int, card: int, rng: Random) -> int:
    """Each rival lays down any one of the properties that they own or have yet to buy."""
    count = len(state.players)
    cheques = sorted(rng.sample(state.cheque_deck, count))
    unbought = rng.sample(state.property_deck, min(count, len(state.property_deck)))
    beaten = 0
    for rival, owned in enumerate(state.properties):
        if rival != seat:
            place = rng.randrange(state.rounds)
            beaten += card > (owned[place] if place < len(owned) else unbought.pop())
    return cheques[beaten]


def auction_of(opening: ForSale, table: Cards) -> ForSale:
    """Turn up these properties, and let a seller offer the best."""
    state = opening
    for card in table:
        state = state.after(f"property {card}", unheard)
    return state if state.published else state.after(f"offer {max(table)}", unheard)


def fortunes(state: ForSale, extras: Sequence[int], rng: Random) -> tuple[list[list[int]], ForSale]:
    """Play a game out. Give everyone's money at its start and after each round, and its end.

    Each seat plays as the simple bot, but will go so many `extras` past its limit.
    """
    totals = [state.totals()]
    while state.turn is not None:
        before = state.phase, state.round_number
        if state.turn == CHANCE:
            deck = state.property_deck if state.phase == "buy" else state.cheque_deck
            move = f"{'property' if state.phase == 'buy' else 'cheque'} {rng.choice(deck)}"
        else:
            move = by_rule_of_thumb(state, rng, extras[state.mover])
        state = state.after(move, unheard)
        if (state.phase, state.round_number) != before:
            totals.append(state.totals())
    return totals, state
