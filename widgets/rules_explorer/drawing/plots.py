"""Dots and curves on a game's table."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.film import AT_ONCE, Cue, Film
from rules_explorer.drawing.scene import Area, Disc, Label, Line, Piece, Point, Rectangle, Shape
from rules_kernel.text import Text

GRID, LOSS = "#ffffff1c", "#d5400026"


class Axis(NamedTuple):
    label: Text | str
    ticks: Sequence[float]  # the first and the last are its ends
    written: Callable[[float], str] = "{:g}".format

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Plot:
    def __init__(self, film: Film, area: Area, across: Axis, up: Axis, id: str = "plot") -> None:
        self.film, self.across, self.up, self.id = film, across, up, id
        size = self.size = film.text_size - 1
        left = 8 + max(lettering.length(up.written(tick), size, True) for tick in up.ticks)
        top, foot = size + 12, (size + 4) * (1 + bool(across.label))
        self.area = Area(
            area.x + left, area.y + top, area.width - left - 10, area.height - top - foot
        )
        title = Label(area.middle[0], area.y + 8, str(up.label), art.PAPER, size, width=area.width)
        film.add(Piece(id, 0, 0, (*self._paper(), title)))

    def _paper(self) -> Iterable[Shape]:
        area, size, start = self.area, self.size, self.across.ticks[0]
        yield Rectangle(*area, art.PANEL)
        if self.up.ticks[0] < 0:
            zero = self.at(start, 0)[1]
            yield Rectangle(area.x, zero, area.width, area.bottom - zero, LOSS)
        for tick in self.up.ticks:
            y = self.at(start, tick)[1]
            yield Line(((area.x, y), (area.right, y)), GRID if tick else art.MUTED)
            yield Label(area.x - 5, y, self.up.written(tick), art.MUTED, size, align="right")
        below = area.bottom + size / 2 + 5
        for tick in self.across.ticks:
            yield Label(self.at(tick, 0)[0], below, self.across.written(tick), art.MUTED, size)
        yield Label(area.middle[0], below + size + 2, str(self.across.label), art.PAPER, size)

    def at(self, x: float, y: float) -> Point:
        """Find a value's place. One that is off the scale lies on the edge."""
        right, up = (min(max(share, 0), 1) for share in (self.across.share(x), self.up.share(y)))
        area = self.area
        return round(area.x + right * area.width, 1), round(area.bottom - up * area.height, 1)

    def value_at(self, x: float) -> float:
        first, last = self.across.ticks[0], self.across.ticks[-1]
        return first + (x - self.area.x) / self.area.width * (last - first)

    def line(self, points: Iterable[Point], ink: str, width: float) -> Line:
        return Line(tuple(self.at(*point) for point in points), ink, width)

    def curve(
        self, id: str, points: Sequence[Point], ink: str = art.GOLD, cue: Cue = AT_ONCE
    ) -> None:
        """It ends where it leaves the bottom of the scale."""
        floor, shown = self.up.ticks[0], list(points)
        while len(shown) > 1 and shown[-2][1] < floor and shown[-1][1] < floor:
            shown.pop()
        self.film.add(Piece(f"{self.id} {id}", 0, 0, (self.line(shown, ink, 3),)), cue)

    def dot(self, id: object, point: Point, source: Point | None = None, delay: float = 0) -> None:
        look = (Disc(0, 0, 4 if self.film.space.upright else 5, art.BLUE, art.INK),)
        self.film.add(Piece(f"dot {id}", *self.at(*point), look, source=source), Cue(delay))

    def rule(self, id: str, x: float, ink: str = art.PAPER) -> None:
        """Draw a line up through one value."""
        line = Line(((0, 0), (0, self.area.height)), ink, 1.5)
        self.film.add(Piece(f"rule {id}", self.at(x, 0)[0], self.area.y, (line,), opacity=0.7))

    def note(self, id: str, point: Point, text: Text | str, ink: str = art.GOLD) -> None:
        """Ring a point, and name it on a tag that stays inside the plot."""
        (x, y), area = self.at(*point), self.area
        width = min(lettering.length(str(text), self.size, True) + 14, area.width)
        middle = min(max(x, area.x + width / 2), area.right - width / 2) - x
        rise = -21 if y - 32 > area.y else 21
        shapes = (
            Disc(0, 0, 6, ink, art.INK, 2),
            Rectangle(middle - width / 2, rise - 10, width, 20, ink, 10),
            Label(middle, rise, str(text), art.INK, self.size, True, width=width - 8),
        )
        self.film.add(Piece(f"note {id}", x, y, shapes))

    def key(self, entries: Sequence[tuple[Text, str]]) -> None:
        """Name the curves by their inks, in the bottom left corner."""
        shapes: list[Shape] = []
        for line, (name, ink) in enumerate(reversed(entries)):
            y, room = -(self.size + 4) * line, self.area.width - 40
            shapes.append(Line(((0, y), (16, y)), ink, 3))
            shapes.append(Label(22, y, str(name), art.PAPER, self.size, False, "left", room))
        self.film.add(Piece("key", self.area.x + 10, self.area.bottom - 14, tuple(shapes)))
