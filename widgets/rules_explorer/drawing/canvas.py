"""Painting scenes on ipycanvas. This is the only code that touches the canvas."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager
from ipycanvas.utils import commands_to_buffer

from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.scene import (
    Bounds,
    Disc,
    Label,
    Line,
    Piece,
    Polygon,
    Rectangle,
    Scene,
    Shape,
    bounds,
)

FRAMES_A_SECOND = 40
MOST_PATCHES = 24
MOST_DENSITY = 3  # the browser's work grows with its square
FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif'

Command = tuple[int, tuple[object, ...]]


class Painter:
    """Repaints only what changed, and lets the browser time the frames of an animation."""

    def __init__(self, scene: Scene) -> None:
        # A manager of our own, in place of the one that ipycanvas shares, so that this board's
        # pauses between frames delay no other board.
        self._manager = _CanvasManager()
        # The page asks for its painting once it can say how dense its screen is.
        self.canvas = Canvas(width=scene.width, height=scene.height, _canvas_manager=self._manager)
        self.scene = scene
        self.density = 1.0  # canvas pixels to a unit of the scene
        self._painted: Sequence[Piece] | None = None  # None until a browser is there
        self._busy_until = 0.0

    def repaint(self, pixels: float | None = None) -> None:
        """A canvas is blank in every new page. `pixels` is how many the screen has across it."""
        if pixels:
            self.density = min(max(1, pixels / self.scene.width), MOST_DENSITY)
        with self.canvas.hold_sync():
            self.canvas.width = round(self.scene.width * self.density)
            self.canvas.height = round(self.scene.height * self.density)
        self._painted = ()
        self._send([self.scene.pieces])

    def show(self, scene: Scene, seconds: float = 0, backward: bool = False) -> float:
        """Move to a scene over about `seconds`, and say how long that will really take."""
        old, self.scene = self.scene, scene
        if (old.width, old.height) != (scene.width, scene.height):
            self.repaint()
        if self._painted is None:
            return 0
        # Queued frames cannot be called back, so never add to an animation that is still running.
        count = round(seconds * FRAMES_A_SECOND) if time.monotonic() >= self._busy_until else 0
        if backward:
            between = frames(scene.pieces, old.pieces, count)[::-1]
        else:
            between = frames(old.pieces, scene.pieces, count)
        self._send(between[:1], pausing=True)  # the browser starts while we work out the others
        if between:
            time.sleep(0.002)  # lets the kernel's sending thread have its turn first
        self._send([*between[1:], scene.pieces])
        if between:
            self._busy_until = time.monotonic() + 0.8 * seconds
        return seconds if between else 0

    def _send(self, pictures: Sequence[Sequence[Piece]], pausing: bool = False) -> None:
        """One whole message, so that an interrupt cannot leave the canvas half painted."""
        commands: list[Command] = []
        painted = self._painted or ()
        for number, pieces in enumerate(pictures, 1):
            commands += _painting(pieces, changed_areas(painted, pieces), self.density)
            if pausing or number < len(pictures):  # the rest of a frame's time goes on painting
                commands.append(_do("sleep", 800 / FRAMES_A_SECOND))
            painted = pieces
        if commands:
            self._painted = ()  # unknown until the message has gone
            # A reloaded page has no canvas selected, so each message selects ours again.
            select = _do("switchCanvas", f"IPY_MODEL_{self.canvas.model_id}")
            described, packed = commands_to_buffer([select, *commands])
            self._manager.send(described, [packed])
        self._painted = painted


def _do(name: str, *arguments: object) -> Command:
    """Canvas's own methods check and announce every colour, which takes most of a frame's time."""
    return COMMANDS[name], tuple(round(a, 3) if isinstance(a, float) else a for a in arguments)


def _set(**styles: object) -> Iterator[Command]:
    return (_do("set", Canvas.ATTRS[name], value) for name, value in styles.items())


def _painting(pieces: Sequence[Piece], patches: Sequence[Bounds], density: float) -> list[Command]:
    if not patches:
        return []
    patches = [_on_whole_pixels(patch, density) for patch in patches]
    commands = [_do("save"), _do("beginPath")]
    for left, top, right, bottom in patches:
        commands.append(
            _do("rect", *(density * n for n in (left, top, right - left, bottom - top)))
        )
    commands += [_do("clip"), *_set(line_join="round", line_cap="round", text_baseline="middle")]
    styles: dict[object, object] = {}
    setting = COMMANDS["set"]
    for piece in pieces:
        if _touches(_placed(_outline(piece.shapes), piece), patches):
            for command in _piece_in(piece, patches, density):
                if command[0] == setting:
                    name, value = command[1]
                    if styles.get(name) == value:
                        continue
                    styles[name] = value
                commands.append(command)
    return [*commands, _do("restore")]


def _on_whole_pixels(area: Bounds, density: float) -> Bounds:
    """A patch that ends within a pixel would leave a seam."""
    left, top = (floor(edge * density) / density for edge in area[:2])
    right, bottom = (ceil(edge * density) / density for edge in area[2:])
    return left, top, right, bottom


def _piece_in(piece: Piece, patches: Sequence[Bounds], density: float) -> Iterator[Command]:
    size, x, y = density * piece.scale, density * piece.x, density * piece.y
    yield _do("setTransform", size * piece.narrowing, 0, 0, size, x, y)
    yield from _set(global_alpha=piece.opacity)
    for shape in piece.shapes:
        if _touches(_placed(_outline((shape,)), piece), patches):
            yield from _label(shape) if isinstance(shape, Label) else _figure(shape)


def _label(label: Label) -> Iterator[Command]:
    """Not cached, as its direction depends on the language in use."""
    font = f"{700 if label.bold else 400} {label.size}px {FONT}"
    yield from _set(font=font, fill_style=label.fill, text_align=label.align)
    squeezed = [label.width] if label.width else []
    yield _do("fillText", label.directed(), label.x, label.y + 1, *squeezed)


@lru_cache(maxsize=2048, typed=True)
def _figure(shape: Rectangle | Disc | Polygon | Line) -> tuple[Command, ...]:
    commands = [_do("beginPath")]
    if isinstance(shape, Disc):
        tall = shape.radius * shape.squash
        commands.append(_do("ellipse", shape.x, shape.y, shape.radius, tall, 0, 0, 7))  # over 2π
    elif isinstance(shape, Rectangle):
        left, top, right, bottom = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
        corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
        radius = min(shape.radius, shape.width / 2, shape.height / 2)
        commands.append(_do("moveTo", (left + right) / 2, top))
        commands += [_do("arcTo", *corner, *onward, radius) for corner, onward in pairwise(corners)]
    else:
        commands += [_do("lineTo", *point) for point in shape.points]
    if not isinstance(shape, Line):
        if shape.edge:
            commands.append(_do("closePath"))
        if shape.fill:
            commands += [*_set(fill_style=shape.fill), _do("fill")]
    if shape.edge:
        commands += [*_set(stroke_style=shape.edge, line_width=shape.edge_width), _do("stroke")]
    return tuple(commands)


def changed_areas(old: Sequence[Piece], new: Sequence[Piece]) -> list[Bounds]:
    """Rectangles, on whole pixels, outside which the two frames look the same."""
    changed = set(old) ^ set(new)
    stayed = ([piece for piece in frame if piece not in changed] for frame in (old, new))
    changed.update(*(pair for pair in zip(*stayed, strict=True) if pair[0] != pair[1]))  # restacked
    areas = [_placed(_outline(piece.shapes), piece) for piece in changed if piece.shapes]
    if len(areas) > MOST_PATCHES:
        areas = [_around(areas)]
    return [(floor(a) - 1, floor(b) - 1, ceil(c) + 1, ceil(d) + 1) for a, b, c, d in areas]


@lru_cache(maxsize=4096)
def _outline(shapes: tuple[Shape, ...]) -> Bounds:
    return _around([bounds(shape) for shape in shapes] or [(0, 0, 0, 0)])


def _around(areas: Sequence[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _placed(area: Bounds, piece: Piece) -> Bounds:
    left, top, right, bottom = (piece.scale * edge for edge in area)
    return piece.x + left, piece.y + top, piece.x + right, piece.y + bottom


def _touches(area: Bounds, patches: Sequence[Bounds]) -> bool:
    left, top, right, bottom = area
    return any(left <= c and a <= right and top <= d and b <= bottom for a, b, c, d in patches)
