"""The palette and the furniture that every board shares."""

import re
from collections.abc import Hashable, Sequence
from math import cos, pi, sin

from rules_explorer.drawing import lettering
from rules_explorer.drawing.scene import (
    Disc,
    Piece,
    Point,
    Polygon,
    Rectangle,
    Shape,
    Target,
)
from rules_explorer.drawing.space import WIDE, Space
from rules_kernel.state import Move
from rules_kernel.text import Text, _, shown_name

WIDTH, HEIGHT = WIDE
MARGIN = WIDE.margin

WOOD = "#4a3020"
FELT = "#17393d"
PANEL = "#21494e"
PANEL_LIT = "#2a585d"
PAPER = "#fbf3e2"
MUTED = "#c6dbd8"
INK = "#1f1a17"
GOLD = "#ffc83d"
SALMON = "#ffb199"  # words that tell of a loss, or warn
SHADOW = "#00000055"
SHINE = "#ffffff38"

# After Okabe and Ito, whose colours stay apart without colour vision. Each seat has a shape too.
BLUE, RED, YELLOW, GREEN, PINK, WHITE = SEAT_COLOURS = (
    "#56b4e9",
    "#ee6a2c",
    "#f0e442",
    "#22b98d",
    "#dd8fbc",
    "#f2f2f2",
)
BUTTON_HEIGHT = 44

Control = tuple[Piece, Target]


def table(width: int = WIDTH, height: int = HEIGHT) -> Piece:
    rim = 3 if Space(width, height).upright else 5
    felt = Rectangle(rim, rim, width - 2 * rim, height - 2 * rim, FELT, 10, "#0c2124", 2)
    return Piece("table", 0, 0, (Rectangle(0, 0, width, height, WOOD), felt))


def star(x: float, y: float, radius: float, inner: float, tips: int = 5) -> tuple[Point, ...]:
    """The corners of a star with a tip at the top; `inner` is its valleys' share of the radius."""
    reaches = [(radius * (inner if n % 2 else 1), n * pi / tips) for n in range(2 * tips)]
    return tuple((round(x + r * sin(a), 1), round(y - r * cos(a), 1)) for r, a in reaches)


def emblem(seat: int, x: float, y: float, radius: float, fill: str = "", edge: str = INK) -> Shape:
    """A seat's own shape: circle, diamond, triangle, square, star or hexagon."""
    fill = fill or SEAT_COLOURS[seat]
    if seat == 0:
        return Disc(x, y, radius, fill, edge)
    if seat == 3:
        side = 1.7 * radius
        return Rectangle(x - side / 2, y - side / 2, side, side, fill, 1, edge)
    reach, inner, tips = {1: (1.2, 1, 2), 2: (1.35, 0.5, 3), 4: (1.35, 0.5, 5), 5: (1.1, 1, 3)}[
        seat
    ]
    return Polygon(star(x, y, reach * radius, inner, tips), fill, edge)


def pawn(seat: int) -> tuple[Shape, ...]:
    """About 22 wide and 34 high, with the seat's emblem for a head."""
    body = ((-3, -5), (3, -5), (6, 7), (10, 11), (10, 14), (-10, 14), (-10, 11), (-6, 7))
    return (
        Disc(1, 14, 12, SHADOW, squash=0.3),
        Polygon(body, SEAT_COLOURS[seat], INK),
        emblem(seat, 0, -9, 7.5),
    )


def button(
    id: str,
    label: Text,
    x: float,
    y: float,
    width: float,
    *,
    move: Move | None = None,
    draft: Hashable = None,
    primary: bool = False,
    legal: bool = True,
) -> Control:
    """A button's picture and its target. One that is not legal is dim, and explains if pressed."""
    fill, edge, ink = (GOLD, "", INK) if primary else (PANEL_LIT, MUTED, PAPER)
    if not legal:
        fill, edge, ink = FELT, PANEL_LIT, MUTED
    is_roomy = width >= 64 and lettering.length(str(label), 17, True) <= width - 8
    size = 17 if is_roomy else 14
    shapes: tuple[Shape, ...] = (
        Rectangle(0, 3, width, BUTTON_HEIGHT, SHADOW if legal else "", 10),
        Rectangle(0, 0, width, BUTTON_HEIGHT, fill, 10, edge),
        *lettering.centred(width / 2, BUTTON_HEIGHT / 2, label, ink, width - 8, size, legal),
    )
    target = Target(id, label, x, y, width, BUTTON_HEIGHT, move, draft, primary=primary and legal)
    return Piece(f"button {id}", x, y, shapes), target


def seat_panel(
    x: float, y: float, width: float, height: float, lit: bool, radius: int = 9
) -> Rectangle:
    """What lies behind a player's things. It is lit on their turn, and when they have won."""
    return Rectangle(
        x, y, width, height, PANEL_LIT if lit else PANEL, radius, GOLD if lit else "", 2
    )


def shared_out(left: float, width: float, shares: Sequence[float], gap: float = 4) -> list[Point]:
    """The left edge and the width of things in a row. A share of 0 is a square button."""
    spare = width - gap * (len(shares) - 1) - BUTTON_HEIGHT * shares.count(0)
    widths = [spare * share / sum(shares) if share else BUTTON_HEIGHT for share in shares]
    return [(left + sum(widths[:n]) + gap * n, wide) for n, wide in enumerate(widths)]


def seat_name(name: str, room: float, is_you: bool, size: float = 16) -> str:
    """For a bold label in so many pixels."""
    letters = int(room / (0.594 * size))
    return (
        str(_("{name} (you)", name=short(name, max(4, letters - 4))))
        if is_you
        else short(name, letters)
    )


def short(name: str, letters: int = 12) -> str:
    """A player's name on one line, cut to fit a board."""
    name = " ".join(shown_name(name).split())
    number = "".join(re.findall(r" \(?\d{1,3}\)?$", name))  # all that tells namesakes apart
    cut = f"{name[: max(1, letters - 1 - len(number))]}...{number}"
    return name if len(name) <= letters else cut
