"""Lighting one component of a board."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Piece, Rectangle, Scene, Shape, bounds

VEIL = "#071416a0"
AIR = 4  # between a component and its ring


def area_of(scene: Scene, patterns: Sequence[str]) -> Area | None:
    """Find the area around the pieces whose ids match, if there are any."""
    xs, ys = [], []
    for piece in scene.pieces:
        if any(fnmatchcase(piece.id, pattern) for pattern in patterns):
            for left, top, right, bottom in map(bounds, piece.shapes):
                xs += [piece.x + piece.scale * left, piece.x + piece.scale * right]
                ys += [piece.y + piece.scale * top, piece.y + piece.scale * bottom]
    if not xs:
        return None
    x, y = round(max(min(xs) - AIR, 3)), round(max(min(ys) - AIR, 3))
    right, bottom = min(max(xs) + AIR, scene.width - 3), min(max(ys) + AIR, scene.height - 3)
    return Area(x, y, round(right - x), round(bottom - y))


def lit(scene: Scene, patterns: Sequence[str], dims_the_rest: bool) -> Scene:
    if not (area := area_of(scene, patterns)):
        return scene
    shapes: list[Shape] = []
    if dims_the_rest:
        shapes += [
            Rectangle(0, 0, scene.width, area.y, VEIL),
            Rectangle(0, area.y, area.x, area.height, VEIL),
            Rectangle(area.right, area.y, scene.width - area.right, area.height, VEIL),
            Rectangle(0, area.bottom, scene.width, scene.height - area.bottom, VEIL),
        ]
    shapes += [Rectangle(*area, "", 6, art.INK, 6), Rectangle(*area, "", 6, art.PAPER, 3)]
    return replace(scene, pieces=[*scene.pieces, Piece("pointer", 0, 0, tuple(shapes))])
