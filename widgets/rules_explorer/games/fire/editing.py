"""What can be edited on Fire's board: each player's chips, bet and coals, and the oven."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from rules_explorer.drawing.art import BUTTON_HEIGHT
from rules_explorer.drawing.scene import Area
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing import spots
from rules_explorer.explorer.editing.spots import Amount, Faces, Heap, Sheet, Spot, Stock, Switch
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.fire import art
from rules_explorer.games.fire.board import board
from rules_explorer.games.fire.layout import Layout, layout
from rules_kernel.fire.pieces import (
    CHIPS,
    COALS,
    DEVIL,
    FACES,
    MOST_CHIPS,
    counts_in,
    faces_of,
    oven_from,
)
from rules_kernel.fire.rules import Fire
from rules_kernel.state import FACE_UP, with_item
from rules_kernel.text import _

VALUES = dict(zip(FACES, COALS, strict=True))
ALL_BUT_ROWS = 279  # of an upright board's height
PLAIN_BET = 100  # for those who have not bet when somebody is given coals
_chips = partial(Amount, steps=CHIPS[::-1], high=MOST_CHIPS, picture=art.chip)


def editing(state: Fire, space: Space) -> Sheet:
    if space.upright:  # tall enough for a finger to find a row
        space = Space(space.width, ALL_BUT_ROWS + BUTTON_HEIGHT * len(state.players))
    at, scene = layout(space, len(state.players)), board(Moment(state.view(FACE_UP), space=space))
    copies = counts_in(state.full_oven)
    stock = Stock(
        [[face for face in FACES if copies[face]]],
        lambda face: art.coal(VALUES[face]),
        1.15,
        lambda face: _("devil") if face == "devil" else face,
        copies,
    )
    found = [spot for seat in range(len(state.players)) for spot in _row(at, state, seat, stock)]
    found.append(_oven(at, state, stock))
    scene = replace(scene, pieces=[piece for piece in scene.pieces if piece.id != "bank"])
    foot = at.rows.bottom + 50 if space.upright else at.bar.y
    return Sheet(spots.cut_at(scene, foot), found, f"coals {state.drawer}")


def _row(at: Layout, state: Fire, seat: int, stock: Stock) -> Iterator[Spot]:
    name, top = state.players[seat], at.row_middle(seat) - at.row_height / 2
    edges = at.rows.x, at.bet_x - 32 * at.scale, at.bet_x + 42 * at.scale, at.rows.right
    purse, bet, coals = ([Area(a, top, b - a, at.row_height)] for a, b in pairwise(edges))

    def with_chips(chips: int) -> Fire:
        return state.but(chips=with_item(state.chips, seat, chips)).with_pawns_placed()

    def with_bet(stake: int | None) -> Fire:
        return state.but(stakes=with_item(state.stakes, seat, stake))

    owned = _chips(_("Chips"), state.chips[seat], with_chips, low=max(0, state.pact_gains[seat]))
    goes_first = partial(_with_first, state, seat)
    first = Switch("first", _("Goes first"), goes_first, seat == state.first)
    title = _("{name}'s chips", name=name)
    yield Spot(f"chips {seat}", title, purse, [owned], [first], [f"chips ({name})"])

    stake = state.stakes[seat]
    toggle = partial(with_bet, 0 if stake is None else None)
    no_bet = Switch("no bet", _("No bet yet"), toggle, stake is None)
    title, staked = _("{name}'s bet", name=name), _chips(_("Bet"), stake or 0, with_bet)
    yield Spot(f"bet {seat}", title, bet, [staked], [no_bet], [f"bets ({name})"])

    # The board numbers the coals down from the top of the full heap.
    later = state.order()[state.order().index(seat) :]
    highest = sum(state.oven) + sum(len(state.coals[other]) for other in later) - 1
    ids = spots.numbered([f"coal {highest - place}" for place in range(len(state.coals[seat]))])
    held, put = tuple(faces_of(state.coals[seat])), partial(_with_coals, state, seat)
    is_drawing = None not in state.stakes and seat == state.drawer
    drawing = Switch("drawer", _("Drawing now"), partial(_with_drawer, state, seat), is_drawing)
    title, heap = _("{name}'s coals", name=name), Heap(_("Coals drawn"), stock, held, put, ids)
    yield Spot(f"coals {seat}", title, coals, [heap], [drawing], [f"coals ({name})"])


def _with_first(state: Fire, seat: int) -> Fire:
    return state.but(first=seat, drawer=state.drawer if any(state.coals) else seat)


def _with_drawer(state: Fire, seat: int) -> Fire:
    """Who has not bet does so now. If nobody has drawn, this player goes first."""
    stakes = tuple(
        min(PLAIN_BET, chips) if stake is None else stake
        for stake, chips in zip(state.stakes, state.chips, strict=True)
    )
    first = state.first if any(state.coals) else seat
    return state.but(phase="draw", stakes=stakes, first=first, drawer=seat, turn=seat)


def _with_coals(state: Fire, seat: int, faces: Faces) -> Fire:
    """The turn goes to the last who has coals, or after a devil to the next."""
    if not faces and not state.coals[seat]:
        return state
    drawer = state.drawer
    state = _with_drawer(state, seat)
    state = state.but(coals=with_item(state.coals, seat, tuple(VALUES[face] for face in faces)))
    order = state.order()
    last = max((place for place, other in enumerate(order) if state.coals[other]), default=0)
    has_stopped = seat != drawer and order.index(drawer) == last + 1 and state.coals[order[last]]
    is_done = DEVIL in state.coals[order[last]] or has_stopped
    drawer = order[min(last + bool(is_done), len(order) - 1)]
    return state.but(drawer=drawer, turn=drawer)


def _oven(at: Layout, state: Fire, stock: Stock) -> Spot:
    def with_oven(faces: Sequence[str]) -> Fire:
        return state.but(oven=oven_from(Counter(faces)))

    held = tuple(Counter(counts_in(state.oven)).elements())
    ids = {f"left {VALUES[face]}": held.index(face) for face in held}
    drawn = Counter(face for coals in state.coals for face in faces_of(coals))
    full = [*(Counter(counts_in(state.full_oven)) - drawn).elements()]
    area = Area(at.space.margin, at.rows.bottom - 2, at.space.inner, 51)
    if not at.space.upright:
        area = Area(10, 82, 246, at.bar.y - 84)
    heap = Heap(_("Coals in the oven"), stock, held, with_oven, ids, is_home=True)
    fill = Switch("fill", _("Fill the oven"), partial(with_oven, full))
    return Spot("oven", heap.name, [area], [heap], [fill], ["oven"])
