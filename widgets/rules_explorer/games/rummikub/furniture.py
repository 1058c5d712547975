"""Where tiles lie: sets flowing across the table, and rows on a rack. The editor uses them too."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Point, Rectangle, Shape
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub.draft import Layout, Pile, Token, faces
from rules_kernel.rummikub.pieces import JOKER, Tiles
from rules_kernel.rummikub.rules import stand_ins
from rules_kernel.text import Text, _

MARGIN = 16
INNER = art.WIDTH - 2 * MARGIN
SCALES = (1.15, 1, 0.88, 0.76, 0.66, 0.58)  # at the smallest, a numeral is still over 14 px
PAD, GAP, CAPTION = 3, 10, 17
SET_GAP, HEADROOM = 17, 12
LETTER = 7.2  # of a caption, about
NEW_SET_WIDTH = 76
PLATE, BAD_PLATE = "#0e272b", "#5a2a14"
RACK_WOOD, RACK_EDGE = "#7a5233", "#5c3b22"


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Spot(NamedTuple):
    x: float
    y: float
    scale: float

    @property
    def area(self) -> Area:
        return Area(self.x, self.y, tiles.WIDTH * self.scale, tiles.HEIGHT * self.scale)


class Spread(NamedTuple):
    """A table laid out. The last plate is the empty one, for a new set."""

    plates: list[Area]
    spots: dict[Token, Spot]
    bottom: float


def spread(layout: Layout, captions: Sequence[Text | None], top: float, bottom: float) -> Spread:
    """With the largest tiles that fit above `bottom`; it goes lower only if none do."""
    for scale in SCALES:
        found = _spread_at(scale, layout, captions, top)
        if found.bottom <= bottom:
            break
    return found._replace(bottom=max(bottom, found.bottom))


def _spread_at(scale: float, layout: Layout, captions: Sequence[Text | None], top: float) -> Spread:
    pitch, height = tiles.WIDTH * scale, tiles.HEIGHT * scale + 2 * PAD
    x, y, spots = float(MARGIN), top + HEADROOM * (scale > 1), {}
    plates: list[Area] = []
    for pile, caption in zip((*layout, ()), (*captions, None), strict=True):
        across = min(len(pile), int((INNER - 2 * PAD) / pitch)) or 1
        rows = ceil(len(pile) / across) or 1  # more than one only for a heap that is no set
        width = across * pitch + 2 * PAD if pile else NEW_SET_WIDTH
        width = max(width, LETTER * len(str(caption or "")))
        if x + width > MARGIN + INNER:
            x, y = MARGIN, y + plates[-1].height + CAPTION
        plates.append(Area(x, y, width, height + (rows - 1) * tiles.HEIGHT * scale))
        left = x + (width - across * pitch) / 2
        for place, token in enumerate(pile):
            row, column = divmod(place, across)
            spots[token] = Spot(left + column * pitch, y + PAD + row * tiles.HEIGHT * scale, scale)
        x += INNER if rows > 1 else width + max(GAP, SET_GAP * scale**2)
    return Spread(plates, spots, y + height + CAPTION)


def plate(place: int, area: Area, edge: str = "", caption: Text | None = None) -> Piece:
    fill, reach = (BAD_PLATE, 2) if caption else (PLATE, 0)
    size = area.width + 2 * reach, area.height + 2 * reach
    shapes: list[Shape] = [Rectangle(-reach, -reach, *size, fill, 9, edge, 2 + reach / 2)]
    if caption:
        middle, below = area.width / 2, area.height + CAPTION / 2 + 2
        shapes.append(Label(middle, below, str(caption), edge, width=area.width + GAP - 2))
    return Piece(f"plate {place}", area.x, area.y, tuple(shapes))


def empty_plate(area: Area, lit: bool) -> Piece:
    edge, ink = (art.GOLD, art.GOLD) if lit else (art.PANEL_LIT, art.MUTED)
    words = Label(area.width / 2, area.height / 2, str(_("New set")), ink, 15, lit, width=68)
    return Piece(
        "new set", area.x, area.y, (Rectangle(0, 0, area.width, area.height, "", 8, edge, 2), words)
    )


def rack_shape(count: int) -> tuple[float, int, float]:
    """For so many tiles: their scale, how many go in a row, and the rack's height."""
    for scale, rows in (1.0, 1), (0.88, 1), (0.76, 1), (0.76, 2), (0.58, 2):
        across = int((INNER - 12) / (tiles.WIDTH * scale))
        if count <= across * rows:
            break
    return scale, across, max(1, ceil(count / across)) * (tiles.HEIGHT * scale + 3) + 17


def rack(
    tokens: Pile, room_for: int, top: float, edge: str = ""
) -> tuple[Piece, dict[Token, Spot]]:
    scale, across, height = rack_shape(room_for)
    shapes = (
        Rectangle(0, 0, INNER, height, RACK_EDGE, 8),
        Rectangle(0, 0, INNER, height - 6, RACK_WOOD, 8, edge, 2),
    )
    spots = {}
    for place, token in enumerate(tokens):
        row, column = divmod(place, across)
        x, y = MARGIN + 7 + column * tiles.WIDTH * scale, top + 8 + row * (tiles.HEIGHT * scale + 3)
        spots[token] = Spot(x, y, scale)
    return Piece("rack", MARGIN, top, shapes), spots


def tile_pieces(
    spots: Mapping[Token, Spot],
    layout: Layout,
    rings: Mapping[Token, str],
    source: Point | None = None,
) -> list[Piece]:
    """Ringed tiles come last, so that no neighbour covers a ring."""
    meanings: dict[Token, Tiles] = {}
    for pile in layout:
        jokers = [token for token in pile if token.tile == JOKER]
        meanings.update(zip(jokers, stand_ins(faces(pile)), strict=False))
    return [
        Piece(
            token.id,
            round(spots[token].x, 1),
            round(spots[token].y, 1),
            tiles.tile(token.tile, meanings.get(token, ()), rings.get(token, "")),
            spots[token].scale,
            source=source,
            kind=token.tile,
        )
        for token in sorted(spots, key=rings.__contains__)
    ]


def words(id: str, x: float, y: float, text: Text | str, ink: str = art.MUTED) -> Piece:
    return Piece(id, x, y, (Label(0, 0, str(text), ink, align="left"),))
