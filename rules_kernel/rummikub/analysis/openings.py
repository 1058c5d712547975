"""The best opening of many simulated racks at once, which answers for every threshold together.

Different tiles are held as one number with a bit for each, so NumPy tries all racks at a time.
"""

from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_kernel.fields import whole_number
from rules_kernel.rummikub.pieces import (
    BOX,
    COLOURS,
    COPIES,
    JOKER,
    LARGEST_RACK,
    NUMBERS,
    SMALLEST_RACK,
    without,
)
from rules_kernel.rummikub.rules import sets_within, worth

MOST_DEALS = 20_000
ENOUGH = 50  # points; the search stops here, which keeps it to a few sets a rack
BATCH = 500  # racks searched side by side, which bounds the memory used
LONGEST_NEEDED = 5  # among several sets, as a longer run can be cut in two
BITS = {f"{c}{n}": 1 << (len(NUMBERS) * k + n) for k, c in enumerate(COLOURS) for n in NUMBERS}

Numbers = NDArray[Any]


class Sets(NamedTuple):
    """Those with the most jokers come first."""

    bits: Numbers
    jokers: Numbers
    worth: Numbers


class Racks(NamedTuple):
    held: Numbers
    twice: Numbers
    jokers: Numbers


def best_openings(
    deals: int, seed: int, several: bool = True, jokers: int | None = None
) -> Numbers:
    """A row for each simulated deal, with the most points, up to ENOUGH, that its rack can open
    with as it grows from SMALLEST_RACK to LARGEST_RACK. With `jokers`, each has just that many."""
    rng, box = Random(seed), BOX if jokers is None else without(BOX, [JOKER] * COPIES)
    bits = [BITS.get(tile, 0) for tile in box]
    count = whole_number(deals, "deals", 1, MOST_DEALS)
    drawn = np.array([[0] * (jokers or 0) + rng.sample(bits, LARGEST_RACK) for _n in range(count)])
    batches = (drawn[start : start + BATCH] for start in range(0, count, BATCH))
    return np.concatenate([_as_racks_grow(batch.astype(np.int64), several) for batch in batches])


def sizes_to_open(best: Numbers, opening: int) -> Numbers:
    """The size at which each rack of `best_openings` can open; one too large if it never can."""
    short = best < whole_number(opening, "opening", 1, ENOUGH)
    sizes: Numbers = SMALLEST_RACK + short.sum(axis=1)
    return sizes


@cache
def _sets(longest: int) -> Sets:
    starts = NUMBERS[: len(NUMBERS) - longest + 1]
    kin = [[f"{c}{n}" for n in range(low, low + longest)] for c in COLOURS for low in starts]
    kin += [[f"{c}{n}" for c in COLOURS] for n in NUMBERS]
    found = {tiles for some in kin for tiles in sets_within((*some, *[JOKER] * COPIES))}
    rows = [
        (sum(BITS.get(tile, 0) for tile in tiles), tiles.count(JOKER), worth(tiles))
        for tiles in found
        if len(tiles) <= longest
    ]
    return Sets(*np.array(sorted(rows, key=lambda row: -row[1]), np.int64).T.copy())


def _as_racks_grow(drawn: Numbers, several: bool) -> Numbers:
    sets = _sets(LONGEST_NEEDED if several else len(NUMBERS))
    held = np.bitwise_or.accumulate(drawn, axis=1)
    twice = np.bitwise_or.accumulate(drawn & np.pad(held, ((0, 0), (1, 0)))[:, :-1], axis=1)
    jokers = np.cumsum(drawn == 0, axis=1)
    rack, chosen = np.nonzero(
        (sets.bits & ~held[:, -1:] == 0) & (sets.jokers <= jokers[:, -1:])
    )  # every set that each rack will ever hold
    best, columns = np.zeros(len(drawn), np.int64), []
    for last in range(SMALLEST_RACK - 1, LARGEST_RACK):
        racks = Racks(held[:, last], twice[:, last], jokers[:, last])
        still_short = best[rack] < ENOUGH
        rack, chosen = rack[still_short], chosen[still_short]
        fit = (sets.bits[chosen] & ~racks.held[rack] == 0) & (
            sets.jokers[chosen] <= racks.jokers[rack]
        )
        _improve(best, racks, rack[fit], Sets(*(part[chosen[fit]] for part in sets)), several)
        columns.append(np.minimum(best, ENOUGH))
    return np.stack(columns, axis=1)


def _improve(best: Numbers, racks: Racks, owner: Numbers, sets: Sets, several: bool) -> None:
    """Raise `best` by trying each rack's sets, then pairs of them, and so on."""
    order = (COPIES + 1) * owner + COPIES - sets.jokers  # it rises, so it can be searched
    last = np.arange(len(owner))  # each attempt's latest set; it goes on with that or a later one
    left, total = Racks(*(part[owner] for part in racks)), sets.worth
    while len(last):
        rack, bits = owner[last], sets.bits[last]
        np.maximum.at(best, rack, total)
        if not several:
            return
        held, twice = left.held & (~bits | left.twice), left.twice & ~bits
        jokers = left.jokers - sets.jokers[last]
        first = np.maximum(last, np.searchsorted(order, (COPIES + 1) * rack + COPIES - jokers))
        counts = (np.searchsorted(owner, rack, "right") - first) * (best[rack] < ENOUGH)
        attempt = np.repeat(np.arange(len(last)), counts)
        onward = np.arange(len(attempt)) + np.repeat(first - counts.cumsum() + counts, counts)
        fit = sets.bits[onward] & ~held[attempt] == 0
        attempt, last = attempt[fit], onward[fit]
        left = Racks(held[attempt], twice[attempt], jokers[attempt])
        total = total[attempt] + sets.worth[last]
