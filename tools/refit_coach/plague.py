"""Plague: who won, from the standing between rounds. The rounds are played by rule of thumb."""

import numpy as np

from rules_kernel.coach.network import Array, Network
from rules_kernel.plague import GAME, rounds
from rules_kernel.plague.pieces import HAND_SIZES, SUITS
from rules_kernel.plague.rules import GOALS, Plague
from tools.refit_coach.fitting import Examples, fit_shares

ROUNDS, GAMES, STEPS = 30_000, 60_000, 10_000


def round_points(seats: int, count: int, rng: np.random.Generator) -> Array:
    """Of fresh deals, from the leader on."""
    state = GAME.start(list("ABCD")[:seats])
    assert isinstance(state, Plague)
    table = rounds.Rounds.of(state, [state.hands] * count)
    shuffled = rng.permuted(np.tile(table.faces.bit, (count, 1)), axis=1)
    table.hands = shuffled[:, : seats * HAND_SIZES[seats]].reshape(count, seats, -1).sum(2)
    return table.played_out(lambda: rng.random((len(SUITS), count)))


def examples(points: Array, win_by: str, games: int, rng: np.random.Generator) -> Examples:
    seats = points.shape[1]
    scores = won = np.zeros((games, seats), int)
    playing, dealer = np.arange(games), np.full(games, seats - 1)
    winners, seen = np.zeros((games, seats)), []
    while len(playing):
        seen.append((playing, rounds.features(scores, won, dealer + 1, win_by)))
        places = (np.arange(seats) - dealer[:, None] - 1) % seats
        earned = points[rng.integers(len(points), size=(len(playing), 1)), places]
        scores, won, dealer, winners[playing] = rounds.after_round(
            scores, won, dealer, earned, win_by
        )
        on = ~winners[playing].any(1)
        playing, scores, won, dealer = playing[on], scores[on], won[on], dealer[on]
    return np.concatenate([f for _, f in seen]), np.concatenate([winners[rows] for rows, _ in seen])


def refit(effort: float) -> Network:
    rng, tables = np.random.default_rng(0), []
    for seats in GAME.player_counts:
        points = round_points(seats, round(ROUNDS * effort), rng)
        tables += [examples(points, win_by, round(GAMES * effort), rng) for win_by in GOALS]
    return fit_shares(tables, [16], round(STEPS * effort))
