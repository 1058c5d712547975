"""Plague: win tricks for the points on top of them, and leave the plagues to the others."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from random import Random
from typing import Any, NamedTuple, Self

from rules_kernel.plague.analysis import deals
from rules_kernel.plague.pieces import (
    BEATEN_BY,
    COLOURS,
    FORTRESS,
    HAND_SIZES,
    HIDDEN,
    PLAGUE,
    PRIEST,
    SUITS,
    Card,
    Cards,
    Deck,
    suits_of,
)
from rules_kernel.spelling import spaced
from rules_kernel.state import CHANCE, Move, State, Tell, highest, with_item

GOALS = {"rounds": 3, "points": 50}


# One trick. These need no game around them, so the sandbox, the odds and the bots use them too.


class Duty(NamedTuple):
    """What the rules ask of the next player."""

    owed: tuple[tuple[str, ...], ...]  # play from the first of these groups that you hold
    exempt: tuple[str, ...]  # or play one of these, whatever else you hold

    def cards_from(self, hand: Sequence[Card]) -> list[Card]:
        """The cards of a hand that may be played, those that are owed first."""
        owed, free = self
        exempt = [card for card in hand if card.suit in free] if free else []
        for group in owed:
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
def duty_after(trick: tuple[str, ...], plague_seen: bool, fortress_any_time: bool) -> Duty:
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
    """The first colour played."""
    for suit in trick:
        if suit in COLOURS:
            return suit
    return None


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
    """The worst plague goes on top of the pile, unless the Priest won it."""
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


def score(piles: Sequence[Card]) -> int:
    """A round's score, given the top card of each pile."""
    return sum(top.points + top.bonus(piles) if top.bonuses else top.points for top in piles)


