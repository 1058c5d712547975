"""The classes in a teacher's folder. One is open at a time."""

import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import Records
from rules_explorer.live.students import Locker, letters, new_secret
from rules_kernel import RulesError
from rules_kernel.text import Text, _, ngettext

SAME_DAY = 12 * 3600  # seconds within which starting again carries on with the last class


class School:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "classes"
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            key = self.folder / "teacher.key"  # kept, so that her page outlives a restart
            if not (key.exists() and key.read_text("utf-8").strip()):
                key.write_text(new_secret(), "utf-8")
            self.secret = key.read_text("utf-8").strip()
        except OSError as error:
            reason = _("Classes cannot be kept in {folder} ({why}). Choose another with --folder.")
            raise RulesError(reason.fill(folder=self.folder, why=error.strerror)) from None
        # Her own lessons, which every class may use.
        self.teacher = Locker(Records(self.folder / "teacher.db"), "teacher", lambda _entries: None)
        recent = [id for id in self.ids() if time.time() - self._last_used(id) < SAME_DAY]
        try:
            self.classroom = self._read(recent[0]) if recent else self._new()
        except RulesError:  # her list of classes says what is wrong with that one
            self.classroom = self._new()

    def _files(self, id: str) -> list[Path]:
        return list(self.folder.glob(f"{id}.sqlite*"))  # with its log, after a crash

    def _last_used(self, id: str) -> float:
        written = (file for file in self._files(id) if not file.name.endswith("-shm"))
        return max(file.stat().st_mtime for file in written)

    def ids(self) -> list[str]:
        """The last used first."""
        found = (path.stem for path in self.folder.glob("*.sqlite"))
        return sorted(found, key=self._last_used, reverse=True)

    def _records(self, id: str) -> Records:
        return Records(self.folder / f"{id}.sqlite")

    def _read(self, id: str) -> Classroom:
        classroom = Classroom(self._records(id), self.teacher)
        classroom.set(opened=time.time())  # which makes it the last used
        return classroom

    def _new(self) -> Classroom:
        now = datetime.now()
        classroom = self._read(f"{now:%Y-%m-%d}-{letters(4)}")
        classroom.set(title=f"{now:%Y-%m-%d %H:%M}")
        return classroom

    def described(self, id: str) -> Text | str:
        try:
            with closing(self._records(id)) as records:
                title, count = records.settings().get("title", id), len(records.students())
        except RulesError as error:
            return error.reason
        return ngettext("{title} ({n} student)", "{title} ({n} students)", count, title=title)

    def open(self, id: str = "") -> None:
        """With no id, a new class."""
        before = self.classroom
        if id != before.id:
            opened = self._read(id) if id else self._new()
            before.records.close()
            opened.set(language=before["language"], opened=time.time())
            self.classroom = opened

    def delete(self, id: str) -> None:
        if id == self.classroom.id:
            self.open()
        for file in self._files(id):
            file.unlink()
