"""Reading and writing one class's file."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import Any

from rules_explorer.live.class_file import explained
from rules_explorer.ui.page.folder import Entries, entry_in

KEEP_STUDENT = """
    INSERT INTO students VALUES (?, ?, ?, ?) ON CONFLICT (id)
    DO UPDATE SET name = excluded.name, secret = excluded.secret, language = excluded.language
"""
# A table's name and the key of a row, with the statement that changes it and that one's values.
Changes = Mapping[tuple[str, ...], tuple[str, Sequence[object]]]


class Records:
    """Each change is committed before its method returns, or else waits in order for `commit`.

    So a full disk stops no lesson, and the file is always the class as it stood at one moment.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.waiting: Changes = {}  # replaced, never changed in place
        self.refusal = ""  # why changes are waiting
        self.commits = 0
        self._queueing, self._using = Lock(), Lock()
        with explained(path):
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            self._database.execute("PRAGMA secure_delete = ON")

    def _read(self, query: str, *values: object) -> list[Any]:
        with explained(self.path), self._using:
            return self._database.execute(query, values).fetchall()

    def _write(self, changes: Changes) -> None:
        for _statement, values in changes.values():  # one that can never be stored must not wait
            "".join(value for value in values if isinstance(value, str)).encode()
        with self._queueing:
            earlier = {row: change for row, change in self.waiting.items() if row not in changes}
            self.waiting = {**earlier, **changes}
        if not self.refusal:  # otherwise the server tries again every second
            self.commit()

    def commit(self) -> None:
        """Store all that is waiting, in one transaction. If that fails, `refusal` says why."""
        with self._using:
            changes = self.waiting
            try:
                with self._database:
                    for statement, values in changes.values():
                        self._database.execute(statement, values)
            except sqlite3.Error as error:
                self.refusal = str(error)
                return
            with self._queueing:
                self.waiting = {r: c for r, c in self.waiting.items() if changes.get(r) is not c}
            self.refusal, self.commits = "", self.commits + 1

    def waiting_work(self, owner: str) -> set[str]:
        """The keys of this owner's work that are not in the file yet."""
        return {row[2] for row in self.waiting if row[:2] == ("work", owner)}

    def settings(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._read("SELECT * FROM settings")}

    def keep_settings(self, values: Mapping[str, object]) -> None:
        """A value of None removes its setting."""
        self._write(
            {
                ("settings", key): ("DELETE FROM settings WHERE key = ?", [key])
                if value is None
                else ("REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])
                for key, value in values.items()
            }
        )

    def students(self) -> list[tuple[str, str, str, str]]:
        return self._read("SELECT * FROM students ORDER BY rowid")

    def owners(self) -> list[str]:
        """Of all the work."""
        return [owner for (owner,) in self._read("SELECT DISTINCT owner FROM work")]

    def keep_student(self, id: str, name: str, secret: str, language: str) -> None:
        self._write({("students", id): (KEEP_STUDENT, [id, name, secret, language])})

    def erase_student(self, id: str) -> None:
        self._write(
            {
                ("all work", id): ("DELETE FROM work WHERE owner = ?", [id]),
                ("students", id): ("DELETE FROM students WHERE id = ?", [id]),
            }
        )

    def work(self, owner: str) -> Entries:
        rows = self._read("SELECT key, at, value FROM work WHERE owner = ?", owner)
        return {row[0]: entry_in(*row) for row in rows}

    def keep_work(self, owner: str, entries: Entries) -> None:
        keep = "REPLACE INTO work VALUES (?, ?, ?, ?)"
        rows = {key: [owner, key, at, json.dumps(value)] for key, (at, value) in entries.items()}
        self._write({("work", owner, key): (keep, row) for key, row in rows.items()})

    def files(self) -> list[tuple[str, bytes]]:
        return self._read("SELECT * FROM files ORDER BY rowid")

    def keep_file(self, name: str, content: bytes) -> None:
        self._write({("files", name): ("INSERT INTO files VALUES (?, ?)", [name, content])})

    def remove_file(self, name: str) -> None:
        self._write({("no file", name): ("DELETE FROM files WHERE name = ?", [name])})

    def close(self) -> None:
        self.commit()
        with self._using:
            self._database.close()
