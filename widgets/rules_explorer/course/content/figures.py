"""The lessons' diagrams. They are pale, since worksheets print them."""

from collections.abc import Mapping, Sequence

from rules_explorer.course.content.scenes import colour_card, words
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Piece, Rectangle, Scene
from rules_explorer.games.fire.art import coal
from rules_explorer.games.for_sale.art import cheque, property_card
from rules_kernel.fire.analysis.turns import coals_in
from rules_kernel.fire.pieces import COALS, DEVIL, FULL_OVEN, Oven
from rules_kernel.text import Text, _, ngettext

SMALL_OVEN = 50, 20, DEVIL, DEVIL
ALL_COALS = coals_in(FULL_OVEN)
WIDTH, MIDDLE = 480, 240  # a phone shows three quarters of this, so 16 units of text are 12 px


def on_paper(
    pieces: Sequence[Piece], height: int, paper: str = art.PAPER, width: int = WIDTH
) -> Scene:
    sheet = Piece("paper", 0, 0, (Rectangle(0, 0, width, height, paper),))
    return Scene(width, height, [sheet, *pieces])


def _ink(x: float, y: float, text: object, size: float = 16) -> Piece:
    return words(x, y, text, size, art.INK)


def _coals(values: Sequence[int], x: float, y: float, scale: float = 1) -> list[Piece]:
    first = x - 18 * scale * (len(values) - 1)
    return [Piece("", first + 36 * scale * n, y, coal(v), scale) for n, v in enumerate(values)]


def in_words(oven: Mapping[str, int]) -> Text:
    *safe, devils = (
        ngettext("{n} devil", "{n} devils", count)
        if face == "devil"
        else ngettext("{n} coal worth {worth}", "{n} coals worth {worth}", count, worth=face)
        for face, count in oven.items()
        if count
    )
    return _("{one} and {other}", one=safe, other=devils)


def jumbled_oven(oven: Oven = FULL_OVEN) -> Scene:
    """The coals, in no order that helps with counting."""
    coals = coals_in(oven)
    mixed = [coals[n] for n in sorted(range(len(coals)), key=lambda n: n * n * 19 % 101)]
    rows = [mixed[n : n + 10] for n in range(0, len(mixed), 10)]
    pieces = [p for n, row in enumerate(rows) for p in _coals(row, MIDDLE, 34 + 46 * n, 1.2)]
    return on_paper(pieces, 22 + 46 * len(rows))


def sorted_oven(oven: Oven = FULL_OVEN) -> Scene:
    pieces, kinds = [], [pair for pair in zip(COALS, oven, strict=True) if pair[1]]
    for kind, (value, count) in enumerate(kinds):
        row, place = divmod(kind, 4)
        x, y = MIDDLE + 112 * (place - (min(4, len(kinds) - 4 * row) - 1) / 2), 38 + 84 * row
        told = _("{count} of these", count=count)
        pieces += [Piece("", x, y, coal(value), 1.4), _ink(x, y + 38, told)]
    return on_paper(pieces, round(pieces[-1].y) + 20)


def small_oven() -> Scene:
    return on_paper(_coals(SMALL_OVEN, MIDDLE, 44, 1.7), 84)


def unseen_cards(suits: str) -> Scene:
    cards = [Piece("", 45 + 78 * n, 64, colour_card(suit), 1.15) for n, suit in enumerate(suits)]
    return on_paper(cards, 128)


def cheques_on_offer(values: Sequence[int]) -> Scene:
    pieces = []
    for place, value in enumerate(values):
        x = 66 + 116 * place
        told = _("rank {rank}", rank=place + 1)
        pieces += [Piece("", x, 44, cheque(value), 1.3), _ink(x, 96, told)]
    return on_paper(pieces, 118)


def cut_outs(faces: Sequence[Piece], across: int, tall: float) -> Scene:
    """Lay faces out in equal boxes, so that none can be told by touch."""
    wide, pieces = (art.WIDTH - 2) / across, []
    for number, face in enumerate(faces):
        x, y = 1 + wide * (number % across + 0.5), 1 + tall * (number // across + 0.5)
        pieces.append(
            Piece("", x, y, (Rectangle(-wide / 2, -tall / 2, wide, tall, "", 0, "#999999"),))
        )
        pieces.append(face._replace(x=x, y=y))
    return on_paper(pieces, round(tall * -(-len(faces) // across)) + 2, "#ffffff", art.WIDTH)


def coals_to_cut() -> Scene:
    return cut_outs([Piece("", 0, 0, coal(value), 2.2) for value in ALL_COALS], 6, 108)


def properties_to_cut(numbers: Sequence[int]) -> Scene:
    return cut_outs([Piece("", 0, 0, property_card(number), 1.3) for number in numbers], 6, 165)


def cards_to_cut(suits: str) -> Scene:
    return cut_outs([Piece("", 0, 0, colour_card(suit), 1.5) for suit in suits * 5], 6, 165)
