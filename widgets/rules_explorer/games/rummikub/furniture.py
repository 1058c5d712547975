"""Where tiles lie: sets flowing across the table, and rows on a rack. The editor uses them too."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Label, Piece, Point, Rectangle, Shape
from rules_explorer.drawing.space import Space
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub.draft import Layout, Pile, Token, faces
from rules_kernel.rummikub.pieces import JOKER, Tiles
from rules_kernel.rummikub.rules import stand_ins
from rules_kernel.text import Text, _

GAP, CAPTION, RACK_TITLE = 10, 17, 20
SET_GAP, HEADROOM = 17, 12
NEW_SET_WIDTH = 76
PLATE, BAD_PLATE, LIT_PLATE = "#0e272b", "#5a2a14", "#12405e"
RACK_WOOD, RACK_EDGE = "#7a5233", "#5c3b22"


class Size(NamedTuple):
    """Of a tile. A square one saves height and is as easy to press."""

    scale: float
    square: bool = False

    @property
    def width(self) -> float:
        return tiles.WIDTH * self.scale

    @property
    def height(self) -> float:
        return (tiles.WIDTH if self.square else tiles.HEIGHT) * self.scale

    def shapes(self, face: str, stands_for: Tiles = (), mark: str = "") -> tuple[Shape, ...]:
        return tiles.tile(face, stands_for, mark, tiles.WIDTH if self.square else tiles.HEIGHT)


WIDE_SIZES = [Size(scale) for scale in (1.15, 1, 0.88, 0.76, 0.66, 0.58)]  # a numeral is over 14 px
TALL, LARGE, MEDIUM, SMALL = Size(1.048), Size(1.048, True), Size(0.9, True), Size(0.764, True)
# On the table and on the rack, as an upright board fills up. They are 44, 38 and 32 px across.
UPRIGHT_SIZES = (
    (TALL, TALL),
    (LARGE, TALL),
    (LARGE, LARGE),
    (MEDIUM, LARGE),
    (SMALL, LARGE),
    (SMALL, MEDIUM),
    (SMALL, SMALL),
)


class Spot(NamedTuple):
    x: float
    y: float
    size: Size

    @property
    def area(self) -> Area:
        return Area(self.x, self.y, self.size.width, self.size.height)


class Spread(NamedTuple):
    """A table laid out, with a rack below it. The last plate is the empty one, for a new set."""

    plates: list[Area]
    rack: Area
    spots: dict[Token, Spot]


def margin(space: Space) -> int:
    return space.margin if space.upright else 16


def text_size(space: Space) -> int:
    return 12 if space.upright else 14


def spread(
    space: Space,
    layout: Layout,
    captions: Sequence[Text | None],
    rack: Pile,
    room_for: int,
    top: float,
    bottom: float,
) -> Spread:
    """With the largest tiles that fit above `bottom`; it goes lower only if none do."""
    left = margin(space)
    width = space.width - 2 * left
    tried = []
    for on_table, on_rack in _sizes(space, layout, room_for):
        across = int((width - (4 if space.upright else 12)) / on_rack.width)
        pitch, rim = (on_rack.height + 1, 10) if space.upright else (on_rack.height + 3, 17)
        rack_height = max(1, ceil(room_for / across)) * pitch + rim
        plates, spots, end = _flow(space, on_table, layout, captions, top)
        area = Area(left, max(end + RACK_TITLE, bottom - rack_height), width, rack_height)
        x = left + ((width - across * on_rack.width) / 2 if space.upright else 7)
        for place, token in enumerate(rack):
            row, column = divmod(place, across)
            spots[token] = Spot(
                x + column * on_rack.width, area.y + rim // 2 + row * pitch, on_rack
            )
        tried.append(Spread(plates, area, spots))
        if end + RACK_TITLE + rack_height <= bottom:
            return tried[-1]
    # Smaller tiles on the rack are worth having only if they save a row.
    return next(found for found in tried if found.rack.bottom < area.bottom + 13)


def _sizes(space: Space, layout: Layout, room_for: int) -> Sequence[tuple[Size, Size]]:
    if space.upright:  # a set stays on one line, if any size allows that
        longest = max(map(len, layout), default=0)
        whole = [pair for pair in UPRIGHT_SIZES if longest * pair[0].width <= space.inner - 4]
        return whole or UPRIGHT_SIZES
    room = space.width - 2 * margin(space) - 12
    shapes = (1.0, 1), (0.88, 1), (0.76, 1), (0.76, 2)
    fits = (scale for scale, rows in shapes if room_for <= rows * int(room / Size(scale).width))
    on_rack = Size(next(fits, 0.58))
    return [(size, on_rack) for size in WIDE_SIZES]


def _flow(
    space: Space, size: Size, layout: Layout, captions: Sequence[Text | None], top: float
) -> tuple[list[Area], dict[Token, Spot], float]:
    """The sets in lines, and where they end. The smallest fill any gap in an earlier line."""
    left, packed = margin(space), size == SMALL
    room, pad = space.width - 2 * left, 1 if packed else 2 if space.upright else 3
    gap = GAP if space.upright else max(GAP, SET_GAP * size.scale**2)
    piles, said = (*layout, ()), (*captions, None)
    rows = [ceil(len(pile) / int((room - 2 * pad) / size.width)) or 1 for pile in piles]
    across = [ceil(len(pile) / count) for pile, count in zip(piles, rows, strict=True)]
    widths = [
        max(count * size.width + 2 * pad, lettering.length(str(caption or ""), text_size(space)))
        for count, caption in zip(across[:-1], captions, strict=True)
    ] + [NEW_SET_WIDTH * (0.8 if packed else 1)]
    lines: list[list[int]] = []
    for place, width in enumerate(widths):
        for line in lines if packed and piles[place] else lines[-1:]:
            if sum(widths[other] + gap for other in line) + width <= room:
                line.append(place)
                break
        else:
            lines.append([place])

    plates, spots = {}, {}
    y = top + HEADROOM * (size.scale > 1.1)
    for line in lines:
        x = float(left)
        for place in line:
            plates[place] = Area(x, y, widths[place], rows[place] * size.height + 2 * pad)
            first = x + (widths[place] - across[place] * size.width) / 2
            for number, token in enumerate(piles[place]):
                row, column = divmod(number, across[place])
                spots[token] = Spot(first + column * size.width, y + pad + row * size.height, size)
            x += widths[place] + gap
        # While there is room for captions it is kept, so that no tile shifts when one comes.
        captioned = not size.square or any(said[place] for place in line)
        y = max(plates[place].bottom for place in line) + (CAPTION if captioned else 3 * pad)
    return [plates[place] for place in range(len(piles))], spots, y


def plate(
    space: Space, place: int, area: Area, edge: str = "", caption: Text | None = None
) -> Piece:
    fill, reach = (LIT_PLATE if edge == tiles.HINTED else BAD_PLATE, 2) if caption else (PLATE, 0)
    size = area.width + 2 * reach, area.height + 2 * reach
    shapes: list[Shape] = [Rectangle(-reach, -reach, *size, fill, 9, edge, 2 + reach / 2)]
    if caption:
        middle, below = area.width / 2, area.height + CAPTION / 2 + 2 - space.upright
        words = Label(middle, below, str(caption), edge, text_size(space), width=area.width + 4)
        shapes.append(words)
    return Piece(f"plate {place}", area.x, area.y, tuple(shapes))


def empty_plate(area: Area, lit: bool) -> Piece:
    edge, ink = (art.GOLD, art.GOLD) if lit else (art.PANEL_LIT, art.MUTED)
    words = lettering.centred(*area.middle, _("New set"), ink, area.width - 6, 14, lit)
    return Piece("new set", 0, 0, (Rectangle(*area, "", 8, edge, 2), *words))


def rack(area: Area, edge: str = "") -> Piece:
    lip = min(6, area.height / 20 + 2)
    shapes = (
        Rectangle(0, 0, area.width, area.height, RACK_EDGE, 8),
        Rectangle(0, 0, area.width, area.height - lip, RACK_WOOD, 8, edge, 2),
    )
    return Piece("rack", area.x, area.y, shapes)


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
            spots[token].size.shapes(token.tile, meanings.get(token, ()), rings.get(token, "")),
            spots[token].size.scale,
            source=source,
            kind=token.tile,
        )
        for token in sorted(spots, key=rings.__contains__)
    ]


def words(space: Space, id: str, x: float, y: float, text: Text, width: float = 0) -> Piece:
    label = Label(0, 0, str(text), art.MUTED, text_size(space), align="left", width=width)
    return Piece(id, x, y, (label,))
