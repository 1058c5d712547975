"""A chain as a tree of cause and effect: each explosion hangs under the one that set it off."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Disc, Label, Line, Piece, Point
from rules_kernel.chaos.pieces import Explosion, cell_name

LARGEST_NODE = 17
SMALLEST_NAMED_NODE = 12


@lru_cache(maxsize=16)
def layout(causes: tuple[int | None, ...]) -> list[Point]:
    """Each explosion's column and depth. Each leaf has a column, under its cause."""
    effects = [[n for n, cause in enumerate(causes) if cause == m] for m in range(len(causes))]
    places: dict[int, Point] = {}
    leaves = 0

    def put(number: int, depth: int) -> float:
        nonlocal leaves
        columns = [put(effect, depth + 1) for effect in effects[number]] or [leaves]
        leaves += not effects[number]
        places[number] = (columns[0] + columns[-1]) / 2, depth
        return places[number][0]

    put(0, 0)
    return [places[number] for number in range(len(causes))]


def tree(explosions: Sequence[Explosion], done: int, size: int, area: Area) -> Iterator[Piece]:
    """The explosions so far, and as rings those now waiting. It grows along the longer side."""
    left, top, width, height = area
    if lying := width > height:
        left, top, width, height = top, left, height, width
    places = layout(tuple(explosion.cause for explosion in explosions))
    columns, depths = (max(values) + 1 for values in zip(*places, strict=True))
    across, down = min(48, width / columns), min(54, height / depths)
    radius = max(1.5, min(LARGEST_NODE, 0.46 * across, 0.42 * down))
    left += (width - across * columns) / 2
    spots = [(left + across * (x + 0.5), top + down * (y + 0.5)) for x, y in places]
    spots = [(y, x) for x, y in spots] if lying else spots
    shown = [(n, e) for n, e in enumerate(explosions) if e.cause is None or e.cause < done]

    for number, explosion in shown:
        if explosion.cause is not None:
            line = Line((spots[explosion.cause], spots[number]), art.MUTED, min(2, radius / 2))
            yield Piece(f"link {number}", 0, 0, (line,))
    for number, explosion in shown:
        if number >= done:
            disc, ink = Disc(0, 0, radius, art.PANEL, art.GOLD, min(2, radius / 2)), art.GOLD
        elif number == done - 1:
            disc, ink = Disc(0, 0, max(4, radius), art.GOLD, art.PAPER, 2), art.INK
        else:
            disc, ink = Disc(0, 0, radius, art.MUTED), art.INK
        name = Label(0, 0, cell_name(explosion.cell, size), ink, 12 if lying else 14, bold=True)
        shapes = (disc, name) if radius >= SMALLEST_NAMED_NODE - 2 * lying else (disc,)
        yield Piece(f"node {number}", *spots[number], shapes)
