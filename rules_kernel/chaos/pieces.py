"""The board, its stacks, and the record of an explosion.

A stack is a string of "B" and "R", bottom piece first. Cells are numbered row by row from a1.
"""

from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

COLOURS = "BR"  # by seat
FULL = 4
LARGEST_BOARD = 9
MOST_PIECES = 1000
UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
CLOCKWISE = (UP, RIGHT, DOWN, LEFT)
FROM_OPPOSITE = (DOWN, LEFT, UP, RIGHT)

Way = tuple[int, int]


class Throw(NamedTuple):
    colour: str
    way: Way
    to: int | None  # None: off the board, and back to its owner's hand


class Explosion(NamedTuple):
    cell: int
    height: int
    cause: int | None  # the place in the chain of the explosion that set it off
    throws: tuple[Throw, ...]  # from the top piece down


class Progress(NamedTuple):
    """The detail of every event: all that a move sets off, and how much has happened so far."""

    seat: int
    cell: int
    explosions: tuple[Explosion, ...]
    done: int


def cell_name(cell: int, size: int) -> str:
    row, column = divmod(cell, size)
    return f"{'abcdefghi'[column]}{row + 1}"


def rows_of(stacks: Sequence[str]) -> list[list[str]]:
    size = isqrt(len(stacks))
    return [list(stacks[first : first + size]) for first in range(0, len(stacks), size)]


@cache
def neighbour(cell: int, way: Way, size: int) -> int | None:
    row, column = cell // size + way[1], cell % size + way[0]
    return row * size + column if 0 <= row < size and 0 <= column < size else None


@cache
def throws_of(top: str, cell: int, ways: tuple[Way, ...], size: int) -> tuple[Throw, ...]:
    """The highest of these pieces goes the first way, the next one the second, and so on."""
    flights = zip(reversed(top), ways, strict=True)
    return tuple(Throw(colour, way, neighbour(cell, way, size)) for colour, way in flights)


def fallen(explosions: Sequence[Explosion]) -> tuple[int, int]:
    """How many pieces go back to Blue's hand, and how many to Red's."""
    off = [
        colour for explosion in explosions for colour, _way, to in explosion.throws if to is None
    ]
    return off.count("B"), off.count("R")
