"""Rummikub's board: a pure function from what a player knows, and their draft, to a scene."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle, Scene, Target
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub import controls, furniture, seats
from rules_explorer.games.rummikub.art import HINTED, OWN, WRONG
from rules_explorer.games.rummikub.draft import Token, faces
from rules_explorer.games.rummikub.furniture import INNER, MARGIN, Area, Spot
from rules_explorer.games.rummikub.hints import WHICH
from rules_explorer.games.rummikub.turn import Turn
from rules_kernel.rummikub.pieces import Tiles
from rules_kernel.rummikub.rules import Rummikub, worth
from rules_kernel.rummikub.words import fault, names_of, objection_to
from rules_kernel.text import Text, _

BUTTONS, RACK_TITLE = 62, 20  # the heights of those strips
LIFT = 6


def board(moment: Moment[Rummikub]) -> Scene:
    return scene(Turn(moment))


def scene(turn: Turn) -> Scene:
    state, top = turn.state, float(MARGIN)
    pieces: list[Piece] = []
    spots: dict[Token, Spot] = {}
    if not turn.alone:
        titles, spots, top = seats.open_racks(state, turn.racks, turn.seat)
        pieces += seats.cards(state) + titles
        spots |= seats.turned_up(state, turn.shown)
    room = max(len(turn.own), len(turn.rack))
    rack_height = furniture.rack_shape(room)[2]
    below = RACK_TITLE + rack_height + BUTTONS
    captions = [_caption(turn, pile) for pile in turn.table]
    spread = furniture.spread(turn.layout, captions, top, art.HEIGHT - below)
    height, rack_top = round(spread.bottom + below), spread.bottom + RACK_TITLE
    rack, on_rack = furniture.rack(turn.rack, room, rack_top)
    spots |= spread.spots | on_rack
    for token in turn.draft.picked:
        spots[token] = spots[token]._replace(y=spots[token].y - LIFT)

    for place, (area, caption) in enumerate(zip(spread.plates, captions, strict=False)):
        fresh = turn.deed and turn.table[place] in turn.deed.sets and not turn.draft.layouts
        edge = WRONG if caption else art.MUTED if fresh else ""
        pieces.append(furniture.plate(place, area, edge, caption))
    pieces += [rack, *_over_the_rack(turn, rack_top - RACK_TITLE / 2)]
    targets: list[Target] = []
    drops: list[Target] = []
    if turn.active:
        pieces.append(furniture.empty_plate(spread.plates[-1], bool(turn.draft.picked)))
        rack_area = Area(MARGIN, rack_top, INNER, rack_height)
        targets += controls.tile_targets(turn, rack_area, spread.plates[-1], spots)
        drops += controls.drops(turn, height, top, rack_area, spread.plates)
        for piece, target in controls.buttons(turn, height - BUTTONS + 6):
            pieces.append(piece)
            targets.append(target)

    laid = turn.deed and turn.deed.sets
    source = seats.place_of(state, turn.deed.seat) if turn.deed and laid else seats.POOL
    pieces += furniture.tile_pieces(spots, turn.layout, _rings(turn), source)
    dealing = state.phase == "setup" and any(state.racks)
    return Scene(
        art.WIDTH,
        height,
        [art.table(art.WIDTH, height), *pieces],
        targets,
        _prompt(turn) if turn.active else None,
        hold=0 if dealing else 0.3 if state.phase == "draw" else None,
        glide=0.7 if turn.draft.hint > WHICH else None,
        drops=drops,
    )


def _caption(turn: Turn, tiles: Tiles) -> Text | None:
    if turn.asking or not turn.changed:
        return None
    if found := fault(tiles):
        return found.label
    if not turn.state.has_opened and tiles not in turn.state.table:
        pile = turn.layout[turn.table.index(tiles)]
        if any(token not in turn.own for token in pile):
            return _("open first")
    return None


def _rings(turn: Turn) -> dict[Token, str]:
    rings = {token: OWN for token in turn.own if token not in turn.rack}
    if not turn.asking:
        rings |= {token: WRONG for token in turn.rack if token not in turn.own}
    rings |= dict.fromkeys(turn.hint.marked, HINTED)
    return rings | dict.fromkeys(turn.draft.picked, art.GOLD)


def _over_the_rack(turn: Turn, y: float) -> Iterator[Piece]:
    state = turn.state
    title = _("Your rack") if turn.alone else seats.rack_title(state, turn.seat)
    yield furniture.words("rack title", MARGIN + 2, y, title)
    if turn.seat in state.opened or state.phase in ("setup", "end") or turn.asking:
        return
    mine = (pile for pile in turn.layout if set(pile) <= set(turn.own))
    total = sum(worth(faces(pile)) for pile in mine)
    ink = OWN if total >= state.opening else art.GOLD
    text = _("Opening: {total} of {opening}", total=total, opening=state.opening)
    filled = 120 * min(1, total / state.opening) if state.opening else 120
    meter = (
        Label(-128, 0, str(text), ink, 15, True, "right"),
        Rectangle(-120, -5, 120, 10, art.PANEL_LIT, 5),
        Rectangle(-120, -5, filled, 10, ink if filled else "", 5),
    )
    yield Piece("opening", MARGIN + INNER, y, meter)


def _prompt(turn: Turn) -> Text:
    state, picked = turn.state, turn.draft.picked
    if turn.draft.doubted:
        return _("Give up the lay you have made? Press the same button again, or Done to lay it.")
    if picked:
        tiles = names_of(faces(picked))
        return _("Now choose a set for {tiles}, or “New set”.", tiles=tiles)
    if turn.hint.text:
        return turn.hint.text
    if turn.changed:
        objection = objection_to(state, turn.table)
        return objection.reason if objection else _("That works. Lay more, or press Done.")
    if not state.pool:
        return _("Drag or tap tiles to lay them. The pool is empty, so otherwise pass.")
    if not state.has_opened:
        text = _("Drag or tap tiles to make an opening worth {opening}. If you cannot, draw.")
        return text.fill(opening=state.opening)
    return _("Drag or tap tiles to put them on the table. If you cannot, draw.")
