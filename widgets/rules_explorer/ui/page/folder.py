"""The copy of kept work in a visitor's own lessons folder, since browsers clear their storage."""

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

FILE = ".kept-work.sqlite"
THIS_MACHINE = "localhost", "127.0.0.1", "::1"
KEEP_THE_LATER = """
    INSERT INTO kept VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET at = excluded.at, value = excluded.value WHERE excluded.at > at
"""


class Entry(NamedTuple):
    at: float  # in milliseconds, as JavaScript counts them
    value: Any  # None once removed, so that an older copy cannot bring it back


Entries = dict[str, Entry]


class FolderError(Exception):
    pass


class Keeper(Protocol):
    def read(self) -> Entries: ...

    def write(self, entries: Entries) -> None: ...


def account() -> str:
    """On a hub, whose server this is. Its accounts may share one browser."""
    return os.environ.get("RULES_EXPLORER_USER", "")


def of_visitor_at(address: str) -> "Folder | None":
    """A laptop's folder is not the own folder of someone who reaches it over the network."""
    path = os.environ.get("RULES_EXPLORER_FOLDER")
    is_own = account() or urlsplit(address).hostname in THIS_MACHINE
    return Folder(Path(path) / FILE) if path and is_own else None


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Entries:
        """Nothing if the file cannot be read. Writing then fails too, and that is said."""
        with suppress(FolderError), self._database() as database:
            rows = database.execute("SELECT key, at, value FROM kept")
            return {key: Entry(at, json.loads(value)) for key, at, value in rows}
        return {}

    def write(self, entries: Entries) -> None:
        if rows := [(key, at, json.dumps(value)) for key, (at, value) in entries.items()]:
            with self._database() as database:
                database.executemany(KEEP_THE_LATER, rows)

    @contextmanager
    def _database(self) -> Iterator[Any]:
        import sqlite3  # here, as the static site has no folder and need not load it

        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("PRAGMA secure_delete = ON")  # removed work is really gone
                database.execute(
                    "CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, at, value)"
                )
                yield database
        except sqlite3.Error as error:
            raise FolderError from error
