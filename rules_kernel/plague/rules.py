"""Plague: win tricks for the points on top of them, and leave the plagues to the others."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from rules_kernel.errors import IllegalMove
from rules_kernel.plague import deals, diagram, scoring, tricks
from rules_kernel.plague.cards import (
    FORTRESS,
    HAND_SIZES,
    HIDDEN,
    PLAGUE,
    PRIEST,
    SUIT_NAMES,
    Card,
    Cards,
    Deck,
)
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Log, Move, State, with_item
from rules_kernel.text import Text, _


@dataclass(frozen=True, kw_only=True, repr=False)
class Plague(State):
    game_id: ClassVar[str] = "plague"

    deck: Deck
    win_by: str
    fortress_any_time: bool

    scores: tuple[int, ...]
    rounds_won: tuple[int, ...]
    round_number: int = 1
    dealer: int
    leader: int
    undealt: tuple[Move, ...] = ()  # while the deal goes on, as chance's moves
    hands: tuple[Cards, ...] = ()
    trick: Cards = ()  # from the leader on
    fallen: Cards = ()  # in this round's finished tricks
    plague_fell: bool = False  # is among those
    piles: tuple[Cards, ...] = ()  # the top card of each
    cured: Card | None = None  # the plague that lies under the Priest
    # The suits that each player has shown the whole table they do not hold.
    lacks: tuple[frozenset[str], ...] = ()

    # Reading the position

    def seat_of(self, place: int) -> int:
        """Who plays at this place in the trick; the leader's is 0."""
        return (self.leader + place) % len(self.players)

    def duty(self) -> tricks.Duty:
        return tricks.duty(tricks.suits_of(self.trick), self.plague_fell, self.fortress_any_time)

    def playable(self) -> list[Card]:
        return self.duty().cards_from(self.hands[self.turn or 0])

    def unseen_cards(self) -> Cards:
        seen = {*chain(*self.hands), *self.trick, *self.fallen}
        return tuple(card for card in self.deck.cards if card not in seen)

    def rule_in_force(self) -> str:
        if self.phase != "trick" or len(self.trick) == len(self.players):
            return f"plague.{self.phase}"
        if not self.trick:
            return "plague.lead"
        return "plague.plague_led" if self.trick[0].suit == PLAGUE else "plague.follow"

    def facts(self) -> dict[str, Any]:
        scored = self.turn is None  # the last round's piles stay on the table, but are done with
        return {
            "tops": [[] if scored else sorted(map(str, piles)) for piles in self.piles],
            "scores": list(self.scores),
            "rounds_won": list(self.rounds_won),
        }

    def as_setup(self) -> dict[str, Any]:
        """The start of this trick: its cards go back to their owners."""
        setup = self.facts() | {"first": self.players[self.leader]}
        if self.phase != "trick":
            nothing = [""] * len(self.players)
            return setup | {"hands": nothing, "tops": nothing, "played": ""}
        hands = list(self.hands)
        for place, card in enumerate(self.trick):
            hands[self.seat_of(place)] += (card,)
        under = [card for card in self.fallen if card not in chain(*self.piles)]
        return setup | {
            "hands": [diagram.spaced(hand) for hand in hands],
            "tops": [diagram.spaced(piles) for piles in self.piles],
            "played": diagram.spaced(under),
        }

    def __str__(self) -> str:
        return diagram.describe(self)

    # What may be played

    def choices(self) -> Sequence[Move]:
        return [*map(self.deck.plays.__getitem__, self.playable())]

    def unseen(self) -> dict[Move, int]:
        return dict.fromkeys(self.undealt or [f"card {card}" for card in self.unseen_cards()], 1)

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        if verb not in ("play", "card"):
            return None
        if self.turn == CHANCE and verb == "play":
            return IllegalMove("plague.deal", _("Nobody plays until all the cards are dealt."))
        if self.turn != CHANCE and verb == "card":
            return IllegalMove(
                "plague.deal", _("The cards are dealt, so play one, as in “play R4”.")
            )
        card = next((card for card in self.deck.cards if str(card).casefold() == rest), None)
        if card is None:
            reason = _("This deck has no card {card}; cards are written like R4, P2 or Priest.")
            return IllegalMove("plague.deck", reason.fill(card=quoted(rest.title())))
        if self.turn == CHANCE:
            return IllegalMove("plague.deal", _("{card} has been dealt already.", card=str(card)))
        rule, reason = self._what_is_wrong(card)
        return IllegalMove(rule, reason.fill(name=self.players[self.turn or 0], card=card.spoken()))

    def _what_is_wrong(self, card: Card) -> tuple[str, Text]:
        if card not in self.hands[self.turn or 0]:
            return self.rule_in_force(), _("{name} does not hold {card}.")
        if card.suit == PRIEST:
            return "plague.priest", _("The Priest must wait until a plague has been played.")
        if not self.trick:
            return "plague.lead", _("{name} has another card to lead, so may not lead a plague.")
        owed = self.playable()[0].suit
        if owed == PLAGUE:
            return "plague.plague_led", _(
                "A plague was led, and {name} has a plague, so must play it."
            )
        reason = _("The suit is {suit}, and {name} has a {suit} card, so must follow it.")
        return "plague.follow", reason.fill(suit=SUIT_NAMES[owed])

    # What follows from a move

    def after(self, move: Move, log: Log | None) -> "Plague":
        return self._deal(move, log) if self.turn == CHANCE else self._play(move, log)

    def _deal(self, move: Move, log: Log | None) -> "Plague":
        card, count = self.deck.card_in[move], len(self.players)
        dealt = len(self.deck.cards) - len(self.undealt)
        seat = self.seat_of(dealt)
        hand, undealt = list(self.hands[seat]), list(self.undealt)
        insort(hand, card, key=self.deck.places.__getitem__)
        undealt.remove(move)
        state = self.but(hands=with_item(self.hands, seat, tuple(hand)), undealt=tuple(undealt))
        if log:
            name = self.players[seat]
            secret = seat, _("{name} is dealt {card}.", name=name, card=card.spoken())
            text = _("{name} is dealt a card.", name=name)
            log.tell("plague.deal", state, text, secret=secret, routine=True)
        if dealt + 1 == count * HAND_SIZES[count]:
            state = state.but(phase="trick", turn=self.leader, undealt=())
            if log:
                text = _("Everyone has {count} cards, and {name} leads.", count=HAND_SIZES[count])
                log.tell("plague.deal", state, text.fill(name=self.players[self.leader]))
        return state

    def _play(self, move: Move, log: Log | None) -> "Plague":
        card = self.deck.card_in[move]
        seat, trick = self.turn or 0, (*self.trick, card)
        hand, shown = list(self.hands[seat]), self.duty().gives_away(card.suit)
        hand.remove(card)
        state = self.but(
            hands=with_item(self.hands, seat, tuple(hand)),
            lacks=with_item(self.lacks, seat, self.lacks[seat] | shown) if shown else self.lacks,
            trick=trick,
            turn=self.seat_of(len(trick)),
        )
        if log:
            special = {PRIEST: "plague.priest", FORTRESS: "plague.fortress"}
            text = self._how_played(shown).fill(name=self.players[seat], card=card.spoken())
            log.tell(special.get(card.suit, self.rule_in_force()), state, text)
        return scoring.end_trick(state, log) if len(trick) == len(self.players) else state

    def _how_played(self, shown: frozenset[str]) -> Text:
        suit = tricks.suit_set_by(tricks.suits_of(self.trick))
        if not self.trick and shown:
            return _("{name} has nothing else to lead, and leads {card}.")
        if not self.trick:
            return _("{name} leads {card}.")
        if suit in shown:
            return _("{name} has no {suit}, and plays {card}.", suit=SUIT_NAMES[suit or PLAGUE])
        return _("{name} has no plague, and plays {card}.") if shown else _("{name} plays {card}.")

    def with_table_cleared(self, dealer: int) -> Self:
        count = len(self.players)
        state = self.but(phase="deal", turn=CHANCE, dealer=dealer, leader=self.left_of(dealer))
        state = state.but(hands=((),) * count, piles=((),) * count, lacks=(frozenset(),) * count)
        return state.but(undealt=self.deck.deals, fallen=(), plague_fell=False, cured=None)

    # Secrets: the others' hands, and the cards that were not dealt

    def hidden_from(self, seat: int | None) -> Self:
        hands = (
            hand if other == seat else (HIDDEN,) * len(hand)
            for other, hand in enumerate(self.hands)
        )
        return self.but(hands=tuple(hands), undealt=())

    def hidden_hands(self) -> dict[int, deals.Hand]:
        """What is known of each hand that cannot be seen."""
        return {
            seat: deals.Hand(len(hand), self.lacks[seat])
            for seat, hand in enumerate(self.hands)
            if HIDDEN in hand
        }

    def filled_in(self, rng: Random) -> Self:
        hidden = self.hidden_hands()
        dealt = deals.sample(self.unseen_cards(), tuple(hidden.values()), rng)
        hands = dict(enumerate(self.hands)) | dict(zip(hidden, dealt, strict=True))
        state = self.but(hands=tuple(hands.values()))
        return state.but(undealt=tuple(state.unseen())) if self.turn == CHANCE else state
