"""For Sale: who won, from the standing between rounds, in games of the coach's imagined players."""

from random import Random

import numpy as np

from rules_kernel.coach.network import Network
from rules_kernel.for_sale import GAME
from rules_kernel.for_sale.analysis.standing import chances, features
from rules_kernel.for_sale.bots import by_rule_of_thumb
from rules_kernel.for_sale.coach import Player
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE, Move
from tools.refit_coach.fitting import Examples, fit_shares

GAMES = {3: 3_000, 4: 1_500, 5: 700, 6: 500}  # of each edition, by players
EDITIONS: tuple[dict[str, str], ...] = (
    {},
    {"pay_to": "bank"},
    {"edition": "published"},
    {"edition": "published", "refund": "up"},
)
STEPS = 8_000


class Varied(Player):
    """Bids more or less than is usual, so that the network sees what coins are worth."""

    def move(self, state: ForSale, rng: Random) -> Move:
        if state.phase == "buy" and state.turn != CHANCE:
            return by_rule_of_thumb(state, rng, rng.choice([-2, -1, 0, 0, 0, 0, 1, 2]))
        return super().move(state, rng)


def examples(seats: int, options: dict[str, str], games: int, rng: Random) -> Examples:
    start = GAME.start(list("ABCDEF")[:seats], options)
    assert isinstance(start, ForSale)
    states, seen = [start] * games, []
    while states[0].turn is not None:
        seen.append(features(states))
        states = [Varied().end_of_round(state, None, rng)[0] for state in states]
    return np.concatenate(seen), np.concatenate([chances(states, Network([]))] * len(seen))


def refit(effort: float) -> Network:
    rng, tables = Random(0), []
    for seats, games in GAMES.items():
        parts = [
            examples(seats, options, max(2, round(games * effort)), rng) for options in EDITIONS
        ]
        tables.append(
            (np.concatenate([f for f, _ in parts]), np.concatenate([s for _, s in parts]))
        )
    return fit_shares(tables, [12], round(STEPS * effort), decay=2e-4)
