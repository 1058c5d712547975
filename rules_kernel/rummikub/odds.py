"""Chance in Rummikub: which draws would help, and whether a rack can open."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_kernel.errors import RulesError
from rules_kernel.rummikub.pieces import (
    BOX,
    COPIES,
    LARGEST_RACK,
    NUMBER,
    Tile,
    Tiles,
    without,
)
from rules_kernel.rummikub.rules import Rummikub, sets_within, worth
from rules_kernel.rummikub.solver import most_tiles, position_in
from rules_kernel.state import FACE_UP, View
from rules_kernel.stats.chances import without_replacement
from rules_kernel.text import _

RACK_TOO_LARGE = _("Draws are worked out for racks of up to {most} tiles.", most=LARGEST_RACK)


class Draw(NamedTuple):
    tile: Tile
    copies: int  # that this player has not seen
    chance: Fraction
    gain: int  # how many more tiles could be laid with it than without


def draws(view: View[Rummikub]) -> list[Draw]:
    """Every tile that this player might draw, and what it would do if the table stayed as it is.

    An unseen tile is as likely to be in the pool as on a rival's rack, so all count alike.
    """
    state = position_in(view)
    if view.seat is None:
        raise RulesError(_("This needs one player's view of a game, such as state.view(0)."))
    if not state.pool or state.phase in ("setup", "end"):
        return []
    state = state if view.seat == FACE_UP else state.but(mover=view.seat)
    if len(state.rack) > LARGEST_RACK:
        raise RulesError(RACK_TOO_LARGE)
    now, counts, found = most_tiles(state, state.rack), state.unseen(), []
    for move, chance in view.odds().items():
        tile = move.removeprefix("tile ")
        found.append(Draw(tile, counts[move], chance, most_tiles(state, (*state.rack, tile)) - now))
    return found


def chance_of_help(possible: Sequence[Draw]) -> Fraction:
    return sum((draw.chance for draw in possible if draw.gain), Fraction(0))


def chance_of_jokers(jokers: int, rack_size: int) -> Fraction:
    """The chance of being dealt exactly so many jokers."""
    return without_replacement(rack_size, COPIES, len(BOX))[jokers]


def can_open(rack: Tiles, opening: int, several: bool) -> bool:
    """Whether a rack holds an opening. Racks have few sets, so trying them all is quickest."""
    sets = sorted(sets_within(rack), key=worth, reverse=True)
    if sets and worth(sets[0]) >= opening:
        return True
    return several and _make_up(opening, sets, rack, set())


def _make_up(lacking: int, sets: list[Tiles], rack: Tiles, tried: set[tuple[int, Tiles]]) -> bool:
    if (lacking, rack) in tried:
        return False
    tried.add((lacking, rack))
    fitting = [tiles for tiles in sets if all(rack.count(t) >= tiles.count(t) for t in tiles)]
    if sum(NUMBER.get(tile, 13) for tile in rack if any(tile in t for t in fitting)) < lacking:
        return False
    return any(
        worth(tiles) >= lacking
        or _make_up(lacking - worth(tiles), fitting[place:], without(rack, tiles), tried)
        for place, tiles in enumerate(fitting)
    )
