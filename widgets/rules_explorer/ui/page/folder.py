"""The copy of kept work in a visitor's own lessons folder, since browsers clear their storage."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from rules_kernel.text import Text

FILE = ".kept-work.sqlite"
THIS_MACHINE = "localhost", "127.0.0.1", "::1"
SCHEMA = "CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, at, value)"
KEEP_THE_LATER = """
    INSERT INTO kept VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET at = excluded.at, value = excluded.value WHERE excluded.at > at
"""


class Entry(NamedTuple):
    at: float  # in milliseconds, as JavaScript counts them
    value: Any  # None once removed, so that an older copy cannot bring it back


Entries = dict[str, Entry]


def entry_in(key: str, at: object, text: str) -> Entry:
    """Read a stored row. Raises `TypeError` or `ValueError` if it is damaged."""
    if not (isinstance(key, str) and isinstance(at, int | float) and math.isfinite(at)):
        raise TypeError
    return Entry(at, json.loads(text))


def later(these: Entries, those: Entries) -> Entries:
    """The entries of `these` that are news to `those`."""
    return {key: e for key, e in these.items() if key not in those or e.at > those[key].at}


class FolderError(Exception):
    pass


class Keeper(Protocol):
    damage: Text | None  # what reading found, to tell the visitor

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
        self.damage: Text | None = None

    def read(self) -> Entries:
        """Nothing if the disk refuses. Writing then fails too, and that is said."""
        import sqlite3  # here, as the static site has no folder and need not load it

        from rules_explorer.ui import salvage

        with suppress(FolderError, sqlite3.Error, OSError):
            if self.path.exists() and self.path.stat().st_size:
                self.damage = salvage.mend(self.path, SCHEMA, {"kept": entry_in})
            with self._database() as database:
                return {row[0]: entry_in(*row) for row in database.execute("SELECT * FROM kept")}
        return {}

    def write(self, entries: Entries) -> None:
        if rows := [(key, at, json.dumps(value)) for key, (at, value) in entries.items()]:
            with self._database() as database:
                database.executemany(KEEP_THE_LATER, rows)

    @contextmanager
    def _database(self) -> Iterator[Any]:
        import sqlite3

        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("PRAGMA secure_delete = ON")  # removed work is really gone
                database.execute(SCHEMA)
                yield database
        except sqlite3.Error as error:
            raise FolderError from error
