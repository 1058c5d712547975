"""Where the fields of any state go on a board: with the players, in a grid, or on tiles."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, isqrt
from typing import Any, NamedTuple

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Label, Piece, Rectangle, Shape
from rules_kernel.authoring.plain_words import in_words, titled
from rules_kernel.state import State

GAP = 8
LONGEST_SIDE = 12  # of a grid
MOST_TILES = 12  # the rest is in the position's text
TILE = 150, 96  # at most
LINE = 22  # for each of a player's fields
FAINT = "#756b5c"

Cell = tuple[int, int]  # its column and its row


class Sorted(NamedTuple):
    """A summary's values by their headings."""

    by_seat: dict[str, Sequence[Any]]
    grid: Sequence[Sequence[Any]]
    shared: dict[str, Any]


def sort(state: State, opening: State, labels: Mapping[str, str]) -> Sorted:
    """Sort the fields by their shape at the start too, since a growing list can take any shape."""
    by_seat, shared, grid = {}, {}, list[Sequence[Any]]()
    first, seats = opening.standing(), len(state.players)
    for name, value in state.standing().items():
        heading, began = labels.get(name, titled(name)), first.get(name, "")
        is_list = isinstance(value, list) and isinstance(began, list)
        if is_list and len(value) == seats and began == began[:1] * seats:
            by_seat[heading] = value
        elif not grid and _rows(began) and _rows(value):
            grid = _rows(value)
        else:
            shared[heading] = value
    return Sorted(by_seat, grid, shared)


def _rows(value: object) -> list[Sequence[Any]]:
    """Give the rows of a square list, or of a list of equal rows. Anything else has none."""
    if not isinstance(value, list | str) or not value:
        return []
    rows: list[Any] = list(value)
    if not all(isinstance(row, list | str) and len(row) == len(rows[0]) > 2 for row in rows):
        side = isqrt(len(value))
        is_square = side > 2 and side * side == len(value)
        rows = [value[top : top + side] for top in range(0, len(value), side)] * is_square
    is_small = len(rows) > 2 and max(len(rows), len(rows[0])) <= LONGEST_SIDE
    return rows if is_small and all(len(in_words(c)) <= 3 for row in rows for c in row) else []


def cells(area: Area, count: int, columns: int, most: tuple[float, float]) -> Iterator[Area]:
    """Give equal places of at most this size, in rows that are centred in the area."""
    rows = ceil(count / columns)
    width = min(most[0] + GAP, (area.width + GAP) / columns)
    height = min(most[1] + GAP, (area.height + GAP) / max(1, rows))
    x, y = area.middle
    for place in range(count):
        row, column = divmod(place, columns)
        in_row = min(columns, count - row * columns)
        left, top = x + (column - in_row / 2) * width, y + (row - rows / 2) * height
        yield Area(left + GAP / 2, top + GAP / 2, width - GAP, height - GAP)


def fitted(x: float, y: float, text: str, width: float, size: float, ink: str) -> Label:
    """Write bold text as large as fits, down to 14 pixels. After that it is cut."""
    size = max(14, min(size, int(width / lettering.length(text, 1.15, True))))
    letters = int(width / (size * lettering.BOLD_LETTER))
    text = text if len(text) <= letters else f"…{text[1 - letters :]}"
    return Label(x, y, text, ink, size, True, width=width)


def on_two_lines(x: float, y: float, text: str, width: float, size: float, ink: str) -> list[Label]:
    """Write text as `fitted` does, but break it in two before anything is cut."""
    lines = lettering.centred(x, y, text, ink, width, 14, True)
    return [fitted(x, line.y, line.text, width, 14 if lines[1:] else size, ink) for line in lines]


def seat_height(fields: Mapping[str, Any]) -> int:
    return 58 + LINE * len(fields) if len(fields) == 1 else 38 + LINE * len(fields)


def seat(state: State, number: int, area: Area, held: Mapping[str, str], is_you: bool) -> Piece:
    width = area.width
    name = art.seat_name(state.players[number], width - 40, is_you)
    shapes: list[Shape] = [
        art.seat_panel(0, 0, width, area.height, number in (state.turn, *state.winners)),
        art.emblem(number, 17, 19, 8),
        Label(32, 19, name, art.PAPER, 16, True, "left", width - 38),
    ]
    for line, (heading, value) in enumerate(held.items()):
        if len(held) == 1:
            shapes += on_two_lines(width / 2, 44, value, width - 12, 26, art.GOLD)
            shapes.append(Label(width / 2, 67, art.short(heading, int(width / 8)), art.MUTED))
        else:
            y, half = 43 + LINE * line, width / 2 - 10
            shapes.append(Label(10, y, art.short(heading, int(half / 7)), art.MUTED, align="left"))
            shapes.append(fitted(width * 0.74, y, value, half, 17, art.GOLD))
    return Piece(f"seat {number}", area.x, area.y, tuple(shapes))


def tiles(area: Area, values: Mapping[str, str]) -> Iterator[Piece]:
    shown = list(values.items())[:MOST_TILES]
    columns = max(1, min(len(shown), int(area.width // 104)))
    width = TILE[0] * (2 if any(len(value) > 12 for _heading, value in shown) else 1)
    places = cells(area, len(shown), columns, (width, TILE[1]))
    for (heading, value), (x, y, wide, high) in zip(shown, places, strict=True):
        shapes: tuple[Shape, ...] = (
            Rectangle(0, 3, wide, high, art.SHADOW, 12),
            Rectangle(0, 0, wide, high, art.PAPER, 12),
            Label(wide / 2, min(18, high / 4), art.short(heading, int(wide / 8)), art.INK),
            *on_two_lines(wide / 2, high / 2 + 11, value, wide - 14, int(high * 0.42), art.INK),
        )
        yield Piece(f"tile {heading}", x, y, shapes, flips=True)


def by_cell(rows: Sequence[Sequence[Any]]) -> dict[Cell, Any]:
    return {(x, y): value for y, row in enumerate(rows) for x, value in enumerate(row)}


def place_of(cell: Cell, rows: Sequence[Sequence[Any]], area: Area) -> Area:
    side = min(area.width / len(rows[0]), area.height / len(rows), 96)
    x, y = cell[0] - len(rows[0]) / 2, cell[1] - len(rows) / 2
    return Area(area.middle[0] + x * side, area.middle[1] + y * side, side, side)


def square(cell: Cell, place: Area, mark: str, move: str) -> Piece:
    """Draw one cell of a grid. An empty one shows the name of the move that would fill it."""
    side = place.width
    shapes: list[Shape] = [Rectangle(2, 2, side - 4, side - 4, art.PAPER, side / 8)]
    if mark not in ("-", "."):
        shapes.append(fitted(side / 2, side / 2, mark, side - 4, int(side * 0.55), art.INK))
    elif move:
        shapes.append(fitted(side / 2, side / 2, move, side - 4, 14, FAINT))
    return Piece(f"cell {cell}", place.x, place.y, tuple(shapes))
