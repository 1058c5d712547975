"""Runs and groups: whether some tiles make one, what it is worth, and if not, why not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rules_kernel.rummikub.tiles import (
    COLOURS,
    JOKER,
    NUMBER,
    NUMBERS,
    RANK,
    Tile,
    Tiles,
    in_order,
    name_of,
    names_of,
)
from rules_kernel.text import Text, _

SHORTEST = 3


class Reading(NamedTuple):
    """A valid set."""

    tiles: Tiles  # in their proper order
    worth: int
    stand_ins: tuple[Tiles, ...]  # for each joker, the tiles that it could be


class Fault(NamedTuple):
    label: Text  # short enough to print under the set
    reason: Text


@lru_cache(maxsize=8192)
def reading(tiles: Tiles) -> Reading | None:
    """The tiles as a set, in whatever order they come. Jokers count as high as they can."""
    if len(tiles) < SHORTEST or set(tiles) == {JOKER}:
        return None
    real = in_order(tile for tile in tiles if tile != JOKER)
    if len(set(real)) < len(real):
        return None
    readings = filter(None, (_as_run(real, len(tiles)), _as_group(real, len(tiles))))
    return max(readings, key=lambda found: found.worth, default=None)


def _as_run(real: Tiles, length: int) -> Reading | None:
    start = min(NUMBER[real[0]], NUMBERS[-1] + 1 - length)
    numbers = range(start, start + length)
    run = [f"{real[0][0]}{number}" for number in numbers]
    if start < NUMBERS[0] or not set(real) <= set(run):
        return None
    tiles = tuple(tile if tile in real else JOKER for tile in run)
    return Reading(tiles, sum(numbers), tuple((tile,) for tile in run if tile not in real))


def _as_group(real: Tiles, length: int) -> Reading | None:
    number, jokers = NUMBER[real[0]], length - len(real)
    group = [f"{colour}{number}" for colour in COLOURS]
    if length > len(group) or not set(real) <= set(group):
        return None
    missing = tuple(tile for tile in group if tile not in real)
    return Reading(real + (JOKER,) * jokers, number * length, (missing,) * jokers)


def arranged(tiles: Tiles) -> Tiles:
    found = reading(tiles)
    return found.tiles if found else tiles


def worth(tiles: Tiles) -> int:
    found = reading(tiles)
    return found.worth if found else 0


def stand_ins(tiles: Tiles) -> tuple[Tiles, ...]:
    found = reading(tiles)
    return found.stand_ins if found else ()


def fault(tiles: Tiles) -> Fault | None:
    """Why the tiles are no set, or None if they are one."""
    if reading(tiles):
        return None
    label, reason = _diagnosis(tiles)
    return Fault(label, reason.fill(set=" ".join(tiles)))


def _diagnosis(tiles: Tiles) -> tuple[Text, Text]:
    real = in_order(tile for tile in tiles if tile != JOKER)
    if len(tiles) < SHORTEST or not real:
        return _("too short"), _("{set} is too short: a set has at least three tiles.")
    colours, numbers = Counter(tile[0] for tile in real), Counter(NUMBER[tile] for tile in real)
    twins = names_of(tile for tile, count in Counter(real).items() if count > 1)
    if len(numbers) == 1 and twins:
        reason = _("{set} repeats a colour: a group cannot have {tile} twice.", tile=twins[0])
        return _("repeated colour"), reason
    if len(numbers) == 1:
        return _("too long"), _("{set} is too long: a group has at most four tiles.")
    if len(colours) == 1 and twins:
        reason = _("{set} repeats a number: a run cannot have {tile} twice.", tile=twins[0])
        return _("repeated number"), reason
    if len(colours) == 1:
        return _broken_run(real, len(tiles))
    if max(numbers.values()) > max(colours.values()) or len(colours) == len(real) > len(numbers):
        return _("mixed numbers"), _("{set} mixes numbers: a group is all one number.")
    return _("mixed colours"), _("{set} mixes colours: a run is all one colour.")


def _broken_run(real: Tiles, length: int) -> tuple[Text, Text]:
    if length > len(NUMBERS):
        return _("too long"), _("{set} is too long: a run stops at 1 and at 13.")
    numbers = [NUMBER[tile] for tile in real]
    # It would be a run if the numbers went round like a clock's.
    if any(all((n - start) % len(NUMBERS) < length for n in numbers) for start in numbers):
        return _("13 to 1"), _("{set} goes from 13 to 1, but a run stops at 13.")
    span = [f"{real[0][0]}{number}" for number in range(numbers[0], numbers[-1])]
    missing = [name_of(tile) for tile in span if tile not in real]
    if length > len(real):
        reason = _("{set} has a gap: it has too few jokers to stand for {missing}.")
    else:
        reason = _("{set} has a gap: the run needs {missing}.")
    return _("gap"), reason.fill(missing=missing)


def sets_within(rack: Tiles) -> list[Tiles]:
    """Every different set that could be made from these tiles."""
    held, jokers = set(rack), rack.count(JOKER)
    found: dict[Tiles, None] = {}
    lacking = ~_as_bits(held)
    for shape in [shape for bits, shape in _SHAPES if (bits & lacking).bit_count() <= jokers]:
        real = [tile for tile in shape if tile in held]
        for size in range(max(1, len(shape) - jokers), len(real) + 1):
            for chosen in combinations(real, size):
                found[arranged(chosen + (JOKER,) * (len(shape) - size))] = None
    return list(found)


def _shapes() -> Iterator[Tiles]:
    for colour in COLOURS:
        for low, high in combinations(NUMBERS, 2):
            if high - low + 1 >= SHORTEST:
                yield tuple(f"{colour}{number}" for number in range(low, high + 1))
    for number in NUMBERS:
        for size in SHORTEST, len(COLOURS):
            yield from combinations([f"{colour}{number}" for colour in COLOURS], size)


def _as_bits(tiles: Iterable[Tile]) -> int:
    return sum(1 << RANK[tile] for tile in tiles)


_SHAPES = [(_as_bits(shape), shape) for shape in _shapes()]
