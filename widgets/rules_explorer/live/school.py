"""The classes in a teacher's folder. One is open at a time."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from rules_explorer.live import class_file
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import Records
from rules_explorer.live.students import Locker, letters, new_secret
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


class School:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / CLASSES
        self.notices: list[Text] = []  # of damage, for the teacher
        with _writing_in(self.folder):
            self.secret = self._her_secret()
        for log in self.folder.glob("*.sqlite-wal"):
            with suppress(RulesError):  # her list of classes says what is wrong with that one
                self._gather(log.name.removesuffix(".sqlite-wal"))
        own_lessons = self.folder / "teacher.db"  # which every class may use
        if not self._mend(own_lessons):
            class_file.create(own_lessons)
        self.teacher = Locker(Records(own_lessons), "teacher")
        self.classroom = self._todays() or self._new()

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

    def _gather(self, id: str) -> None:
        """As `class_file.gather`, but an old class does not become the last used."""
        if (path := self._path(id)).exists():
            used = self._last_used(id)
            class_file.gather(path)
            os.utime(path, (used, used))

    def _mend(self, path: Path) -> bool:
        """Whether there is a file to open, once any damage is set aside."""
        if path.exists() and (damage := class_file.mend(path)):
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

    def _todays(self) -> Classroom | None:
        recent = [id for id in self.ids() if time.time() - self._last_used(id) < SAME_DAY]
        try:
            return self._read(recent[0]) if recent else None
        except RulesError as error:
            self.notices += [error.reason] * (error.reason not in self.notices) + [NEW_INSTEAD]
            return None

    def _read(self, id: str) -> Classroom:
        if not self._mend(path := self._path(id)):
            raise RulesError(self.notices[-1] if self.notices else _("That class is gone."))
        with class_file.explained(path):
            path.touch()  # which makes it the last used
        return Classroom(Records(path), self.teacher)

    def _new(self) -> Classroom:
        now = datetime.now()
        class_file.create(self._path(id := f"{now:%Y-%m-%d}-{letters(4)}"))
        classroom = self._read(id)
        classroom.set(title=f"{now:%Y-%m-%d %H:%M}")
        return classroom

    def described(self, id: str) -> Text | str:
        try:
            title, count = class_file.summary(self._path(id))
        except RulesError as error:
            return error.reason
        return ngettext("{title} ({n} student)", "{title} ({n} students)", count, title=title)

    def open(self, id: str = "") -> None:
        """With no id, a new class."""
        before = self.classroom
        if id == before.id:
            return
        before.records.commit()
        if before.records.refusal:
            raise RulesError(_("This class is not saved yet, so it must stay open."))
        opened = self._read(id) if id else self._new()
        before.records.close()
        opened.set(language=before["language"])
        self.classroom = opened

    def delete(self, id: str) -> None:
        if id == self.classroom.id:
            self.open()
        for file in self._files(id):
            file.unlink()

    @property
    def refusal(self) -> str:
        """Why the disk is not taking changes, if it is not."""
        return self.classroom.records.refusal or self.teacher.records.refusal

    def commit(self) -> None:
        """Try again to store what the disk refused."""
        for records in self.classroom.records, self.teacher.records:
            records.commit()

    def close(self) -> None:
        for records in self.classroom.records, self.teacher.records:
            records.close()
