"""Setting up: a picture of the table, and steps to tick off."""

from base64 import b64encode
from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.at_table.guide import HEIGHT, WIDTH, Guide
from rules_explorer.at_table.removals import Removals
from rules_explorer.at_table.sitting import HowMany, Sitting
from rules_explorer.drawing import art, picture
from rules_explorer.drawing.scene import Disc, Label, Piece, Scene
from rules_explorer.explorer import pages
from rules_explorer.ui import markup
from rules_explorer.ui.controls import column, html, mark, row, show
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE
from rules_kernel.text import _

DENSITY = 2  # of the picture, for a phone's screen


class Checklist:
    def __init__(self, panel: Panel, sitting: Sitting, guide: Guide, removals: Removals) -> None:
        self.panel, self.sitting, self.guide = panel, sitting, guide
        self.how_many = HowMany(panel, sitting, removals.clear_ticks)
        show(self.how_many.widget, len(sitting.game.player_counts) > 1)
        self.picture, self.sources = html(css="rx-set-picture"), html()
        self.lines: list[Any] = []
        self.list = column(css="rx-checklist")
        self.ready = html(markup.banner("good", _("All set. Enjoy the game!")))
        self.again = panel.button(_("Clear the ticks"), removals.clear_ticks, css=ONCE)
        steps = column([self.list, self.ready, row([self.again]), self.sources])
        self.widget = column([self.how_many.widget, row([self.picture, steps], "rx-setting-up")])
        self._drawn_for = 0

    def _ticks(self) -> set[int]:
        return set(self.sitting.get("ticks") or ())

    def _tick(self, number: int) -> None:
        self.sitting.keep(ticks=sorted(self._ticks() ^ {number}))

    def refresh(self) -> None:
        self.how_many.refresh()
        if self._drawn_for != self.sitting.count():
            self._draw()
        ticks = self._ticks()
        for number, line in enumerate(self.lines):
            mark(line, "rx-on", number in ticks)
        show(self.ready, ticks >= set(range(len(self.steps))))
        show(self.again, ticks)

    def _draw(self) -> None:
        self.state = self.sitting.opening()
        self.steps = self.guide.steps(self.state)
        for number in range(len(self.lines), len(self.steps)):
            self.lines.append(self.panel.button("", partial(self._tick, number)))
        for line, step in zip(self.lines, self.steps, strict=False):
            line.description = pages.starred(step.clause)
        self.list.children = self.lines[: len(self.steps)]
        self.sources.value = pages.sources([step.clause for step in self.steps])
        self.picture.value = Markup('<img src="data:image/png;base64,{}" alt="{}">').format(
            b64encode(picture.png(self.scene())).decode(),
            _("The table, set up for {count} players", count=len(self.state.players)),
        )
        self._drawn_for = len(self.state.players)

    def scene(self) -> Scene:
        pieces = [art.table(WIDTH, HEIGHT), *self.guide.picture(self.state)]
        for number, step in enumerate(self.steps, 1):
            if step.spot:
                badge = (
                    Disc(0, 0, 11, art.GOLD, art.INK),
                    Label(0, 0, str(number), art.INK, 14, True),
                )
                pieces.append(Piece(f"step {number}", *step.spot, badge))
        dense = [
            p._replace(x=DENSITY * p.x, y=DENSITY * p.y, scale=DENSITY * p.scale) for p in pieces
        ]
        return Scene(DENSITY * WIDTH, DENSITY * HEIGHT, dense)

    def __repr__(self) -> str:
        steps = enumerate(self.steps, 1)
        return "\n".join(f"{number}. {pages.in_words(step.clause)}" for number, step in steps)
