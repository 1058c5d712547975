"""A lesson that is given as a test: each student's time, and when their answers close."""

import math
import time
from dataclasses import replace

from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import Sitting
from rules_kernel.text import Text, _


class Sittings:
    """Each student's time begins when they first open the test, and runs on through a restart."""

    def __init__(self, classroom: Classroom, lesson: int) -> None:
        self.lessons = classroom.markbook.lessons
        self.table = classroom.sittings
        self.lesson = lesson

    @property
    def is_test(self) -> bool:
        given = self.lessons.get(self.lesson)
        return bool(given and given.is_test)

    @property
    def is_returned(self) -> bool:
        given = self.lessons.get(self.lesson)
        return bool(given and given.is_returned)

    def begin(self, student: str) -> None:
        given = self.lessons.get(self.lesson)
        if given and given.is_test and not self.table.get(student, self.lesson):
            ends_at = time.time() + 60 * given.minutes if given.minutes else None
            self.table.put(Sitting(student, self.lesson, ends_at))

    def hand_in(self, student: str) -> None:
        if sitting := self.table.get(student, self.lesson):
            self.table.put(replace(sitting, is_handed_in=True))

    def let_go_on(self, student: str, minutes: int) -> None:
        """Take back a hand-in, and add to any time that is left."""
        if sitting := self.table.get(student, self.lesson):
            ends_at = sitting.ends_at and max(sitting.ends_at, time.time()) + 60 * minutes
            self.table.put(Sitting(student, self.lesson, ends_at))

    def minutes_left(self, student: str) -> int | None:
        """Rounded up. None if there is no limit."""
        sitting = self.table.get(student, self.lesson)
        if not (sitting and sitting.ends_at):
            return None
        return max(0, math.ceil((sitting.ends_at - time.time()) / 60))

    def why_closed(self, student: str) -> Text | None:
        """None while the student may still answer."""
        sitting = self.table.get(student, self.lesson)
        if self.is_test and self.is_returned:
            return _("This test has been returned.")
        if sitting and sitting.is_handed_in:
            return _("The test is handed in.")
        return _("The time is up.") if self.minutes_left(student) == 0 else None
