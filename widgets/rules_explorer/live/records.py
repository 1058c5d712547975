"""One class on disk: a SQLite file of its own, so that it can be copied, or deleted for good."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from rules_explorer.ui.page.folder import Entries, Entry
from rules_kernel import RulesError
from rules_kernel.text import _

VERSION = 1
SCHEMA = f"""
    BEGIN;
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE students (id TEXT PRIMARY KEY, name TEXT, secret TEXT, language TEXT);
    CREATE TABLE work (owner TEXT, key TEXT, at REAL, value TEXT, PRIMARY KEY (owner, key));
    CREATE TABLE files (name TEXT, content BLOB);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
KEEP_STUDENT = """
    INSERT INTO students VALUES (:id, :name, :secret, :language)
    ON CONFLICT (id) DO UPDATE SET name = :name, secret = :secret, language = :language
"""


class Records:
    """Each change is in the file by the time its method returns."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock()
        with self._explained():
            self._database = sqlite3.connect(path, check_same_thread=False)
            [(version,)] = self._database.execute("PRAGMA user_version")
            if version > VERSION:
                self._database.close()
                reason = _("{file} is from a later Rules Explorer. Update this one to open it.")
                raise RulesError(reason.fill(file=path.name))
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA secure_delete = ON")
            if not version:
                self._database.executescript(SCHEMA)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            reason = _("The class's file {file} cannot be used ({why}).")
            raise RulesError(reason.fill(file=self.path.name, why=str(error))) from None

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._database.execute(query, values).fetchall()

    def _write(self, change: str, rows: Iterable[Sequence[Any] | Mapping[str, Any]]) -> None:
        with self._explained(), self._database:
            self._database.executemany(change, rows)

    def settings(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._read("SELECT * FROM settings")}

    def keep_settings(self, values: Mapping[str, object]) -> None:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        self._write("REPLACE INTO settings VALUES (?, ?)", rows)

    def students(self) -> list[tuple[str, str, str, str]]:
        return self._read("SELECT * FROM students ORDER BY rowid")

    def keep_student(self, **student: str) -> None:
        self._write(KEEP_STUDENT, [student])

    def remove_student(self, id: str) -> None:
        self._write("DELETE FROM students WHERE id = ?", [(id,)])
        self._write("DELETE FROM work WHERE owner = ?", [(id,)])
        self._write("DELETE FROM settings WHERE key LIKE ?", [(f"mark {id} %",)])
        self._read("PRAGMA wal_checkpoint(TRUNCATE)")  # the log would still hold their words

    def work(self, owner: str) -> Entries:
        rows = self._read("SELECT key, at, value FROM work WHERE owner = ?", owner)
        return {key: Entry(at, json.loads(value)) for key, at, value in rows}

    def keep_work(self, owner: str, entries: Entries) -> None:
        rows = [(owner, key, at, json.dumps(value)) for key, (at, value) in entries.items()]
        self._write("REPLACE INTO work VALUES (?, ?, ?, ?)", rows)

    def files(self) -> list[tuple[str, bytes]]:
        return self._read("SELECT * FROM files ORDER BY rowid")

    def keep_file(self, name: str, content: bytes) -> None:
        self._write("INSERT INTO files VALUES (?, ?)", [(name, content)])

    def remove_file(self, name: str) -> None:
        self._write("DELETE FROM files WHERE name = ?", [(name,)])

    def close(self) -> None:
        with self._explained():
            self._database.close()
