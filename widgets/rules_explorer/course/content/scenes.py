"""Small boards for the trials, made of the games' own pieces."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Disc, Label, Piece, Rectangle, Scene, Shape
from rules_explorer.drawing.space import Drawing, Space
from rules_explorer.games.fire import art as fire
from rules_explorer.games.for_sale import art as for_sale
from rules_explorer.games.plague import art as plague
from rules_explorer.games.rummikub import art as rummikub
from rules_kernel.fire.pieces import DEVIL, FULL_OVEN
from rules_kernel.fire.rules import haul_of
from rules_kernel.plague.pieces import SUIT_NAMES
from rules_kernel.rummikub.pieces import HIDDEN
from rules_kernel.text import Text, _, ngettext, pgettext

NAMES = (
    pgettext("name", "Ana"),
    pgettext("name", "Ben"),
    pgettext("name", "Cy"),
    pgettext("name", "Dara"),
)
YOU = pgettext("the reader", "You")
HEIGHT = 250
P = ParamSpec("P")


def for_any_space(draw: Callable[Concatenate[Space, P], Scene]) -> Callable[P, Drawing]:
    """Callers say what to draw, and leave the space to the stage that shows it."""
    return lambda *args, **more: lambda space: draw(space, *args, **more)


def on_felt(space: Space, pieces: Sequence[Piece], height: int = HEIGHT) -> Scene:
    return Scene(space.width, height, [art.table(space.width, height), *pieces])


def words(x: float, y: float, text: object, size: float = 16, ink: str = art.PAPER) -> Piece:
    return Piece(f"words {x} {y}", x, y, (Label(0, 0, str(text), ink, size, size > 15),))


@for_any_space
def oven(
    space: Space,
    rows: Sequence[Sequence[int]],
    names: Sequence[Text | str],
    size: int = sum(FULL_OVEN),
    adds_up: bool = False,
    refilled: bool = False,
    lit: int | None = None,
) -> Scene:
    """An oven that held `size` coals, and a tray of drawn coals for each name."""
    left = size if refilled else size - sum(map(len, rows))
    large = size < 10  # a small oven's coals can be told apart at a glance
    oven, shrunk, trays = (130.0, HEIGHT / 2), 1.0, Area(256, 12, 448, HEIGHT - 24)
    if space.upright:
        oven, shrunk = (space.width / 2, 78), 0.62
        trays = Area(
            space.margin, 152, space.inner, max(80, 46 * len(rows), 66 * min(2, len(rows)))
        )
    pieces = [Piece("oven", *oven, fire.oven(), shrunk)]
    for number in range(left):
        x, y = (shrunk * (2.2 * way if large else way) for way in fire.slot(number))
        where, scale = (oven[0] + x, oven[1] + y), shrunk * (1 + large / 2)
        pieces.append(Piece(f"heap {number}", *where, fire.FACE_DOWN, scale))
    pitch = min(110, trays.height / len(rows))
    for seat, (name, coals) in enumerate(zip(names, rows, strict=True)):
        y, edge = trays.middle[1] + pitch * (seat - (len(rows) - 1) / 2), art.GOLD * (seat == lit)
        tray: list[Shape] = [
            Rectangle(0, 3 - pitch / 2, trays.width, pitch - 6, art.PANEL, 10, edge, 2),
            Label(12, 0, str(name), art.PAPER, 16, True, "left", 52),
        ]
        if adds_up and coals:
            total = str(haul_of(coals))
            tray.append(Label(trays.width - 12, 0, total, art.GOLD, 24, True, "right"))
        pieces.append(Piece(f"tray {seat}", trays.x, y, tuple(tray)))
        room = trays.width - 140
        scale = 1.6 if 56 * len(coals) <= room and len(rows) < 3 else 1
        step = min(35 * scale, (room - 32 * scale) / max(1, len(coals) - 1))
        for place, coal in enumerate(coals):
            x = trays.x + 72 + 16 * scale + step * place
            faded = DEVIL in coals and coal != DEVIL
            shapes = fire.coal(coal)
            pieces.append(Piece(f"{seat} {place}", x, y, shapes, scale, 1 - faded / 2, source=oven))
    return on_felt(space, pieces, round(trays.bottom) + (6 if space.upright else 12))


def colour_card(suit: str) -> tuple[Shape, ...]:
    """A Plague card with no number: only its colour matters here."""
    name = Label(0, 28, str(SUIT_NAMES[suit]), plague.INKS[suit], 14, True, width=56)
    return (
        Rectangle(-32, -45, 64, 90, plague.FACES[suit], 7, art.INK),
        *plague.sign(suit, 0, -10, 19),
        name,
    )


@for_any_space
def hands(space: Space, cards: Sequence[str], lit: int) -> Scene:
    """Three hands of two cards, face down if there are no `cards`."""
    back = (Rectangle(-32, -45, 64, 90, plague.BACK, 7, art.INK), Disc(0, 0, 14, "", "#c98ba0", 2))
    pieces = []
    for seat, name in enumerate(NAMES[1:]):
        panel, scale = Area(25 + 230 * seat, 25, 210, 200), 1.3
        title, (x, y) = (panel.middle[0], 50.0), (panel.middle[0], 143.0)
        if space.upright:
            panel, scale = Area(10, 10 + 98 * seat, space.width - 20, 92), 0.88
            title, (x, y) = (60, panel.middle[1]), panel.middle
        edge = art.GOLD if cards and seat == lit else ""
        pieces.append(Piece(f"hand {seat}", 0, 0, (Rectangle(*panel, art.PANEL, 12, edge, 3),)))
        pieces.append(words(*title, name, 18))
        for place in 0, 1:
            shapes = colour_card(cards[2 * seat + place]) if cards else back
            where = x + scale * (72 * place - 36), y
            pieces.append(Piece(f"{name} {place}", *where, shapes, scale, flips=True))
    return on_felt(space, pieces, 308 if space.upright else HEIGHT)


@for_any_space
def sale(space: Space, cards: Sequence[int], revealed: bool) -> Scene:
    """The first card is the learner's."""
    pieces, pitch = [], min(160, space.inner / len(cards))
    scale = min(1.35, (pitch - 8) / for_sale.CARD_WIDTH)
    middle = 56 + 50 * scale
    for seat, (name, card) in enumerate(
        zip([pgettext("the reader", "You"), *NAMES[1:]], cards, strict=True)
    ):
        x = space.width / 2 + pitch * (seat - (len(cards) - 1) / 2)
        shapes = for_sale.property_card(card) if revealed or not seat else for_sale.FACE_DOWN
        pieces += [
            words(x, 32, name, 18),
            Piece(f"card {seat}", x, middle, shapes, scale, flips=True),
        ]
        if revealed:
            rank = _("rank {rank}", rank=sum(other >= card for other in cards))
            pieces.append(words(x, 2 * middle - 30, rank, 18, art.MUTED if seat else art.GOLD))
    return on_felt(space, pieces, round(2 * middle + 3))


