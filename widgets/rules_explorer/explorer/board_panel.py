"""A board under a banner, with a page of text beside it."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer.stage import Stage
from rules_explorer.ui.controls import column, html, row
from rules_explorer.ui.panel import Panel
from rules_kernel.text import Text


class BoardPanel(Panel):
    """A subclass lays out `head` and `main`, or their parts, among its own controls."""

    def set_stage(
        self, name: Text, scene: Scene, *tabs: Any, on_tick: Callable[[], None] = lambda: None
    ) -> None:
        self.stage = Stage(str(name), scene, self.act(self.press), on_tick)
        self.banner, self.page_text = html(css="rx-banner"), html(css="rx-page")
        self.actions = row(css="rx-actions")  # buttons beside the banner
        self.side = column([*tabs, self.page_text], "rx-side")
        self.head = row([self.banner, self.actions], "rx-head")
        self.main = row([self.stage.widget, self.side], "rx-main")

    def press(self, target: Target) -> None:
        """One of the board's buttons was pressed."""

    def said(self) -> str:
        """The banner, as plain text."""
        return Markup(self.banner.value).striptags()

    def still(self) -> Scene:
        return self.stage.scene
