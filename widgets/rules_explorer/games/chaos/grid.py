"""A square of cells with its stacks, at any size and place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import (
    Disc,
    Label,
    Piece,
    Point,
    Polygon,
    Rectangle,
    Shape,
    Target,
)
from rules_kernel.chaos.pieces import COLOURS, FULL, Way, cell_name
from rules_kernel.chaos.words import COLOUR_NAMES
from rules_kernel.text import Text, _

PITCH = 21  # how much higher each piece of a stack lies, before scaling
SIDES = {"B": "#2a7fb8", "R": "#c0450f"}
TOPS = {"B": "#8fd3f7", "R": "#ff9a62"}


@cache
def puck(colour: str) -> tuple[Shape, ...]:
    """Blue is round and Red has corners, so that colour is never the only sign."""
    side, top, ink = SIDES[colour], TOPS[colour], art.INK
    mark = art.emblem(COLOURS.index(colour), 0, 8, 5, art.PAPER, "")
    if colour == "B":
        base, lid = (Disc(0, y, 34, fill, ink, 1.5, 0.24) for y, fill in ((9, side), (-10, top)))
        return base, Rectangle(-34, -10, 68, 19, side), lid, mark
    body = (-37, -10), (37, -10), (37, 9), (20, 17), (-20, 17), (-37, 9)
    face = (-37, -10), (-20, -18), (20, -18), (37, -10), (20, -2), (-20, -2)
    return Polygon(body, side, ink, 1.5), Polygon(face, top, ink, 1.5), mark


def arrow(way: Way, x: float, y: float, fill: str = art.GOLD) -> Shape:
    corners = (9, 0), (1, -7), (1, -3), (-8, -3), (-8, 3), (1, 3), (1, 7)
    across, down = way
    return Polygon(
        tuple((x + a * across - b * down, y + a * down + b * across) for a, b in corners), fill
    )


@dataclass(frozen=True)
class Grid:
    left: float
    top: float
    side: float
    size: int
    name: str = ""  # keeps apart the ids of two grids in one scene

    @property
    def step(self) -> float:
        return self.side / self.size

    @property
    def scale(self) -> float:
        return self.step / 118

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.size)
        return self.left + self.step * (column + 0.5), self.top + self.step * (row + 0.5)

    def place(self, cell: int, level: int, height: int = FULL) -> Point:
        """Where a piece lies. A stack above four is squeezed, so that all of it shows."""
        x, y = self.centre(cell)
        pitch = PITCH * self.scale * min(1, (FULL - 0.8) / max(1, height - 1))
        return x, y + self.step / 2 - 28 * self.scale - pitch * level

    def cells(
        self, fills: Mapping[int, str] | None = None, edges: Mapping[int, str] | None = None
    ) -> Iterator[Piece]:
        gap = 2.5 if self.step > 70 else 1.5
        reach = self.step / 2 - gap
        for cell in range(self.size**2):
            fill, edge = (fills or {}).get(cell, art.PANEL), (edges or {}).get(cell, "")
            box = Rectangle(-reach, -reach, 2 * reach, 2 * reach, fill, self.step / 9, edge, 2.5)
            yield Piece(f"{self.name}cell {cell}", *self.centre(cell), (box,))

    def coordinates(self) -> Iterator[Piece]:
        for number in range(self.size):
            x, y = self.centre(number * (self.size + 1))
            letter, digit = list(cell_name(number * (self.size + 1), self.size))
            for text, where in (letter, (x, self.top - 9)), (digit, (self.left - 8, y)):
                yield Piece(f"{self.name}name {text}", *where, (Label(0, 0, text, art.MUTED),))

    def stacks(
        self, stacks: Sequence[str], sources: Mapping[int, Point] | None = None
    ) -> Iterator[Piece]:
        """`sources` says, by cell, where the top piece has just come from."""
        for cell, stack in enumerate(stacks):
            for level, colour in enumerate(stack):
                source = (sources or {}).get(cell) if level == len(stack) - 1 else None
                where = self.place(cell, level, len(stack))
                name = f"{self.name}{colour} {cell} {level}"
                yield Piece(name, *where, puck(colour), self.scale, source=source)

    def target(self, cell: int, stack: str) -> Target:
        x, y = self.centre(cell)
        name, half = cell_name(cell, self.size), self.step / 2
        area = x - half, y - half, self.step, self.step
        return Target(name, spoken(name, stack), *area, radius=self.step / 9)


def spoken(name: str, stack: str) -> Text:
    if not stack:
        return _("{cell}, empty", cell=name)
    colours = [COLOUR_NAMES[colour] for colour in stack]
    return _("{cell}, from the bottom: {colours}", cell=name, colours=colours)
