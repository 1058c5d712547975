"""Copying a position from a real table: the tiles so far, and the board on which to click them."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Piece, Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub import furniture
from rules_explorer.games.rummikub.draft import tokens_for
from rules_explorer.games.rummikub.furniture import SMALL, Size, Spot
from rules_kernel.rummikub.pieces import (
    COPIES,
    KINDS,
    NUMBERS,
    Table,
    Tile,
    Tiles,
    in_order,
    tiles_on,
    without,
)
from rules_kernel.rummikub.rules import arranged
from rules_kernel.rummikub.words import fault, name_of
from rules_kernel.state import with_item
from rules_kernel.text import _

BLOCK = 5  # an upright palette has a block for each colour, with so many tiles across
RACK = None  # in place of a set's number


class Sketch(NamedTuple):
    rack: Tiles = ()
    table: Table = ()
    filling: int | None = RACK  # where the next tile goes; past the last set is a new one

    def adding(self, tile: Tile) -> "Sketch":
        if self.filling is RACK:
            return self._replace(rack=in_order((*self.rack, tile)))
        grown = arranged(in_order((*(*self.table, ())[self.filling], tile)))
        before, after = self.table[: self.filling], self.table[self.filling + 1 :]
        return self._replace(table=(*before, grown, *after))

    def removing(self, tile: Tile, place: int | None) -> "Sketch":
        if place is RACK:
            return Sketch(without(self.rack, [tile]), self.table)
        table = with_item(self.table, place, arranged(without(self.table[place], [tile])))
        kept = tuple(filter(None, table))
        return Sketch(self.rack, kept, place if table[place] else len(kept))


def scene(space: Space, sketch: Sketch, lit: Collection[Tile] | None = None) -> Scene:
    """With `lit`, those tiles of the palette stand out from the others."""
    *sets, own = tokens_for((*sketch.table, sketch.rack))
    layout, left = tuple(sets), furniture.margin(space)
    captions = [found.label if (found := fault(tiles)) else None for tiles in sketch.table]
    title, for_rack, for_set = (584.0, 30.0), (584.0, 46.0, 120.0), (584.0, 98.0, 120.0)
    top, bottom = 218.0, space.height + 4
    if space.upright:
        y = _on_palette(space, len(KINDS) - 1).area.bottom + 6
        row = art.shared_out(left, space.inner, [1, 1, 1], gap=6)
        title, top, bottom = (left + 2, y + 22), y + 70, round(y) + 270
        for_rack, for_set = ((x, y, width) for x, width in row[1:])
    spread = furniture.spread(space, layout, captions, own, len(own), top, bottom)
    height, rack = round(spread.rack.bottom + left), spread.rack

    pieces = [art.table(space.width, height)]
    pieces.append(furniture.rack(rack, art.GOLD * (sketch.filling is RACK)))
    pieces.append(furniture.words(space, "table title", left + 2, top - 12, _("The table")))
    pieces.append(furniture.words(space, "rack title", left + 2, rack.y - 10, _("Your rack")))
    for place, caption in enumerate(captions):
        edge = art.GOLD if place == sketch.filling else tiles.WRONG if caption else ""
        pieces.append(furniture.plate(space, place, spread.plates[place], edge, caption))
    pieces.append(furniture.empty_plate(spread.plates[-1], sketch.filling == len(layout)))
    pieces += furniture.tile_pieces(spread.spots, layout, {})

    to_rack, to_new = sketch._replace(filling=RACK), sketch._replace(filling=len(layout))
    targets = [Target("rack", _("Add tiles to your rack"), *rack, draft=to_rack)]
    targets.append(Target("new set", _("Start a new set"), *spread.plates[-1], draft=to_new))
    places: list[int | None] = [*range(len(layout)), RACK]
    for where, pile in zip(places, (*layout, own), strict=True):
        for token in pile:
            area = spread.spots[token].area
            if where == sketch.filling:
                label, draft = _("Remove {tile}"), sketch.removing(token.tile, where)
            else:
                label, draft = _("Add tiles beside {tile}"), sketch._replace(filling=where)
            targets.append(
                Target(token.id, label.fill(tile=name_of(token.tile)), *area, None, draft)
            )
    on_rack, on_new = sketch.filling is RACK, sketch.filling == len(layout)
    for piece, target in (
        *_palette(space, sketch, lit),
        art.button("to rack", _("To my rack"), *for_rack, draft=to_rack, primary=on_rack),
        art.button("to set", _("To a new set"), *for_set, draft=to_new, primary=on_new),
    ):
        pieces.append(piece)
        targets.append(target)
    pieces.append(furniture.words(space, "next", *title, _("Next tiles go:"), for_set[2]))
    return Scene(space.width, height, pieces, targets)


def _on_palette(space: Space, place: int) -> Spot:
    """The joker comes after the last colour's 13."""
    colour = min(place // len(NUMBERS), 3)
    number = place - colour * len(NUMBERS)
    if not space.upright:
        return Spot(18 + 40 * number, 16 + 44 * colour, Size(0.77))
    size = SMALL._replace(scale=min(1.048, (space.inner - 6) / (2 * BLOCK * tiles.WIDTH)))
    (down, across), (row, column) = divmod(colour, 2), divmod(number, BLOCK)
    x = space.margin + (space.inner + 6) / 2 * across + size.width * column
    return Spot(x, space.margin + (3 * size.height + 4) * down + size.height * row, size)


def _palette(
    space: Space, sketch: Sketch, lit: Collection[Tile] | None
) -> Iterator[tuple[Piece, Target]]:
    used = Counter(sketch.rack + tiles_on(sketch.table))
    for place, tile in enumerate(KINDS):
        spot = _on_palette(space, place)
        stands_out = lit is not None and tile in lit
        opacity = 0.15 if used[tile] >= COPIES else 1 if lit is None or stands_out else 0.6
        shapes = spot.size.shapes(tile, mark=tiles.HINTED * stands_out)
        label = _("Add {tile}", tile=name_of(tile))
        yield (
            Piece(f"box {tile}", spot.x, spot.y, shapes, spot.size.scale, opacity),
            Target(f"box {tile}", label, *spot.area, None, sketch.adding(tile), 6),
        )
