"""Games and decks of Plague to test with."""

from copy import deepcopy
from random import Random

import rules_kernel as rk
from rules_kernel.match import Match
from rules_kernel.plague.setup import shipped

NAMES = ["Ana", "Ben", "Cy", "Dara"]


def random_game(count, length, seed, **options):
    """The state just after the deal, and after `length` random cards."""
    rng, match = Random(seed), Match(rk.start("plague", NAMES[:count], **options), seed)
    while match.state.turn == rk.CHANCE:
        match.roll()
    dealt, played = match.state, []
    for _card in range(length):
        seat, card = match.state.turn, rng.choice(match.state.playable())
        played.append((seat, card))
        match.play(f"play {card}")
    return dealt, played, match.state


def changed(**cards):
    deck = deepcopy(shipped("stand_in")) | {"title": "Mine", "invented": False}
    for entry in deck["cards"]:
        entry |= cards.get(entry["card"], {})
    return deck
