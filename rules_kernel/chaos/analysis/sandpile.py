"""Chaos with unlimited hands and no colours, which physicists call the abelian sandpile."""

from collections import Counter
from random import Random

import numpy as np

from rules_kernel.chaos.pieces import CLOCKWISE, FULL, LARGEST_BOARD, neighbour
from rules_kernel.fields import whole_number

MOST_DROPS = 200_000
WARM_UP = 20  # drops for each cell; an empty board is full long before that


def chain_lengths(size: int, drops: int, seed: int) -> Counter[int]:
    """How many of so many pieces, dropped at random, set off a chain of each length."""
    size = whole_number(size, "size", 2, LARGEST_BOARD)
    drops = whole_number(drops, "drops", 1, MOST_DROPS)
    cells = range(size**2)
    around = [
        [to for way in CLOCKWISE if (to := neighbour(c, way, size)) is not None] for c in cells
    ]
    heights, lengths = [0] * len(cells), []
    for cell in Random(seed).choices(cells, k=WARM_UP * len(cells) + drops):
        landing, explosions = [cell], 0  # their number is the same in any order
        while landing:
            cell = landing.pop()
            heights[cell] += 1
            if heights[cell] == FULL:
                heights[cell] = 0
                landing += around[cell]
                explosions += 1
        lengths.append(explosions)
    return Counter(lengths[-drops:])


def mean_chain_length(size: int) -> float:
    """The exact long-run average, from the fact that every cell throws out what it takes in."""
    balance = 4 * np.eye(size**2)
    for cell in range(size**2):
        for way in CLOCKWISE:
            if (other := neighbour(cell, way, size)) is not None:
                balance[cell, other] = -1
    return float(np.linalg.solve(balance, np.ones(size**2)).mean())
