"""The files of a teacher's classes: one for each class, and one for her own lessons."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rules_explorer.course.markbook import database
from rules_explorer.course.markbook.database import Database, explained
from rules_explorer.course.markbook.identity import checked_name, letters
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import Attempt, ClassInfo
from rules_explorer.course.markbook.table import Record, Table
from rules_explorer.live import schema_1
from rules_explorer.live.locker import Locker
from rules_explorer.live.records import KINDS, SCHEMA, Note
from rules_explorer.ui import salvage
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _, ngettext

CLASSES = "classes"  # inside the lessons folder
HER_LESSONS = "teacher.db"  # which every class may use
COUNT = "SELECT (SELECT title FROM class), count(*) FROM students WHERE removed_at IS NULL"


class Listing(NamedTuple):
    """What a list of classes says of one."""

    id: str
    title: str
    students: int
    fault: Text | None = None  # why its file cannot be read

    def text(self) -> Text:
        return self.fault or ngettext(
            "{title} ({n} student)", "{title} ({n} students)", self.students, title=self.title
        )


def _schema_of(path: Path) -> int:
    """The file's schema, or 0 if that is unreadable. Raises if a later release wrote it."""
    with explained(path), closing(sqlite3.connect(path)) as connection:
        try:
            connection.execute("PRAGMA writable_schema = ON")  # for a file that is cut short
            [(schema,)] = connection.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            if salvage.is_damage(error):
                return 0
            raise
    if schema > SCHEMA:
        reason = _("{file} is from a later Rules Explorer. Update this one to open it.")
        raise RulesError(reason.fill(file=path.name))
    return int(schema)


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[Text] = []  # of damage, for the teacher

    def file_of(self, id: str) -> Path:
        return self.path / f"{id}.sqlite"

    def _last_used(self, id: str) -> float:
        files = self.file_of(id), self.path / f"{id}.sqlite-wal"  # 0.3.0 kept a log beside it
        return max(file.stat().st_mtime for file in files if file.exists())

    def ids(self) -> list[str]:
        """The last used first."""
        found = (path.stem for path in self.path.glob("[!.]*.sqlite"))
        return sorted(found, key=self._last_used, reverse=True)

    def put_last(self, id: str) -> None:
        """Make it the class that was used longest ago."""
        before = min(map(self._last_used, self.ids())) - 2  # some disks keep only even seconds
        with explained(file := self.file_of(id)):
            os.utime(file, (before, before))

    def listings(self) -> list[Listing]:
        """The last used first. No file is changed."""
        found = []
        for id in self.ids():
            try:
                _schema_of(file := self.file_of(id))
                with explained(file), closing(sqlite3.connect(file)) as connection:
                    title, students = connection.execute(COUNT).fetchone()
                found.append(Listing(id, str(title or id), students))
            except RulesError as error:
                found.append(Listing(id, id, 0, error.reason))
        return found

    def find(self, title: str) -> str | None:
        """The id of the class with this name."""
        return next(
            (one.id for one in self.listings() if name_key(one.title) == name_key(title)), None
        )

    def free_title(self, typed: str, own_id: str = "") -> str:
        """A name for a class. Raises `RulesError` if another class has it."""
        if self.find(title := checked_name(typed)) not in (None, own_id):
            raise RulesError(_("You have a class called {name} already.", name=quoted(title)))
        return title

    def migrate_all(self) -> None:
        """Bring older classes up to date. That makes none of them the last used."""
        for id in self.ids():
            with suppress(RulesError):  # it is named when she opens it, and in her list of classes
                used = self._last_used(id)
                if _schema_of(file := self.file_of(id)) < SCHEMA and self._make_sound(file):
                    os.utime(file, (used, used))

    def _make_sound(self, file: Path) -> bool:
        """Migrate a file or mend it, as it needs. Returns whether there is then a file to open."""
        if file.exists():
            is_old = _schema_of(file) < SCHEMA
            if damage := schema_1.migrate(file) if is_old else database.mend(file, KINDS, SCHEMA):
                self.notices = [*self.notices, damage]
        return file.exists()

    def open(self, id: str) -> Database:
        if not self._make_sound(self.file_of(id)):
            raise RulesError(_("That class is gone."))
        return Database(self.file_of(id))

    def open_her_lessons(self) -> Locker:
        if not self._make_sound(file := self.path / HER_LESSONS):
            database.create(file, KINDS, SCHEMA)
        hers = Database(file)
        return Locker("teacher", hers, Table(Note, hers), Table(Attempt, hers))

    def create(self, title: str, records: Iterable[Record] = (), id: str = "") -> str:
        """Make a class, and return its id."""
        id = id or f"{datetime.now():%Y-%m-%d}-{letters(4)}"
        database.create(self.file_of(id), KINDS, SCHEMA, [ClassInfo(title=title), *records])
        return id

    def unused_title(self, wanted: str) -> str:
        """The name, with a number if a class has it."""
        titles = [wanted, *(f"{wanted} ({number})" for number in range(2, len(self.ids()) + 2))]
        return next(title for title in titles if not self.find(title))

    def delete(self, id: str) -> None:
        """With any log that a crash left beside it."""
        for file in self.path.iterdir():
            if file.name.startswith(f"{id}.sqlite"):
                file.unlink()
