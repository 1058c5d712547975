"""Strategies for Plague."""

from collections.abc import Sequence
from random import Random

from rules_kernel.plague.pieces import FORTRESS, PLAGUE, PRIEST, Card, Cards, suits_of
from rules_kernel.plague.rules import Plague, duty_after, score, top_card, winner, with_pile
from rules_kernel.state import Move, View

MOST_POSITIONS = 1_500  # that the careful bot looks at for one card
ROUND_WORTH = 12  # points that it would give to win the round, when rounds are what counts


def simple(view: View[Plague], rng: Random) -> Move:
    """Lead high, win a clean trick with the best-paying card, or else give a plague away."""
    state = view.position
    piles = state.piles[state.mover]
    return f"play {_by_rule_of_thumb(state.playable(), state.trick, piles, rng)}"


def _by_rule_of_thumb(legal: Sequence[Card], trick: Cards, piles: Cards, rng: Random) -> Card:
    if len(legal) == 1:
        return legal[0]

    def appeal(card: Card) -> float:
        if not trick:
            return -card.power if card.suit == PLAGUE else card.power + rng.random()
        if winner((*trick, card)) != card:
            # Losing: best with a plague, else with a low card, and never waste a special one.
            spare = {PLAGUE: card.power, PRIEST: -20, FORTRESS: -15}.get(card.suit, -card.power)
            return spare / 100
        gain = score(with_pile(piles, top_card((*trick, card), card))) - score(piles)
        return gain or -0.5  # a win worth nothing only spends a good card

    return max(legal, key=appeal)


def careful(view: View[Plague], rng: Random) -> Move:
    """Imagine deals that fit all it has seen, and try each card in them to the round's end."""
    legal, seat = view.position.playable(), view.position.mover
    worth, positions = dict.fromkeys(legal, 0.0), 0
    while len(legal) > 1 and positions < MOST_POSITIONS:
        deal = view.sample(rng)
        for card in legal:
            scores = _round_played_out(deal, card, rng)
            lead = scores.pop(seat) - max(scores)
            worth[card] += lead + ROUND_WORTH * (lead >= 0 and deal.win_by == "rounds")
            positions += sum(map(len, deal.hands))
    return f"play {max(legal, key=worth.__getitem__)}"


def _round_played_out(state: Plague, card: Card, rng: Random) -> list[int]:
    """Everyone's score for the round. Plain lists are several times faster than states."""
    hands, piles = [list(hand) for hand in state.hands], list(state.piles)
    seat, trick, plague_seen = state.mover, state.trick, state.plague_fell
    while True:
        hands[seat].remove(card)
        trick, seat = (*trick, card), (seat + 1) % len(hands)
        if len(trick) == len(hands):
            best = winner(trick)
            seat = (seat + trick.index(best)) % len(hands)
            piles[seat] = with_pile(piles[seat], top_card(trick, best))
            plague_seen, trick = plague_seen or PLAGUE in suits_of(trick), ()
            if not hands[seat]:
                return [score(won) for won in piles]
        duty = duty_after(suits_of(trick), plague_seen, state.fortress_any_time)
        card = _by_rule_of_thumb(duty.cards_from(hands[seat]), trick, piles[seat], rng)
