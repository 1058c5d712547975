"""A student of a live class, and their work, which is kept as a lessons folder would keep it."""

import json
import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom

from rules_explorer.course.student.work import Work
from rules_explorer.live.records import Records
from rules_explorer.ui.page.folder import Entries, FolderError, later
from rules_explorer.ui.page.store import Store
from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.text import Text, _

MOST_BYTES = 1_000_000  # of one person's work
JOINERS = "\u200c\u200d"  # invisible, but part of Persian names and of emoji


def letters(count: int) -> str:
    """No vowels, so that they spell nothing, and none that a projector makes alike."""
    return "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=count))


def checked_name(typed: str) -> str:
    words = (
        "".join(c for c in word if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
        for word in typed.split()
    )
    name = " ".join(word for word in words if word.strip(JOINERS))
    if not name:
        raise RulesError(_("Type a name first."))
    if len(name) > MOST_NAME_LETTERS:
        raise RulesError(_("A name can have at most {most} letters.", most=MOST_NAME_LETTERS))
    return name


class Locker:
    """One person's part of the class's file."""

    damage: Text | None = None  # the teacher is told of that

    def __init__(
        self, records: Records, owner: str, on_change: Callable[[Entries], None] = lambda _new: None
    ) -> None:
        self.records, self.owner, self.on_change = records, owner, on_change
        self.entries = records.work(owner)  # with any that wait for the disk
        self.is_shut = self.is_overfull = False
        self._sizes = _sizes(self.entries)
        self._works: dict[int, Work] = {}

    def read(self) -> Entries:
        """Only what is in the file."""
        waiting = self.records.waiting_work(self.owner)
        return {key: entry for key, entry in self.entries.items() if key not in waiting}

    def write(self, entries: Entries) -> None:
        """Raises `FolderError` unless the entries are in the file when it returns."""
        if new := later(entries, self.entries):
            sizes = self._sizes | _sizes(new)
            self.is_overfull = sum(sizes.values()) > MOST_BYTES
            if self.is_shut or self.is_overfull:
                raise FolderError
            self.records.keep_work(self.owner, new)
            # Replaced and not changed, since the teacher's thread may be reading them.
            self.entries, self._sizes, self._works = self.entries | new, sizes, {}
            self.on_change(new)
        if entries.keys() & self.records.waiting_work(self.owner):
            raise FolderError

    def work(self, lesson: int) -> Work:
        """To read. It is the same object until something changes."""
        works = self._works
        if lesson not in works:
            store = Store(lambda _message: None)
            store.entries = self.entries
            works[lesson] = Work(store, lesson, self.owner)
        return works[lesson]

    def last_change(self) -> float:
        """In seconds, as `time.time` counts them."""
        return max((entry.at / 1000 for entry in self.entries.values()), default=time.time())


def _sizes(entries: Entries) -> dict[str, int]:
    return {key: len(key) + len(json.dumps(entry.value)) for key, entry in entries.items()}


def new_secret() -> str:
    return secrets.token_urlsafe(24)


@dataclass(eq=False)
class Student:
    id: str  # also the `work` of their rows
    name: str
    secret: str  # in their device's cookie
    language: str
    locker: Locker
    label: str = ""  # the name, with a number if an earlier student has it too
    is_here: bool = False
