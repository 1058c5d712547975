"""Rummikub with the real box."""

from collections.abc import Iterator, Sequence
from random import Random

from rules_explorer.at_table import guide
from rules_explorer.at_table.guide import Column, Guide, Key, Pad, Step
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle
from rules_explorer.games.rummikub import art as tiles
from rules_kernel.rulebook import assumed, published, stated
from rules_kernel.rummikub import pad
from rules_kernel.rummikub.pieces import HIDDEN, JOKER, NUMBERS
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.text import Text, _

TURNED_UP = ("B12", "R4", "K9", "Y7")  # for the picture


def steps(state: Rummikub) -> list[Step]:
    rack = stated("Each player takes {rack} tiles onto a rack that the others cannot see.")
    if state.opening_sets == "one":
        opening = stated("Remember: your first lay is one set, worth {opening} or more.")
    else:
        opening = published(
            "Remember: your first lay is one or more sets, {opening} or more in all."
        )
    return [
        Step(stated("Mix all 106 tiles face down, or in a bag. They are the pool."), (24, 26)),
        Step(
            stated("Everyone turns up a tile, and the highest number starts. Put those back."),
            (236, 26),
        ),
        Step(rack.fill(rack=state.rack_size), (22, 150)),
        Step(published("Agree on a time limit for a turn. One minute is usual.")),
        Step(assumed("Agree how many games you will play.")),
        Step(opening.fill(opening=state.opening)),
    ]


def picture(state: Rummikub) -> Iterator[Piece]:
    count, scatter = len(state.players), Random(0)
    for number in range(28):
        row, place = divmod(number, 7)
        x, y = 38 + 25 * place + scatter.uniform(-4, 4), 20 + 26 * row + scatter.uniform(-4, 4)
        yield Piece(f"pool {number}", x, y, tiles.tile(HIDDEN), 0.55)
    for seat, face in enumerate(TURNED_UP[:count]):
        row, place = divmod(seat, 2)
        shapes = tiles.tile(face, mark="" if seat else art.GOLD)
        yield Piece(f"turned up {seat}", 256 + 44 * place, 28 + 52 * row, shapes, 0.8)
    across = state.rack_size // 2
    for seat, (x, y) in enumerate(guide.places(count, 188)):
        size = Label(8, 30, f"× {state.rack_size}", art.PAPER, 14, True)
        rack = (
            Rectangle(-39, -20, 78, 36, "#8f5e38", 5, art.INK),
            art.emblem(seat, -20, 30, 6),
            size,
        )
        yield Piece(f"rack {seat}", x, y, rack)
        for number in range(state.rack_size):
            row, place = divmod(number, across)
            at = x - 35 + 70 * place / across, y - 17 + 16 * row
            yield Piece(f"tile {seat} {number}", *at, tiles.tile(HIDDEN), 1.7 / across)


def _rack(faces: Sequence[int | str]) -> Text | str:
    return guide.listed(faces) if faces else _("No tiles")


COLUMN = Column(
    "racks",
    _("Tiles left"),
    _("Tap the tiles left on {name}'s rack."),
    [*(Key(n, colour=tiles.IVORY) for n in NUMBERS), Key(JOKER, _("Joker"), tiles.JOKER_FACE)],
    _rack,
)
NOTE = _(
    "Leave the winner's rack empty. If the pool ran out and nobody could lay, enter every rack."
)


def standing(before: Rummikub, after: Rummikub) -> dict[Text, Sequence[object]]:
    return {_("Change"): guide.changes(before.scores, after.scores), _("Total"): after.scores}


GUIDE = Guide(
    steps,
    picture,
    Pad(
        lambda state: [COLUMN],
        lambda state, entries: pad.score(state, entries["racks"]),
        standing,
        _("Game {number}"),
        note=lambda state: NOTE,
    ),
)
