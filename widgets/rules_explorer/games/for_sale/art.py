"""The properties, cheques and coins. Each is drawn around (0, 0)."""

from functools import cache

from rules_explorer.drawing.art import GOLD, INK, MUTED, PAPER, SHADOW
from rules_explorer.drawing.scene import Disc, Label, Line, Polygon, Rectangle, Shape

CARD_WIDTH, CARD_HEIGHT = 72, 100
CHEQUE_WIDTH, CHEQUE_HEIGHT = 72, 48
LEAST_SCALE = 0.43  # of a card whose number can still be read
MINT, MINT_INK = "#d5f0dc", "#14573c"
BACK = "#a8432a"
SKIES = ("#dcd3c0", "#d3e3d0", "#c4e2f2", "#a9d2f0", "#ffe3a3")
ROOF, WALL, STONE, GLASS = "#b8482b", "#fffaf0", "#b9b4c4", "#3f7fae"


def _windows(xs: range, ys: range) -> list[Shape]:
    return [Rectangle(x, y, 5, 6, GLASS) for x in xs for y in ys]


def _tower(x: float, top: float) -> list[Shape]:
    roof = Polygon(((x - 8, top), (x, top - 12), (x + 8, top)), ROOF, INK)
    return [
        Rectangle(x - 6, top, 12, 38 - top, STONE, 0, INK),
        roof,
        Rectangle(x - 2, top + 5, 4, 7, INK),
    ]


# From a tent to a castle, six properties each. All stand on the line y = 38.
BUILDINGS: tuple[tuple[Shape, ...], ...] = (
    (
        Polygon(((-20, 38), (0, 12), (20, 38)), "#e0a23c", INK),
        Polygon(((-6, 38), (0, 23), (6, 38)), INK),
    ),
    (
        Rectangle(-15, 20, 30, 18, "#b98452", 0, INK),
        Polygon(((-20, 21), (0, 7), (20, 21)), "#6b4a2f", INK),
        Rectangle(-4, 26, 8, 12, INK),
    ),
    (
        Rectangle(10, -2, 6, 14, STONE, 0, INK),
        Rectangle(-20, 14, 40, 24, WALL, 0, INK),
        Polygon(((-25, 15), (0, -4), (25, 15)), ROOF, INK),
        *_windows(range(-15, 11, 25), range(21, 22)),
        Rectangle(-4, 24, 8, 14, ROOF),
    ),
    (
        Rectangle(-24, 2, 48, 36, WALL, 0, INK),
        Polygon(((-27, 3), (-20, -8), (20, -8), (27, 3)), "#4d5c78", INK),
        *_windows(range(-19, 15, 11), range(7, 19, 11)),
        Rectangle(-4, 28, 8, 10, ROOF),
    ),
    (
        Rectangle(-20, 16, 40, 22, STONE, 0, INK),
        *(shape for x, top in ((-20, 8), (20, 8), (0, -1)) for shape in _tower(x, top)),
        Rectangle(-4, 26, 8, 12, INK, 3),
    ),
)


def _tier(number: int) -> int:
    return (number - 1) // 6


def _card(fill: str, edge: str = INK, edge_width: float = 1) -> tuple[Shape, ...]:
    size = CARD_WIDTH, CARD_HEIGHT
    return Rectangle(-35, -47, *size, SHADOW, 8), Rectangle(
        -36, -50, *size, fill, 8, edge, edge_width
    )


@cache
def property_card(number: int) -> tuple[Shape, ...]:
    """Its number is still 14 high at half size."""
    return (
        *_card(PAPER),
        Rectangle(-31, -16, 62, 61, SKIES[_tier(number)], 5),
        Rectangle(-31, 37, 62, 8, "#6fae62", 3),
        *BUILDINGS[_tier(number)],
        Label(0, -33, str(number), INK, 28, True),
    )


FACE_DOWN: tuple[Shape, ...] = (
    *_card(BACK),
    Rectangle(-29, -43, 58, 86, "", 5, PAPER, 1.5),
    Polygon(((-17, 18), (-17, -2), (-23, -2), (0, -22), (23, -2), (17, -2), (17, 18)), PAPER),
    Rectangle(-5, 3, 10, 15, BACK),
)
SPOTLIGHT: tuple[Shape, ...] = (Rectangle(-41, -55, 82, 111, "", 12, GOLD, 3),)


@cache
def cheque(value: int) -> tuple[Shape, ...]:
    size = CHEQUE_WIDTH, CHEQUE_HEIGHT
    return (
        Rectangle(-35, -21, *size, SHADOW, 4),
        Rectangle(-36, -24, *size, MINT, 4, MINT_INK, 1.5),
        Rectangle(-36, -24, 12, CHEQUE_HEIGHT, "#3c9a6e", 4),
        Label(6, -5, str(value), MINT_INK, 26, True),
        Line(((-16, 16), (-9, 11), (-6, 17), (1, 12), (6, 16), (28, 15)), MINT_INK, 1.2),
    )


CHEQUE_BACK: tuple[Shape, ...] = (
    Rectangle(-35, -21, CHEQUE_WIDTH, CHEQUE_HEIGHT, SHADOW, 4),
    Rectangle(-36, -24, CHEQUE_WIDTH, CHEQUE_HEIGHT, "#3c9a6e", 4, MINT_INK, 1.5),
    Disc(0, 0, 24, "", MINT, 1.5, 0.6),
)


@cache
def small_property(number: int, width: float) -> tuple[Shape, ...]:
    """A house, so that it differs from a cheque by shape as well as by colour."""
    half = width / 2
    outline = (-half, 15), (-half, -7), (0, -17), (half, -7), (half, 15)
    return Polygon(outline, SKIES[_tier(number)], INK), Label(
        0, 3, str(number), INK, 14, True, width=width - 3
    )


@cache
def small_cheque(value: int, width: float) -> tuple[Shape, ...]:
    return (
        Rectangle(-width / 2, -8, width, 23, MINT, 2, MINT_INK),
        Rectangle(-width / 2, -8, width, 4, "#3c9a6e", 2),
        Label(0, 5, str(value), MINT_INK, 14, True, width=width - 3),
    )


def coins(count: int, x: float = 0, y: float = 0) -> tuple[Shape, ...]:
    """A stack seen from the side: taller for more, but never more than four high."""
    height = min(count, 4)
    levels = (y + 1.5 * height - 3 * level - 1 for level in range(height))
    return tuple(Disc(x, level, 9, GOLD, "#7a5410", squash=0.5) for level in levels)


def gavel(x: float, y: float, fill: str = INK) -> tuple[Shape, ...]:
    head = (x - 7, y - 1), (x, y - 8), (x + 4, y - 4), (x - 3, y + 3)
    return Line(((x - 1, y - 2), (x + 7, y + 6)), fill, 2.5), Polygon(head, fill)


BANK: tuple[Shape, ...] = (
    Polygon(((-32, -14), (0, -32), (32, -14)), MUTED),
    *(Rectangle(x, -11, 8, 28, MUTED) for x in range(-27, 22, 15)),
    Rectangle(-32, 19, 62, 6, MUTED),
)
