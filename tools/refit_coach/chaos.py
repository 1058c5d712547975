"""Chaos learns as it plays: each position's chance is moved towards that after its best move."""

import numpy as np

from rules_kernel.chaos.analysis import boards
from rules_kernel.coach.network import Network, logistic
from tools.refit_coach.fitting import Fit

GAMES_AT_ONCE, STEPS = 256, 70_000
EXPLORING = 0.15  # the share of moves made at random


def refit(effort: float) -> Network:
    rng, steps = np.random.default_rng(0), round(STEPS * effort)
    fit = Fit([boards.FEATURES, 128, 32], rng)
    games = np.full((GAMES_AT_ONCE, boards.CELLS), boards.EMPTY, np.int16)
    for step in range(steps):
        after = boards.after_each_move(games)
        won = boards.is_lost(after)
        chances = np.where(won, 1, logistic(-fit.network.scores(boards.features(after))))
        chances = chances.reshape(-1, boards.CELLS)
        signals = fit.network.signals(boards.features(games))
        errors = logistic(signals[-1][:, 0]) - boards.with_slips(chances)
        fit.step(signals, errors, 0.004 * (1 - step / steps))

        at_random = rng.integers(boards.CELLS, size=len(games))
        cells = np.where(rng.random(len(games)) < EXPLORING, at_random, chances.argmax(1))
        chosen = cells + boards.CELLS * np.arange(len(games))
        games = np.where(won[chosen, None], boards.EMPTY, after[chosen]).astype(np.int16)
    return fit.network
