"""Exact odds for Escape from the Fire.

`oven` is a mapping like the one in `[setup]`, such as `{"50": 2, "devil": 1}`. Left out, it is a
full oven. It may hold more of a coal than the box does, up to 100 in all.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules_kernel.fields import whole_number
from rules_kernel.fire.pieces import (
    ANY_OVEN,
    COALS,
    FACES,
    FULL_OVEN,
    MOST_CHIPS,
    Oven,
    oven_from,
    worth_of,
)
from rules_kernel.state import with_item
from rules_kernel.stats.chances import mean

__all__ = [
    "best_stop",
    "expected_haul",
    "haul_after",
    "hauls",
    "next_coal",
    "reach",
    "someone_reaches",
    "survive",
]

OvenCounts = Mapping[str, int] | Mapping[int | str, int] | None


def next_coal(oven: OvenCounts = None) -> dict[str, Fraction]:
    """The chance of each face that is left."""
    left = read_oven(oven)
    return {face: Fraction(n, sum(left)) for face, n in zip(FACES, left, strict=True) if n}


def survive(draws: int, oven: OvenCounts = None) -> Fraction:
    """The chance of no devil in so many draws."""
    left = read_oven(oven)
    draws = whole_number(draws, "draws", 0, sum(left))
    return Fraction(comb(sum(left) - left[-1], draws), comb(sum(left), draws))


def haul_after(draws: int, oven: OvenCounts = None) -> dict[int, Fraction]:
    """The chance of each haul if you stop after so many coals. A devil makes the haul 0."""
    left = read_oven(oven)
    draws = whole_number(draws, "draws", 1, sum(left))
    # by_size[n] counts the handfuls of n coals by their worth, as one kind after another joins in.
    by_size: list[dict[int, int]] = [{0: 1}, *({} for _size in range(draws))]
    to_come = sum(left[:-1])
    for coal, count in zip(COALS[:-1], left, strict=False):
        to_come -= count
        for size in range(draws, max(0, draws - to_come - 1), -1):  # the rest cannot fill up
            grown = by_size[size]
            for taken in range(1, min(count, size) + 1):
                choices, worth = comb(count, taken), taken * coal
                for haul, ways in by_size[size - taken].items():
                    grown[haul + worth] = grown.get(haul + worth, 0) + ways * choices
    in_all = comb(sum(left), draws)
    counts = {0: in_all - sum(by_size[draws].values())} | by_size[draws]
    return {haul: Fraction(ways, in_all) for haul, ways in sorted(counts.items()) if ways}


def hauls(stop_at: int, oven: OvenCounts = None) -> dict[int, Fraction]:
    """The chance of each haul if you draw until you have `stop_at` or more. A devil makes it 0."""
    left = read_oven(oven)
    stop_at = whole_number(stop_at, "stop_at", 1, MOST_CHIPS)
    total = sum(left)
    if not left[-1]:
        stop_at = min(stop_at, worth_of(left))  # the last coal ends the turn
    chances: dict[int, Fraction] = {}
    for kind, last in enumerate(COALS[:-1]):
        if not left[kind]:
            continue
        # Set one such coal aside: some handful of the others falls short, and then it comes.
        for (size, haul), ways in _handfuls(with_item(left, kind, left[kind] - 1), stop_at).items():
            if haul + last >= stop_at:
                chance = Fraction(ways * left[kind], comb(total, size) * (total - size))
                chances[haul + last] = chances.get(haul + last, 0) + chance
    return _with_devil(chances)


def expected_haul(stop_at: int, oven: OvenCounts = None) -> Fraction:
    """The average haul if you draw until you have `stop_at` or more."""
    return mean(hauls(stop_at, oven))


def best_stop(oven: OvenCounts = None) -> int:
    """The stopping rule with the best average: draw while your haul is under this.

    Holding h, a draw pays while devils × h < (all the coals' worth) − h. Once that fails it
    fails for every later draw too, so looking one coal ahead is enough.
    """
    left = read_oven(oven)
    return max(1, -(-worth_of(left) // (left[-1] + 1)))


def reach(target: int, oven: OvenCounts = None) -> Fraction:
    """The chance that drawing until the haul is `target` or more succeeds."""
    left = read_oven(oven)
    target = whole_number(target, "target", 0, MOST_CHIPS)
    if target > worth_of(left):
        return Fraction(0)
    return Fraction(1) - sum(devil_comes_at(left, target).values())


def someone_reaches(target: int, player_count: int, oven: OvenCounts = None) -> float:
    """The chance, within 1e-9, that at least one player reaches `target`.

    It holds only if each in turn goes for that target, drawing from the same oven.
    """
    from rules_kernel.fire.analysis.stretches import all_fall_short  # NumPy loads only when needed

    left = read_oven(oven)
    target = whole_number(target, "target", 0, MOST_CHIPS)
    player_count = whole_number(player_count, "player_count", 1, 6)
    return 1 - all_fall_short(left, target, player_count)


def read_oven(oven: OvenCounts) -> Oven:
    return FULL_OVEN if oven is None else oven_from(ANY_OVEN.read(oven, "oven"))


def devil_comes_at(oven: Oven, limit: int) -> dict[int, Fraction]:
    """For each haul under `limit`, the chance that the first devil comes when you hold it."""
    total, devils = sum(oven), oven[-1]
    chances: dict[int, Fraction] = {}
    for (size, haul), ways in _handfuls(oven, limit).items() if devils else ():
        chance = Fraction(ways * devils, comb(total, size) * (total - size))
        chances[haul] = chances.get(haul, 0) + chance
    return chances


@lru_cache(maxsize=32)
def _handfuls(oven: Oven, limit: int) -> Counter[tuple[int, int]]:
    """How many handfuls without a devil there are, by size and by worth under `limit`."""
    ways = Counter({(0, 0): 1} if limit > 0 else {})
    for coal, count in zip(COALS[:-1], oven, strict=False):
        smaller, ways = ways, Counter()
        for (size, haul), so_far in smaller.items():
            for taken in range(min(count, (limit - 1 - haul) // coal) + 1):
                ways[size + taken, haul + taken * coal] += so_far * comb(count, taken)
    return ways


def _with_devil(chances: dict[int, Fraction]) -> dict[int, Fraction]:
    devil = Fraction(1) - sum(chances.values())
    return ({0: devil} if devil else {}) | dict(sorted(chances.items()))
