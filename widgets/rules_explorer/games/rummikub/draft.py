"""A turn in the making: tiles pushed about on the table, not yet shown to the rules."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from rules_kernel.rummikub.pieces import NUMBER, RANK, SHORTEST, Table, Tile, Tiles, tiles_on
from rules_kernel.rummikub.rules import reading, stand_ins

MOST_STEPS_BACK = 200
MOST_STEPS_KEPT = 20  # over a reload, since a browser has little room


class Token(NamedTuple):
    """One physical tile. Twins differ in `copy`, so that each can be followed across the board."""

    tile: Tile
    copy: int

    @property
    def id(self) -> str:
        return f"{self.tile}.{self.copy}"


Pile = tuple[Token, ...]
Layout = tuple[Pile, ...]


def tokens_for(piles: Iterable[Tiles]) -> Layout:
    seen: Counter[Tile] = Counter()

    def token(tile: Tile) -> Token:
        seen[tile] += 1
        return Token(tile, seen[tile])

    return tuple(tuple(map(token, tiles)) for tiles in piles)


def faces(pile: Iterable[Token]) -> Tiles:
    return tuple(token.tile for token in pile)


def table_of(layout: Layout) -> Table:
    return tuple(map(faces, layout))


def by_number(token: Token) -> tuple[int, int]:
    return NUMBER.get(token.tile, len(RANK)), RANK[token.tile]


def by_colour(token: Token) -> tuple[int, int]:
    return RANK[token.tile], 0


def tidied(pile: Iterable[Token]) -> Pile:
    """In the order of the set that they make, or else by number."""
    left = sorted(pile, key=by_number)
    found = reading(faces(left))
    return tuple(left.pop(faces(left).index(tile)) for tile in found.tiles) if found else (*left,)


def moved(layout: Layout, tokens: Pile, onto: int | None) -> Layout:
    """The table with some tiles put on set number `onto`: a new one past the last, or the rack."""
    piles: list[Pile] = []
    for place, pile in enumerate((*layout, ())):
        piles += _with(pile, tokens) if place == onto else _without(pile, tokens)
    return tuple(tidied(pile) for pile in piles if pile)


def _with(pile: Pile, tokens: Pile) -> Layout:
    """A run that is given a twin of one of its tiles splits between the two."""
    new = tuple(token for token in tokens if token not in pile)
    tiles = faces(pile)
    if len(new) == 1 and new[0].tile in NUMBER and new[0].tile in tiles and is_run(tiles):
        cut = tiles.index(new[0].tile) + 1
        return pile[:cut], new + pile[cut:]
    return (pile + new,)


def _without(pile: Pile, tokens: Pile) -> Layout:
    """A run that loses its middle falls in two, if both ends are long enough to be runs."""
    gone = [place for place, token in enumerate(pile) if token in tokens]
    rest = tuple(token for token in pile if token not in tokens)
    if gone and is_run(faces(pile)) and SHORTEST <= gone[0] <= len(rest) - SHORTEST:
        return rest[: gone[0]], rest[gone[0] :]
    return (rest,)


def is_run(tiles: Tiles) -> bool:
    found = reading(tiles)
    shown = [tile for tile in tiles if tile in NUMBER] + [*tiles_on(stand_ins(tiles))]
    return found is not None and len({NUMBER[tile] for tile in shown}) > 1


def split_before(layout: Layout, token: Token) -> Layout:
    piles: list[Pile] = []
    for pile in layout:
        cut = pile.index(token) if token in pile else 0
        piles += pile[:cut], pile[cut:]
    return tuple(tidied(pile) for pile in piles if pile)


class Draft(NamedTuple):
    layouts: tuple[Layout, ...] = ()  # after each step so far
    picked: Pile = ()
    hint: int = 0  # how many times a hint has been asked for, since a tile was last moved by hand
    doubted: bool = False  # Draw was pressed once, with a valid lay on the table

    def then(self, layout: Layout) -> "Draft":
        return Draft((*self.layouts[-MOST_STEPS_BACK:], layout))

    def picking(self, *tokens: Token) -> "Draft":
        return self._replace(picked=tokens, doubted=False)

    def toggling(self, token: Token) -> "Draft":
        others = (other for other in self.picked if other != token)
        return self.picking(*others) if token in self.picked else self.picking(*others, token)


def packed(draft: Hashable) -> list[list[str]]:
    layouts = draft.layouts[-MOST_STEPS_KEPT:] if isinstance(draft, Draft) else ()
    return [[" ".join(token.id for token in pile) for pile in layout] for layout in layouts]


def unpacked(layouts: list[list[str]]) -> Draft:
    def pile(ids: str) -> Pile:
        pairs = (id.split(".") for id in ids.split())
        return tuple(Token(tile, int(copy)) for tile, copy in pairs)

    return Draft(tuple(tuple(map(pile, layout)) for layout in layouts))


class Proposal(NamedTuple):
    """In place of a draft: a lay that a question asks about, shown without giving it away."""

    lay: str
