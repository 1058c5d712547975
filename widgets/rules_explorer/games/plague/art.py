"""The cards, their signs and the colour cycle. Each is drawn around (0, 0)."""

from functools import cache
from math import atan2, cos, pi, sin, tau

from rules_explorer.drawing.art import GOLD, INK, MUTED, PAPER, SHADOW, star
from rules_explorer.drawing.scene import Disc, Label, Line, Point, Polygon, Rectangle, Shape
from rules_explorer.drawing.space import Space
from rules_kernel.plague.pieces import (
    BEATEN_BY,
    BLUE,
    FORTRESS,
    GREEN,
    PLAGUE,
    PRIEST,
    RED,
    SUIT_NAMES,
    Card,
)
from rules_kernel.text import Text, _, shown_name

WIDTH, HEIGHT = 64, 90
SMALL_WIDTH, SMALL_HEIGHT = 30, 46
BACK = "#5a2a3a"
# Each suit's ink and face. Its sign tells it apart without colour.
INKS = {
    RED: "#c23a0c",
    GREEN: "#087a56",
    BLUE: "#1463a6",
    PLAGUE: PAPER,
    PRIEST: "#7a5410",
    FORTRESS: "#39404d",
}
FACES = {
    RED: "#ffeadb",
    GREEN: "#e6f6e4",
    BLUE: "#e2f0fb",
    PLAGUE: "#5b3590",
    PRIEST: "#fff0b8",
    FORTRESS: "#d5d8de",
}


def text_size(space: Space) -> int:
    return 12 if space.upright else 14


@cache
def sign(suit: str, x: float, y: float, size: float) -> tuple[Shape, ...]:
    """A trumpet, flower, shell, skull, chalice or tower that reaches `size` from its middle."""
    ink, face = INKS[suit], FACES[suit]

    def at(*points: Point) -> tuple[Point, ...]:
        return tuple((round(x + size * a, 1), round(y + size * b, 1)) for a, b in points)

    def disc(a: float, b: float, radius: float, fill: str) -> Disc:
        return Disc(*at((a, b))[0], size * radius, fill)

    def mirrored(*half: Point) -> Polygon:
        return Polygon(at(*half, *((-a, b) for a, b in reversed(half))), ink)

    if suit == RED:
        top = (-1.1, -0.3), (-0.9, -0.13), (0.1, -0.15), (0.6, -0.35), (1.05, -0.8)
        loop = Line(at((-0.55, 0), (-0.55, 0.6), (0.2, 0.6), (0.2, 0)), ink, size / 5)
        return loop, Polygon(at(*top, *((a, -b) for a, b in reversed(top))), ink)
    if suit == GREEN:
        turns = [n * tau / 5 for n in range(5)]
        petals = (disc(0.6 * sin(turn), -0.6 * cos(turn), 0.42, ink) for turn in turns)
        return *petals, disc(0, 0, 0.28, face)
    if suit == BLUE:
        rim = [(1.05 * sin(n * pi / 8), 0.15 - cos(n * pi / 8)) for n in range(5)]
        ribs = (
            Line(at((0, 0.6), (a, b)), face, size / 10)
            for a, b in ((-0.55, -0.4), (0, -0.65), (0.55, -0.4))
        )
        return mirrored(*rim, (0.25, 0.65), (0.45, 0.95)), *ribs
    if suit == PLAGUE:
        eyes = (disc(side * 0.36, -0.1, 0.25, face) for side in (-1, 1))
        teeth = (Line(at((a, 0.6), (a, 0.95)), face, size / 10) for a in (-0.17, 0.17))
        return disc(0, -0.2, 0.85, ink), mirrored((0.5, 0.3), (0.45, 0.95)), *eyes, *teeth
    if suit == PRIEST:
        cup = (0.75, -0.9), (0.65, -0.25), (0.15, 0.15), (0.13, 0.65), (0.6, 0.95)
        return (mirrored(*cup),)
    wall = (0.17, -0.95), (0.17, -0.6), (0.48, -0.6), (0.48, -0.95), (0.85, -0.95), (0.85, -0.3)
    gate = Polygon(at((-0.22, 0.96), (-0.22, 0.35), (0, 0.15), (0.22, 0.35), (0.22, 0.96)), face)
    return mirrored(*wall, (0.62, -0.1), (0.7, 0.95)), gate


def _blank(width: float, height: float, fill: str, radius: float = 7) -> tuple[Shape, ...]:
    return (
        Rectangle(1 - width / 2, 2 - height / 2, width, height, SHADOW, radius),
        Rectangle(-width / 2, -height / 2, width, height, fill, radius, INK),
    )


def worth(points: int) -> str:
    return f"{points:+}" if points else "0"


def face(card: Card, width: float = WIDTH, height: float = HEIGHT) -> tuple[Shape, ...]:
    """As in the box: the power top left, and the points bottom right."""
    name = shown_name(card.name) or ("" if card.power else str(SUIT_NAMES[card.suit]))
    return _face(card, name, width) if height == HEIGHT else _low_face(card, name, width, height)


