"""The 106 tiles. A tile is its own notation, such as "R5" or "J"."""

import re
from collections import Counter
from collections.abc import Iterable

from rules_kernel.errors import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _

Tile = str
Tiles = tuple[Tile, ...]
Table = tuple[Tiles, ...]

COLOURS = "RBYK"
NUMBERS = range(1, 14)
JOKER = "J"
HIDDEN = "?"  # a tile that is face down for whoever is looking
COPIES = 2
JOKER_PENALTY = 30

NUMBER = {f"{colour}{number}": number for colour in COLOURS for number in NUMBERS}
KINDS = (*NUMBER, JOKER)
RANK = {tile: rank for rank, tile in enumerate((*KINDS, HIDDEN))}
BOX = tuple(tile for tile in KINDS for _copy in range(COPIES))
MOST_LETTERS = 2_000  # a full table takes about 450

NAMES = {
    "R": _("red {number}"),
    "B": _("blue {number}"),
    "Y": _("yellow {number}"),
    "K": _("black {number}"),
}


def name_of(tile: Tile) -> Text:
    return _("a joker") if tile == JOKER else NAMES[tile[0]].fill(number=NUMBER[tile])


def names_of(tiles: Iterable[Tile]) -> list[Text]:
    return [name_of(tile) for tile in tiles]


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
    lettered = re.sub(r"\b(red|blue|yellow|black) ?(?=\d)|\bjoker\b", _as_letter, plain(text))
    tiles = tuple(lettered.replace(",", " ").upper().split())
    for tile in tiles:
        if tile not in KINDS:
            reason = _(
                "{tile} is not a tile; write R, B, Y or K (black) and a number from 1 to 13, "
                "as in “R5”, or J for a joker."
            )
            raise RulesError(reason.fill(tile=quoted(tile)))
    return tiles


def _as_letter(word: re.Match[str]) -> str:
    return "k" if word[1] == "black" else word[0][0]


def read_table(text: str) -> Table:
    check_length(text)
    return tuple(tiles for part in text.split("|") if (tiles := read_tiles(part)))


def check_length(text: str) -> None:
    if len(text) > MOST_LETTERS:
        reason = _("Tiles can be written in at most {most:,} characters.")
        raise RulesError(reason.fill(most=MOST_LETTERS))
