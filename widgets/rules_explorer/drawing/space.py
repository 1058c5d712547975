"""The room that a board is drawn for."""

from collections.abc import Callable
from typing import NamedTuple

from rules_explorer.drawing.scene import Scene

UPRIGHT_BELOW = 600  # CSS pixels; the wide layout's words would be too small in less
NARROWEST, WIDEST = 336, 480
LOWEST, TALLEST = 370, 500


class Space(NamedTuple):
    """In units of a scene. A board that cannot do with the height may take more."""

    width: int
    height: int

    @property
    def upright(self) -> bool:
        return self.width < UPRIGHT_BELOW

    @property
    def margin(self) -> int:
        return 8 if self.upright else 14

    @property
    def inner(self) -> int:
        """The width between the margins."""
        return self.width - 2 * self.margin


WIDE = Space(720, 440)
Drawing = Callable[[Space], Scene]


def space_in(width: float, height: float) -> Space:
    """For so many CSS pixels. An upright board is drawn to measure, and a wide one is enlarged."""
    if width >= UPRIGHT_BELOW:
        return WIDE
    return Space(int(min(max(width, NARROWEST), WIDEST)), int(min(max(height, LOWEST), TALLEST)))