@cache
def _face(card: Card, name: str, width: float) -> tuple[Shape, ...]:
    ink, left, right = INKS[card.suit], 5 - width / 2, width / 2 - 4
    shapes = [*_blank(width, HEIGHT, FACES[card.suit])]
    if card.power:
        shapes.append(Label(left, -30, str(card.power), ink, 22, True, "left"))
    if name:
        shapes.append(Label(0, 16 if card.power else -31, name, ink, 14, True, width=width - 6))
    shapes += (
        sign(card.suit, 0, -6, 11)
        if card.name and card.power
        else sign(card.suit, 0, 1, min(17, width / 3))
    )
    if card.bonuses:
        shapes.append(Polygon(star(left + 5, 34, 7, 0.5), GOLD, INK))
    shapes.append(Rectangle(right - 27, 25, 28, 17, INK, 6))
    shapes.append(Label(right - 13, 33, worth(card.points), PAPER, 14, True, width=26))
    return tuple(shapes)


@cache
def _low_face(card: Card, name: str, width: float, height: float) -> tuple[Shape, ...]:
    """The sign moves up beside the power, unless it has the middle to itself."""
    ink, left, right = INKS[card.suit], 4 - width / 2, width / 2 - 3
    top, foot = 13 - height / 2, height / 2 - 11
    shapes = [*_blank(width, height, FACES[card.suit], 6)]
    size = min(10, width / 6)
    if card.power:
        room = width - 2.2 * size - 9
        shapes.append(Label(left, top - 1, str(card.power), ink, 19, True, "left", room))
    if name or height < 64:
        shapes += sign(card.suit, right - size - 1 if card.power else 0, top + 1, size)
    else:
        shapes += sign(card.suit, 0, 1, min(width / 3, height / 2 - 21))
    if name:
        shapes.append(Label(0, 1, name, ink, 12, width=width - 4))
    if card.bonuses:
        shapes.append(Polygon(star(left + 3, foot, 6, 0.5), GOLD, INK))
    shapes.append(Rectangle(right - 25, foot - 7.5, 25, 16, INK, 6))
    shapes.append(Label(right - 12.5, foot, worth(card.points), PAPER, 13, True, width=23))
    return tuple(shapes)


@cache
def small(card: Card, points: int | None = None) -> tuple[Shape, ...]:
    """Its sign and power; and below them, on top of a pile, what it scores."""
    ink = INKS[card.suit]
    if points is None:
        shapes = [
            *_blank(19, 32, FACES[card.suit], 3),
            *sign(card.suit, 0, 8 * bool(card.power), 6),
        ]
        return *shapes, Label(0, -7, str(card.power or ""), ink, 14, True, width=17)
    return (
        *_blank(SMALL_WIDTH, SMALL_HEIGHT, FACES[card.suit], 4),
        *sign(card.suit, 0, 0 if card.power else -8, 6 if card.power else 9),
        Label(0, -15, str(card.power or ""), ink, 14, True),
        Rectangle(-14, 7, 28, 15, INK, 3),
        Label(0, 14, worth(points), GOLD if card.bonuses else PAPER, 14, True, width=26),
    )


SMALL_BACK: tuple[Shape, ...] = (
    *_blank(19, 32, BACK, 3),
    Polygon(((0, -8), (5, 0), (0, 8), (-5, 0)), "#c98ba0"),
)


def slot(width: float, height: float) -> Shape:
    return Rectangle(-width / 2, -height / 2, width, height, "", 7, "#ffffff30", 1.5)


def ring(width: float, height: float) -> Shape:
    return Rectangle(-width / 2 - 2, -height / 2 - 2, width + 4, height + 4, "", 9, GOLD, 3)


def cycle(suit: str | None, worded: bool) -> tuple[Shape, ...]:
    """Each arrow points at the colour that is beaten. The one that beats the suit is lit."""
    spots = {RED: (0, -34), GREEN: (42, 30), BLUE: (-42, 30)}
    shapes: list[Shape] = []
    for beaten, beater in BEATEN_BY.items():
        shapes += _arrow(spots[beater], spots[beaten], GOLD if beaten == suit else MUTED)
    for colour, (x, y) in spots.items():
        edge = GOLD if colour == suit else INK
        shapes += [
            Disc(x, y, 17, FACES[colour], edge, 3 if colour == suit else 1),
            *sign(colour, x, y, 10),
        ]
    if worded:
        shapes.append(Label(0, 8, str(_("beats")), MUTED, width=40))
    return tuple(shapes)


def what_beats(suit: str | None) -> Text:
    if not suit:
        return _("No suit yet")
    return _("{beater} beats {suit}", beater=SUIT_NAMES[BEATEN_BY[suit]], suit=SUIT_NAMES[suit])


def _arrow(start: Point, end: Point, ink: str) -> list[Shape]:
    turn = atan2(end[1] - start[1], end[0] - start[0])

    def beyond(point: Point, along: float, aside: float = 0) -> Point:
        x, y = along * cos(turn) - aside * sin(turn), along * sin(turn) + aside * cos(turn)
        return round(point[0] + x, 1), round(point[1] + y, 1)

    head = beyond(end, -20), beyond(end, -31, 6), beyond(end, -31, -6)
    return [Line((beyond(start, 23), beyond(end, -29)), ink, 3), Polygon(head, ink)]
