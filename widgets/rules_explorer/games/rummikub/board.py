"""Rummikub's board: a pure function from what a player knows, and their draft, to a scene."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Label, Piece, Rectangle, Scene, Target
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub import controls, furniture, seats
from rules_explorer.games.rummikub.art import HINTED, OWN, WRONG
from rules_explorer.games.rummikub.draft import Pile, Token, faces
from rules_explorer.games.rummikub.furniture import RACK_TITLE, Spot
from rules_explorer.games.rummikub.hints import WHICH
from rules_explorer.games.rummikub.turn import Turn
from rules_kernel.rummikub.pieces import Tiles
from rules_kernel.rummikub.rules import Rummikub, worth
from rules_kernel.rummikub.words import fault, names_of, objection_to
from rules_kernel.text import Text, _

LIFT = 6


def board(moment: Moment[Rummikub]) -> Scene:
    return scene(Turn(moment))


def scene(turn: Turn, with_new_set: bool = False) -> Scene:
    state, space = turn.state, turn.space
    top: float = furniture.margin(space)
    pieces: list[Piece] = []
    spots: dict[Token, Spot] = {}
    if not turn.alone:
        titles, spots, top = seats.open_racks(space, state, turn.racks, turn.seat)
        pieces += seats.cards(space, state) + titles
        spots |= seats.turned_up(space, state, turn.shown)
    room, below = max(len(turn.own), len(turn.rack)), 57 if space.upright else 62
    marks = [_mark(turn, pile) for pile in turn.layout]
    captions = [caption for _edge, caption in marks]
    bottom = space.height - below
    spread = furniture.spread(space, turn.layout, captions, turn.rack, room, top, bottom)
    height = round(spread.rack.bottom + below)
    spots |= spread.spots
    for token in turn.draft.picked:
        spots[token] = spots[token]._replace(y=spots[token].y - LIFT)

    for place, (area, mark) in enumerate(zip(spread.plates, marks, strict=False)):
        pieces.append(furniture.plate(space, place, area, *mark))
    pieces += [furniture.rack(spread.rack), *_over_the_rack(turn, spread.rack)]
    targets: list[Target] = []
    drops: list[Target] = []
    if turn.active or with_new_set:
        pieces.append(furniture.empty_plate(spread.plates[-1], bool(turn.draft.picked)))
    if turn.active:
        targets += controls.tile_targets(turn, spread.rack, spread.plates[-1], spots)
        drops += controls.drops(turn, height, top, spread.rack, spread.plates)
        for piece, target in controls.buttons(turn, spread.rack.bottom + 6 - 2 * space.upright):
            pieces.append(piece)
            targets.append(target)

    source = seats.pool_area(space)
    if turn.deed and turn.deed.sets:
        source = seats.place_of(space, state, turn.deed.seat)
    pieces += furniture.tile_pieces(spots, turn.layout, _rings(turn), (source.x, source.y))
    dealing = state.phase == "setup" and any(state.racks)
    return Scene(
        space.width,
        height,
        [art.table(space.width, height), *pieces],
        targets,
        _prompt(turn) if turn.active else None,
        hold=0 if dealing else 0.3 if state.phase == "draw" else None,
        glide=0.7 if turn.draft.hint > WHICH else None,
        drops=drops,
    )


def _mark(turn: Turn, pile: Pile) -> tuple[str, Text | None]:
    """The edge of a set's plate, and the words under it."""
    if not set(pile).isdisjoint(turn.hint.left_behind):
        return HINTED, _("from here")
    if caption := _caption(turn, faces(pile)):
        return WRONG, caption
    fresh = turn.deed and faces(pile) in turn.deed.sets and not turn.draft.layouts
    return art.MUTED if fresh else "", None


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


def _over_the_rack(turn: Turn, rack: Area) -> Iterator[Piece]:
    state, space, y = turn.state, turn.space, rack.y - RACK_TITLE / 2
    letters, length = (8, 56) if space.upright else (20, 120)
    title = _("Your rack") if turn.alone else seats.rack_title(state, turn.seat, letters)
    yield furniture.words(space, "rack title", rack.x + 2, y, title)
    if turn.seat in state.opened or state.phase in ("setup", "end") or turn.asking:
        return
    text, share, ink = _opening(turn)
    meter = (
        Label(-length - 8, 0, str(text), ink, furniture.text_size(space) + 1, True, "right"),
        Rectangle(-length, -5, length, 10, art.PANEL_LIT, 5),
        Rectangle(-length, -5, length * share, 10, ink if share else "", 5),
    )
    yield Piece("opening", rack.right, y, meter)


def _opening(turn: Turn) -> tuple[Text, float, str]:
    """The meter's words, how full it is and its ink: green only if the rules take the lay."""
    state = turn.state
    mine = tuple(faces(pile) for pile in turn.layout if set(pile) <= set(turn.own))
    flaw = state.flaw_in((*state.table, *filter(worth, mine)))
    if flaw and flaw[0] == "several sets":
        return _("Open with one set only"), 0, WRONG
    total = sum(map(worth, mine))
    text = _("Opening: {total} of {opening}", total=total, opening=state.opening)
    share = min(1, total / state.opening) if state.opening else 1
    return text, share, art.GOLD if state.flaw_in(turn.table) else OWN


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
        text = _("Drag or tap tiles to make an opening worth {opening}. Or draw a tile.")
        return text.fill(opening=state.opening)
    return _("Drag or tap tiles to put them on the table. Or draw a tile.")
