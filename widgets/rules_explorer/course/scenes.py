"""Small boards for the trials, made of the games' own pieces."""

from collections.abc import Sequence

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Disc, Label, Piece, Rectangle, Scene, Shape
from rules_explorer.games.fire import art as fire
from rules_explorer.games.for_sale import art as for_sale
from rules_explorer.games.plague import art as plague
from rules_kernel.fire.pieces import DEVIL, FULL_OVEN
from rules_kernel.fire.rules import haul_of
from rules_kernel.plague.pieces import SUIT_NAMES
from rules_kernel.text import Text, _, ngettext

NAMES = ("Ana", "Ben", "Cy", "Dara")
HEIGHT = 250
OVEN = 130, HEIGHT / 2
TRAY_LEFT, TRAY_WIDTH = 256, 448


def on_felt(pieces: Sequence[Piece], height: int = HEIGHT) -> Scene:
    return Scene(art.WIDTH, height, [art.table(height=height), *pieces])


def words(x: float, y: float, text: object, size: float = 16, ink: str = art.PAPER) -> Piece:
    return Piece(f"words {x} {y}", x, y, (Label(0, 0, str(text), ink, size, size > 15),))


def oven(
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
    pieces = [Piece("oven", *OVEN, fire.oven())]
    for number in range(left):
        x, y = (2.2 * way if large else way for way in fire.slot(number))
        pieces.append(
            Piece(f"heap {number}", OVEN[0] + x, OVEN[1] + y, fire.FACE_DOWN, 1 + large / 2)
        )
    pitch = min(110, (HEIGHT - 24) / len(rows))
    for seat, (name, coals) in enumerate(zip(names, rows, strict=True)):
        y = HEIGHT / 2 + pitch * (seat - (len(rows) - 1) / 2)
        tray: list[Shape] = [
            Rectangle(
                0, 3 - pitch / 2, TRAY_WIDTH, pitch - 6, art.PANEL, 10, art.GOLD * (seat == lit), 2
            ),
            Label(12, 0, str(name), art.PAPER, 16, True, "left", 52),
        ]
        if adds_up and coals:
            tray.append(Label(TRAY_WIDTH - 12, 0, str(haul_of(coals)), art.GOLD, 24, True, "right"))
        pieces.append(Piece(f"tray {seat}", TRAY_LEFT, y, tuple(tray)))
        scale = 1.6 if len(coals) < 6 and len(rows) < 3 else 1
        step = min(35 * scale, 290 / max(1, len(coals)))
        for place, coal in enumerate(coals):
            x = TRAY_LEFT + 72 + 16 * scale + step * place
            faded = DEVIL in coals and coal != DEVIL
            shapes = fire.coal(coal)
            pieces.append(Piece(f"{seat} {place}", x, y, shapes, scale, 1 - faded / 2, source=OVEN))
    return on_felt(pieces)


def colour_card(suit: str) -> tuple[Shape, ...]:
    """A Plague card with no number: only its colour matters here."""
    name = Label(0, 28, str(SUIT_NAMES[suit]), plague.INKS[suit], 14, True, width=56)
    return (
        Rectangle(-32, -45, 64, 90, plague.FACES[suit], 7, art.INK),
        *plague.sign(suit, 0, -10, 19),
        name,
    )


def hands(cards: Sequence[str], lit: int) -> Scene:
    """Three hands of two cards, face down if there are no `cards`."""
    back = (Rectangle(-32, -45, 64, 90, plague.BACK, 7, art.INK), Disc(0, 0, 14, "", "#c98ba0", 2))
    pieces = []
    for seat, name in enumerate(NAMES[1:]):
        x, edge = 130 + 230 * seat, art.GOLD if cards and seat == lit else ""
        pieces.append(
            Piece(name, x, 125, (Rectangle(-105, -100, 210, 200, art.PANEL, 12, edge, 3),))
        )
        pieces.append(words(x, 50, name, 18))
        for place in 0, 1:
            shapes = colour_card(cards[2 * seat + place]) if cards else back
            where = x - 47 + 94 * place, 143
            pieces.append(Piece(f"{name} {place}", *where, shapes, 1.3, flips=True))
    return on_felt(pieces)


def sale(cards: Sequence[int], revealed: bool) -> Scene:
    """The first card is the learner's."""
    pieces = []
    for seat, (name, card) in enumerate(zip([_("You"), *NAMES[1:]], cards, strict=True)):
        x = 120 + 160 * seat
        shapes = for_sale.property_card(card) if revealed or not seat else for_sale.FACE_DOWN
        pieces += [words(x, 32, name, 18), Piece(f"card {seat}", x, 124, shapes, 1.35, flips=True)]
        if revealed:
            rank = _("rank {rank}", rank=sum(other >= card for other in cards))
            pieces.append(words(x, 218, rank, 18, art.MUTED if seat else art.GOLD))
    return on_felt(pieces)


def match(blue_won: Sequence[bool | None]) -> Scene:
    """A piece in the winner's colour and shape for each game."""
    pieces, rows = [], len(blue_won) // 10
    for number, won in enumerate(blue_won):
        x, y = 50 + 46 * (number % 10), HEIGHT / 2 + 43 * (number // 10 - (rows - 1) / 2)
        shape = Disc(0, 0, 16, art.PANEL) if won is None else art.emblem(not won, 0, 0, 16)
        pieces.append(Piece(f"game {number}", x, y, (shape,), flips=True))
    for seat, name in enumerate([_("Blue"), _("Red")]):
        wins = ngettext("{name}: {n} win", "{name}: {n} wins", blue_won.count(not seat), name=name)
        key = art.emblem(seat, 0, 0, 10), Label(20, 0, str(wins), art.PAPER, 18, True, "left", 140)
        pieces.append(Piece(f"score {seat}", 540, 100 + 50 * seat, key))
    return on_felt(pieces)
