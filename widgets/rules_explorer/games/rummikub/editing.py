"""What can be edited on Rummikub's board: each rack, each set, and the pool."""

from functools import partial
from typing import Any

from rules_explorer.drawing.scene import Area, Piece
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing import spots
from rules_explorer.explorer.editing.spots import Amount, Faces, Heap, Sheet, Spot, Stock, Switch
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub import art, board, seats
from rules_explorer.games.rummikub.draft import Pile, faces
from rules_explorer.games.rummikub.turn import Turn
from rules_kernel.rummikub.pieces import (
    BOX,
    COLOURS,
    COPIES,
    JOKER,
    KINDS,
    NUMBERS,
    in_order,
    tiles_on,
    without,
)
from rules_kernel.rummikub.rules import Rummikub, arranged
from rules_kernel.rummikub.words import name_of
from rules_kernel.state import FACE_UP, with_item
from rules_kernel.text import _

TILES = Stock(
    [[*(f"{colour}{number}" for number in NUMBERS), JOKER] for colour in COLOURS],
    partial(art.tile, height=art.WIDTH),
    0.96,
    name_of,
    dict.fromkeys(KINDS, COPIES),
    middle=(art.MIDDLE, art.MIDDLE),
)


def editing(state: Rummikub, space: Space) -> Sheet:
    state = state.to_move(state.mover)
    turn = Turn(Moment(state.view(FACE_UP), space=space))
    scene = board.scene(turn, with_new_set=True)
    pieces = {piece.id: piece for piece in scene.pieces}
    found = [_seat(turn, state, seat, pieces) for seat in range(len(state.players))]
    for number, pile in enumerate([*turn.start, ()]):
        area = spots.area_of(pieces[f"plate {number}" if pile else "new set"])
        title = _("Set {number}", number=number + 1) if pile else _("New set")
        put = partial(_with_set, state, number)
        heap = Heap(title, TILES, faces(pile), put, _ids(pile), len(NUMBERS))
        found.append(Spot(f"set {number}", title, [area], [heap], (), [f"table ({number + 1})"]))

    def with_pool(tiles: Faces) -> Rummikub:
        return _with(state, pool=in_order(tiles))

    rest = without(BOX, tiles_on(state.racks + state.table))
    fill = Switch("fill", _("Fill the pool"), partial(with_pool, rest))
    heap = Heap(_("Pool"), TILES, state.pool, with_pool, is_home=True)
    found.append(Spot("pool", heap.name, [seats.pool_area(space)], [heap], [fill], ["pool"]))
    foot = spots.area_of(pieces["rack"]).bottom + 4
    return Sheet(spots.cut_at(scene, foot), found, f"rack {state.mover}")


def _ids(pile: Pile) -> dict[str, int]:
    return spots.numbered([token.id for token in pile])


def _with(state: Rummikub, **changes: Any) -> Rummikub:
    """With other tiles, nobody has passed yet."""
    return state.but(passes=0, **changes)


def _with_set(state: Rummikub, number: int, tiles: Faces) -> Rummikub:
    table = with_item((*state.table, ()), number, arranged(in_order(tiles)))
    return _with(state, table=tuple(filter(None, table)))


def _seat(turn: Turn, state: Rummikub, seat: int, pieces: dict[str, Piece]) -> Spot:
    name, pile = state.players[seat], turn.racks[seat]
    areas: list[Area] = [seats.place_of(turn.space, state, seat)]
    if seat == turn.seat:
        areas.insert(0, spots.area_of(pieces["rack"]))
    elif pile:
        areas.append(spots.area_of(*(pieces[token.id] for token in pile)))

    def with_rack(tiles: Faces) -> Rummikub:
        return _with(state, racks=with_item(state.racks, seat, in_order(tiles)))

    def with_score(score: int) -> Rummikub:
        return state.but(scores=with_item(state.scores, seat, score))

    parts: list[Heap | Amount] = [Heap(_("Rack"), TILES, faces(pile), with_rack, _ids(pile))]
    if state.games > 1:
        parts.append(
            Amount(_("Score so far"), state.scores[seat], with_score, (1, 10, 50), 9999, -9999)
        )
    opening = partial(state.but, opened=tuple(sorted({*state.opened} ^ {seat})))
    switches = [
        Switch("move", _("To move"), partial(state.to_move, seat), seat == state.mover),
        Switch("opened", _("Has opened"), opening, seat in state.opened),
    ]
    title = _("{name}'s rack", name=name)
    return Spot(f"rack {seat}", title, areas, parts, switches, [f"racks ({name})"])
