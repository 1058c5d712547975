"""What the live class's panels share."""

from collections.abc import Callable
from typing import Any

from rules_explorer.course.markbook.table import Table
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.live.attendee import at_this_page
from rules_explorer.ui.controls import html
from rules_explorer.ui.page.line import element


class LivePanel(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        self.attendee = at_this_page()
        self.classroom = self.attendee.classroom
        self.markbook = self.classroom.markbook

    def follow(self, *tables: Table[Any], also: Callable[[], object] = lambda: None) -> None:
        """Refresh now, and whenever one of the tables changes or `also` gives something new."""
        # Not through `act`, which would wipe a refusal that is still being read.
        self.attendee.watch(lambda: ([table.version for table in tables], also()), self.refresh)
        self.refresh()

    def start_again_on(self, sign: Callable[[], object]) -> None:
        """Load the page afresh when this changes."""
        self.attendee.watch(sign, lambda: self.lay_out(html(element("reload"))), is_last=True)
