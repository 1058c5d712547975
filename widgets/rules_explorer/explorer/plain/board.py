"""A board for any game: the players at the top, the position, and the moves as buttons."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Piece, Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.plain import layout
from rules_explorer.explorer.plain.layout import GAP, Sorted
from rules_explorer.explorer.plain.pen import Pen
from rules_kernel.authoring.plain_words import in_words, literal
from rules_kernel.game import Game
from rules_kernel.state import CHANCE, FACE_UP, Move, View
from rules_kernel.text import Text, _

Draw = Callable[[View[Any], Pen], object]

MOST_ROWS = 3  # of buttons; more moves go on further pages
ROW = art.BUTTON_HEIGHT + GAP
LEAST_MIDDLE = 110
DRAWINGS: dict[str, Draw] = {}  # by the game's id, so a drawing outlasts a change to the rules


def scene(game: Game, view: View[Any], can_move: bool, page: int, space: Space) -> Scene:
    state, draw = view.position, DRAWINGS.get(game.id)
    opening = game.start(state.players, state.chosen_options)
    fields = layout.sort(state, opening, game.labels)
    blank = "?" if game.has_secrets and view.seat != FACE_UP else "-"
    seats, top = _seats(view, fields, blank, space)
    legal = list(view.moves()) if can_move and state.turn != CHANCE else []
    on_board = _drawn(draw, view, Area(0, 0, 1, 1), legal).targets if draw else {}
    buttons = [move for move in legal if move not in on_board]
    # The room for buttons is that of the opening too, so that the board keeps still between turns.
    usual = [] if draw else opening.moves()[: 1 if opening.turn == CHANCE else None]
    rows = max(_shape(game, moves, space)[0] for moves in (buttons, usual))
    height = max(space.height, top + LEAST_MIDDLE + rows * ROW + space.margin)
    bottom = height - space.margin - rows * ROW
    middle = Area(space.margin, top + GAP, space.inner, bottom - top - 2 * GAP)
    controls = list(_buttons(game, buttons, page, bottom + GAP / 2, space))
    pieces, targets = [art.table(space.width, height), *seats], []
    if draw:
        pen = _drawn(draw, view, middle, legal)
        pieces += pen.pieces
        targets = [one._replace(label=spoken(game, move)) for move, one in pen.targets.items()]
    else:
        pieces += _position(fields, middle, blank)
    pieces += [piece for piece, _target in controls]
    return Scene(space.width, height, pieces, targets + [target for _piece, target in controls])


def spoken(game: Game, move: Move) -> Text:
    return literal(game.labels.get(move, move))


def _drawn(draw: Draw, view: View[Any], area: Area, legal: Sequence[Move]) -> Pen:
    draw(view, pen := Pen(area, legal))
    return pen


def _seats(view: View[Any], fields: Sorted, blank: str, space: Space) -> tuple[list[Piece], int]:
    """Give the players' panels, and where they end."""
    count, high = len(view.position.players), layout.seat_height(fields.by_seat)
    rows = ceil(count / (3 if space.upright or len(fields.by_seat) > 1 else 6))
    area = Area(space.margin, space.margin, space.inner, rows * (high + GAP) - GAP)
    panels = []
    for seat, place in enumerate(layout.cells(area, count, ceil(count / rows), (260, high))):
        held = {name: in_words(values[seat], blank) for name, values in fields.by_seat.items()}
        panels.append(layout.seat(view.position, seat, place, held, seat == view.seat))
    return panels, int(area.bottom)


def _position(fields: Sorted, area: Area, blank: str) -> Iterator[Piece]:
    values = {heading: in_words(value, blank) for heading, value in fields.shared.items()}
    for_grid = area
    if fields.grid and values:
        for_grid = area._replace(width=area.width * 0.68)
        area = area._replace(x=for_grid.right + GAP, width=area.width * 0.32 - GAP)
    if fields.grid:
        yield from layout.grid(for_grid, fields.grid, blank)
    yield from layout.tiles(area, values)


def _shape(game: Game, moves: Sequence[Move], space: Space) -> tuple[int, int]:
    """Give the rows and the columns of buttons that these moves need."""
    lengths = (lettering.length(str(spoken(game, move)), 15, True) for move in moves)
    widest = min(160, max(lengths, default=0) + 20)
    columns = max(2, int((space.inner + GAP) // (max(widest, art.BUTTON_HEIGHT) + GAP)))
    rows = min(MOST_ROWS, ceil(len(moves) / columns))
    return rows, min(columns, ceil(len(moves) / rows)) if rows else columns


def _buttons(
    game: Game, moves: Sequence[Move], page: int, top: float, space: Space
) -> Iterator[art.Control]:
    rows, columns = _shape(game, moves, space)
    room, pages = rows * columns, 1
    if len(moves) > room:
        pages = ceil(len(moves) / (room - 1))
        moves = moves[page % pages * (room - 1) :][: room - 1]
    area = Area(space.margin, top, space.inner, rows * ROW - GAP)
    places = list(layout.cells(area, len(moves) + (pages > 1), columns, (200, art.BUTTON_HEIGHT)))
    for move, (x, y, width, _height) in zip(moves, places, strict=False):
        yield art.button(move, spoken(game, move), x, y, width, move=move)
    if pages > 1:
        x, y, width, _height = places[-1]
        yield art.button("…", _("More…"), x, y, width, draft=page + 1, primary=True)
