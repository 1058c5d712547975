"""What a game declares so that its board can be edited.

A board is divided into spots, such as a hand or a bet. Each says what lies there, and gives the
position with something else there. That position may be impossible: the kernel judges it later,
by its `as_setup()`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules_explorer.drawing.scene import Area, Label, Piece, Point, Scene, Shape, bounds
from rules_explorer.drawing.space import Space
from rules_kernel.state import State
from rules_kernel.text import Text

Face = str  # a piece, as a setup writes it
Faces = tuple[Face, ...]


@dataclass(frozen=True, eq=False)
class Stock:
    """One kind of piece in the box. The heaps that share a stock share its pieces."""

    pages: Sequence[Sequence[Face]]  # every face, as the tray shows them: at most 14 at a time
    picture: Callable[[Face], tuple[Shape, ...]]
    scale: float = 1  # that fits a picture on a button
    spoken: Callable[[Face], Text | str] = str
    copies: Mapping[Face, int] | None = None  # None if they never run out
    middle: Point = (0, 0)  # of a picture
    chosen_from: "Stock | None" = None  # these only point out pieces of that stock, which stay put

    def faces(self) -> list[Face]:
        return [face for page in self.pages for face in page]


class Heap(NamedTuple):
    """Pieces that lie in one place."""

    name: Text
    stock: Stock
    held: Faces
    put: Callable[[Faces], State]
    drawn_as: Mapping[str, int] = {}  # to be dragged: ids of the board's pieces, and which each is
    room: int = 999  # in a full heap, a new piece takes the place of the last
    is_home: bool = False  # the stock's other heaps take from this one, and give back to it


class Amount(NamedTuple):
    """A number that goes up and down in steps."""

    name: Text
    value: int
    put: Callable[[int], State]
    steps: Sequence[int]
    high: int
    low: int = 0
    picture: Callable[[int], tuple[Shape, ...]] | None = None  # of a step, such as a chip


class Switch(NamedTuple):
    """A button that changes the position, and is lit while what it says is true."""

    id: str
    label: Text
    pressed: Callable[[], State]
    is_on: bool = False


class Spot(NamedTuple):
    id: str
    name: Text
    areas: Sequence[Area]
    parts: Sequence[Heap | Amount] = ()
    switches: Sequence[Switch] = ()
    keys: Sequence[str] = ()  # of the setup, such as "bets (Ana)" or "oven": their faults show here


class Sheet(NamedTuple):
    """A face-up board without its buttons, and its spots."""

    scene: Scene
    spots: Sequence[Spot]
    likeliest: str  # the id of the spot to begin at


Editing = Callable[[Any, Space], Sheet]


def in_pages(faces: Sequence[object], size: int = 14) -> list[Faces]:
    return [tuple(map(str, faces[first : first + size])) for first in range(0, len(faces), size)]


def numbered(ids: Sequence[str]) -> dict[str, int]:
    """For `Heap.drawn_as`, where each piece held has a picture on the board."""
    return {id: number for number, id in enumerate(ids)}


def area_of(*pieces: Piece) -> Area:
    """The rectangle round these pieces, apart from their words."""
    corners = [
        (piece.x + piece.scale * x, piece.y + piece.scale * y)
        for piece in pieces
        for left, top, right, bottom in (
            bounds(s) for s in piece.shapes if not isinstance(s, Label)
        )
        for x, y in ((left, top), (right, bottom))
    ]
    xs, ys = zip(*corners, strict=True)
    return Area(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def cut_at(scene: Scene, height: float) -> Scene:
    """The top of a board. The tray covers the rest."""
    return replace(scene, height=round(height))
