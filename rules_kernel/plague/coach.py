"""The coach for Plague: the round is played out in many deals, then the network judges."""

from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np

from rules_kernel.coach.judge import Estimate, Judge
from rules_kernel.coach.network import Array, fitted, generator
from rules_kernel.plague import rounds
from rules_kernel.plague.analysis import deals
from rules_kernel.plague.odds import can_overtake
from rules_kernel.plague.pieces import (
    COLOURS,
    HAND_SIZES,
    PLAGUE,
    SUIT_NAMES,
    SUITS,
    Card,
    suits_of,
)
from rules_kernel.plague.rules import GOALS, Plague, score, suit_set_by, top_card, winner, with_pile
from rules_kernel.plague.setup import shipped
from rules_kernel.state import CHANCE, Move, View
from rules_kernel.text import Text, _, ngettext

MOST_DEALS, CHANCE_DEALS = 400, 100
CARDS_PLAYED, CHANCE_CARDS = 200_000, 14_000  # in all the imagined rounds together
SOLVED_CARDS = 9  # with so few left to play, every way of playing them is tried
SOLVED_DEALS = 90
DOUBT = 0.01


class Playouts(Judge[Plague]):
    moves_played = 9_000

    def setting(self, state: Plague) -> Text:
        told = _("Round {number}, where you lead the trick")
        if state.trick:
            told = _("Round {number}, with {cards} on the table")
        return told.fill(number=state.round_number, cards=[card.spoken() for card in state.trick])

    def reason(self, view: View[Plague], move: Move) -> Text:
        state, card = view.position, view.position.deck.card_in[move]
        trick, piles = (*state.trick, card), state.piles[state.mover]
        gain = score(with_pile(piles, top_card(trick, card))) - score(piles)
        if len(state.playable()) == 1:
            return _("It is the only card that you may play.")
        if len(trick) < len(state.players):
            return _with_more_to_come(view, card, gain)
        best = winner(trick)
        if best == card:
            return _("It wins the trick, which changes your points by {gain:+}.", gain=gain)
        seat = state.seat_of(trick.index(best))
        theirs = state.piles[seat]
        return _(
            "It leaves the trick to {name}, whose points change by {gain:+}.",
            name=state.players[seat],
            gain=score(with_pile(theirs, top_card(trick, best))) - score(theirs),
        )


def _with_more_to_come(view: View[Plague], card: Card, gain: int) -> Text:
    state, trick = view.position, (*view.position.trick, card)
    if card.suit == PLAGUE:
        return _("It puts a plague worth {points} into this trick.", points=card.points)
    if winner(trick) != card:
        kept = sum(c.suit == card.suit and c.power > card.power for c in state.hands[state.mover])
        text = _("As the trick stands, it loses to {card}.")
        if kept:
            text = ngettext(
                "It loses to {card}, and you keep {n} higher card of its colour.",
                "It loses to {card}, and you keep {n} higher cards of its colour.",
                kept,
            )
        return text.fill(card=winner(trick).spoken())
    if card.suit not in COLOURS or card.suit != suit_set_by(suits_of(trick)):
        return _("It is winning so far, and as it stands the trick is worth {gain:+} to you.").fill(
            gain=gain
        )
    later = [state.seat_of(place) for place in range(len(trick), len(state.players))]
    risk, seat = max((can_overtake(view, seat, card.suit), seat) for seat in later)
    higher = sum(c.suit == card.suit and c.power > card.power for c in state.unseen_cards())
    out = ngettext(
        "Rivals may hold {n} higher {suit} card", "Rivals may hold {n} higher {suit} cards", higher
    )
    out = out if higher else _("No rival holds a higher {suit} card")
    return _(
        "{out}, and the chance that {name} can overtake {card} with another colour is {risk:.0%}.",
        card=card.spoken(),
        out=out.fill(suit=SUIT_NAMES[card.suit]),
        name=state.players[seat],
        risk=float(risk),
    )


class Fitted(Playouts):
    options = {  # noqa: RUF012
        "win_by": ["points"],
        "fortress_any_time": [True],
        "deck": [shipped("stand_in")],
    }

    def to_go(self, state: Plague) -> float:
        """Roughly what share of the game is still to be played."""
        count, goal = len(state.players), GOALS["rounds"]
        won = [max(0, points) * goal // GOALS[state.win_by] for points in state.points()]
        lacking = [max(0, goal - 1 - rounds_won) for rounds_won in won]
        later = (min(lacking) + sum(lacking)) / 2  # between the fewest rounds and the most
        left = max(0, sum(map(len, state.hands)) - SOLVED_CARDS)
        now = 1 if state.turn == CHANCE else left / (count * HAND_SIZES[count] - SOLVED_CARDS)
        return (now + later) / (1 + (goal - 1) * (1 + count) / 2)

    def weigh(
        self, view: View[Plague], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        deck = view.position.deck
        cards = [deck.places[deck.card_in[move]] for move in moves]
        found = _outcomes(view, cards, MOST_DEALS * effort, CARDS_PLAYED * effort, rng)
        return dict(zip(moves, found, strict=True))

    def chance(self, view: View[Plague], rng: Random) -> Estimate:
        state = view.position
        if state.turn != CHANCE:
            return _outcomes(view, [], CHANCE_DEALS, CHANCE_CARDS, rng)[0]
        scores, won = np.array([state.scores]), np.array([state.rounds_won])
        features = rounds.features(scores, won, np.array([state.leader]), state.win_by)
        return Estimate([float(fitted("plague").shares(features)[0, view.seat])], doubt=DOUBT)


def _outcomes(
    view: View[Plague], cards: Sequence[int], most_deals: float, most_cards: float, rng: Random
) -> list[Estimate]:
    """The viewer's chance after each of these cards, or as things stand if there are none."""
    state, choices = view.position, max(1, len(cards))
    left, hidden = sum(map(len, state.hands)), state.hidden_hands()
    solving = left <= SOLVED_CARDS
    count = round(most_deals * (SOLVED_DEALS / MOST_DEALS if solving else 1))
    unseen, rivals = state.unseen_cards(), list(hidden.values())
    dealt = (
        dict(zip(hidden, deals.sample(unseen, rivals, rng), strict=True)) for _n in range(count)
    )
    hands = [[deal.get(seat, hand) for seat, hand in enumerate(state.hands)] for deal in dealt]
    times = 1 if solving else max(1, round(most_cards / (left * count * choices)))

    table = rounds.Rounds.of(state, hands).rows(np.tile(np.arange(count), times * choices))
    if cards:
        table.play(np.repeat(cards, times * count))
    chances, numbers = partial(rounds.chances, state, network=fitted("plague")), generator(rng)

    def luck() -> Array:
        """The same for every card, so that they are compared fairly."""
        return np.tile(numbers.random((len(SUITS), times * count), np.float32), choices)

    found = table.solved(chances) if solving else chances(table.played_out(luck))
    by_deal = found[:, view.seat].reshape(choices, times, count).mean(1)
    return [Estimate(samples.tolist(), doubt=DOUBT) for samples in by_deal]
