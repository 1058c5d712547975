"""Scoring a game that was played with the real box."""

from collections.abc import Sequence

from rules_kernel.pad import EntryError, Scored, scored
from rules_kernel.rummikub.pieces import BOX, JOKER, NUMBER, Tiles
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.spelling import quoted
from rules_kernel.text import _

NO_LIMIT = 0  # of games


def score(state: Rummikub, racks: Sequence[Sequence[int | str]]) -> Scored[Rummikub]:
    """From the numbers and jokers left on each rack. If none is empty, the game was blocked.

    A match of one game, the usual option, goes on for as long as the players like.

    >>> import rules_kernel as rk
    >>> score(rk.start("rummikub"), [[], [2, 3], [10, "J"]]).state.scores
    (45, -5, -40)
    """
    out = [seat for seat, rack in enumerate(racks) if not rack]
    if len(out) > 1:
        reason = _("Only one player can go out. Enter the tiles left on this rack.")
        raise EntryError("racks", out[1], reason)
    state = state.but(racks=_tiles(racks), games=state.games if state.games > 1 else NO_LIMIT)
    if out:
        return scored(lambda tell: state.end_game("went out", out[0], 0, tell), ["game begun"])
    return scored(state.end_blocked, ["game begun"])


def _tiles(racks: Sequence[Sequence[int | str]]) -> tuple[Tiles, ...]:
    """Colours do not score, so any tile of the right number will do."""
    box, taken = list(BOX), []
    for seat, rack in enumerate(racks):
        tiles = []
        for face in rack:
            tile = next((tile for tile in box if NUMBER.get(tile, JOKER) == face), None)
            if tile is None:
                reason = _("The box does not have so many of {tile}.", tile=quoted(face))
                raise EntryError("racks", seat, reason)
            box.remove(tile)
            tiles.append(tile)
        taken.append(tuple(tiles))
    return tuple(taken)
