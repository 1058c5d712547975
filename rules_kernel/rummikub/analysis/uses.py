"""One step of the solver: the ways to use the copies of a single tile."""

from functools import cache
from itertools import product
from typing import NamedTuple

MOST_RUNS = 4  # through one tile: its two copies and both jokers
COLOUR_BITS = 3 * MOST_RUNS

# Copies on the table, on the rack, and in all of the next two numbers; whether the number is 9 or
# more; and whether the search is thrifty, so that a joker saved is never a loss.
Stock = tuple[int, int, int, int, bool, bool]


@cache
def packed(ones: int, twos: int, long: int) -> int:
    """One colour's open runs, of one tile, two tiles and more, as bits.

    Each bit is an advantage: few runs of one tile, few short runs, many runs to add to. So runs
    that have all the bits of some others can do all that those can.
    """
    bits = 0
    for merit in MOST_RUNS - ones, MOST_RUNS - ones - twos, ones + twos + long:
        bits = bits << MOST_RUNS | (1 << merit) - 1
    return bits


UNPACKED = {
    packed(*runs): runs
    for runs in product(range(MOST_RUNS + 1), repeat=3)
    if sum(runs) <= MOST_RUNS
}


class Use(NamedTuple):
    unplayed: int
    runs: int
    skips: int  # how many of this number's groups may still skip a colour
    free_jokers: int  # those that no short run is counting on
    jokers_used: int
    in_runs: int
    in_groups: int


@cache
def uses(stock: Stock, runs: int, groups: int, skips: int, free_jokers: int) -> list[Use]:
    """The ways worth trying, most promising first."""
    on_table, on_rack, next_stock, later_stock, is_high, thrifty = stock
    ones, twos, long = UNPACKED[runs]
    jokers = free_jokers + _jokers_owed(ones, twos, on_table + on_rack, next_stock)
    found = []
    for unplayed, wild, skipped in product(
        range(on_rack + 1), range(jokers + 1), range(min(groups, skips) + 1)
    ):
        real, in_groups, left = on_table + on_rack - unplayed, groups - skipped, jokers - wild
        in_runs = real + wild - in_groups
        spare = in_runs - ones - twos  # short runs must go on; then long ones; then new ones start
        started = spare - long if spare > long else 0
        # A joker that starts a run would do as well at the other end of it, or of a piece split
        # off it. The exceptions are runs that end at 13 and are too short to split.
        if spare < 0 or (started > real and not is_high):
            continue
        # A joker spent on a long run is wasted unless the run goes on, as one of two tiles must.
        bridged = spare - started if wild and thrifty else 0
        free = left - _jokers_owed(started, ones + bridged, next_stock, later_stock)
        if free >= 0:
            can_go_on = max(0, next_stock + left - started - ones - bridged)
            after = packed(
                started, ones + bridged, min(twos + spare - started - bridged, can_go_on)
            )
            found.append(Use(unplayed, after, skips - skipped, free, wild, in_runs, in_groups))
    if len(found) < 2:
        return found
    found.sort(key=lambda use: (use.unplayed, -use.free_jokers, -use.runs, -use.skips))
    return [
        use
        for place, use in enumerate(found)
        if not (thrifty and any(_as_good(other, use) for other in found[:place]))
    ]


@cache
def _jokers_owed(ones: int, twos: int, next_stock: int, later_stock: int) -> int:
    """How many jokers it must take to bring one colour's short runs up to three tiles."""
    next_step = max(0, ones + twos - next_stock) if ones + twos else 0
    return next_step + (max(0, ones - later_stock) if ones else 0)


def _as_good(one: Use, other: Use) -> bool:
    return (
        one.unplayed <= other.unplayed
        and one.jokers_used <= other.jokers_used
        and one.skips >= other.skips
        and not other.runs & ~one.runs
    )


@cache
def group_counts(copies: tuple[int, ...], jokers: int) -> list[int]:
    """How many groups one number's tiles could make, those that need no joker first."""
    owed = {count: 3 * count - sum(min(count, held) for held in copies) for count in range(4)}
    possible = [count for count in owed if owed[count] <= jokers]
    return sorted(possible, key=lambda count: (max(0, owed[count]), -count))
