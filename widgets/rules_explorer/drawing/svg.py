"""Painting shapes as SVG, which is sharp on any screen, and which a browser can move by itself."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from rules_explorer.drawing import lettering
from rules_explorer.drawing.scene import Disc, Label, Line, Polygon, Rectangle, Scene, Shape

ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def painted(shapes: Iterable[Shape]) -> str:
    return "".join(_label(it) if isinstance(it, Label) else _figure(it) for it in shapes)


def still(scene: Scene, description: str) -> Markup:
    """Paint a whole scene as one picture, for a page of HTML."""
    pieces = "".join(
        f'<g transform="translate({piece.x:.1f} {piece.y:.1f}) scale({piece.scale:.2f})" '
        f'opacity="{piece.opacity}">{painted(piece.shapes)}</g>'
        for piece in scene.pieces
    )
    picture = Markup(
        '<svg class="rx-drawn" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>'
    )
    return picture.format(scene.width, scene.height, description, Markup(pieces))


def _label(label: Label) -> str:
    """Not cached, as its direction depends on the language in use."""
    is_long = 0 < label.width < lettering.length(label.text, label.size, label.bold)
    squeezed = f' textLength="{label.width:.0f}" lengthAdjust="spacingAndGlyphs"' * is_long
    return (
        f'<text x="{label.x:.1f}" y="{label.y + 0.36 * label.size:.1f}" fill="{label.fill}" '
        f'font-size="{label.size}" font-weight="{700 if label.bold else 400}" '
        f'text-anchor="{ANCHORS[label.align]}"{squeezed}>{escape(label.directed())}</text>'
    )


@lru_cache(maxsize=2048, typed=True)
def _figure(shape: Rectangle | Disc | Polygon | Line) -> str:
    if isinstance(shape, Disc):
        outline = f'ellipse cx="{shape.x:.1f}" cy="{shape.y:.1f}" rx="{shape.radius:.1f}"'
        outline += f' ry="{shape.radius * shape.squash:.1f}"'
    elif isinstance(shape, Rectangle):
        outline = f'rect x="{shape.x:.1f}" y="{shape.y:.1f}" rx="{shape.radius:g}"'
        outline += f' width="{shape.width:.1f}" height="{shape.height:.1f}"'
    else:
        points = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in shape.points)
        outline = f'{"polyline" if isinstance(shape, Line) else "polygon"} points="{points}"'
    fill = "" if isinstance(shape, Line) else shape.fill
    edge = f' stroke="{shape.edge}" stroke-width="{shape.edge_width:g}"' * bool(shape.edge)
    return f'<{outline} fill="{fill or "none"}"{edge}/>'
