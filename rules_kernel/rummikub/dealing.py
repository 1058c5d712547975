"""The start of a game: the draw for first player, then the deal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules_kernel.rummikub.tiles import JOKER, NUMBER, Tile, in_order, name_of, tiles_on, without
from rules_kernel.state import CHANCE, Event, with_item
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_kernel.rummikub.rules import Rummikub

RULE = "rummikub.setup"


def drawing_for_first(state: Rummikub) -> Rummikub:
    seats = tuple(range(len(state.players)))
    return state.but(
        phase="setup", turn=CHANCE, mover=0, contenders=seats, shown=((),) * len(seats)
    )


def take(state: Rummikub, tile: Tile) -> Iterator[Event]:
    return _show(state, tile) if state.contenders else _deal(state, tile)


def _show(state: Rummikub, tile: Tile) -> Iterator[Event]:
    seat, name = state.mover, state.players[state.mover]
    shown = with_item(state.shown, seat, (*state.shown[seat], tile))
    state = state.but(shown=shown, pool=without(state.pool, [tile]))
    waiting = [other for other in state.contenders if other > seat]
    if tile == JOKER:
        yield Event(RULE, state, _("{name} turns up a joker, and takes another tile.", name=name))
    else:
        state = state.but(mover=waiting[0]) if waiting else state
        yield Event(RULE, state, _("{name} turns up {tile}.", name=name, tile=name_of(tile)))
        if not waiting:
            yield _compare(state)


def _compare(state: Rummikub) -> Event:
    numbers = {seat: NUMBER[state.shown[seat][-1]] for seat in state.contenders}
    highest = tuple(seat for seat in numbers if numbers[seat] == max(numbers.values()))
    state = state.but(mover=highest[0])
    all_back = state.but(pool=in_order(state.pool + tiles_on(state.shown)))
    if len(highest) == 1:
        text = _("{name} has the highest number and will start. The tiles go back.")
        state = all_back.but(contenders=(), shown=())
        return Event(RULE, state, text.fill(name=state.players[highest[0]]))
    if sum(tile != JOKER for tile in state.pool) < len(highest):  # tie after tie has used them up
        state = all_back.but(shown=((),) * len(state.players))
    text = _("It is a tie, so these players draw again: {names}.", names=state.names(highest))
    return Event(RULE, state.but(contenders=highest), text)


def _deal(state: Rummikub, tile: Tile) -> Iterator[Event]:
    seat, name = state.mover, state.players[state.mover]
    state = state.with_tile_taken(tile).but(mover=state.next_seat())
    secret = seat, _("{name} is dealt {tile}.", name=name, tile=name_of(tile))
    yield Event(RULE, state, _("{name} is dealt a tile.", name=name), secret=secret, routine=True)
    if len(state.rack) == state.rack_size:
        text = _("Everyone has {count} tiles, and {name} starts.", count=state.rack_size)
        yield Event(RULE, state.to_move(state.mover), text.fill(name=state.players[state.mover]))
