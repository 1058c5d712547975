"""Thousands of imagined rounds at once, in NumPy, for the coach and its self-play.

A card is its place in the deck, and a hand is a number with one bit for each card. It holds for a
deck without bonuses. Seats are as in the game, and every row is at the same point of its trick.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from rules_kernel.coach.network import Array, Network, columns, lead_of, shares_of_the_highest
from rules_kernel.plague.pieces import BEATEN_BY, COLOURS, SUITS, Cards, Deck
from rules_kernel.plague.rules import GOALS, Plague

PLAGUES, PRIEST, FORTRESS, NO_SUIT = 3, 4, 5, 6  # after the colours, as in SUITS
BEATER = np.array([*(SUITS.index(BEATEN_BY[colour]) for colour in COLOURS), *[NO_SUIT] * 4])
ONE = np.int64(1)


class Faces:
    """What is printed on each card."""

    def __init__(self, deck: Deck) -> None:
        self.suit = np.array([SUITS.index(card.suit) for card in deck.cards])
        self.power = np.array([card.power for card in deck.cards])
        self.points = np.array([card.points for card in deck.cards])
        self.bit = ONE << np.arange(len(deck.cards), dtype=np.int64)
        self.of_suit = np.array([self.bit[self.suit == suit].sum() for suit in range(NO_SUIT + 1)])
        # For each suit that is set and each card: the higher rank wins, the Fortress apart.
        set_suit = np.arange(NO_SUIT + 1)[:, None]
        counts = 1 * (self.suit == PLAGUES) + 2 * (self.suit == set_suit) * (self.suit < PLAGUES)
        counts += 3 * (self.suit == BEATER[set_suit]) + 4 * (self.suit == PRIEST)
        self.rank = np.where(counts, 100 * counts + self.power, 0)


faces_of = lru_cache(maxsize=8)(Faces)


def highest_card(hands: Array) -> Array:
    return np.asarray(np.frexp(hands.astype(float))[1] - 1)


def lowest_card(hands: Array) -> Array:
    return highest_card(hands & -hands)


@dataclass
class Rounds:
    faces: Faces
    fortress_any_time: bool
    hands: Array  # by row and seat
    points: Array  # of the top cards so far
    worst: Array  # the points of the plague that the Priest would cure
    leader: Array  # by row
    plague_seen: Array
    trick: Array  # by place and row

    @classmethod
    def of(cls, state: Plague, deals: Sequence[Sequence[Cards]]) -> Self:
        faces, places, count = faces_of(state.deck), state.deck.places, len(deals)
        hands = [[sum(1 << places[card] for card in hand) for hand in deal] for deal in deals]
        points = [[top.points for top in piles] for piles in state.piles]
        trick = np.array([places[card] for card in state.trick], int)
        return cls(
            faces,
            state.fortress_any_time,
            np.array(hands, np.int64),
            np.tile([sum(tops) for tops in points], (count, 1)),
            np.tile([min([0, *tops]) for tops in points], (count, 1)),
            np.full(count, state.leader),
            np.full(count, state.plague_fell or bool((faces.suit[trick] == PLAGUES).any())),
            np.tile(trick[:, None], count),
        )

    def rows(self, rows: Array) -> Self:
        names = "hands", "points", "worst", "leader", "plague_seen"
        return replace(self, trick=self.trick[:, rows], **{n: vars(self)[n][rows] for n in names})

    def mover(self) -> tuple[Array, Array]:
        """An index of each row's seat to move."""
        return np.arange(len(self.leader)), (self.leader + len(self.trick)) % self.hands.shape[1]

    def suit_set(self, trick: Array) -> Array:
        found = np.full(len(self.leader), NO_SUIT)
        for suit in self.faces.suit[trick[::-1]]:
            found = np.where(suit < PLAGUES, suit, found)
        return found

    def legal(self) -> Array:
        hand, of_suit = self.hands[self.mover()], self.faces.of_suit
        exempt = of_suit[PRIEST] * self.plague_seen
        if not len(self.trick):
            owed, exempt = (
                [of_suit[:PLAGUES].sum() | of_suit[FORTRESS] | exempt, of_suit[PLAGUES]],
                0,
            )
        else:
            exempt = exempt | of_suit[FORTRESS] * self.fortress_any_time
            plague_led = self.faces.suit[self.trick[0]] == PLAGUES
            follow = of_suit[self.suit_set(self.trick)]
            owed = [of_suit[PLAGUES] * plague_led, follow, ~(of_suit[PRIEST] | exempt)]
        cards = np.zeros_like(hand)
        for group in owed:
            cards = np.where(cards, cards, hand & group)
        cards |= hand & exempt
        return np.where(cards, cards, hand)

    def winning(self, trick: Array) -> tuple[Array, Array]:
        """The place that wins each trick so far, and the card that would top its pile."""
        suits, powers = self.faces.suit[trick], self.faces.power[trick]
        mixed = (powers % 2 == 1).any(0) & ((powers % 2 == 0) & (powers > 0)).any(0)
        ranks = self.faces.rank[self.suit_set(trick), trick] + 999 * ((suits == FORTRESS) & ~mixed)
        place = (ranks * 8 + np.arange(len(trick))[:, None]).max(0) % 8
        best = trick[place, np.arange(len(place))]
        plague = np.where(suits == PLAGUES, trick, -1).max(0)
        return place, np.where((plague < 0) | (self.faces.suit[best] == PRIEST), best, plague)

    def play(self, cards: Array) -> None:
        rows, seats = self.mover()
        self.hands[rows, seats] ^= self.faces.bit[cards]
        self.plague_seen = self.plague_seen | (self.faces.suit[cards] == PLAGUES)
        self.trick = np.vstack([self.trick, cards])
        if len(self.trick) == self.hands.shape[1]:
            place, top = self.winning(self.trick)
            self.leader, self.trick = (self.leader + place) % len(self.trick), self.trick[:0]
            worst, points = self.worst[rows, self.leader], self.faces.points[top]
            self.points[rows, self.leader] += points - worst * (self.faces.suit[top] == PRIEST)
            self.worst[rows, self.leader] = np.minimum(worst, points)

    def by_rule_of_thumb(self, luck: Array) -> Array:
        """Much as the simple bot plays. `luck` is a random number for each row and suit."""
        faces, legal = self.faces, self.legal()
        if not len(self.trick):
            cards = highest_card(legal & faces.of_suit[:NO_SUIT, None])
            appeal = np.where(faces.suit[cards] < PLAGUES, faces.power[cards] + 4 * luck, 0)
            return _most_appealing(cards, appeal)
        # Of each suit, only the lowest card that would be winning and the lowest of all matter.
        set_suit = self.suit_set(self.trick)
        to_beat = faces.rank[set_suit, self.trick].max(0)
        beats = _cards_above(faces)[set_suit, to_beat]
        winners = lowest_card(legal & beats & faces.of_suit[:PLAGUES, None])
        lows = lowest_card(legal & faces.of_suit[:PLAGUES, None])
        plague, priest, fortress = highest_card(legal & faces.of_suit[PLAGUES:NO_SUIT, None])
        powers = faces.power[self.trick]
        holds = ~((powers % 2 == 1).any(0) & ((powers % 2 == 0) & (powers > 0)).any(0))
        held = holds & (faces.suit[self.trick] == FORTRESS).any(0)
        plagued = (faces.suit[self.trick] == PLAGUES).any(0)
        cure = -self.worst[self.mover()]
        appeals = [
            *np.where(plagued | held, -9, faces.points[winners] + luck[:PLAGUES]),
            *np.where(plagued & (lows == winners), -3, -faces.power[lows] / 100),
            np.full(len(legal), 0.04),
            np.where(cure, cure, -0.5),
            np.where(holds, np.where(plagued, -3, faces.points[fortress]), -0.15),
        ]
        return _most_appealing(
            np.vstack([winners, lows, plague, priest, fortress]), np.array(appeals)
        )

    def played_out(self, luck: Callable[[], Array]) -> Array:
        """Each seat's points for the round."""
        while self.hands[0].any():
            self.play(self.by_rule_of_thumb(luck()))
        return self.points

    def solved(self, chances: Callable[[Array], Array]) -> Array:
        """Each seat's chance, if everyone plays best and sees every card. For the last tricks."""
        if not self.hands[0].any():
            return chances(self.points)
        rows, cards = np.nonzero(self.legal()[:, None] & self.faces.bit)
        onward, seats = self.rows(rows), self.mover()[1][rows]
        onward.play(cards)
        found = onward.solved(chances)
        order = np.lexsort((-found[np.arange(len(rows)), seats], rows))
        return np.asarray(found[order[np.searchsorted(rows, np.arange(len(self.leader)))]])


