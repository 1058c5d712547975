"""What one seat can tell of its prospects, as numbers for the coach's network."""

from functools import lru_cache
from math import log

from rules_kernel.rummikub.analysis.search import Search
from rules_kernel.rummikub.pieces import (
    JOKER,
    NUMBER,
    Table,
    Tiles,
    in_order,
    penalty,
    tiles_on,
    without,
)
from rules_kernel.rummikub.rules import Rummikub, arranged, plain_lays, sets_within, worth

# The tiles that could share a set of three with each.
PARTNERS = {
    tile: {
        other
        for other, value in NUMBER.items()
        if other != tile and abs(value - number) <= (2 if other[0] == tile[0] else 0)
    }
    for tile, number in NUMBER.items()
}


@lru_cache(maxsize=2048)
def _most_laid(lying: Tiles, rack: Tiles) -> Table | None:
    found = Search(rack, lambda tile: 1).within(lying, 0, len(rack) - 1)
    return tuple(map(arranged, found[1])) if found else None


def fullest(table: Table, rack: Tiles) -> Table | None:
    """A table that takes the most of the rack, however much it is disturbed."""
    return _most_laid(in_order(tiles_on(table)), rack)


def stuck(table: Table, rack: Tiles) -> Tiles:
    """The tiles that the fullest lay leaves. Laying some of the others first changes nothing."""
    return without(tiles_on(table) + rack, tiles_on(fullest(table, rack) or table))


def smallest_lay(state: Rummikub) -> Table | None:
    """After opening: one tile if one will do, or else one set, and never a joker."""
    numbered = tuple(tile for tile in state.rack if tile != JOKER)
    spare = without(numbered, left := stuck(state.table, state.rack))
    lays = sorted(plain_lays(state.table, spare), key=lambda table: len(tiles_on(table)))
    for table in lays[:4]:
        rack = without(tiles_on(state.table) + state.rack, tiles_on(table))
        if len(stuck(table, rack)) == len(left):
            return table
    return None


def features(state: Rummikub, seat: int, rack: Tiles) -> list[float]:
    """If the seat held this rack. `state` may be its view, and the racks are dealt."""
    seats, opened = len(state.players), seat in state.opened
    left = stuck(state.table, rack)
    about = {*tiles_on(state.table), *rack}
    # A stuck tile is nearer to a set for each of its partners that is to be seen.
    lonely = sum(1 / (1 + len(PARTNERS.get(tile, set()) & about)) for tile in left)
    rivals = [other for other in range(seats) if other != seat]
    sizes = [len(state.racks[rival]) + 3 * (rival not in state.opened) for rival in rivals]
    threat = sum(1 / size for size in sizes)
    richest = 0 if opened else max(map(worth, sets_within(rack)), default=0)
    if not opened and state.opening_sets == "several":
        richest = sum(map(worth, fullest((), rack) or ()))
    return [
        log(1 + len(left)),
        len(left) / 10,
        not left and opened,
        not left and opened and seat == state.mover,
        log(1 + lonely),
        log(1 + len(rack) - len(left)),
        rack.count(JOKER),
        opened,
        not opened and richest >= state.opening,
        0 if opened else min(1, richest / state.opening),
        log(min(sizes)),
        log(threat),
        sum(sizes) / len(sizes) / 20,
        max(sizes) / 20,
        len(rack) / 20,
        len(state.pool) / 70,
        (len(left) < min(sizes)) * (len(state.pool) < seats),
        sum(rival in state.opened for rival in rivals) / len(rivals),
        len(tiles_on(state.table)) / 50,
        min(len(state.pool), 20) / 20,
        (seat - state.mover) % seats / (seats - 1),
        log(seats - 1),
        state.opening_sets == "one",
    ]


def debts(state: Rummikub, rack: Tiles) -> list[float]:
    """What the network for points sees besides `features`: the cost of the rack, in hundreds."""
    return [penalty(rack) / 100, penalty(stuck(state.table, rack)) / 100]
