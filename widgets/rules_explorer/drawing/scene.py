"""A scene is plain data: what to draw, and where one can click. Units are CSS pixels."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules_kernel.state import Move
from rules_kernel.text import Text, right_to_left, runs_leftward

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom

# Colours are "#rrggbb" or "#rrggbbaa". An empty `fill` or `edge` is not drawn.


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    edge: str = ""
    edge_width: float = 1


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    edge: str = ""
    edge_width: float = 1
    squash: float = 1  # height over width


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str
    edge: str = ""
    edge_width: float = 1


class Line(NamedTuple):
    points: tuple[Point, ...]
    edge: str
    edge_width: float = 1


class Label(NamedTuple):
    x: float
    y: float  # the middle of the line
    text: str
    fill: str
    size: float = 14
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    width: float = 0  # if given, longer text is squeezed to fit

    def directed(self) -> str:
        """The text for a painter, whose lines run from left to right unless they are told."""
        if right_to_left() and runs_leftward(self.text):
            return f"\N{RIGHT-TO-LEFT ISOLATE}{self.text}\N{POP DIRECTIONAL ISOLATE}"
        return self.text


Shape = Rectangle | Disc | Polygon | Line | Label


class Piece(NamedTuple):
    """Shapes that move together, placed around (x, y). Between scenes it is known by its id."""

    id: str
    x: float
    y: float
    shapes: tuple[Shape, ...]
    scale: float = 1
    opacity: float = 1
    flips: bool = False  # when its shapes change, it turns over
    source: Point | None = None  # where it flies in from when it is new
    exit: Point | None = None  # where it flies to when it is gone
    narrowing: float = 1  # set by the animation while it turns over
    kind: str = ""  # two pieces of one kind are twins, and never bother to trade places


class Target(NamedTuple):
    """A real button laid over the board. It plays `move`, or else makes `draft` the draft."""

    id: str
    label: Text
    x: float
    y: float
    width: float
    height: float
    move: Move | None = None
    draft: Hashable = None
    radius: float = 10
    primary: bool = False  # gets the keyboard's focus when the focused button goes away
    lifted: Hashable = None  # if given, it can be dragged, and this is the draft meanwhile
    preference: Hashable = None  # if given, pressing it sets this, which outlasts the turn


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    pieces: Sequence[Piece]  # painted in order; the first covers the whole scene
    targets: Sequence[Target] = ()
    prompt: Text | None = None  # what to do now
    hold: float | None = None  # seconds to show it in playback, if not the time to read the event
    glide: float | None = None  # seconds that pieces take to reach it, if not the usual
    # Where a drag can end. It presses the last one under the pointer, or else the first.
    drops: Sequence[Target] = ()
    grips: Sequence[Target] = ()  # pieces to drag that lie within a target, and are no buttons

    def labels(self) -> list[str]:
        shapes = (shape for piece in self.pieces for shape in piece.shapes)
        return [shape.text for shape in shapes if isinstance(shape, Label)]


def bounds(shape: Shape) -> Bounds:
    """A rectangle that is sure to hold the shape, whatever the font."""
    if isinstance(shape, Label):
        width = min(shape.width or 1e9, 1.3 * shape.size * len(shape.text))
        left = shape.x - width * {"left": 0, "center": 0.5, "right": 1}[shape.align]
        return left - 2, shape.y - shape.size, left + width + 2, shape.y + shape.size
    if isinstance(shape, Rectangle):
        xs, ys = [shape.x, shape.x + shape.width], [shape.y, shape.y + shape.height]
    elif isinstance(shape, Disc):
        tall = shape.radius * shape.squash
        xs, ys = [shape.x - shape.radius, shape.x + shape.radius], [shape.y - tall, shape.y + tall]
    else:
        xs, ys = [x for x, _y in shape.points], [y for _x, y in shape.points]
    margin = shape.edge_width
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
