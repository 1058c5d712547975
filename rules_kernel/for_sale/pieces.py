"""What is in the box, and how much of it each edition uses."""

from collections.abc import Iterable
from typing import NamedTuple

PROPERTIES = tuple(range(1, 31))
CHEQUES = tuple(sorted(2 * [0, *range(2, 16)]))
MOST_COINS = 200
MOST_HELD = 6 * MOST_COINS  # a seller can be paid all that the others have
# What house rules can ask for:
MOST_ROUNDS, MOST_CHEQUES, LARGEST_CHEQUE = 10, 60, 99
HIDDEN = -1  # in a view, in place of a sealed choice that its seat cannot see
BANK = None

Cards = tuple[int, ...]  # lowest first


class Purchase(NamedTuple):
    card: int
    price: int
    payee: int | None  # a seat or the BANK


class Pairing(NamedTuple):
    seat: int
    card: int
    cheque: int


def starting_coins(edition: str, player_count: int) -> int:
    if edition == "auctioneer":
        return 20
    return 18 if player_count <= 4 else 14


def round_count(edition: str, player_count: int) -> int:
    """How many rounds of buying there are, and then of selling."""
    return 4 if edition == "auctioneer" else {3: 8, 4: 7, 5: 6, 6: 5}[player_count]


def plus(cards: Cards, card: int) -> Cards:
    return tuple(sorted((*cards, card)))


def minus(cards: Cards, card: int) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def left_after(deck: Cards, gone: Iterable[int]) -> Cards:
    left = sorted(deck)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)
