"""The 106 tiles. A tile is its own notation, such as "R5" or "J"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from rules_kernel.errors import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import _

Tile = str
Tiles = tuple[Tile, ...]
Table = tuple[Tiles, ...]

COLOURS = "RBYK"
NUMBERS = range(1, 14)
JOKER = "J"
HIDDEN = "?"  # a tile that is face down for whoever is looking
COPIES = 2
JOKER_PENALTY = 30
SMALLEST_RACK, LARGEST_RACK = 14, 30  # that are simulated or analysed
SHORTEST = 3  # tiles in a set

NUMBER = {f"{colour}{number}": number for colour in COLOURS for number in NUMBERS}
KINDS = (*NUMBER, JOKER)
RANK = {tile: rank for rank, tile in enumerate((*KINDS, HIDDEN))}
BOX = tuple(tile for tile in KINDS for _copy in range(COPIES))
# Many boxes have orange tiles in place of yellow.
LETTERS = {"red": "r", "blue": "b", "yellow": "y", "orange": "y", "o": "y", "black": "k"}
LETTERS |= {"joker": "j"} | {letter: letter for letter in COLOURS.lower()}
COMMAS = "[,،]"
MOST_LETTERS = 2_000  # a full table takes about 450


def in_order(tiles: Iterable[Tile]) -> Tiles:
    """By colour, then by number, with jokers last."""
    return tuple(sorted(tiles, key=RANK.__getitem__))


def without(tiles: Iterable[Tile], taken: Iterable[Tile]) -> Tiles:
    """What is left. Taking one twin leaves the other."""
    return tuple((Counter(tiles) - Counter(taken)).elements())


def tiles_on(table: Iterable[Tiles]) -> Tiles:
    return tuple(tile for tiles in table for tile in tiles)


def penalty(tiles: Iterable[Tile]) -> int:
    """What these tiles cost if they are still on a rack at the end."""
    return sum(NUMBER.get(tile, JOKER_PENALTY) for tile in tiles)


def written(table: Iterable[Tiles]) -> str:
    return " | ".join(" ".join(tiles) for tiles in table)


def read_tiles(text: str) -> Tiles:
    check_length(text)
    lettered = re.sub(r"\b([a-z]+) ?(?=\d)|\bjoker\b", _as_letter, plain(text))
    spelt_out = re.sub(r"\b([rbyk])(\d\d?) ?[-–] ?\1?(\d\d?)\b", _as_run, lettered)
    tiles = tuple(re.sub(COMMAS, " ", spelt_out).upper().split())
    for tile in tiles:
        if tile not in KINDS:
            reason = _(
                "{tile} is not a tile; write R, B, Y or K (black) and a number from 1 to 13, "
                "as in “R5”, or J for a joker."
            )
            raise RulesError(reason.fill(tile=quoted(tile)))
    return tiles


def _as_letter(word: re.Match[str]) -> str:
    return LETTERS.get(word[0].strip(), word[0])


def _as_run(span: re.Match[str]) -> str:
    """R3-5 is R3 R4 R5."""
    low, high = int(span[2]), int(span[3])
    if low >= high:
        return span[0]
    return " ".join(f"{span[1]}{number}" for number in range(low, high + 1))


def read_table(text: str) -> Table:
    check_length(text)
    parts = re.split("[|;؛]", text)
    return tuple(tiles for part in parts for tiles in _sets_in(part) if tiles)


def _sets_in(text: str) -> list[Tiles]:
    """Commas part the sets in "R3 R4 R5, B7 K7 J", but only the tiles in "R3, R4, R5"."""
    parts = [tiles for part in re.split(COMMAS, text) if (tiles := read_tiles(part))]
    return parts if all(len(tiles) > 1 for tiles in parts) else [tiles_on(parts)]


def check_length(text: str) -> None:
    if len(text) > MOST_LETTERS:
        reason = _("Tiles can be written in at most {most:,} characters.")
        raise RulesError(reason.fill(most=MOST_LETTERS))


def shapes_within(held: Iterable[Tile], jokers: int) -> list[Tiles]:
    """The runs and groups that lack no more of their tiles than there are jokers."""
    lacking = ~_as_bits(held)
    return [shape for bits, shape in _SHAPES if (bits & lacking).bit_count() <= jokers]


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
