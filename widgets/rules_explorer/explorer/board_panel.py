"""A board with its banner, its buttons and a page of text."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.stage import Stage
from rules_explorer.ui.controls import column, html, row
from rules_explorer.ui.panel import Panel
from rules_kernel.text import Text


def frame(*parts: Any) -> Any:
    """Holds an `rx-head` and an `rx-main`, whose parts board.css arranges to suit the screen."""
    return column([column(parts, "rx-board")], "rx-frame")


class BoardPanel(Panel):
    """A subclass lays out `body` among its own controls."""

    space = WIDE

    def set_stage(self, name: Text, *tabs: Any, on_tick: Callable[[], None] = lambda: None) -> None:
        self.stage = Stage(str(name), self._draw_in, self.act(self.press), on_tick)
        self.banner, self.page_text = html(css="rx-banner"), html(css="rx-page")
        self.strip = html(css="rx-strip")
        self.actions = row(css="rx-actions")  # what to press next, apart from the board
        self.side = column([*tabs, self.page_text], "rx-side")
        self.head = row([self.banner, self.actions], "rx-head")
        self.main = row([self.stage.widget, self.side], "rx-main")
        self.body = frame(self.strip, self.head, self.problem, self.main)
        self.widget.add_class("rx-roomy")

    def draw(self) -> Scene:
        """The board as things stand, for `space`."""
        raise NotImplementedError

    def _draw_in(self, space: Space) -> Scene:
        self.space = space
        return self.draw()

    def press(self, target: Target) -> None:
        """One of the board's buttons was pressed."""

    def said(self) -> str:
        """The banner, as plain text."""
        return Markup(self.banner.value).striptags()

    def still(self) -> Scene:
        return self.stage.scene
