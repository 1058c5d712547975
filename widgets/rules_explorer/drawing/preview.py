"""What a move that is not yet made would bring, small enough for the side of a board."""

from collections.abc import Sequence

from rules_explorer.drawing.film import Film
from rules_explorer.drawing.piles import Pile, Piles
from rules_explorer.drawing.plots import Axis, Plot
from rules_explorer.drawing.scene import Area, Point
from rules_explorer.drawing.space import Space
from rules_kernel.text import Text

WIDTH, PILES_HEIGHT, CURVE_HEIGHT = 336, 134, 102


def piles_of(
    heading: Text,
    kinds: Sequence[Pile],
    goods: Sequence[bool],
    average: Text | None,
    has_curve: bool,
) -> Film:
    film = Film(Space(WIDTH, PILES_HEIGHT + CURVE_HEIGHT * has_curve))
    x, y, width, _height = film.inside
    film.write("heading", (WIDTH / 2, y + 7), film.label(heading, width))
    film.told.append(heading)
    piles = Piles(film, Area(x, y + 18, width, PILES_HEIGHT - 35), kinds, goods, lines=2)
    piles.draw()
    if average:
        piles.count_up("average", None, 1, lambda _count: average, strong=True)
        film.told.append(average)
    return film


def add_curve(film: Film, across: Axis, up: Axis, curve: Sequence[Point], here: Point) -> None:
    area = film.inside._replace(y=PILES_HEIGHT - 6, height=CURVE_HEIGHT)
    plot = Plot(film, area, across._replace(label=""), up)
    plot.curve("gain", curve)
    plot.rule("here", here[0])
    plot.dot("here", here)
