"""The look of a tile. Each colour has a symbol too."""

from functools import cache
from math import cos, sin

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Disc, Label, Line, Polygon, Rectangle, Shape
from rules_kernel.rummikub.pieces import HIDDEN, JOKER, NUMBER, Tile, Tiles

WIDTH, HEIGHT = 42, 54  # with the gap between neighbours
NUMERAL = 25
IVORY, IVORY_SIDE = "#fffaf0", "#c9b995"
JOKER_FACE, JOKER_SIDE, JOKER_INK = "#f1e5ff", "#a184cc", "#5b2d9e"
BACK = "#e6d5ae"
INKS = {"R": "#cf2e14", "B": "#0b66c3", "Y": "#8c6000", "K": art.INK}
WRONG, OWN, HINTED = "#ff9a62", "#3cc796", "#45b4ff"  # marks
MIDDLE = WIDTH / 2


def symbol(colour: str, x: float, y: float, radius: float = 5.5) -> Shape:
    if colour == "Y":
        return Polygon(art.star(x, y + 0.5, 1.45 * radius, 0.5), art.GOLD, INKS["Y"])
    return art.emblem({"B": 0, "R": 1, "K": 3}[colour], x, y, radius, INKS[colour], "")


def _smile(x: float, y: float, radius: float) -> tuple[Shape, ...]:
    angles = (0.5 + step * 0.357 for step in range(7))
    mouth = tuple((x + 0.6 * radius * cos(a), y + 0.6 * radius * sin(a)) for a in angles)
    eyes = (Disc(x + side * radius, y - radius / 4, radius / 7, IVORY) for side in (-0.36, 0.36))
    return Disc(x, y, radius, JOKER_INK), *eyes, Line(mouth, IVORY, radius / 7)


@cache
def tile(
    face: Tile, stands_for: Tiles = (), mark: str = "", height: int = HEIGHT
) -> tuple[Shape, ...]:
    """A tile with its top left corner at the origin. A mark rings and tints it."""
    top, side = {JOKER: (JOKER_FACE, JOKER_SIDE), HIDDEN: (BACK, IVORY_SIDE)}.get(
        face, (IVORY, IVORY_SIDE)
    )
    face_up = Rectangle(1.5, 1, WIDTH - 3, height - (6 if height == HEIGHT else 4), top, 6)
    body: tuple[Shape, ...] = Rectangle(1.5, 4, WIDTH - 3, height - 5, side, 6), face_up
    if mark == OWN:  # many tiles can have this mark, so it is a quiet one
        body = (
            Rectangle(1.5, 4, WIDTH - 3, height - 3, OWN, 6),
            face_up._replace(edge=OWN, edge_width=1.5),
        )
    elif mark:
        ring = Rectangle(-2.5, -3, WIDTH + 5, height + 6, mark, 10)
        body = ring, *body, face_up._replace(fill=f"{mark}40")
    return body + _markings(face, stands_for, height)


def _markings(face: Tile, stands_for: Tiles, height: int) -> tuple[Shape, ...]:
    middle, foot, size = (25, 39, 1.0) if height == HEIGHT else (20, 31, 0.85)

    def numeral(of: Tile, ink: str) -> Label:
        y = 17 if height == HEIGHT else 13
        return Label(MIDDLE, y, str(NUMBER[of]), ink, round(NUMERAL * size), True, width=WIDTH - 8)

    if face == HIDDEN:
        return (Disc(MIDDLE, middle, 9, "", IVORY_SIDE, 2),)
    if face != JOKER:
        return numeral(face, INKS[face[0]]), symbol(face[0], MIDDLE, foot, 5.5 * size)
    if not stands_for:
        return _smile(MIDDLE, middle, 15)
    first, smile = stands_for[0], _smile(12.5, foot, 8 * size)
    if len(stands_for) == 1:
        return numeral(first, INKS[first[0]]), *smile, symbol(first[0], 30, foot, 5 * size)
    # In a group it may be any of the missing colours.
    spots = [(26, -3), (34, 3)] if len(stands_for) == 2 else [(25, -4), (34, -3), (29, 4)]
    options = (
        symbol(one[0], x, foot + down, 3.6)
        for one, (x, down) in zip(stands_for, spots, strict=True)
    )
    return numeral(first, JOKER_INK), *smile, *options