@lru_cache(maxsize=8)
def _cards_above(faces: Faces) -> Array:
    """For each suit that is set and each rank, the cards that outrank it."""
    above = faces.rank[:, None, :] > np.arange(faces.rank.max() + 1)[:, None]
    above[NO_SUIT, :400] |= faces.suit < PLAGUES  # the first colour sets the suit
    return np.asarray(above @ faces.bit)


def _most_appealing(cards: Array, appeal: Array) -> Array:
    """Both are by choice and row. A card of -1 is not held."""
    keys = np.where(cards < 0, -1, ((appeal + 10) * 1000).astype(int) * 64 + cards)
    return np.asarray(keys.max(0) % 64)


def features(scores: Array, rounds_won: Array, leader: Array, win_by: str) -> Array:
    """Between rounds."""
    seats, by_points = scores.shape[1], win_by == "points"
    progress = (scores if by_points else rounds_won) / GOALS[win_by]
    most = progress.max(1, keepdims=True)
    return columns(
        *(progress * on for on in (by_points, not by_points)),
        *(most * on for on in (by_points, not by_points)),
        (most - progress) / np.sqrt(1.05 - most),
        (rounds_won == GOALS["rounds"] - 1) * (not by_points),
        np.tanh(lead_of(scores) / 30),
        (np.arange(seats) - leader[:, None]) % seats / (seats - 1),
        2 / seats,
    )


def after_round(
    scores: Array, rounds_won: Array, dealer: Array, points: Array, win_by: str
) -> tuple[Array, Array, Array, Array]:
    """The scores, the rounds won, the next dealer, and each seat's share if the game is over."""
    scores, seats = scores + points, points.shape[1]
    rounds_won = rounds_won + (points == points.max(1, keepdims=True))
    arrived = (rounds_won if win_by == "rounds" else scores) >= GOALS[win_by]
    shares = shares_of_the_highest(np.where(arrived, scores, -99_999)) * arrived
    from_dealer = (np.arange(seats) - np.reshape(dealer, (-1, 1))) % seats
    return scores, rounds_won, (scores * seats - from_dealer).argmax(1), shares


def chances(state: Plague, points: Array, network: Network) -> Array:
    """Each seat's chance of the game, if this round ends with these points."""
    scores, won, dealer = np.array(state.scores), np.array(state.rounds_won), np.array(state.dealer)
    scores, won, dealer, shares = after_round(scores, won, dealer, points, state.win_by)
    going_on = ~shares.any(1)
    if going_on.any():
        found = features(scores[going_on], won[going_on], dealer[going_on] + 1, state.win_by)
        shares[going_on] = network.shares(found)
    return shares
