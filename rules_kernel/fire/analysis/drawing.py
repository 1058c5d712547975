"""When to stop drawing, worked out exactly over every handful that could still come."""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from rules_kernel.coach.network import Array
from rules_kernel.fire.pieces import COALS, Oven

KINDS = len(COALS) - 1  # the devil apart
FURTHEST = 10  # more coals; there are 8,008 handfuls of so many or fewer


@cache
def _handfuls() -> list[tuple[Array, Array]]:
    """For each size: how many of each kind, and where one more of each leads in the next size."""
    sizes = [list(combinations_with_replacement(range(KINDS), n)) for n in range(FURTHEST + 2)]
    places = {handful: place for size in sizes for place, handful in enumerate(size)}
    return [
        (
            np.array([[handful.count(kind) for kind in range(KINDS)] for handful in size]),
            np.array([[places[tuple(sorted((*h, k)))] for k in range(KINDS)] for h in size]),
        )
        for size in sizes[:-1]
    ]


def draw_or_stop(oven: Oven, worth: Callable[[Array, Array], Array]) -> tuple[Array, Array]:
    """What it is worth, sample by sample, to draw and then play best, and to stop now.

    `worth` is given the value and the number of further coals. It gives a row of samples for
    stopping with each, and a last row for meeting a devil.
    """
    levels, left = _handfuls(), sum(oven)
    levels = levels[: left + 1]
    gains = np.concatenate([taken @ COALS[:-1] for taken, _onward in levels])
    sizes = np.concatenate([taken.sum(1) for taken, _onward in levels])
    keys, ending_of = np.unique(gains * 100 + sizes, return_inverse=True)
    samples = worth(keys // 100, keys % 100)
    means = samples.mean(1)
    endings = [ending_of[sizes == size] for size in range(len(levels))]
    odds = [
        np.maximum(oven[:-1] - taken, 0) / max(1, left - n) for n, (taken, _) in enumerate(levels)
    ]

    # Backwards, to find where drawing beats stopping.
    best, draws = means[endings[-1]], [np.zeros(len(endings[-1]), bool)]
    for size in range(len(levels) - 2, -1, -1):
        drawing = (odds[size] * best[levels[size][1]]).sum(1) + oven[-1] / (left - size) * means[-1]
        draws.insert(0, drawing > means[endings[size]])
        best = np.maximum(drawing, means[endings[size]])

    # Forwards, to find how often each ending then comes.
    weights = np.zeros(len(samples))
    reached: Array = np.ones(1)
    draws[0][:] = True
    for size, (_taken, onward) in enumerate(levels):
        weights += np.bincount(endings[size], reached * ~draws[size], len(samples))
        reached = np.bincount(
            onward.ravel(), ((reached * draws[size])[:, None] * odds[size]).ravel()
        )
    weights[-1] = max(0, 1 - weights.sum())
    return weights @ samples, samples[0]
