"""A trick on the table: the colour cycle, the cards in order of play, who is winning and why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.art import GOLD, INK, PAPER
from rules_explorer.drawing.scene import Area, Label, Piece, Point, Rectangle
from rules_explorer.drawing.space import Space
from rules_explorer.games.plague import art as cards
from rules_kernel.plague.pieces import Card, suits_of
from rules_kernel.plague.rules import suit_set_by, top_card, winner
from rules_kernel.plague.words import why_it_wins
from rules_kernel.text import _

WHY_LEFT = 484
CYCLE_WIDTH = 100  # on an upright board
WHY_LINES = 3  # kept free under an upright board's trick
ABOVE, BELOW = 14, 20  # a card has its tag above it, and its player's name below


class Mat(NamedTuple):
    """Where a trick is played."""

    space: Space
    top: float  # of the cards
    height: float = cards.HEIGHT

    @property
    def size(self) -> int:
        return cards.text_size(self.space)

    def card(self, place: int, count: int) -> Area:
        middle, pitch = 318.0, 76.0
        if self.space.upright:
            middle = (self.space.width + CYCLE_WIDTH) / 2
            pitch = min(pitch, (self.space.inner - CYCLE_WIDTH) / count)
        width = min(cards.WIDTH, pitch - 8, 0.95 * self.height)
        x = middle + pitch * (place - (count - 1) / 2)
        return Area(x - width / 2, self.top, width, self.height)

    def why(self, trick: Sequence[Card], names: Sequence[str]) -> tuple[Label, ...]:
        texts = [(_("{name} leads.", name=art.short(names[0])), PAPER, True)]
        if trick:
            best = winner(trick)
            told = _("{name} wins.") if len(trick) == len(names) else _("{name} is winning so far.")
            texts = [(why_it_wins(trick)[1], PAPER, False)]
            if (top := top_card(trick, best)) != best:
                texts.append((_("On top: {card}.", card=top.spoken()), art.SALMON, False))
            texts.insert(0, (told.fill(name=art.short(names[trick.index(best)])), GOLD, True))
        if not self.space.upright:
            return lettering.paragraph(texts, self.space.width - self.space.margin - WHY_LEFT - 4)
        lines = lettering.paragraph(texts, self.space.inner - 8, self.size)
        if len(lines) > WHY_LINES:  # the tag on the card says who is winning, too
            return lettering.paragraph(texts[1:], self.space.inner - 8, self.size)
        return lines

    def bottom(self, lines: int = WHY_LINES) -> float:
        """Of an upright one, with so many lines of why."""
        words = lettering.line_height(self.size) * max(lines, WHY_LINES)
        return self.top + self.height + BELOW + words + 2

    def pieces(
        self,
        trick: Sequence[Card],
        names: Sequence[str],
        sources: Sequence[Point] = (),
        collector: Point | None = None,
    ) -> Iterator[Piece]:
        yield from self._cycle(suit_set_by(suits_of(trick)))
        areas = [self.card(place, len(names)) for place in range(len(names))]
        width, height, size = areas[0].width, self.height, self.size
        for place, (name, area) in enumerate(zip(names, areas, strict=True)):
            label = Label(
                0, height / 2 + size - 1, art.short(name, 9), PAPER, size, width=width + 6
            )
            yield Piece(f"slot {place}", *area.middle, (cards.slot(width, height), label))
        for place, card in enumerate(trick):
            source, face = sources[place] if sources else None, cards.face(card, width, height)
            yield Piece(f"card {card}", *areas[place].middle, face, source=source, exit=collector)
        if trick:
            word = _("wins") if len(trick) == len(names) else _("winning")
            wide = max(width, 54)
            tag = (
                Rectangle(-wide / 2, -height / 2 - size, wide, size + 3, GOLD, 8),
                Label(0, -(height + size) / 2, str(word), INK, size, True, width=wide - 5),
            )
            where = areas[trick.index(winner(trick))].middle
            yield Piece("winning", *where, (cards.ring(width, height), *tag))
        lines = self.why(trick, names)
        if self.space.upright:
            yield Piece("why", self.space.margin + 4, self.top + height + BELOW + 8, lines)
        else:
            yield Piece("why", WHY_LEFT, self.top + 57 - 8.5 * len(lines), lines)

    def _cycle(self, suit: str | None) -> Iterator[Piece]:
        x, scale, foot, room = 88.0, 1.0, self.top + self.height + 18, 140
        if self.space.upright:
            x, scale = self.space.margin + CYCLE_WIDTH / 2, min(0.78, (self.height + 8) / 100)
            foot, room = self.top + self.height + self.size - 1, CYCLE_WIDTH - 4
        shapes = cards.cycle(suit, worded=scale == 1)
        yield Piece("cycle", x, foot - 13 - 48 * scale, shapes, scale)
        label = Label(0, 0, str(cards.what_beats(suit)), GOLD if suit else art.MUTED, self.size)
        yield Piece("what beats", x, foot, (label._replace(width=room),))
