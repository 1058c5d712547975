"""A hundred trials as tokens, in a pile for those that went well and a pile for the others."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.film import AT_ONCE, Cue, Film, Shapes
from rules_explorer.drawing.scene import Area, Disc, Piece, Point, Rectangle
from rules_kernel.text import Text

HUNDRED = 100
TOKEN = 20  # the width and height that a token is drawn for
GOOD, BAD = "#8ff0cf", art.SALMON
FALL_SECONDS = 0.45  # as in film.js
COUNTS_SHOWN = 20  # while the tokens fall


class Pile(NamedTuple):
    name: Text  # with a {count}
    token: Shapes


class Fall(NamedTuple):
    """The tokens from `first` on drop from `source`, one after another."""

    source: Point
    first: int = 0
    delay: float = 0
    seconds: float = 0


class Piles:
    def __init__(
        self, film: Film, area: Area, kinds: Sequence[Pile], goods: Sequence[bool], lines: int = 1
    ) -> None:
        """`goods` tells how each trial went. There is room for `lines` of words under each pile."""
        self.film, self.kinds, self.goods = film, kinds, goods
        self.line = film.text_size + 6
        width, height = area.width / 2 - 3, area.height - lines * self.line - 4
        self.trays = [Area(area.x + side * (width + 6), area.y, width, height) for side in (0, 1)]
        self.pitch, across = max(
            (min((width - 8) / across, (height - 8) / ceil(HUNDRED / across)), across)
            for across in (5, 10, 20)
        )
        self.spots: list[Point] = []
        counts = [0, 0]
        for good in goods:
            tray, (level, place) = self.trays[not good], divmod(counts[not good], across)
            x = tray.middle[0] + self.pitch * (place - (across - 1) / 2)
            self.spots.append((round(x, 1), round(tray.bottom - 4 - self.pitch * (level + 0.5), 1)))
            counts[not good] += 1

    def draw(self, run: object = "", fall: Fall | None = None) -> None:
        """Tokens of the same `run` glide from where they were."""
        self.fall = fall
        for side, tray in enumerate(self.trays):
            self.film.add(Piece(f"tray {side}", 0, 0, (Rectangle(*tray, art.PANEL, 9),)))
        scale = round(self.pitch / TOKEN, 2)
        for number, (good, spot) in enumerate(zip(self.goods, self.spots, strict=True)):
            token, cue = Piece(f"{run}:{number}", *spot, self.kinds[not good].token, scale), AT_ONCE
            if fall and number >= fall.first:
                share = (number - fall.first) / (len(self.goods) - fall.first)
                token = token._replace(source=fall.source)
                cue = Cue(round(fall.delay + share * fall.seconds, 2))
            self.film.add(token, cue)
        for side in 0, 1:
            self._name(side, run)

    def _name(self, side: int, run: object) -> None:
        def name(trials: int) -> Text:
            return self.kinds[side].name.fill(count=self.goods[:trials].count(not side))

        self.film.told.append(name(len(self.goods)))
        self.count_up(f"{run} name", side, 0, name, strong=True)

    def count_up(
        self,
        id: str,
        side: int | None,
        line: int,
        words: Callable[[int], Text | str],
        strong: bool = False,
    ) -> None:
        """Write under one pile, or under both. `words` is told how many trials have landed."""
        left, right = self.trays
        under = left._replace(width=right.right - left.x) if side is None else self.trays[side]
        ink = art.GOLD if side is None else (GOOD, BAD)[side]

        def look(trials: int) -> Shapes:
            return self.film.label(words(trials), under.width, ink, strong)

        cue, count = AT_ONCE, len(self.goods)
        if fall := self.fall:
            steps = range(fall.first, count, ceil(HUNDRED / COUNTS_SHOWN))
            cue = Cue(fall.delay + fall.seconds + FALL_SECONDS, before=tuple(map(look, steps)))
        at = under.middle[0], under.bottom + self.line * (line + 0.7)
        self.film.write(f"{id} {side} {count}", at, look(count), cue)

    def ring(self, number: int) -> None:
        ring = Disc(0, 0, self.pitch / 2 + 1.5, "", art.PAPER, 3)
        self.film.add(Piece("ring", *self.spots[number], (ring,)))
