"""A board for any game: the players at the top, the position, and the moves as buttons."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Piece, Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.plain import layout
from rules_explorer.explorer.plain.layout import GAP, Cell, Sorted
from rules_explorer.explorer.plain.pen import Pen
from rules_kernel.authoring.plain_words import in_words, literal
from rules_kernel.game import Game
from rules_kernel.state import CHANCE, FACE_UP, Move, State, View, unheard
from rules_kernel.text import Text, _

Draw = Callable[[View[Any], Pen], object]

MOST_ROWS = 3  # of buttons; more moves go on further pages
ROW = art.BUTTON_HEIGHT + GAP
LEAST_MIDDLE = 110
DRAWINGS: dict[str, Draw] = {}  # by the game's id, so a drawing outlasts a change to the rules


def scene(
    game: Game, draw: Draw | None, view: View[Any], can_move: bool, page: int, space: Space
) -> Scene:
    state = view.position
    opening = game.start(state.players, state.chosen_options)
    fields = layout.sort(state, opening, game.labels)
    blank = "?" if game.has_secrets and view.seat != FACE_UP else "-"
    seats, top = _seats(view, fields, blank, space)
    legal = list(view.moves()) if can_move and state.turn != CHANCE else []

    def middle(rows: int) -> tuple[Area, list[Piece], dict[Move, Target]]:
        """Lay out the position above so many rows of buttons."""
        height = max(LEAST_MIDDLE, space.height - space.margin - rows * ROW - top - 2 * GAP)
        area = Area(space.margin, top + GAP, space.inner, height)
        if draw:
            draw(view, pen := Pen(area, legal))
            return area, pen.pieces, pen.targets
        return area, *_position(
            game, fields, area, blank, _cells_filled(game, state, opening, legal)
        )

    # The opening's buttons have their room too, so that the board keeps still between turns.
    usual = [] if draw or fields.grid else opening.moves()[: 1 if opening.turn == CHANCE else None]
    on_board = middle(0)[2]
    buttons = [move for move in legal if move not in on_board]
    rows = max(_shape(game, moves, space)[0] for moves in (buttons, usual))
    area, pieces, on_board = middle(rows)
    controls = list(_buttons(game, buttons, page, area.bottom + 1.5 * GAP, space))
    height = round(area.bottom + GAP + rows * ROW + space.margin)
    pieces = [
        art.table(space.width, height),
        *seats,
        *pieces,
        *(piece for piece, _target in controls),
    ]
    targets = [target._replace(label=spoken(game, move)) for move, target in on_board.items()]
    return Scene(space.width, height, pieces, targets + [target for _piece, target in controls])


def _cells_filled(
    game: Game, state: State, opening: State, legal: Sequence[Move]
) -> dict[Cell, Move]:
    """Give each move its cell of the grid, if every move changes one cell of its own."""
    before, found = layout.sort(state, opening, {}).grid, {}
    for move in legal if before and not game.has_secrets else ():
        after = layout.sort(state.after(move, unheard), opening, {}).grid
        pairs = zip(layout.by_cell(before).items(), layout.by_cell(after).values(), strict=False)
        changed = [cell for (cell, was), now in pairs if was != now]
        if len(changed) != 1 or changed[0] in found:
            return {}
        found[changed[0]] = move
    return found


def spoken(game: Game, move: Move) -> Text:
    return literal(game.labels.get(move, move))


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


def _position(
    game: Game, fields: Sorted, area: Area, blank: str, moves: Mapping[Cell, Move]
) -> tuple[list[Piece], dict[Move, Target]]:
    values = {heading: in_words(value, blank) for heading, value in fields.shared.items()}
    for_grid, pieces, targets = area, [], {}
    if fields.grid and values:
        for_grid = area._replace(width=area.width * 0.68)
        area = area._replace(x=for_grid.right + GAP, width=area.width * 0.32 - GAP)
    for cell, value in layout.by_cell(fields.grid).items():
        place = layout.place_of(cell, fields.grid, for_grid)
        move = moves.get(cell, "") if place.width >= art.BUTTON_HEIGHT else ""
        pieces.append(
            layout.square(cell, place, in_words(value, blank), game.labels.get(move, move))
        )
        if move:
            targets[move] = Target(move, spoken(game, move), *place, move)
    return [*pieces, *layout.tiles(area, values)], targets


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
