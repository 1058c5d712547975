"""Exact odds for Plague, from one player's view: `state.view(seat)`.

Every deal that fits what the player has seen counts as equally likely. A failure to follow suit
rules deals out; nothing is read into which of their legal cards a rival chose.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain
from math import comb, lcm, perm, prod

from rules_kernel.errors import RulesError
from rules_kernel.fields import whole_number, wrong
from rules_kernel.plague.analysis import deals
from rules_kernel.plague.analysis.deals import Counts, Hand
from rules_kernel.plague.pieces import (
    BEATEN_BY,
    FORTRESS,
    HAND_SIZES,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
    suits_of,
)
from rules_kernel.plague.rules import Duty, Plague, duty_after, fortress_holds
from rules_kernel.spelling import pick, plain
from rules_kernel.state import View
from rules_kernel.text import _

__all__ = ["can_overtake", "fortress_wins", "holds", "out_of"]

# Any number of legal cards divides this, so that a share of it is a whole number.
WHOLE = lcm(*range(1, max(HAND_SIZES.values()) + 1))


def out_of(view: View[Plague], seat: int, suit: str) -> Fraction:
    """The chance that this seat has no card of the suit, such as "red" or "R"."""
    return _lacks_all(_position(view), seat, {_suit(suit, SUITS)})


def holds(view: View[Plague], seat: int, suit: str) -> Fraction:
    """The chance that this seat has at least one card of the suit."""
    return 1 - out_of(view, seat, suit)


def can_overtake(view: View[Plague], seat: int, suit: str) -> Fraction:
    """The chance that this seat is out of a colour and also holds the colour that beats it."""
    state, suit = _position(view), _suit(suit, list(BEATEN_BY))
    return _lacks_all(state, seat, {suit}) - _lacks_all(state, seat, {suit, BEATEN_BY[suit]})


def fortress_wins(view: View[Plague]) -> Fraction:
    """The chance that the Fortress wins this trick, whoever holds it.

    The viewer plays it if they can. Every other card still to come is any legal one, at random.
    """
    state = _position(view)
    if any(card.suit == FORTRESS for card in state.fallen) or not fortress_holds(state.trick):
        return Fraction(0)
    unseen, hidden = state.unseen_cards(), state.hidden_hands()
    in_all = deals.count(unseen, [*hidden.values()]) * WHOLE ** (
        len(state.players) - len(state.trick)
    )
    # Which card of a suit a rival plays can be settled last, so until then it is just the suit.
    # Each entry is the unseen cards of each suit not yet given to a hand, and the trick so far.
    ways = Counter({(tuple(suits_of(unseen).count(suit) for suit in SUITS), state.trick): 1})
    for place in range(len(state.trick), len(state.players)):
        seat = state.seat_of(place)
        ways = _after_a_card(state, seat, hidden.pop(seat, None), ways, seat == view.seat)

    @cache
    def deals_of(left: Counts) -> int:
        blanks = [Card(suit) for suit, n in zip(SUITS, left, strict=True) for _card in range(n)]
        return deals.count(blanks, list(hidden.values()))

    tricks_ending: Counter[Cards] = Counter()
    for (left, trick), weight in ways.items():
        tricks_ending[trick] += weight * deals_of(left)
    held = sum(weight * _numbers_match(trick, unseen) for trick, weight in tricks_ending.items())
    return Fraction(held, in_all)


def _after_a_card(
    state: Plague, seat: int, hand: Hand | None, before: Counter[tuple[Counts, Cards]], eager: bool
) -> Counter[tuple[Counts, Cards]]:
    @cache
    def hands_from(left: Counts) -> Sequence[tuple[Counts, int, Counts]]:
        return list(_hidden_hands(left, hand)) if hand else [(left, 1, ())]

    @cache
    def plays(duty: Duty, counts: Counts) -> Sequence[tuple[Card, int]]:
        blanks = chain(*([Card(suit)] * n for suit, n in zip(SUITS, counts, strict=False)))
        cards = list(blanks) if hand else state.hands[seat]
        legal = duty.cards_from(cards)
        if FORTRESS in suits_of(cards):
            # If its holder keeps it back it cannot win, so those ways need not be followed up.
            fortress = [card for card in legal if card.suit == FORTRESS]
            return [(card, WHOLE if eager else WHOLE // len(legal)) for card in fortress]
        alike = Counter(Card(card.suit, card.power and 2 - card.power % 2) for card in legal)
        return [(card, n * WHOLE // len(legal)) for card, n in alike.items()]

    after: Counter[tuple[Counts, Cards]] = Counter()
    plague_seen = state.plague_fell
    for (left, trick), weight in before.items():
        duty = duty_after(suits_of(trick), plague_seen, state.fortress_any_time)
        for rest, ways, counts in hands_from(left):
            for card, share in plays(duty, counts):
                after[rest, (*trick, card)] += weight * ways * share
    return after


def _hidden_hands(left: Counts, hand: Hand) -> Iterator[tuple[Counts, int, Counts]]:
    """For each mix of suits in a hand: the cards left over, in how many ways, and the mix."""
    most = tuple(0 if suit in hand.lacks else n for suit, n in zip(SUITS, left, strict=True))
    for counts in deals.splits(hand.size, most):
        rest = tuple(n - taken for n, taken in zip(left, counts, strict=True))
        yield rest, prod(map(comb, left, counts)), counts


def _numbers_match(trick: Cards, unseen: Cards) -> Fraction:
    """The chance that the Fortress wins, when cards without a power are drawn from their suit."""
    if FORTRESS not in suits_of(trick):
        return Fraction(0)
    drawn = Counter(card.suit for card in trick if not card.power and card.suit in SUITS[:4])
    known = {card.power % 2 for card in trick if card.power}
    if not drawn:
        return Fraction(len(known) < 2)
    chance = Fraction(0)
    for parity in 0, 1:
        if known <= {parity}:
            fitting = Counter(card.suit for card in unseen if card.power % 2 == parity)
            in_all = Counter(suits_of(unseen))
            chance += prod(
                Fraction(perm(fitting[suit], n), perm(in_all[suit], n)) for suit, n in drawn.items()
            )
    return chance


def _lacks_all(state: Plague, seat: int, suits: set[str]) -> Fraction:
    seat = whole_number(seat, "seat", 0, len(state.players) - 1)
    unseen, hidden = state.unseen_cards(), state.hidden_hands()
    if seat not in hidden:
        return Fraction(suits.isdisjoint(suits_of(state.hands[seat])))
    without = hidden | {seat: Hand(hidden[seat].size, hidden[seat].lacks | suits)}
    return Fraction(
        deals.count(unseen, [*without.values()]), deals.count(unseen, [*hidden.values()])
    )


def _position(view: object) -> Plague:
    if not isinstance(view, View) or not isinstance(view.position, Plague):
        raise wrong(
            "view", _("one player's view of Plague, as in state.view(0)"), type(view).__name__
        )
    if view.position.phase != "trick":
        raise RulesError(_("These odds are about a trick, and none is being played."))
    return view.position


def _suit(typed: object, suits: Sequence[str]) -> str:
    for suit in suits:
        if plain(str(typed)) == suit.casefold():
            return suit
    names = {SUIT_NAMES[suit].template: suit for suit in suits}
    return names[pick(typed, names, "suit")]
