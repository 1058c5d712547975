"""Chaos with unlimited hands and no colours, which physicists call the abelian sandpile."""

from collections import Counter
from random import Random

import numpy as np

from rules_kernel.chaos.explosions import CLOCKWISE, chain, neighbour
from rules_kernel.chaos.setup import LARGEST_BOARD
from rules_kernel.fields import whole_number

MOST_DROPS = 200_000
WARM_UP = 20  # drops for each cell; an empty board is full long before that


def chain_lengths(size: int, drops: int, seed: int) -> Counter[int]:
    """How many of so many pieces, dropped at random, set off a chain of each length."""
    size = whole_number(size, "size", 2, LARGEST_BOARD)
    drops = whole_number(drops, "drops", 1, MOST_DROPS)
    stacks, lengths = [""] * size**2, []
    for cell in Random(seed).choices(range(size**2), k=WARM_UP * size**2 + drops):
        stacks[cell] += "B"
        lengths.append(sum(1 for _explosion in chain(stacks, cell)))
    return Counter(lengths[-drops:])


def mean_chain_length(size: int) -> float:
    """The exact long-run average, from the fact that every cell throws out what it takes in."""
    balance = 4 * np.eye(size**2)
    for cell in range(size**2):
        for way in CLOCKWISE:
            if (other := neighbour(cell, way, size)) is not None:
                balance[cell, other] = -1
    return float(np.linalg.solve(balance, np.ones(size**2)).mean())
