"""The start of a game: the draw for first player, then the deal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.rummikub.tiles import JOKER, NUMBER, Tile, in_order, name_of, tiles_on, without
from rules_kernel.state import CHANCE, Log, with_item
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_kernel.rummikub.rules import Rummikub

RULE = "rummikub.setup"


def drawing_for_first(state: Rummikub) -> Rummikub:
    seats = tuple(range(len(state.players)))
    return state.but(
        phase="setup", turn=CHANCE, mover=0, contenders=seats, shown=((),) * len(seats)
    )


def take(state: Rummikub, tile: Tile, log: Log | None) -> Rummikub:
    return _show(state, tile, log) if state.contenders else _deal(state, tile, log)


def _show(state: Rummikub, tile: Tile, log: Log | None) -> Rummikub:
    seat, name = state.mover, state.players[state.mover]
    shown = with_item(state.shown, seat, (*state.shown[seat], tile))
    state = state.but(shown=shown, pool=without(state.pool, [tile]))
    if tile == JOKER:
        if log:
            log.tell(RULE, state, _("{name} turns up a joker, and takes another tile.", name=name))
        return state
    waiting = [other for other in state.contenders if other > seat]
    state = state.but(mover=waiting[0]) if waiting else state
    if log:
        log.tell(RULE, state, _("{name} turns up {tile}.", name=name, tile=name_of(tile)))
    return state if waiting else _compare(state, log)


def _compare(state: Rummikub, log: Log | None) -> Rummikub:
    numbers = {seat: NUMBER[state.shown[seat][-1]] for seat in state.contenders}
    highest = tuple(seat for seat in numbers if numbers[seat] == max(numbers.values()))
    state = state.but(mover=highest[0], contenders=highest)
    all_back = state.but(pool=in_order(state.pool + tiles_on(state.shown)))
    text = _("It is a tie, so these players draw again: {names}.", names=state.names(highest))
    if len(highest) == 1:
        state = all_back.but(contenders=(), shown=())
        text = _("{name} has the highest number and will start. The tiles go back.")
    elif sum(tile != JOKER for tile in state.pool) < len(highest):  # ties have used them up
        state = all_back.but(shown=((),) * len(state.players))
    if log:
        log.tell(RULE, state, text.fill(name=state.players[highest[0]]))
    return state


def _deal(state: Rummikub, tile: Tile, log: Log | None) -> Rummikub:
    seat, name = state.mover, state.players[state.mover]
    state = state.with_tile_taken(tile).but(mover=state.next_seat())
    if log:
        secret = seat, _("{name} is dealt {tile}.", name=name, tile=name_of(tile))
        log.tell(RULE, state, _("{name} is dealt a tile.", name=name), secret=secret, routine=True)
    if len(state.rack) == state.rack_size:
        state = state.to_move(state.mover)
        if log:
            text = _("Everyone has {count} tiles, and {name} starts.", count=state.rack_size)
            log.tell(RULE, state, text.fill(name=state.players[state.mover]))
    return state
