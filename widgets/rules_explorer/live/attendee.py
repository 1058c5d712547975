"""Whoever has a page of the live class open. Their browser is not trusted."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.locker import Locker
from rules_explorer.live.tables import Tables
from rules_explorer.ui.page.messages import FromBrowser
from rules_explorer.ui.page.visitor import Visitor, visitor
from rules_kernel import languages
from rules_kernel.text import _

LONGEST_TYPED = 20_000
TURN_SECONDS = 0.03  # of slow work, before the next page has its turn
UNKEPT = _("Your work is not being saved on the teacher's computer. Tell your teacher now.")


@dataclass
class Watch:
    sign: Callable[[], object]
    refresh: Callable[[], None]
    seen: object
    is_last: bool  # the page is loaded afresh, so nothing else on it may follow the class further


class Attendee(Visitor):
    has_disk = False

    def __init__(self, classroom: Classroom, student: Student | None = None) -> None:
        """With no student, it is the teacher."""
        super().__init__()
        self.classroom, self.is_student = classroom, bool(student)
        self.locker = classroom.locker_of(student.id) if student else classroom.teacher
        self.account = f"{classroom.id}/{self.locker.owner}"
        self.language = student.language if student else classroom.steering.language
        self.has_window = True
        self.watches: list[Watch] = []
        self.slow_work: dict[Hashable, Iterator[object]] = {}
        self._has_turn = False
        # The teacher's page has its own notice, which names the cause.
        self.store.notices = {(True, False): UNKEPT, (False, False): UNKEPT} if student else {}
        self.store.needs_folder = True
        with self.served():
            languages.use(self.language)
            self.store.open(self.locker.entries, self.locker)
        store, database = self.store, self.locker.database
        self.watch(lambda: database.commits if store.unwritten else None, store.write_again)

    @property
    def student(self) -> Student | None:
        """Their record as it is now, even after a removal. None for the teacher."""
        return self.classroom.markbook.students.get(self.locker.owner) if self.is_student else None

    @property
    def tables(self) -> Tables:
        return self.classroom.own(Tables)

    def own_folder(self) -> Locker:
        return self.locker

    def watch(
        self, sign: Callable[[], object], refresh: Callable[[], None], is_last: bool = False
    ) -> None:
        """Call `refresh` soon after `sign` gives something new. It is asked on every beat."""
        self.watches.insert(
            0 if is_last else len(self.watches), Watch(sign, refresh, sign(), is_last)
        )

    def is_behind(self) -> bool:
        with self.served():  # as a sign may ask whose page this is
            return any(watch.sign() != watch.seen for watch in self.watches)

    def catch_up(self) -> None:
        for watch in list(self.watches):
            if (sign := watch.sign()) != watch.seen:
                watch.seen = sign
                watch.refresh()
                if watch.is_last:
                    return self.watches.clear()

    def work_through(
        self, key: Hashable, steps: Iterator[object], wait: Callable[[], None]
    ) -> None:
        """The steps wait for this page's turns. They replace any others with the same key."""
        if self._has_turn:  # one slow action has set off another
            return super().work_through(key, steps, wait)
        self.slow_work[key] = steps
        wait()

    def work_a_little(self) -> None:
        """Take steps of the oldest slow work, for one turn."""
        until, self._has_turn = time.monotonic() + TURN_SECONDS, True
        try:
            for key in list(self.slow_work)[:1]:
                steps = self.slow_work.pop(key)
                if any(time.monotonic() > until for _step in steps):
                    self.slow_work = {key: steps} | self.slow_work
        finally:
            self._has_turn = False

    def receive(self, message: FromBrowser) -> None:
        """The browser may add what was typed or sent. Only a card makes an answer of that."""
        if message["type"] != "storage":
            kept = message["kept"].items()
            message["kept"] = {k: entry for k, entry in kept if _is_typed(k, *entry)}
        super().receive(message)


def _is_typed(key: str, at: object, value: object) -> bool:
    fits = isinstance(value, str) and len(key + value) <= LONGEST_TYPED
    return key.split("/")[3:4] in (["typed"], ["sent"]) and _is_a_time(at) and fits


def _is_a_time(at: object) -> bool:
    return isinstance(at, int | float) and 0 <= at < 1e15


def at_this_page() -> Attendee:
    found = visitor()
    assert isinstance(found, Attendee)
    return found
