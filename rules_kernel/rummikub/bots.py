"""Strategies for Rummikub."""

from random import Random

from rules_kernel.rummikub.pieces import JOKER, Table, without
from rules_kernel.rummikub.rules import (
    Rummikub,
    added_tiles,
    lay_move,
    plain_lays,
    sets_within,
    worth,
)
from rules_kernel.rummikub.solver import best_table
from rules_kernel.state import Move, View

DANGER = 3  # a rival with so few tiles may go out at any moment


def simple(view: View[Rummikub], rng: Random) -> Move:
    """Lay the richest sets in the rack and add single tiles, but never rearrange."""
    state = view.position
    table, rack = state.table, state.rack
    while sets := sets_within(rack):
        richest = max(sets, key=worth)
        table, rack = (*table, richest), without(rack, richest)
        if not state.has_opened and state.opening_sets == "one":
            break
    while state.has_opened and (longer := next(plain_lays(table, rack), None)):
        table, rack = longer, without(rack, added_tiles(table, longer))
    return _lay_or_draw(state, None if state.flaw_in(table) else table)


def careful(view: View[Rummikub], rng: Random) -> Move:
    """Make the solver's best play, but save jokers for going out while that seems safe."""
    state = view.position
    table = best_table(state, state.rack)
    if table and JOKER in state.rack and state.has_opened and state.pool:
        goes_out = len(added_tiles(state.table, table)) == len(state.rack)
        rivals = [len(rack) for seat, rack in enumerate(state.racks) if seat != state.mover]
        if not goes_out and min(rivals) > DANGER:
            numbered = tuple(tile for tile in state.rack if tile != JOKER)
            table = best_table(state, numbered) or table
    return _lay_or_draw(state, table)


def _lay_or_draw(state: Rummikub, table: Table | None) -> Move:
    if table:
        return lay_move(table)
    return "draw" if state.pool else "pass"
