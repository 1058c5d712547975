"""For Sale: buy properties at auction with coins, then sell them in secret for cheques."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Self

from rules_kernel.errors import IllegalMove
from rules_kernel.for_sale import buying, diagram, selling
from rules_kernel.for_sale.pieces import (
    CHEQUES,
    HIDDEN,
    PROPERTIES,
    Cards,
    Pairing,
    Purchase,
)
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Log, Move, State
from rules_kernel.text import Text, _

# Each card's moves are written out once, since bots list them by the million.
SALES, OFFERS, PROPERTY_MOVES, CHEQUE_MOVES = (
    [f"{verb} {card}" for card in range(max(PROPERTIES) + 1)]
    for verb in ("sell", "offer", "property", "cheque")
)
ACTIONS = {
    "property": buying.turn_up,
    "offer": buying.offer,
    "bid": buying.bid,
    "cheque": selling.turn_up,
    "sell": selling.seal,
}


@dataclass(frozen=True, kw_only=True, repr=False)
class ForSale(State):
    game_id: ClassVar[str] = "for_sale"

    edition: str
    pay_to: str
    refund: str
    rounds: int  # of buying, and then of selling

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

    # Reading the position

    @property
    def published(self) -> bool:
        return self.edition == "published"

    def after_seat(self, seat: int, among: Sequence[int]) -> int:
        """The first of these seats, which are in order, that comes clockwise after `seat`."""
        for other in among:
            if other > seat:
                return other
        return among[0]

    def buyers(self) -> tuple[int, ...]:
        """Who has no property yet this round."""
        return tuple([seat for seat, purchase in enumerate(self.purchases) if not purchase])

    def cost_of_passing(self, seat: int) -> int:
        if not self.published:
            return 0
        bid = self.bids[seat]
        return bid - (bid + (self.refund == "up")) // 2

    def totals(self) -> list[int]:
        return [coins + sum(won) for coins, won in zip(self.coins, self.cheques, strict=True)]

    def rule_in_force(self) -> str:
        if self.phase != "buy":
            return f"for_sale.{self.phase}"
        if self.published:
            return "for_sale.published"
        if self.turn == CHANCE:
            return "for_sale.setup"
        return "for_sale.bid" if self.lot else "for_sale.offer"

    def facts(self) -> dict[str, Any]:
        return {
            "coins": list(self.coins),
            "properties": [list(cards) for cards in self.properties],
            "cheques": [list(cards) for cards in self.cheques],
        }

    def as_setup(self) -> dict[str, Any]:
        """The start of this round: its purchases are given back."""
        setup = self.facts()
        for seat, purchase in enumerate(self.purchases):
            if purchase:
                setup["properties"][seat].remove(purchase.card)
                setup["coins"][seat] += purchase.price
                if purchase.payee is not None:
                    setup["coins"][purchase.payee] -= purchase.price
        return {"first": self.players[self.seller if self.phase == "buy" else self.first], **setup}

    def __str__(self) -> str:
        return diagram.describe(self)

    # What may be played

    def choices(self) -> Sequence[Move]:
        seat = self.turn or 0
        if self.phase == "sell":
            return [SALES[card] for card in self.properties[seat]]
        if not self.bidders:
            return [OFFERS[card] for card in self.table]
        return list(_bids(max(self.bids) + 1, self.coins[seat]))

    def unseen(self) -> dict[Move, int]:
        if self.phase == "buy":
            return {PROPERTY_MOVES[card]: 1 for card in self.property_deck}
        # The deck is in order, and has at most two of a kind.
        pairs = zip((None, *self.cheque_deck), self.cheque_deck, strict=False)
        return {CHEQUE_MOVES[card]: 2 if card == last else 1 for last, card in pairs}

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        if verb not in ("offer", "bid", "pass", "sell", "property", "cheque"):
            return None
        if verb == "pass" and rest:
            return None
        if verb != "pass" and not re.fullmatch(r"-?[0-9]{1,18}", rest):
            reason = _("{move} needs one whole number, as in “{verb} 5”.", verb=verb)
            return IllegalMove(self.rule_in_force(), reason.fill(move=quoted(f"{verb} {rest}")))
        rule, reason = self._what_is_wrong(verb, int(rest or 0))
        seat = self.turn or 0
        fields = {"name": self.players[seat], "coins": self.coins[seat], "number": rest}
        return IllegalMove(f"for_sale.{rule}", reason.fill(**fields))

    def _what_is_wrong(self, verb: str, number: int) -> tuple[str, Text]:
        """The rule that an illegal move breaks, and the reason."""
        if self.turn == CHANCE:
            wanted, box = ("property", PROPERTIES) if self.phase == "buy" else ("cheque", CHEQUES)
            if verb != wanted:
                return "setup", _(
                    "Cards are being dealt, so say which, as in “{verb} 5”.", verb=wanted
                )
            if number in box:
                return "setup", _("No {number} is left in the deck.")
            return "setup", _("Properties run from 1 to 30, and cheques are 0 or from 2 to 15.")
        if verb in ("property", "cheque"):
            return "setup", _("This round's cards are dealt, and it is {name}'s turn.")
        if self.phase == "sell":
            if verb == "sell":
                return "sell", _("{name} does not own property {number}.")
            return "sell", _("The buying is over, and {name} must choose a property to sell.")
        if verb == "sell":
            return "sell", _("Nobody sells until all the buying rounds are over.")
        if verb == "offer":
            if self.published:
                return "published", _("This edition has no seller: raise the bid or pass.")
            if self.lot:
                return "offer", _("Property {lot} must be sold first.", lot=self.lot)
            return "offer", _("Property {number} is not on the table.")
        if not self.bidders:
            return "offer", _("The seller does not bid first: {name} must offer a property.")
        if number > self.coins[self.turn or 0]:
            return "bid", _("{name}'s purse holds only {coins}, so a bid of {number} is too much.")
        if not max(self.bids):
            return "bid", _("The lowest bid is 1; to bid nothing, pass.")
        return "bid", _("A bid must beat the last one, which is {top}.", top=max(self.bids))

    # What follows from a move

    def after(self, move: Move, log: Log | None) -> "ForSale":
        if move == "pass":
            return buying.drop_out(self, log)
        verb, _space, number = move.partition(" ")
        return ACTIONS[verb](self, int(number), log)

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


@lru_cache(maxsize=1024)
def _bids(lowest: int, highest: int) -> tuple[Move, ...]:
    return "pass", *(f"bid {bid}" for bid in range(lowest, highest + 1))
