"""Where the parts of Chaos's board lie, in a wide space and in an upright one."""

from typing import NamedTuple

from rules_explorer.drawing.art import BUTTON_HEIGHT
from rules_explorer.drawing.scene import Area
from rules_explorer.drawing.space import Space
from rules_explorer.games.chaos.grid import Grid

HAND_HEIGHT, FOOT_HEIGHT, SWITCH_WIDTH = 46, 56, 88  # on an upright board
COORDINATES = 20


class Layout(NamedTuple):
    space: Space  # all that it takes
    grid: Grid
    hands: list[Area]
    side: Area  # holds the tree and the key
    tree: Area
    key: Area
    switch: Area


def layout(space: Space, size: int) -> Layout:
    if space.upright:
        return _upright(space, size)
    return Layout(
        space,
        Grid(128, 27, 402, size),
        hands=[Area(14, 14 + 209 * seat, 92, 203) for seat in (0, 1)],
        side=Area(538, 14, 168, 360),
        tree=Area(542, 64, 160, 234),
        key=Area(538, 302, 168, 72),
        switch=Area(538, 382, 168, BUTTON_HEIGHT),
    )


def _upright(space: Space, size: int) -> Layout:
    """The hands above the grid, and the rest below. Small cells get the whole width."""
    left, half = space.margin, space.inner / 2
    top, below = left + HAND_HEIGHT + COORDINATES, 6 + FOOT_HEIGHT + left
    across = min(space.inner - 14, max(space.height - top - below, BUTTON_HEIGHT * size))
    grid = Grid(max(left + 14, (space.width - across) / 2), top, across, size)
    side = Area(left, top + across + 6, space.inner - SWITCH_WIDTH - 6, FOOT_HEIGHT)
    return Layout(
        Space(space.width, top + across + below),
        grid,
        hands=[Area(left + (half + 3) * seat, left, half - 3, HAND_HEIGHT) for seat in (0, 1)],
        side=side,
        tree=Area(side.x + 74, side.y + 2, side.width - 78, side.height - 4),
        key=side,
        switch=Area(side.right + 6, side.y + 5, SWITCH_WIDTH, BUTTON_HEIGHT),
    )
