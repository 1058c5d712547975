"""Copying a position from a real table: the tiles so far, and the board on which to click them."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Piece, Scene, Target
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub import furniture
from rules_explorer.games.rummikub.draft import tokens_for
from rules_explorer.games.rummikub.furniture import INNER, MARGIN, Area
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

SCALE, PITCH, ROW = 0.76, 40, 44
TABLE_TOP = MARGIN + 4 * ROW + 26
SIDE, SIDE_WIDTH = 584, 120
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


def scene(sketch: Sketch, lit: Collection[Tile] | None = None) -> Scene:
    """With `lit`, those tiles of the palette stand out from the others."""
    *sets, own = tokens_for((*sketch.table, sketch.rack))
    layout = tuple(sets)
    captions = [found.label if (found := fault(tiles)) else None for tiles in sketch.table]
    rack_height = furniture.rack_shape(len(own))[2]
    below = 20 + rack_height + MARGIN
    spread = furniture.spread(layout, captions, TABLE_TOP, art.HEIGHT - below + 20)
    height, rack_top = round(spread.bottom + below), spread.bottom + 20
    rack, on_rack = furniture.rack(own, len(own), rack_top, art.GOLD * (sketch.filling is RACK))

    pieces = [art.table(art.WIDTH, height), rack]
    pieces.append(furniture.words("table title", MARGIN + 2, TABLE_TOP - 13, _("The table")))
    pieces.append(furniture.words("rack title", MARGIN + 2, rack_top - 10, _("Your rack")))
    for place, caption in enumerate(captions):
        edge = art.GOLD if place == sketch.filling else tiles.WRONG if caption else ""
        pieces.append(furniture.plate(place, spread.plates[place], edge, caption))
    pieces.append(furniture.empty_plate(spread.plates[-1], sketch.filling == len(layout)))
    pieces += furniture.tile_pieces(spread.spots | on_rack, layout, {})

    to_rack, to_new = sketch._replace(filling=RACK), sketch._replace(filling=len(layout))
    rack_area = Area(MARGIN, rack_top, INNER, rack_height)
    targets = [Target("rack", _("Add tiles to your rack"), *rack_area, draft=to_rack)]
    targets.append(Target("new set", _("Start a new set"), *spread.plates[-1], draft=to_new))
    places: list[int | None] = [*range(len(layout)), RACK]
    for where, pile in zip(places, (*layout, own), strict=True):
        for token in pile:
            area = (spread.spots | on_rack)[token].area
            if where == sketch.filling:
                label, draft = _("Remove {tile}"), sketch.removing(token.tile, where)
            else:
                label, draft = _("Add tiles beside {tile}"), sketch._replace(filling=where)
            targets.append(
                Target(token.id, label.fill(tile=name_of(token.tile)), *area, None, draft)
            )
    for piece, target in (
        *_palette(sketch, lit),
        art.button("to rack", _("To my rack"), SIDE, MARGIN + 30, SIDE_WIDTH, draft=to_rack,
                   primary=sketch.filling is RACK),
        art.button("to set", _("To a new set"), SIDE, MARGIN + 82, SIDE_WIDTH, draft=to_new,
                   primary=sketch.filling == len(layout)),
    ):  # fmt: skip
        pieces.append(piece)
        targets.append(target)
    pieces.append(furniture.words("next", SIDE, MARGIN + 14, _("Next tiles go:")))
    return Scene(art.WIDTH, height, pieces, targets)


def _palette(sketch: Sketch, lit: Collection[Tile] | None) -> Iterator[tuple[Piece, Target]]:
    used = Counter(sketch.rack + tiles_on(sketch.table))
    for place, tile in enumerate(KINDS):
        row, column = divmod(place, len(NUMBERS)) if tile != KINDS[-1] else (3, len(NUMBERS))
        spot = furniture.Spot(MARGIN + 2 + column * PITCH, MARGIN + row * ROW, SCALE)
        stands_out = lit is not None and tile in lit
        opacity = 0.15 if used[tile] >= COPIES else 1 if lit is None or stands_out else 0.6
        shapes = tiles.tile(tile, mark=tiles.HINTED * stands_out)
        label = _("Add {tile}", tile=name_of(tile))
        yield (
            Piece(f"box {tile}", spot.x, spot.y, shapes, SCALE, opacity),
            Target(f"box {tile}", label, *spot.area, None, sketch.adding(tile), 6),
        )