@dataclass(frozen=True, kw_only=True, repr=False)
class Plague(State):
    game_id = "plague"
    rounds_are_won = True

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

    def choices(self) -> Sequence[Move]:
        return [*map(self.deck.plays.__getitem__, self.playable())]

    def unseen(self) -> dict[Move, int]:
        return dict.fromkeys(self.undealt or [f"card {card}" for card in self.unseen_cards()], 1)

    def accept(self, typed: object) -> Move:
        # Bots make moves by the million, so a plainly legal one is spared the list of them all.
        move = str(typed)
        if move in self.undealt:
            return move
        card = self.deck.played_by.get(move)
        if self.phase == "trick" and card and card in self.hands[self.mover]:
            duty = self.duty()
            if card.suit in duty.owed[0] or card in duty.cards_from(self.hands[self.mover]):
                return move
        return super().accept(typed)

    def after(self, move: Move, tell: Tell) -> Self:
        if self.turn == CHANCE:
            return self._deal(move, tell)
        return self._play(self.deck.card_in[move], tell)

    # The cards are dealt one at a time, from the leader on.

    def _deal(self, move: Move, tell: Tell) -> Self:
        deck, count = self.deck, len(self.players)
        card, dealt = deck.card_in[move], len(deck.cards) - len(self.undealt)
        seat = (self.leader + dealt) % count
        hand, place = [*self.hands[seat]], self.undealt.index(move)
        insort(hand, card, key=deck.places.__getitem__)
        undealt = self.undealt[:place] + self.undealt[place + 1 :]
        state = self.but(hands=with_item(self.hands, seat, tuple(hand)), undealt=undealt)
        tell("dealt", state, seat, card)
        if dealt + 1 == count * HAND_SIZES[count]:
            state = state.but(phase="trick", turn=self.leader, undealt=())
            tell("all dealt", state, self.leader)
        return state

    def seat_of(self, place: int) -> int:
        """Who plays at this place in the trick; the leader's is 0."""
        return (self.leader + place) % len(self.players)

    # Each plays a card. The winner takes them as a pile, and leads the next trick.

    def duty(self) -> Duty:
        return duty_after(suits_of(self.trick), self.plague_fell, self.fortress_any_time)

    def playable(self) -> list[Card]:
        return self.duty().cards_from(self.hands[self.mover])

    def _play(self, card: Card, tell: Tell) -> Self:
        seat, trick, count = self.mover, (*self.trick, card), len(self.players)
        hand, shown = [*self.hands[seat]], self.duty().gives_away(card.suit)
        hand.remove(card)
        state = self.but(
            hands=with_item(self.hands, seat, tuple(hand)),
            lacks=with_item(self.lacks, seat, self.lacks[seat] | shown) if shown else self.lacks,
            trick=trick,
            turn=(seat + 1) % count,
        )
        tell("played", state, seat, shown)
        return state._end_trick(tell) if len(trick) == count else state

    def _end_trick(self, tell: Tell) -> Self:
        best = winner(self.trick)
        seat, top = self.seat_of(self.trick.index(best)), top_card(self.trick, best)
        piles = self.piles[seat]
        state = self.but(turn=seat)
        tell("won the trick", state, seat)
        state = state.but(
            trick=(),
            fallen=self.fallen + self.trick,
            plague_fell=self.plague_fell or PLAGUE in suits_of(self.trick),
            leader=seat,
            piles=with_item(self.piles, seat, (*piles, top)),
        )
        tell("took the pile", state, seat, self)
        if top.suit == PRIEST and (cured := patient(piles)):
            state = state.but(piles=with_item(self.piles, seat, with_pile(piles, top)), cured=cured)
            tell("cured", state, seat, self)
        return state if any(state.hands) else state.end_round(tell)

    # When the hands are empty, the top cards score.

    def end_round(self, tell: Tell) -> Self:
        state, earned = self.but(phase="score"), [score(piles) for piles in self.piles]
        for seat, piles in enumerate(self.piles):
            for top in piles:
                if top.bonuses:
                    tell("got a bonus", state, seat, top)
            total = self.scores[seat] + earned[seat]
            state = state.but(scores=with_item(state.scores, seat, total))
            tell("scored", state, seat, earned[seat])

        best = highest(earned)
        won = tuple(count + (seat in best) for seat, count in enumerate(self.rounds_won))
        state = state.but(rounds_won=won)
        tell("won the round", state, detail=best)

        if arrived := state.at_the_goal():
            state = state.won_by(highest(state.scores, arrived))
            tell("won", state)
            return state
        dealer = highest(state.scores, self.seats_from(self.dealer))[0]
        state = state.with_table_cleared(dealer).but(round_number=self.round_number + 1)
        tell("round begun", state, dealer)
        return state

    def at_the_goal(self) -> list[int]:
        progress = self.rounds_won if self.win_by == "rounds" else self.scores
        return [seat for seat, done in enumerate(progress) if done >= GOALS[self.win_by]]

    def with_table_cleared(self, dealer: int) -> Self:
        count = len(self.players)
        state = self.but(phase="deal", turn=CHANCE, dealer=dealer, leader=self.left_of(dealer))
        state = state.but(hands=((),) * count, piles=((),) * count, lacks=(frozenset(),) * count)
        return state.but(undealt=self.deck.deals, fallen=(), plague_fell=False, cured=None)

    def rule_in_force(self) -> str:
        if self.phase != "trick" or len(self.trick) == len(self.players):
            return f"plague.{self.phase}"
        if not self.trick:
            return "plague.lead"
        return "plague.plague_led" if self.trick[0].suit == PLAGUE else "plague.follow"

    # Secrets: the others' hands, and the cards that were not dealt

    def hidden_from(self, seat: int | None) -> Self:
        hands = (
            hand if other == seat else (HIDDEN,) * len(hand)
            for other, hand in enumerate(self.hands)
        )
        return self.but(hands=tuple(hands), undealt=())

    def unseen_cards(self) -> Cards:
        seen = {*chain(*self.hands), *self.trick, *self.fallen}
        return tuple(card for card in self.deck.cards if card not in seen)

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

    # As plain data

    def points(self) -> Sequence[int]:
        return self.rounds_won if self.win_by == "rounds" else self.scores

    def round_and_scores(self) -> tuple[int, Sequence[int]]:
        return self.round_number, self.scores

    def standing(self) -> dict[str, Any]:
        scored = self.turn is None  # the last round's piles stay on the table, but are done with
        return {
            "tops": [[] if scored else sorted(map(str, piles)) for piles in self.piles],
            "scores": list(self.scores),
            "rounds_won": list(self.rounds_won),
        }

    def knowledge(self) -> dict[str, Any]:
        return {
            "hands": [None if HIDDEN in hand else list(map(str, hand)) for hand in self.hands],
            "hand_sizes": list(map(len, self.hands)),
            "trick": list(map(str, self.trick)),
            "played": list(map(str, self.fallen)),
            "lacks": list(map(sorted, self.lacks)),
            "deck": {str(c): {"points": c.points, **dict(c.bonuses)} for c in self.deck.cards},
            "leader": self.players[self.leader],
            "dealer": self.players[self.dealer],
            "round": self.round_number,
            "win_by": self.win_by,
            "fortress_any_time": self.fortress_any_time,
        }

    def as_setup(self) -> dict[str, Any]:
        """A deal that is under way is begun again."""
        setup = self.standing() | {"first": self.players[self.leader]}
        if self.left_of(self.dealer) != self.leader:
            setup["dealer"] = self.players[self.dealer]
        if self.round_number > 1:
            setup["round"] = self.round_number
        if self.phase != "trick":
            nothing = [""] * len(self.players)
            return setup | {"hands": nothing, "tops": nothing, "played": ""}
        under = [card for card in self.fallen if card not in (*chain(*self.piles), self.cured)]
        rest = {
            "trick": spaced(self.trick),
            "cured": self.cured and str(self.cured),
            "lacks": any(self.lacks) and list(map(sorted, self.lacks)),
        }
        return setup | {
            "hands": [spaced(hand) for hand in self.hands],
            "tops": [spaced(piles) for piles in self.piles],
            "played": spaced(under),
            **{key: value for key, value in rest.items() if value},
        }
