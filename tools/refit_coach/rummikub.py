"""Rummikub: who won and by how many points, from what each seat saw.

Some players lay all they can, and some wait. Games are slow and so few. To tame the noise, each
position is fitted to a blend of the guesses that followed it and the result (Sutton's TD(λ)).
"""

from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np

from rules_kernel.coach.judge import by_chance, share_of
from rules_kernel.coach.network import Array, Network, logistic
from rules_kernel.rummikub import GAME
from rules_kernel.rummikub.analysis.prospects import debts, features, fullest, smallest_lay, stuck
from rules_kernel.rummikub.pieces import Table
from rules_kernel.rummikub.rules import Rummikub, lay_move
from rules_kernel.rummikub.solver import best_table
from rules_kernel.state import CHANCE, unheard
from tools.refit_coach.fitting import BATCH, Fit

GAMES, PASSES, STEPS = 900, 8, 1_500
BLEND = 0.9  # λ
WAITING = 0, 0, 0.5, 0.95, 0.95  # kinds of player, by how often they keep back what they could lay
DEBTS = 2  # the last features, which only the network for points sees
LAST_TILES = 4  # with so few in the pool, everyone lays what they can


def lay_of(state: Rummikub, waiting: float, rng: Random) -> Table | None:
    if not state.has_opened:
        return best_table(state, state.rack)
    if stuck(state.table, state.rack) and len(state.pool) > LAST_TILES and rng.random() < waiting:
        return smallest_lay(state) if rng.random() < 0.1 else None
    return fullest(state.table, state.rack)


def played(rng: Random) -> list[tuple[Array, float, int]]:
    """For each seat of one game: the positions that it saw, its share of the win and its points."""
    seats = rng.choice([2, 2, 3, 3, 3, 4])
    options = {
        "rack": rng.choice([14, 14, 14, 16]),
        "opening_sets": rng.choice(["several", "several", "one"]),
        "blocked": rng.choice(["fewest_tiles", "lowest_value"]),
    }
    state = GAME.start(list("ABCD")[:seats], options)
    assert isinstance(state, Rummikub)
    kinds, seen = rng.choices(WAITING, k=seats), [list[list[float]]() for _seat in range(seats)]
    while state.turn is not None:
        if state.turn == CHANCE:
            move = by_chance(state, rng)
        else:
            for seat in sorted({state.mover, rng.randrange(seats)}):
                rack = state.racks[seat]
                seen[seat].append(features(state, seat, rack) + debts(state, rack))
            table = lay_of(state, kinds[state.mover], rng)
            move = lay_move(table) if table else "draw" if state.pool else "pass"
        state = state.after(move, unheard)
    return [
        (np.array(rows, "f"), share_of(state, seat), state.scores[seat])
        for seat, rows in enumerate(seen)
        if rows
    ]


def blended(guesses: Array, result: float, blend: float) -> list[float]:
    targets = [result]
    for chance in guesses[:0:-1]:
        targets.append(blend * targets[-1] + (1 - blend) * chance)
    return targets[::-1]


def fit_to(lines: list[tuple[Array, float]], steps: int, link: Callable[[Array], Array]) -> Network:
    """`link` turns the network's score into a guess at the result."""
    rng, rows = np.random.default_rng(0), np.concatenate([rows for rows, _result in lines])
    fit = Fit([rows.shape[1], 16], rng, decay=3e-4)
    for number in range(PASSES):
        blend = BLEND if number else 1
        targets = np.concatenate(
            [blended(link(fit.network.scores(seen)), result, blend) for seen, result in lines]
        )
        for step in range(steps):
            batch = rng.integers(len(rows), size=BATCH)
            signals = fit.network.signals(rows[batch])
            errors = link(signals[-1][:, 0]) - targets[batch]
            fit.step(signals, errors, 0.01 * (1 - step / steps))
    return fit.network


@cache
def self_play(effort: float) -> list[tuple[Array, float, int]]:
    rng = Random(0)
    return [line for _game in range(max(2, round(GAMES * effort))) for line in played(rng)]


def refit(effort: float) -> Network:
    lines = [(rows[:, :-DEBTS], share) for rows, share, _points in self_play(effort)]
    return fit_to(lines, round(STEPS * effort), logistic)


def refit_points(effort: float) -> Network:
    """Its score is the seat's points at the end, in hundreds."""
    lines = [(rows, points / 100) for rows, _share, points in self_play(effort)]
    return fit_to(lines, round(STEPS * effort), np.asarray)
