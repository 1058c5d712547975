"""One imagined future on a board of its own, to step through."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from rules_explorer.explorer.table import Table
from rules_explorer.explorer.table_view import TableView
from rules_explorer.explorer.timeline import Timeline
from rules_explorer.ui import lean, markup
from rules_explorer.ui.controls import html
from rules_explorer.ui.page.line import element
from rules_kernel.match import Match, Node
from rules_kernel.state import View
from rules_kernel.text import Text, _


class Recording(Table):
    """Shows a match face up. Nobody can play on, or differently."""

    def __init__(self, match: Match, seat: int) -> None:
        super().__init__(match, study=True)
        self.seat = seat
        self.go_to(match.root)

    def view(self) -> View[Any]:
        """Always from the same seat, so that the board does not turn round at every move."""
        return View(self.seat, super().view().position)

    def awaits_person(self, node: Node | None = None) -> bool:
        return False

    def can_advance(self) -> bool:
        return bool(self.pending or self.match.node.onward)


class OneFuture(TableView):
    def __init__(self, match: Match, seat: int, ending: Text, leave: Callable[[], None]) -> None:
        super().__init__(Recording(match, seat), ["log"])
        self.ending, self.timeline = ending, Timeline(self)
        back = lean.Button(description=str(_("Back to the futures")))
        back.on_click(lambda _button: leave())
        self.actions.children = [back]
        self.widget.add_class("rx-one-future")
        top = html(element("to-top"), "rx-unseen")
        self.lay_out(top, self.timeline.widget, self.body.add_class("rx-over-tools"))
        self.refresh()

    def say(self) -> Markup:
        how = _("This is only imagined. Press Play, or go step by step.")
        return markup.banner("wait", self.ending, self.happened() or how)

    def refresh(self) -> None:
        super().refresh()
        self.timeline.refresh()
