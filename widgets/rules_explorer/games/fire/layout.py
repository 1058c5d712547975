"""Where the parts of Fire's board lie, in a wide space and in an upright one."""

from typing import NamedTuple

from rules_explorer.drawing.art import BUTTON_HEIGHT
from rules_explorer.drawing.scene import Area, Point
from rules_explorer.drawing.space import Space
from rules_explorer.games.fire.art import OVEN_RADIUS

LEAST_ROW, TALLEST_ROW = 33, 64
SMALLEST_OVEN = 2 * BUTTON_HEIGHT + 6  # as tall as the two lines of buttons beside it
BAR_WIDTH = 222


class Layout(NamedTuple):
    space: Space  # all that it takes
    track: Area
    track_lines: int
    oven: Point
    oven_scale: float
    stock: Area  # how many of each coal are left
    rows: Area
    row_height: float
    bar: Area  # the buttons
    bank: Point
    # Along a player's row:
    name_x: float
    name_width: float
    bet_x: float
    coals_x: tuple[float, float]
    haul_x: float
    scale: float  # of its pieces and its words

    def row_middle(self, seat: int) -> float:
        return self.rows.y + self.row_height * (seat + 0.5) - 2

    def size(self, wide: float) -> int:
        """Of a label that has this size on the wide board."""
        return round(wide * self.scale)


def layout(space: Space, players: int) -> Layout:
    if space.upright:
        return _upright(space, players)
    return Layout(
        space,
        track=Area(14, 13, space.inner, 62),
        track_lines=1,
        oven=(132, 194),
        oven_scale=1,
        stock=Area(13, 342, 238, 40),
        rows=Area(262, 102, 444, 274),
        row_height=min(90, 274 / players),
        bar=Area(262, 382, 444, BUTTON_HEIGHT),
        bank=(84, 404),
        name_x=298,
        name_width=116,
        bet_x=448,
        coals_x=(510, 628),
        haul_x=677,
        scale=1,
    )


def _upright(space: Space, players: int) -> Layout:
    """From the top: the track on two lines, the players, the stock, and the oven by the buttons."""
    left, right = space.margin, space.width - space.margin
    track_height, headings, stock_height = 78, 21, 46
    fixed = 2 * space.margin + track_height + headings + stock_height
    spare = space.height - fixed - SMALLEST_OVEN
    row_height = min(max(LEAST_ROW, (spare - 24) / players), TALLEST_ROW)
    rows = Area(left, left + track_height + headings, space.inner, row_height * players)
    below = max(SMALLEST_OVEN, spare + SMALLEST_OVEN - rows.height)
    across = min(below, space.inner - BAR_WIDTH - 8)
    below = min(below, across + 24)
    middle = rows.bottom + stock_height + below / 2
    bar_left = left + across + 8
    bar = Area(bar_left, middle - SMALLEST_OVEN / 2, right - bar_left, SMALLEST_OVEN)
    name_width = space.inner * 0.28
    bet_x = left + 28 + name_width + 26
    return Layout(
        Space(space.width, round(fixed + rows.height + below)),
        track=Area(left, left, space.inner, track_height),
        track_lines=2,
        oven=(left + across / 2, middle),
        oven_scale=across / (2 * OVEN_RADIUS + 6),
        stock=Area(right - 238, rows.bottom + 15, 238, stock_height),
        rows=rows,
        row_height=row_height,
        bar=bar,
        bank=(bar.middle[0] - 10, middle),
        name_x=left + 28,
        name_width=name_width,
        bet_x=bet_x,
        coals_x=(bet_x + 52, right - 64),
        haul_x=right - 26,
        scale=6 / 7,
    )
