"""Whoever has a page of the live class open. Their browser is not trusted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules_explorer.live.classroom import Classroom
from rules_explorer.live.students import Locker, Student
from rules_explorer.live.tables import Tables
from rules_explorer.ui.page.visitor import Visitor, visitor
from rules_kernel import languages
from rules_kernel.text import _

LONGEST_TYPED = 20_000
UNKEPT = _("Your work is not being saved on the teacher's computer. Tell your teacher now.")


@dataclass
class Watch:
    sign: Callable[[], object]
    refresh: Callable[[], None]
    seen: object


class Guest(Visitor):
    has_disk = False

    def __init__(self, classroom: Classroom, student: Student | None = None) -> None:
        """With no student, it is the teacher."""
        super().__init__()
        self.classroom, self.student = classroom, student
        self.locker = student.locker if student else classroom.teacher
        self.account = f"{classroom.id}/{self.locker.owner}"
        self.language = student.language if student else classroom["language"]
        self.has_window = True
        self.watches: list[Watch] = []
        self.store.notices = {(True, False): UNKEPT, (False, False): UNKEPT}
        with self.served():
            languages.use(self.language)
            self.store.open({}, self.locker)

    @property
    def tables(self) -> Tables:
        return self.classroom.own(Tables)

    def own_folder(self) -> Locker:
        return self.locker

    def watch(self, sign: Callable[[], object], refresh: Callable[[], None]) -> None:
        """Call `refresh` soon after `sign` gives something new. It is asked on every beat."""
        self.watches.append(Watch(sign, refresh, sign()))

    def is_behind(self) -> bool:
        return any(watch.sign() != watch.seen for watch in self.watches)

    def catch_up(self) -> None:
        for watch in list(self.watches):
            if (sign := watch.sign()) != watch.seen:
                watch.seen = sign
                watch.refresh()

    def receive(self, message: dict[str, Any]) -> None:
        """The browser may add what was typed in a box. Answers come only through their buttons."""
        if "kept" in message:
            kept = message["kept"].items()
            message = message | {"kept": {k: entry for k, entry in kept if _is_typed(k, *entry)}}
        super().receive(message)


def _is_typed(key: str, at: object, value: object) -> bool:
    fits = isinstance(value, str) and len(key + value) <= LONGEST_TYPED
    return key.split("/")[3:4] == ["typed"] and isinstance(at, int | float) and fits


def guest() -> Guest:
    found = visitor()
    assert isinstance(found, Guest)
    return found
