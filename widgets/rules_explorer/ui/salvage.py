"""Saving what can still be read of a damaged SQLite file. The file itself is set aside whole."""

import shutil
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from rules_kernel.text import Text, _

DAMAGED = "damaged"  # a folder beside the file
# By table, a function that takes a row's values and raises one of `UNSOUND` if they are not usable.
Checks = Mapping[str, Callable[..., object]]
UNSOUND = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError
Tables = Mapping[str, Sequence[Sequence[Any]]]
MENDED = _("{file} was damaged. What could still be read is open. The damaged file is now {copy}.")
LOST = _("{file} is damaged, and nothing in it can be read. The damaged file is now {copy}.")


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the fault is in the file's content, and not in the disk or in a lock."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return code & 0xFF in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def copy_aside(path: Path) -> Path:
    """Copy a file into the folder of damaged ones, under a name that no other has."""
    copies = (path.parent / DAMAGED / f"{number}-{path.name}" for number in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    copy.parent.mkdir(exist_ok=True)
    return Path(shutil.copy2(path, copy))


def create(path: Path, schema: str, tables: Tables) -> None:
    """Write a database. Afterwards the file is the new one, or else just what it was."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as database, database:
            database.executescript(schema)
            for table, rows in tables.items():
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    database.execute(f"REPLACE INTO {table} VALUES ({marks})", row)
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def mend(path: Path, schema: str, checks: Checks) -> Text | None:
    """Check every row. If the file is damaged, rebuild it from its sound rows, and say so.

    A file with no sound row is only set aside. Raises `OSError` or `sqlite3.Error` if the disk
    refuses, and the file is then unchanged.
    """
    tables, is_whole = sound_rows(path, checks)
    return None if is_whole else set_aside(path, tables, lambda: create(path, schema, tables))


def set_aside(path: Path, sound: Tables, rebuild: Callable[[], None]) -> Text:
    """Keep a copy of a damaged file, and rebuild it if it has any sound row. Returns a notice."""
    copy = copy_aside(path)
    if not any(sound.values()):
        path.unlink()
        return LOST.fill(file=path.name, copy=copy)
    rebuild()
    return MENDED.fill(file=path.name, copy=copy)


def sound_rows(path: Path, checks: Checks) -> tuple[Tables, bool]:
    """The rows that pass their checks, and whether those are all that the file should hold."""
    with closing(sqlite3.connect(path)) as database:
        database.text_factory = lambda text: text.decode(errors="surrogateescape")
        is_whole = _read(database, "PRAGMA integrity_check") == ([("ok",)], True)
        _read(database, "PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
        tables = {}
        for table, check in checks.items():
            rows, is_all = _read(database, f"SELECT * FROM {table} ORDER BY rowid")
            if not is_all:  # those beyond the damage are reached one at a time
                rows = _one_by_one(database, table, most=path.stat().st_size // 16)
            tables[table] = [row for row in rows if _is_sound(row, check)]
            is_whole &= is_all and len(tables[table]) == len(rows)
    return tables, is_whole


def _read(database: sqlite3.Connection, query: str) -> tuple[list[Any], bool]:
    """The rows of a query and True, or no rows and False if it meets damage."""
    try:
        return database.execute(query).fetchall(), True
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return [], False
    except UnicodeError:  # SQLite's own message quotes the damage
        return [], False


def _one_by_one(database: sqlite3.Connection, table: str, most: int) -> list[Any]:
    queries = (f"SELECT * FROM {table} WHERE rowid = {n}" for n in range(min(most, 200_000)))
    return [row for query in queries for row in _read(database, query)[0]]


def _is_sound(row: Sequence[Any], check: Callable[..., object]) -> bool:
    try:
        for value in row:
            if isinstance(value, str):
                value.encode()
        check(*row)
    except UNSOUND:
        return False
    return True
