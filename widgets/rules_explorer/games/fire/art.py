"""The coals, devils, chips and oven. Each is drawn around (0, 0)."""

from functools import cache
from math import cos, sin, sqrt, tau

from rules_explorer.drawing.art import INK, PAPER, SHADOW, SHINE, star
from rules_explorer.drawing.scene import Disc, Label, Line, Point, Polygon, Rectangle, Shape
from rules_kernel.fire.pieces import CHIPS, DEVIL, FULL_OVEN, Oven

COAL_RADIUS = 16
OVEN_RADIUS = 108
COAL_SPACING = 12.1
GOLDEN_ANGLE = 2.39996
EMBERS = {100: "#fff3b0", 75: "#ffe07a", 50: "#ffc857", 25: "#fbaa4c", 20: "#f2994a", 10: "#e58a4e"}
CHIP_COLOURS = dict(
    zip(
        CHIPS,
        ("#c9a7eb", "#dd8fbc", "#ee8a55", "#f0e442", "#4fcfa8", "#7cc4ee", "#f2f2f2"),
        strict=True,
    )
)
TALLEST_STACK = 6


@cache
def coal(value: int) -> tuple[Shape, ...]:
    shadow = Disc(1, 2, COAL_RADIUS, SHADOW)
    if value != DEVIL:
        face = Disc(0, 0, COAL_RADIUS - 1, EMBERS[value], "#2a1710", 2.5)
        return shadow, face, Label(0, 0, str(value), INK, 14, bold=True, width=25)
    mirrored: list[Shape] = []
    for side in -1, 1:
        horn = (5 * side, -13), (14 * side, -20), (13 * side, -7)
        eye = (2 * side, -1), (10 * side, -6), (8 * side, 1)
        mirrored += [Polygon(horn, PAPER, INK), Polygon(eye, "#fff3b0")]
    grin = Polygon(((-8, 5), (0, 7), (8, 5), (4, 10), (-4, 10)), INK)
    return shadow, Disc(0, 0, COAL_RADIUS - 1, "#d32b1e", "#4a0d08", 2), *mirrored, grin


FACE_DOWN: tuple[Shape, ...] = (
    Disc(0, 0, COAL_RADIUS, "#26211f", "#0d0a09", 2),
    Line(((-9, -3), (-3, -8), (4, -9)), "#6b5f59", 2.5),
)


def slot(number: int) -> Point:
    """Where a coal lies. Low numbers are in the middle, so the heap shrinks towards the mouth."""
    reach, angle = COAL_SPACING * sqrt(number + 0.5), number * GOLDEN_ANGLE
    return round(reach * cos(angle), 1), round(reach * sin(angle), 1)


def heap_scale(full: Oven) -> float:
    """More coals than the box has are drawn smaller, so that they fit in the oven."""
    return min(1, sqrt(sum(FULL_OVEN) / sum(full)))


@cache
def oven() -> tuple[Shape, ...]:
    ways = [(cos(n * tau / 20), sin(n * tau / 20)) for n in range(20)]
    inner = OVEN_RADIUS - 10
    joints = [
        Line(tuple((round(r * x, 1), round(r * y, 1)) for r in (inner, OVEN_RADIUS)), "#3a2f2b", 2)
        for x, y in ways
    ]
    return (
        Disc(2, 4, OVEN_RADIUS + 1, SHADOW),
        Disc(0, 0, OVEN_RADIUS, "#85736a", "#2b2320", 2),
        *joints,
        Disc(0, 0, inner, "#8f2311", "#2b2320", 2),
        Polygon(star(0, 0, inner - 3, 0.8, 13), "#d4511a"),
        Polygon(star(0, 0, 72, 0.74, 9), "#f58a1f"),
        Polygon(star(0, 0, 42, 0.7, 7), "#ffd04d"),
    )


@cache
def chip(value: int) -> tuple[Shape, ...]:
    """Seen from above, as a button 44 across."""
    notches = [
        Line(tuple((round(r * cos(a), 1), round(r * sin(a), 1)) for r in (17.5, 19.5)), INK, 3)
        for a in (n * tau / 8 for n in range(8))
    ]
    return (
        Disc(0, 3, 22, SHADOW),
        Disc(0, 0, 22, CHIP_COLOURS[value], INK, 1.5),
        *notches,
        Disc(0, 0, 15, SHINE),
        Label(0, 0, str(value), INK, 15, bold=True, width=28),
    )


def stack(amount: int, x: float = 0) -> tuple[Shape, ...]:
    """An amount in the fewest chips, seen from the side."""
    values: list[int] = []
    for value in CHIPS:
        count, amount = divmod(amount, value)
        values += [value] * min(count, TALLEST_STACK)
    values = values[:TALLEST_STACK]
    shapes: list[Shape] = []
    for level, value in enumerate(values):
        y = 2 * len(values) - 4 * level - 3
        shapes += [Disc(x, y + drop, 12, CHIP_COLOURS[value], INK, squash=0.5) for drop in (4, 0)]
    return tuple(shapes)


SECRET_BET: tuple[Shape, ...] = (
    Rectangle(-15, -13, 30, 26, "#8f5e38", 9, INK, 1.5),
    Polygon(((-5, -12), (-9, -18), (9, -18), (5, -12)), "#8f5e38", INK, 1.5),
    Label(0, 0, "?", PAPER, 17, bold=True),
)
