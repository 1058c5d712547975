"""The classes in a teacher's folder. One is open at a time."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from rules_explorer.course.markbook import database
from rules_explorer.course.markbook.database import Database, explained
from rules_explorer.course.markbook.records import Attempt, ClassInfo
from rules_explorer.course.markbook.table import Table
from rules_explorer.live import schema_1
from rules_explorer.live.classroom import Classroom, letters, new_secret
from rules_explorer.live.locker import Locker
from rules_explorer.live.records import KINDS, SCHEMA, Note
from rules_explorer.ui import salvage
from rules_explorer.ui.saving import write_whole
from rules_kernel import RulesError
from rules_kernel.text import Text, _, ngettext

SAME_DAY = 12 * 3600  # seconds within which starting again carries on with the last class
CLASSES = "classes"  # inside the lessons folder
NEW_INSTEAD = _("Your last class could not be opened, so this is a new one.")


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = _("Classes cannot be kept in {folder} ({why}). Choose another with --folder.")
        raise RulesError(reason.fill(folder=folder, why=error.strerror)) from None


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keep every other server out of these classes. The system lets go when this process ends."""
    lock = FileLock(folder / CLASSES / ".server.lock")
    with _writing_in(folder / CLASSES):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reason = _(
                "A class is running already in {folder}. Use its window, or stop it first. "
                "A second class at the same time needs another --folder and --port."
            )
            raise RulesError(reason.fill(folder=folder)) from None
    try:
        yield
    finally:
        lock.release()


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


class School:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / CLASSES
        self.notices: list[Text] = []  # of damage, for the teacher
        with _writing_in(self.folder):
            self.secret = self._her_secret()
        recent = (id for id in self.ids() if time.time() - self._last_used(id) < SAME_DAY)
        todays = next(recent, "")
        for id in self.ids():
            with suppress(RulesError):  # it is named when she opens it, and in her list of classes
                self._bring_up_to_date(id)
        own_lessons = self.folder / "teacher.db"  # which every class may use
        if not self._make_sound(own_lessons):
            database.create(own_lessons, KINDS, SCHEMA)
        hers = Database(own_lessons)
        self.teacher = Locker("teacher", hers, Table(Note, hers), Table(Attempt, hers))
        self.classroom = self._carry_on(todays) or self._new()

    def _her_secret(self) -> str:
        """It is kept, so that her page outlives a restart."""
        key = self.folder / "teacher.key"
        secret = key.read_text("utf-8-sig", "replace").strip() if key.exists() else ""
        if re.fullmatch("[A-Za-z0-9_-]+", secret):
            return secret
        if secret:
            told = _(
                "{file} was damaged, so your link is a new one. The damaged file is now {copy}."
            )
            self.notices.append(told.fill(file=key.name, copy=salvage.copy_aside(key)))
        write_whole(key, (secret := new_secret()).encode())
        return secret

    def _path(self, id: str) -> Path:
        return self.folder / f"{id}.sqlite"

    def _bring_up_to_date(self, id: str) -> None:
        """Migrate an older class. That does not make it the last used."""
        if _schema_of(path := self._path(id)) < SCHEMA:
            used = self._last_used(id)
            if self._make_sound(path):
                os.utime(path, (used, used))

    def _make_sound(self, path: Path) -> bool:
        """Migrate a file or mend it, as it needs. Returns whether there is then a file to open."""
        if path.exists():
            is_old = _schema_of(path) < SCHEMA
            if damage := schema_1.migrate(path) if is_old else database.mend(path, KINDS, SCHEMA):
                self.notices = [*self.notices, damage]
        return path.exists()

    def _files(self, id: str) -> list[Path]:
        """With its log, after a crash."""
        return [file for file in self.folder.iterdir() if file.name.startswith(f"{id}.sqlite")]

    def _last_used(self, id: str) -> float:
        files = self._path(id), self.folder / f"{id}.sqlite-wal"
        return max(file.stat().st_mtime for file in files if file.exists())

    def ids(self) -> list[str]:
        """The last used first."""
        found = (path.stem for path in self.folder.glob("[!.]*.sqlite"))
        return sorted(found, key=self._last_used, reverse=True)

    def _carry_on(self, id: str) -> Classroom | None:
        try:
            return self._read(id) if id else None
        except RulesError as error:
            is_told = not self._path(id).exists()  # as damage, when it was set aside
            self.notices += [NEW_INSTEAD] if is_told else [error.reason, NEW_INSTEAD]
            return None

    def _read(self, id: str) -> Classroom:
        if not self._make_sound(path := self._path(id)):
            raise RulesError(_("That class is gone."))
        with explained(path):
            path.touch()  # which makes it the last used
        return Classroom(Database(path), self.teacher)

    def _new(self) -> Classroom:
        now = datetime.now()
        id, info = f"{now:%Y-%m-%d}-{letters(4)}", ClassInfo(title=f"{now:%Y-%m-%d %H:%M}")
        database.create(self._path(id), KINDS, SCHEMA, [info])
        return self._read(id)

    def described(self, id: str) -> Text | str:
        """A class's title and size, or why it cannot be read. Its file is not changed."""
        query = "SELECT (SELECT title FROM class), count(*) FROM students WHERE removed_at IS NULL"
        try:
            _schema_of(path := self._path(id))
            with explained(path), closing(sqlite3.connect(path)) as connection:
                title, count = connection.execute(query).fetchone()
        except RulesError as error:
            return error.reason
        return ngettext("{title} ({n} student)", "{title} ({n} students)", count, title=title or id)

    def open(self, id: str = "") -> None:
        """With no id, a new class."""
        before = self.classroom
        if id == before.id:
            return
        before.database.commit()
        if before.database.refusal:
            raise RulesError(_("This class is not saved yet, so it must stay open."))
        opened = self._read(id) if id else self._new()
        before.database.close()
        opened.steering = replace(opened.steering, language=before.steering.language)
        self.classroom = opened

    def delete(self, id: str) -> None:
        if id == self.classroom.id:
            self.open()
        for file in self._files(id):
            file.unlink()

    @property
    def refusal(self) -> str:
        """Why the disk is not taking changes, if it is not."""
        return self.classroom.database.refusal or self.teacher.database.refusal

    def commit(self) -> None:
        """Try again to store what the disk refused."""
        for file in self.classroom.database, self.teacher.database:
            file.commit()

    def close(self) -> None:
        for file in self.classroom.database, self.teacher.database:
            file.close()
