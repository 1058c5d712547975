"""A SQLite file with one table for each kind of record."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from types import UnionType
from typing import Any, get_origin

from rules_explorer.course.markbook.table import Key, R, Record
from rules_explorer.ui import salvage
from rules_kernel import RulesError
from rules_kernel.text import Text, _

Kinds = Sequence[type[Record]]
# A field of any other type is stored as JSON.
COLUMN_TYPES: dict[Any, str] = {str: "TEXT", bytes: "BLOB", bool: "INTEGER"}
COLUMN_TYPES |= {int: "INTEGER", int | None: "INTEGER", float: "REAL", float | None: "REAL"}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a refusal of the disk or of SQLite into a `RulesError` that names the file."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        reason = _("The class's file {file} cannot be used ({why}).")
        raise RulesError(reason.fill(file=path.name, why=str(error))) from None


def _columns(kind: type[Record]) -> dict[str, Any]:
    return kind.__annotations__


def _key_columns(kind: type[Record]) -> str:
    return ", ".join(f'"{name}"' for name in list(_columns(kind))[: kind.key_size])


def _schema(kinds: Kinds, version: int) -> str:
    statements = [f"PRAGMA user_version = {version}"]
    for kind in kinds:
        typed = (f'"{name}" {COLUMN_TYPES.get(of, "TEXT")}' for name, of in _columns(kind).items())
        columns = ", ".join([*typed, f"PRIMARY KEY ({_key_columns(kind)})"])
        statements.append(f"CREATE TABLE {kind.table} ({columns})")
    return ";".join(statements)


def _as_row(record: Record) -> list[object]:
    """Raises `UnicodeError` for text that SQLite would refuse for ever."""
    typed = zip(vars(record).values(), _columns(type(record)).values(), strict=True)
    row = [value if of in COLUMN_TYPES else json.dumps(value) for value, of in typed]
    "".join(value for value in row if isinstance(value, str)).encode()
    return row


def _as_record(kind: type[R], *row: Any) -> R:
    def read(value: Any, of: Any) -> object:
        if of is bool:
            return {0: False, 1: True}[value]
        return value if of in COLUMN_TYPES else json.loads(value)

    return kind(*(read(*pair) for pair in zip(row, _columns(kind).values(), strict=True)))


def checked(record: R) -> R:
    """The record, if it can be used. Otherwise it raises one of `salvage.UNSOUND`."""
    for value, of in zip(vars(record).values(), _columns(type(record)).values(), strict=True):
        if not isinstance(value, of if isinstance(of, UnionType) else get_origin(of) or of):
            raise TypeError
    if not record.is_usable():
        raise ValueError
    return record


def _check_row(kind: type[Record], *row: Any) -> None:
    checked(_as_record(kind, *row))


def create(path: Path, kinds: Kinds, version: int, records: Iterable[Record] = ()) -> None:
    """Write a file of these records. It takes the place of any other only once it is complete."""
    tables: dict[str, list[list[object]]] = {kind.table: [] for kind in kinds}
    for record in records:
        tables[record.table].append(_as_row(record))
    with explained(path):
        salvage.create(path, _schema(kinds, version), tables)


def mend(path: Path, kinds: Kinds, version: int) -> Text | None:
    """Check every record. If the file is damaged, keep the sound ones, and return a notice."""
    with explained(path):
        checks = {kind.table: partial(_check_row, kind) for kind in kinds}
        return salvage.mend(path, _schema(kinds, version), checks)


def _statement(kind: type[Record], drops: bool) -> str:
    key, names = _key_columns(kind), list(_columns(kind))
    if drops:
        return f"DELETE FROM {kind.table} WHERE ({key}) = ({', '.join('?' * kind.key_size)})"
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names)
    insert = f"INSERT INTO {kind.table} VALUES ({', '.join('?' * len(names))})"
    return f"{insert} ON CONFLICT ({key}) DO UPDATE SET {changes}"  # which keeps its place


class Database:
    """Commits each change before `write` returns. What the disk refuses waits for `commit`.

    So a full disk stops no lesson, and the file is always the class as it stood at one moment.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.refusal = ""  # why changes are waiting
        self.commits = 0
        # A statement and its values, by table and key. It is replaced, never changed in place.
        self._waiting: Mapping[tuple[str, Key], tuple[str, Sequence[object]]] = {}
        self._queueing, self._using = Lock(), Lock()
        with explained(path):
            self._connection = sqlite3.connect(path, timeout=1, check_same_thread=False)
            self._connection.execute("PRAGMA secure_delete = ON")

    def read(self, kind: type[R]) -> list[R]:
        with explained(self.path), self._using:
            rows = self._connection.execute(f"SELECT * FROM {kind.table} ORDER BY rowid")
            return [_as_record(kind, *row) for row in rows]

    def write(self, put: Sequence[Record], dropped: Sequence[Record]) -> None:
        changes: dict[tuple[str, Key], tuple[str, Sequence[object]]] = {}
        changes |= {(r.table, r.key): (_statement(type(r), False), _as_row(r)) for r in put}
        changes |= {(r.table, r.key): (_statement(type(r), True), r.key) for r in dropped}
        with self._queueing:
            self._waiting = {**self._waiting, **changes}
            is_refused = bool(self.refusal)
        if not is_refused:  # otherwise the server tries again every second
            self.commit()

    def commit(self) -> None:
        """Store all that is waiting, in one transaction. If that fails, `refusal` says why."""
        with self._using:
            changes = self._waiting
            try:
                with self._connection:
                    for statement, values in changes.values():
                        self._connection.execute(statement, values)
            except sqlite3.Error as error:
                self.refusal = str(error)
                return
            with self._queueing:
                self._waiting = {k: c for k, c in self._waiting.items() if changes.get(k) is not c}
                # What came in meanwhile was left for a later try, and a refusal brings that about.
                self.refusal = self.refusal if self._waiting else ""
            self.commits += 1

    def is_waiting(self, record: Record) -> bool:
        return (record.table, record.key) in self._waiting

    def close(self) -> None:
        self.commit()
        with self._using:
            self._connection.close()
