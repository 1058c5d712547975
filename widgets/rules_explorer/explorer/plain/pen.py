"""The pen with which an author draws a game's board."""

from collections.abc import Container
from typing import Any

from PIL import ImageColor

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Disc, Label, Line, Piece, Rectangle, Shape, Target
from rules_kernel import fields
from rules_kernel.authoring.plain_words import literal
from rules_kernel.state import Move
from rules_kernel.text import _

SIDE = 100  # of the square that the author draws in
SMALLEST_TEXT = 14  # pixels

Colour = str | int  # a name such as "gold", a code such as "#ffc83d", or a seat's number


class Pen:
    """Draws in a square from (0, 0) at the top left to (100, 100), which is fitted to the screen.

    Every shape is placed by its centre. A shape with a `move` can be pressed when that is legal.
    """

    def __init__(self, area: Area, legal: Container[Move]) -> None:
        self._scale = min(area.width, area.height) / SIDE
        self._left, self._top = (at - self._scale * SIDE / 2 for at in area.middle)
        self._legal = legal
        self.pieces: list[Piece] = []
        self.targets: dict[Move, Target] = {}

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour = art.PANEL_LIT,
        move: Move = "",
    ) -> None:
        """Draw a rectangle with round corners."""
        wide, high = width * self._scale, height * self._scale
        edge = self._offer(move, x, y, wide, high)
        self._add(x, y, Rectangle(-wide / 2, -high / 2, wide, high, _code(colour), 6, edge, 2))

    def circle(
        self, x: float, y: float, radius: float, colour: Colour = art.GOLD, move: Move = ""
    ) -> None:
        """Draw a disc."""
        radius *= self._scale
        edge = self._offer(move, x, y, 2 * radius, 2 * radius)
        self._add(x, y, Disc(0, 0, radius, _code(colour), edge, 2))

    def line(
        self, x: float, y: float, to_x: float, to_y: float, colour: Colour = art.MUTED
    ) -> None:
        """Draw a line from one point to another."""
        end = (to_x - x) * self._scale, (to_y - y) * self._scale
        self._add(x, y, Line(((0, 0), end), _code(colour), 3))

    def text(
        self, x: float, y: float, text: object, size: float = 7, colour: Colour = art.PAPER
    ) -> None:
        """Write one line of text."""
        words, size = " ".join(str(text).split()), max(SMALLEST_TEXT, round(size * self._scale))
        self._add(x, y, Label(0, 0, words, _code(colour), size, True))

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * self._scale, self._top + y * self._scale

    def _add(self, x: float, y: float, shape: Shape) -> None:
        self.pieces.append(Piece(f"drawn {len(self.pieces)} {x} {y}", *self._place(x, y), (shape,)))

    def _offer(self, move: Move, x: float, y: float, width: float, height: float) -> str:
        """Lay a button over a shape if its move is legal, and give the colour of its edge."""
        if move not in self._legal:
            return ""
        left, top = self._place(x, y)
        place = left - width / 2, top - height / 2, width, height
        self.targets[move] = Target(move, literal(move), *place, move)
        return art.MUTED


def _code(colour: Any) -> str:
    if colour in range(len(art.SEAT_COLOURS)):
        return str(art.SEAT_COLOURS[colour])
    try:
        return "#" + bytes(ImageColor.getrgb(colour)).hex()
    except (ValueError, TypeError):
        wanted = _("a name such as “gold”, a code such as “#ffc83d”, or a seat's number")
        raise fields.wrong("colour", wanted, colour) from None
