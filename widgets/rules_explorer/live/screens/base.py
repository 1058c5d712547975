"""What the live class's panels share."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_explorer.course.student.base import CoursePanel
from rules_explorer.live.guest import guest
from rules_explorer.ui.controls import html
from rules_explorer.ui.page.line import element


class LivePanel(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        self.guest = guest()
        self.classroom = self.guest.classroom

    def follow(self, *kinds: str, also: Callable[[], object] = lambda: None) -> None:
        """Refresh now, and whenever there is such news."""
        news = self.classroom.news
        # Not through `act`, which would wipe a refusal that is still being read.
        self.guest.watch(lambda: ([news[kind] for kind in kinds], also()), self.refresh)
        self.refresh()

    def start_again_on(self, sign: Callable[[], object]) -> None:
        """The page is loaded afresh when this changes."""
        self.guest.watch(sign, lambda: self.lay_out(html(element("reload"))), is_last=True)


def offer(dropdown: Any, options: Sequence[tuple[str, object]]) -> None:
    """New options for a list, which keeps its choice if it can."""
    if tuple(options) != tuple(dropdown.options):
        values, chosen = [value for _label, value in options], dropdown.value
        dropdown.options = options
        dropdown.index = values.index(chosen) if chosen in values else 0 if values else None
