"""Painting scenes on ipycanvas. This is the only code that touches the canvas."""

import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, tau

from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager

from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.scene import Bounds, Box, Disc, Label, Line, Piece, Scene, Shape, bounds

DENSITY = 2  # canvas pixels to a CSS pixel, for sharp screens
FRAMES_A_SECOND = 40
MOST_PATCHES = 24
FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif'


class Painter:
    """Repaints only what changed, and lets the browser time the frames of an animation."""

    def __init__(self, scene: Scene) -> None:
        # A manager of our own, in place of the one that ipycanvas shares: it holds commands until
        # we flush them, and this board's pauses between frames delay no other board.
        self._manager = _CanvasManager(caching=True)
        self.canvas = Canvas(_canvas_manager=self._manager)
        self.scene = scene
        self._fit()
        self._painted: Sequence[Piece] | None = None  # None until a browser is there
        self._busy_until = 0.0
        self._styles: dict[str, object] = {}
        self.canvas.on_client_ready(self.repaint)

    def repaint(self) -> None:
        """A canvas is blank in every new page, also after a reload."""
        self._painted = ()
        self._paint(self.scene.pieces)
        self._send()

    def show(self, scene: Scene, seconds: float = 0, backward: bool = False) -> float:
        """Move to a scene over about `seconds`, and say how long that will really take."""
        old, self.scene = self.scene, scene
        if (old.width, old.height) != (scene.width, scene.height):
            self._fit()
            self.repaint()
        if self._painted is None:
            return 0
        # Queued frames cannot be called back, so never add to an animation that is still running.
        count = round(seconds * FRAMES_A_SECOND) if time.monotonic() >= self._busy_until else 0
        if backward:
            between = frames(scene.pieces, old.pieces, count)[::-1]
        else:
            between = frames(old.pieces, scene.pieces, count)
        for pieces in between:
            self._paint(pieces)
            self.canvas.sleep(800 / FRAMES_A_SECOND)  # the rest of a frame's time goes on painting
            if pieces is between[0]:
                self._send()  # the browser starts while we work out the others
        self._paint(scene.pieces)
        self._send()
        if between:
            self._busy_until = time.monotonic() + 0.8 * seconds
        return seconds if between else 0

    def _fit(self) -> None:
        self.canvas.width = self.scene.width * DENSITY
        self.canvas.height = self.scene.height * DENSITY

    def _send(self) -> None:
        self._manager.flush()
        # A reloaded page has no canvas selected, so make each batch select ours again.
        self._manager._current_canvas = None

    def _paint(self, pieces: Sequence[Piece]) -> None:
        patches = changed_areas(self._painted or (), pieces)
        self._painted = pieces
        if not patches:
            return
        canvas = self.canvas
        canvas.save()
        canvas.begin_path()
        for left, top, right, bottom in patches:
            canvas.rect(*(DENSITY * n for n in (left, top, right - left, bottom - top)))
        canvas.clip()
        self._styles = {}
        self._style(line_join="round", line_cap="round", text_baseline="middle")
        for piece in pieces:
            if _touches(_placed(_outline(piece.shapes), piece), patches):
                self._paint_piece(piece, patches)
        canvas.restore()

    def _paint_piece(self, piece: Piece, patches: Sequence[Bounds]) -> None:
        size = DENSITY * piece.scale
        self.canvas.set_transform(
            size * piece.narrowing, 0, 0, size, DENSITY * piece.x, DENSITY * piece.y
        )
        self._style(global_alpha=piece.opacity)
        for shape in piece.shapes:
            if _touches(_placed(_outline((shape,)), piece), patches):
                self._paint_shape(shape)

    def _paint_shape(self, shape: Shape) -> None:
        canvas = self.canvas
        if isinstance(shape, Label):
            font = f"{700 if shape.bold else 400} {shape.size}px {FONT}"
            self._style(font=font, fill_style=shape.fill, text_align=shape.align)
            canvas.fill_text(shape.directed(), shape.x, shape.y + 1, shape.width or None)
            return
        canvas.begin_path()
        if isinstance(shape, Disc):
            canvas.ellipse(shape.x, shape.y, shape.radius, shape.radius * shape.squash, 0, 0, tau)
        elif isinstance(shape, Box):
            self._trace_box(shape)
        else:
            for point in shape.points:
                canvas.line_to(*point)
        if not isinstance(shape, Line):
            if shape.edge:
                canvas.close_path()
            if shape.fill:
                self._style(fill_style=shape.fill)
                canvas.fill()
        if shape.edge:
            self._style(stroke_style=shape.edge, line_width=shape.edge_width)
            canvas.stroke()

    def _trace_box(self, box: Box) -> None:
        left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
        corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
        self.canvas.move_to((left + right) / 2, top)
        for corner, onward in pairwise(corners):
            self.canvas.arc_to(*corner, *onward, min(box.radius, box.width / 2, box.height / 2))

    def _style(self, **styles: object) -> None:
        for name, value in styles.items():
            if self._styles.get(name) != value:
                self._styles[name] = value
                setattr(self.canvas, name, value)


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
