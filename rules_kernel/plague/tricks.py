"""One trick: what may be played to it, who wins it, and which card ends up on top.

These functions need no game around them, so the sandbox, the odds and the bots use them too.
"""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from rules_kernel.plague.cards import (
    BEATEN_BY,
    COLOURS,
    FORTRESS,
    PLAGUE,
    PRIEST,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
)
from rules_kernel.text import Text, _

SUIT_OF = attrgetter("suit")


class Duty(NamedTuple):
    """What the rules ask of the next player."""

    owed: tuple[tuple[str, ...], ...]  # play from the first of these groups that you hold
    exempt: tuple[str, ...]  # or play one of these, whatever else you hold

    def cards_from(self, hand: Sequence[Card]) -> list[Card]:
        """The cards of a hand that may be played, those that are owed first."""
        exempt = [card for card in hand if card.suit in self.exempt] if self.exempt else []
        for group in self.owed:
            if cards := [card for card in hand if card.suit in group]:
                return cards + exempt
        return exempt or list(hand)  # a Priest that is not yet free may still be the last card

    def gives_away(self, played: str) -> frozenset[str]:
        """The suits that whoever plays this cannot be holding."""
        skipped: tuple[str, ...] = ()
        for group in self.owed:
            if played in group:
                return frozenset(skipped)
            skipped += group
        return frozenset()


@cache
def duty(trick: tuple[str, ...], plague_seen: bool, fortress_any_time: bool) -> Duty:
    """The duty after these suits. `plague_seen` is about the round's earlier tricks."""
    priest = (PRIEST,) if plague_seen or PLAGUE in trick else ()
    if not trick:
        return Duty(((*COLOURS, FORTRESS, *priest), (PLAGUE,)), ())
    owed: list[tuple[str, ...]] = [(PLAGUE,)] if trick[0] == PLAGUE else []
    if suit := suit_set_by(trick):
        owed.append((suit,))
    exempt = (*priest, FORTRESS) if fortress_any_time else priest
    others = tuple(suit for suit in SUITS if suit not in (PRIEST, *exempt) and (suit,) not in owed)
    return Duty((*owed, others), exempt)


def suit_set_by(trick: Sequence[str]) -> str | None:
    for suit in trick:
        if suit in COLOURS:
            return suit
    return None


def suits_of(cards: Sequence[Card]) -> tuple[str, ...]:
    return tuple(map(SUIT_OF, cards))


def fortress_holds(trick: Sequence[Card]) -> bool:
    """Whether the numbers are all even or all odd."""
    return len({card.power % 2 for card in trick if card.power}) < 2


def winner(trick: Sequence[Card]) -> Card:
    """The card that wins a trick, or is winning an unfinished one."""
    suits = suits_of(trick)
    if FORTRESS in suits and fortress_holds(trick):
        return trick[suits.index(FORTRESS)]
    if PRIEST in suits:
        return trick[suits.index(PRIEST)]
    suit = suit_set_by(suits) or PLAGUE
    if BEATEN_BY.get(suit) in suits:
        suit = BEATEN_BY[suit]
    return max([card for card in trick if card.suit == suit])


def top_card(trick: Sequence[Card], won_by: Card) -> Card:
    if won_by.suit == PRIEST:
        return won_by
    return max([card for card in trick if card.suit == PLAGUE] or [won_by])


def patient(piles: Cards) -> Card | None:
    """The plagued pile that the Priest would cure: the one that costs most."""
    plagued = (top for top in piles if top.suit == PLAGUE)
    return min(plagued, key=lambda top: (top.points, -top.power), default=None)


def with_pile(piles: Cards, top: Card) -> Cards:
    """A player's top cards after they win a pile. A cure leaves one pile where there were two."""
    if top.suit == PRIEST and (cured := patient(piles)):
        return tuple(top if other == cured else other for other in piles)
    return (*piles, top)


def why_it_wins(trick: Sequence[Card]) -> tuple[str, Text]:
    """The rule that picks the winner, and the reason in words."""
    best, suits = winner(trick), suits_of(trick)
    numbers = [card.power for card in trick if card.power]
    if best.suit == FORTRESS:
        if not numbers:
            return "plague.fortress", _("No other card has a number, so the Fortress holds.")
        if numbers[0] % 2:
            return "plague.fortress", _("Every number is odd, so the Fortress holds.")
        return "plague.fortress", _("Every number is even, so the Fortress holds.")
    suit = suit_set_by(suits)
    if best.suit == PRIEST:
        rule, text = "plague.priest", _("The Priest beats every colour and every plague.")
    elif suit is None:
        rule, text = "plague.trick", _("No colour was played, so the highest plague is best.")
    else:
        rule = "plague.trick"
        if best.suit == suit:
            text = _("The suit is {suit}, and this is the highest {suit} card.")
        elif suits.count(best.suit) > 1:
            text = _(
                "The suit is {suit}; {best} beats {suit}, and this is the highest {best} card."
            )
        else:
            text = _("The suit is {suit}, and any {best} card beats {suit}.")
        text = text.fill(suit=SUIT_NAMES[suit], best=SUIT_NAMES[best.suit])
        third = BEATEN_BY[BEATEN_BY[suit]]
        if third in suits:
            text = _(
                "{why} The third colour, {third}, never wins.", why=text, third=SUIT_NAMES[third]
            )
    if FORTRESS in suits:
        text = _("Odd and even are mixed, so the Fortress falls. {why}", why=text)
    return rule, text


def why_on_top(trick: Sequence[Card]) -> Text:
    best = winner(trick)
    top = top_card(trick, best)
    if best.suit == PRIEST:
        text = _("A winning Priest tops the pile, over any plague, and is worth {points}.")
    elif top.suit != PLAGUE:
        text = _("The winning card, {card}, tops the pile and is worth {points}.")
    elif suits_of(trick).count(PLAGUE) > 1:
        text = _("The strongest plague, {card}, tops the pile and is worth {points}.")
    else:
        text = _("The pile is plagued: {card} goes on top and is worth {points}.")
    text = text.fill(card=top.spoken(), points=top.points)
    return _("{why} Its bonus is added when the round ends.", why=text) if top.bonuses else text
