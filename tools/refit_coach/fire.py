"""Escape from the Fire: who won, from the chips between the rounds of games by rule of thumb."""

import numpy as np

from rules_kernel.coach.network import Network, shares_of_the_highest
from rules_kernel.fire import GAME
from rules_kernel.fire.analysis import rounds
from rules_kernel.fire.pieces import FULL_OVEN, STARTING_CHIPS
from tools.refit_coach.fitting import Examples, fit_shares

GAMES, STEPS = 40_000, 15_000
RULES = GAME.all_options({})


def examples(seats: int, games: int, rng: np.random.Generator) -> Examples:
    chips, oven = np.full((games, seats), STARTING_CHIPS), np.tile(FULL_OVEN, (games, 1))
    playing, winners, seen = np.arange(games), np.zeros((games, seats)), []
    while len(playing):
        seen.append((playing, rounds.features(chips, RULES["goal"])))
        pacts = rounds.pacts_for(chips, RULES["track"])
        bets = rounds.usual_bets(chips, oven, RULES["goal"], rng)
        table = rounds.Rounds(oven, chips, pacts, bets, 0 * bets, 0 * bets, np.arange(len(bets)))
        chips = table.finished(0, rng.random((len(bets), seats, rounds.LONGEST_TURN)))
        over = chips.max(1) >= RULES["goal"]
        # `winners` is in the first round's order of play, which each round has moved on by one.
        winners[playing[over]] = np.roll(shares_of_the_highest(chips[over]), len(seen) - 1, 1)
        oven = np.where(oven.sum(1, keepdims=True) <= RULES["refill_at"], FULL_OVEN, oven)
        playing, oven, chips = playing[~over], oven[~over], np.roll(chips[~over], -1, 1)
    shares = [np.roll(winners[rows], -number, 1) for number, (rows, _) in enumerate(seen)]
    return np.concatenate([features for _, features in seen]), np.concatenate(shares)


def refit(effort: float) -> Network:
    rng = np.random.default_rng(0)
    tables = [examples(seats, round(GAMES * effort), rng) for seats in GAME.player_counts]
    return fit_shares(tables, [16], round(STEPS * effort))
