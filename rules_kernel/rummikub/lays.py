"""A lay is the whole table as it will be afterwards. This judges one, and lists the plain ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rules_kernel.errors import IllegalMove
from rules_kernel.rummikub.sets import arranged, fault, reading, sets_within, stand_ins, worth
from rules_kernel.rummikub.tiles import (
    RANK,
    Table,
    Tiles,
    in_order,
    names_of,
    tiles_on,
    without,
    written,
)
from rules_kernel.state import Move, with_item
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_kernel.rummikub.rules import Rummikub


def lay_move(table: Iterable[Tiles]) -> Move:
    """The one proper spelling of a lay."""
    sets = sorted(map(arranged, table), key=lambda tiles: [RANK[tile] for tile in tiles])
    return f"lay {written(sets)}"


def sets_beyond(table: Iterable[Tiles], other: Iterable[Tiles]) -> Table:
    """The sets of one table that the other does not have."""
    return tuple((Counter(map(arranged, table)) - Counter(map(arranged, other))).elements())


def added_tiles(before: Table, after: Table) -> Tiles:
    return in_order(without(tiles_on(after), tiles_on(before)))


def objection_to(state: Rummikub, table: Table) -> IllegalMove | None:
    """The first rule that a lay breaks, of harvest, lay, set and opening."""
    name = state.players[state.mover]
    if left_over := without(tiles_on(state.table), tiles_on(table)):
        reason = _("Every tile from the table must go back on it, and this leaves out {tiles}.")
        return IllegalMove("rummikub.harvest", reason.fill(tiles=names_of(left_over)))
    added = added_tiles(state.table, table)
    if not_held := without(added, state.rack):
        culprit = next(tiles for tiles in sets_beyond(table, state.table) if not_held[0] in tiles)
        reason = _("{set} needs {tile}, which {name} does not have to lay.", name=name)
        reason = reason.fill(set=" ".join(culprit), tile=names_of(not_held)[0])
        return IllegalMove("rummikub.lay", reason)
    if not added:
        reason = _("{name} must add at least one tile from the rack.", name=name)
        return IllegalMove("rummikub.lay", reason)
    for tiles in table:
        if found := fault(tiles):
            return IllegalMove("rummikub.set", found.reason)
    return None if state.has_opened else _objection_to_opening(state, table)


def _objection_to_opening(state: Rummikub, table: Table) -> IllegalMove | None:
    new_sets = sets_beyond(table, state.table)
    total = sum(map(worth, new_sets))
    if touched := sets_beyond(state.table, table):
        reason = _("{name} has not opened yet, so must leave {set} as it is.")
        reason = reason.fill(name=state.players[state.mover], set=" ".join(touched[0]))
    elif state.opening_sets == "one" and len(new_sets) > 1:
        reason = _("In this game an opening is a single set, and {sets} is more than one.")
    elif total < state.opening:
        reason = _("An opening must be worth {opening} or more, and {sets} is worth only {total}.")
    else:
        return None
    reason = reason.fill(sets=written(new_sets), total=total, opening=state.opening)
    return IllegalMove("rummikub.opening", reason)


def plain_lays(table: Table, rack: Tiles) -> Iterator[Table]:
    """Each table made by adding one new set, or one tile to a set. Nothing is rearranged."""
    for tiles in sets_within(rack):
        yield (*table, tiles)
    for place, tiles in enumerate(table):
        for tile in dict.fromkeys(rack):
            if longer := reading((*tiles, tile)):
                yield with_item(table, place, longer.tiles)


def in_place_of(before: Table, after: Table) -> Table:
    """The new table, with each set where most of its tiles lay, so that little seems to move."""

    def place(tiles: Tiles) -> int:
        if tiles in before:
            return before.index(tiles)
        shared = [len(set(tiles) & set(old)) * (old not in after) for old in before]
        return shared.index(max(shared)) if max(shared, default=0) > 1 else len(before)

    return tuple(sorted(after, key=place))


def frees_a_joker(before: Table, after: Table) -> bool:
    """Whether a joker on the table no longer stands for anything that it did."""
    now = {tile for tiles in sets_beyond(after, before) for tile in tiles_on(stand_ins(tiles))}
    return any(now.isdisjoint(was) for old in sets_beyond(before, after) for was in stand_ins(old))
