"""What is in the box: the coals, the chips and the track."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules_kernel.fields import Counts
from rules_kernel.text import _

DEVIL = 0  # a coal is its value, and a devil is worth nothing
COALS = (100, 75, 50, 25, 20, 10, DEVIL)
FACES = ("100", "75", "50", "25", "20", "10", "devil")
FULL_OVEN = (2, 3, 7, 9, 9, 9, 9)
BOX = dict(zip(FACES, FULL_OVEN, strict=True))
MOST_COALS = 100  # by a house rule
OVEN_FIELD = Counts(_("Coals in the oven"), most=BOX)
ANY_OVEN = Counts(OVEN_FIELD.label, most=dict.fromkeys(FACES, MOST_COALS), in_all=MOST_COALS)

CHIPS = (1000, 500, 200, 100, 50, 20, 10)
SMALLEST_CHIP = CHIPS[-1]
STARTING_CHIPS = 200
MOST_CHIPS = 100_000
BONUS = 50
PACT_PRICE = 50
HIGHEST_PRIZE = 500  # that a house rule can make of either
LOWEST_SPACE_ENDS = 50
HIDDEN = -1  # in a view, in place of chips or a bet that its seat cannot see
BANK = None

Oven = tuple[int, ...]  # how many are left of each of COALS


class Payment(NamedTuple):
    payer: int | None  # a seat or the BANK
    payee: int | None
    amount: int


def oven_from(counts: Mapping[str, int]) -> Oven:
    return tuple(counts.get(face, 0) for face in FACES)


def counts_in(oven: Oven) -> dict[str, int]:
    return dict(zip(FACES, oven, strict=True))


def faces_of(coals: Iterable[int]) -> list[str]:
    return [FACES[COALS.index(coal)] for coal in coals]


def worth_of(oven: Oven) -> int:
    return sum(coal * count for coal, count in zip(COALS, oven, strict=True))


@lru_cache(maxsize=1024)
def space_for(chips: int, track: tuple[int, ...]) -> int:
    """Space 0 is 0-50. After it, even spaces are the marks and odd ones lie between them."""
    if chips <= LOWEST_SPACE_ENDS:
        return 0
    return 2 * bisect_left(track, chips) + 1 + (chips in track)


@lru_cache(maxsize=1024)
def space_range(space: int, track: tuple[int, ...]) -> tuple[int, int | None]:
    """The fewest and the most chips that put a pawn on a space. The last space has no most."""
    marks = (LOWEST_SPACE_ENDS, *track)
    mark = marks[space // 2]
    if space % 2 == 0:
        return (mark if space else 0), mark
    if mark == marks[-1]:
        return mark + SMALLEST_CHIP, None
    return mark + SMALLEST_CHIP, marks[space // 2 + 1] - SMALLEST_CHIP
