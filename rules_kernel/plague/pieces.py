"""Plague's cards. Which ones there are, and what they score, is the deck's business."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from rules_kernel.state import Move
from rules_kernel.text import Text, _

# A card's suit is a colour, PLAGUE, or for the two cards without a number their own name.
COLOURS = RED, GREEN, BLUE = "R", "G", "B"
PLAGUE, PRIEST, FORTRESS = "P", "Priest", "Fortress"
SUITS = (*COLOURS, PLAGUE, PRIEST, FORTRESS)
BEATEN_BY = {GREEN: RED, BLUE: GREEN, RED: BLUE}
SUIT_NAMES = {
    RED: _("red"),
    GREEN: _("green"),
    BLUE: _("blue"),
    PLAGUE: _("plague"),
    PRIEST: _("Priest"),
    FORTRESS: _("Fortress"),
}
HAND_SIZES = {2: 15, 3: 12, 4: 9}
# Each bonus pays for every pile topped by one of these suits, its own pile included.
BONUSES = {
    "per_pile": SUITS,
    "per_plagued_pile": (PLAGUE,),
    "per_red": (RED,),
    "per_green": (GREEN,),
    "per_blue": (BLUE,),
}
BONUS_NAMES = {
    "per_pile": _("per pile"),
    "per_plagued_pile": _("per plagued pile"),
    "per_red": _("per red pile"),
    "per_green": _("per green pile"),
    "per_blue": _("per blue pile"),
}


class Card(NamedTuple):
    suit: str
    power: int = 0
    points: int = 0
    name: str = ""
    bonuses: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        return f"{self.suit}{self.power or ''}"

    def spoken(self) -> Text:
        """The card as a sentence names it."""
        if not self.power:
            return _("the {name}", name=SUIT_NAMES[self.suit])
        text = _("{suit} {power} ({name})") if self.name else _("{suit} {power}")
        return text.fill(suit=SUIT_NAMES[self.suit], power=self.power, name=self.name)

    def bonus(self, piles: Sequence["Card"]) -> int:
        """What this card adds to its points when it tops one of these piles."""
        return sum(
            points for kind, points in self.bonuses for top in piles if top.suit in BONUSES[kind]
        )


HIDDEN = Card("?")  # in a view, in place of a card that its seat cannot see
Cards = tuple[Card, ...]
SUIT_OF = attrgetter("suit")


@dataclass(frozen=True)
class Deck:
    title: str
    invented: bool  # its values are not those of the printed game
    cards: Cards  # in order

    # Moves are written out once, since bots list them by the million.

    @cached_property
    def deals(self) -> tuple[Move, ...]:
        return tuple(f"card {card}" for card in self.cards)

    @cached_property
    def plays(self) -> dict[Card, Move]:
        return {card: f"play {card}" for card in self.cards}

    @cached_property
    def played_by(self) -> dict[Move, Card]:
        return {move: card for card, move in self.plays.items()}

    @cached_property
    def card_in(self) -> dict[Move, Card]:
        return dict(zip(self.deals, self.cards, strict=True)) | self.played_by

    @cached_property
    def places(self) -> dict[Card, int]:
        return {card: place for place, card in enumerate(self.cards)}

    def label(self) -> Text:
        if self.invented:
            return _("{title}: its values are invented, not the printed game's.", title=self.title)
        return _("Playing with your deck: {title}.", title=self.title)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (SUITS.index(card.suit), card.power)))


def suits_of(cards: Sequence[Card]) -> tuple[str, ...]:
    return (*map(SUIT_OF, cards),) if cards else ()
