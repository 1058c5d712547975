"""Whether a first lead is safe, for a player who holds so many cards of its colour."""

from fractions import Fraction
from math import comb
from random import Random

from rules_kernel.plague.analysis import deals
from rules_kernel.plague.analysis.deals import Hand
from rules_kernel.plague.pieces import BEATEN_BY, HAND_SIZES, Cards, in_order, suits_of

PLAYERS = 4
SIZE = HAND_SIZES[PLAYERS]


def deal(deck: Cards, suit: str, held: int, rng: Random) -> list[Cards]:
    """Deal four hands. The first has the suit's highest card, and `held` of the suit in all."""
    *lower, highest = (card for card in deck if card.suit == suit)
    others = [card for card in deck if card.suit != suit]
    mine = [highest, *rng.sample(lower, held - 1), *rng.sample(others, SIZE - held)]
    rest = rng.sample([card for card in deck if card not in mine], SIZE * (PLAYERS - 1))
    hands = [mine, *(rest[start : start + SIZE] for start in range(0, len(rest), SIZE))]
    return list(map(in_order, hands))


def could_overtake(hand: Cards, suit: str) -> bool:
    suits = suits_of(hand)
    return suit not in suits and BEATEN_BY[suit] in suits


def chance_of_safety(deck: Cards, suit: str, held: int) -> Fraction:
    """Work out the exact chance that none of the three rivals could overtake the lead."""
    unseen = [card for card in deck if card.suit != suit]
    unseen += [card for card in deck if card.suit == suit][held:]
    void, harmless = frozenset({suit}), frozenset({suit, BEATEN_BY[suit]})

    def ways(voids: int, harmless_voids: int) -> int:
        lacks = [void] * voids + [harmless] * harmless_voids
        lacks += [frozenset()] * (PLAYERS - 1 - len(lacks))
        return deals.count(unseen, [Hand(SIZE - held, void), *(Hand(SIZE, it) for it in lacks)])

    # A safe hand is any hand, less those without the suit, plus those without either colour.
    rivals = PLAYERS - 1
    safe = sum(
        (-1) ** voids * comb(rivals, voids) * comb(rivals - voids, more) * ways(voids, more)
        for voids in range(rivals + 1)
        for more in range(rivals + 1 - voids)
    )
    return Fraction(safe, ways(0, 0))