@for_any_space
def match(space: Space, blue_won: Sequence[bool | None]) -> Scene:
    """A piece in the winner's colour and shape for each game."""
    pieces, rows = [], len(blue_won) // 10
    left, pitch, keys = 27.0, 46.0, [(540.0, 100.0), (540, 150)]
    if space.upright:
        left, pitch = space.margin + 2, (space.inner - 4) / 10
        keys = [(30 + space.inner / 2 * seat, HEIGHT - 26) for seat in (0, 1)]
    middle, radius = HEIGHT / 2 - 18 * space.upright, 0.35 * pitch
    for number, won in enumerate(blue_won):
        x = left + pitch * (number % 10 + 0.5)
        y = middle + min(pitch, 38 if space.upright else 43) * (number // 10 - (rows - 1) / 2)
        shape = Disc(0, 0, radius, art.PANEL) if won is None else art.emblem(not won, 0, 0, radius)
        pieces.append(Piece(f"game {number}", x, y, (shape,), flips=True))
    for seat, name in enumerate([_("Blue"), _("Red")]):
        wins = ngettext("{name}: {n} win", "{name}: {n} wins", blue_won.count(not seat), name=name)
        key = art.emblem(seat, 0, 0, 10), Label(20, 0, str(wins), art.PAPER, 18, True, "left", 125)
        pieces.append(Piece(f"score {seat}", *keys[seat], key))
    return on_felt(space, pieces)


def token(name: object) -> tuple[Shape, ...]:
    """A result that has no art of its own, in the size and place of a tile."""
    face = Rectangle(1.5, 1, rummikub.WIDTH - 3, rummikub.HEIGHT - 4, rummikub.IVORY, 8)
    size = 24 if len(str(name)) < 3 else 12
    middle = rummikub.WIDTH / 2, rummikub.HEIGHT / 2 - 1
    return face, Label(*middle, str(name), art.INK, size, True, width=rummikub.WIDTH - 7)


@for_any_space
def turned_up(space: Space, faces: Sequence[tuple[Shape, ...]], count: int) -> Scene:
    """A row of tiles or tokens, of which so many are face up."""
    scale = min(2.2, space.inner / (len(faces) * (rummikub.WIDTH + 6)))
    pitch, height = scale * (rummikub.WIDTH + 6), 170
    left, top = (
        (space.width - pitch * len(faces)) / 2 + 3 * scale,
        (height - scale * rummikub.HEIGHT) / 2,
    )
    shapes = [*faces[:count], *[rummikub.tile(HIDDEN)] * (len(faces) - count)]
    pieces = [Piece(f"tile {n}", left + pitch * n, top, one, scale) for n, one in enumerate(shapes)]
    return on_felt(space, pieces, height)


@for_any_space
def drawn_coals(space: Space, drawn: Sequence[int], is_shown: bool) -> Scene:
    """Coals in rows, all face up or all face down."""
    across, pitch, height = min(6, len(drawn)), 52, 140
    left, top = space.width - pitch * (across - 1), height - pitch * ((len(drawn) - 1) // across)
    pieces = []
    for number, coal in enumerate(drawn):
        row, place = divmod(number, across)
        face = fire.coal(coal) if is_shown else fire.FACE_DOWN
        pieces.append(
            Piece(f"coal {number}", left / 2 + pitch * place, top / 2 + pitch * row, face, 1.4)
        )
    return on_felt(space, pieces, height)
