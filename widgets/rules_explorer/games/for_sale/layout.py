"""Where the parts of For Sale's board lie. Each player has a column, or in upright space a row."""

from typing import NamedTuple

from rules_explorer.drawing.art import BUTTON_HEIGHT
from rules_explorer.drawing.scene import Area, Point
from rules_explorer.drawing.space import Space

LEAST_ROW, TALLEST_ROW = 48, 78
BANK_WIDTH = 48  # beside an upright board's cards


class Seat(NamedTuple):
    panel: Area
    name: Point  # of the emblem before it
    name_width: float
    purse: Point
    owned: Area
    spot: Point  # what they have put forward: a bid, a purchase or a sealed property
    tag: Point


class Layout(NamedTuple):
    space: Space  # all that it takes
    market: Point
    pitch: float
    market_scale: float
    deck: Point
    bank: Point
    seats: list[Seat]
    spot_scale: float
    bar_top: float
    scale: float  # of small pieces and words

    def size(self, wide: float) -> int:
        """Of a label that has this size on the wide board."""
        return round(wide * self.scale)

    def in_market(self, place: int, count: int) -> Point:
        return self.market[0] + self.pitch * (place - (count - 1) / 2), self.market[1]


def layout(space: Space, players: int) -> Layout:
    if space.upright:
        return _upright(space, players)
    width = space.inner / players
    seats = [_column(Area(18 + width * seat, 166, width - 8, 208)) for seat in range(players)]
    return Layout(space, (360, 94), 86, 1, (56, 96), (666, 90), seats, 0.69, 383, 1)


def _column(panel: Area) -> Seat:
    left, middle = panel.x + 16, panel.middle[0]
    owned = Area(panel.x + 2, 335, panel.width - 4, 32)
    return Seat(
        panel, (left, 292), panel.width - 35, (left, 317), owned, (middle, 218), (middle, panel.y)
    )


def _upright(space: Space, players: int) -> Layout:
    left, heading, bar = space.margin, 28, BUTTON_HEIGHT + 4 + space.margin
    pitch = min(86, (space.inner - BANK_WIDTH) / players)
    spare = space.height - heading - bar - 14
    scale = max(0.52, min((pitch - 4) / 82, (spare - (LEAST_ROW + 12) * players) / 110))
    row = min(max(LEAST_ROW, (spare - 110 * scale) / players), TALLEST_ROW)
    top, middle = heading + 110 * scale + 14, heading + 55 * scale + 2
    seats = [_row(Area(left, top + row * seat, space.inner, row - 3)) for seat in range(players)]
    bar_top = top + row * players + 2
    return Layout(
        Space(space.width, round(bar_top + bar - 2)),
        market=(left + (space.inner - BANK_WIDTH) / 2, middle),
        pitch=pitch,
        market_scale=scale,
        deck=(-40, middle),  # the cards fly in from beyond the edge
        bank=(space.width - left - BANK_WIDTH / 2 + 2, middle - 6),
        seats=seats,
        spot_scale=min(max(0.43, (row - 12) / 100), 0.62),
        bar_top=bar_top,
        scale=6 / 7,
    )


def _row(panel: Area) -> Seat:
    split, upper = panel.x + 0.55 * panel.width, panel.y + 0.23 * panel.height
    return Seat(
        panel,
        name=(panel.x + 13, upper),
        name_width=split - panel.x - 104,
        purse=(split - 68, upper),
        owned=Area(panel.x + 6, panel.y + 0.71 * panel.height - 14, split - panel.x - 8, 28),
        spot=(split + 27, panel.middle[1]),
        tag=(panel.right - 46, panel.y + 3),
    )
