"""The form of a class's file, schema 1: making one, checking one, and opening one of 0.3.0."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.sheets import known_encoding
from rules_explorer.course.own.files import lesson_in
from rules_explorer.course.student.work import kept_row
from rules_explorer.course.teacher.class_round import Draws
from rules_explorer.ui import salvage
from rules_explorer.ui.page.folder import entry_in
from rules_kernel import RulesError, languages, start
from rules_kernel.match import Match
from rules_kernel.text import Text, _

VERSION = 1
SCHEMA = f"""
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE students (id TEXT PRIMARY KEY, name TEXT, secret TEXT, language TEXT);
    CREATE TABLE work (owner TEXT, key TEXT, at REAL, value TEXT, PRIMARY KEY (owner, key));
    CREATE TABLE files (name TEXT, content BLOB);
    PRAGMA user_version = {VERSION};
"""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a refusal of the disk or of SQLite into a `RulesError` that names the file."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        reason = _("The class's file {file} cannot be used ({why}).")
        raise RulesError(reason.fill(file=path.name, why=str(error))) from None


def create(path: Path) -> None:
    with explained(path):
        salvage.create(path, SCHEMA, {})


def gather(path: Path) -> None:
    """Make it one file again, if version 0.3.0 left committed work in a log beside it."""
    with explained(path), closing(sqlite3.connect(path)) as database:
        try:
            [(version,)] = database.execute("PRAGMA user_version")
            if version > VERSION:
                reason = _("{file} is from a later Rules Explorer. Update this one to open it.")
                raise RulesError(reason.fill(file=path.name))
            database.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if not salvage.is_damage(error):  # which `mend` deals with
                raise


def mend(path: Path) -> Text | None:
    """Make the file fit to open. Returns what to tell the teacher, if it was damaged."""
    gather(path)
    checks: salvage.Checks = {
        "settings": _check_setting,
        "students": _check_student,
        "work": _check_work,
        "files": lambda name, content: _require(_are(str, name) and _are(bytes, content)),
    }
    with explained(path):
        return salvage.mend(path, SCHEMA, checks)


def summary(path: Path) -> tuple[str, int]:
    """A class's title, and how many students it has. The file is not changed."""
    with explained(path), closing(sqlite3.connect(path)) as database:
        title, count = database.execute(
            """SELECT (SELECT json_extract(value, '$') FROM settings
                       WHERE key = 'title' AND json_valid(value)), count(*)
               FROM students WHERE 'removed ' || id NOT IN (SELECT key FROM settings)"""
        ).fetchone()
    return str(title or path.stem), count


def _require(is_so: object) -> None:
    if not is_so:
        raise ValueError


def _are(kind: Any, *values: object) -> bool:
    return all(isinstance(value, kind) for value in values)


def _check_student(id: str, name: str, secret: str, language: str) -> None:
    _require(_are(str, id, name, secret) and secret and language in languages.codes())


def _check_work(owner: str, key: str, at: object, text: str) -> None:
    value = entry_in(key, at, text).value
    _require(_are(str, owner))
    if value is not None and key.startswith("course/"):
        kind = key.split("/")[3]
        _require(kind != "row" or kept_row(value))
        _require(kind != "hints" or _are(int, value))


def _is_a_game(deal: dict[str, Any]) -> bool:
    names = [f"Seat {number}" for number in range(len(deal["seats"]))]
    match = Match(start(deal["game"], names, **deal["options"]), deal["seed"])
    for move in deal["moves"]:
        match.play(move)
    return _are(str, *deal["seats"]) and len(deal) == 5


def _is_history(rounds: list[Any]) -> bool:
    return all(_are(int, best, *bets.values()) and bets for bets, best in rounds)


# By the first word of a setting's key, whether a value is usable.
SETTINGS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["code", "title", "address"], lambda text: _are(str, text)),
    "encoding": lambda name: name == "" or known_encoding(name),
    **dict.fromkeys(["is_open", "is_paused", "hides_names"], lambda flag: _are(bool, flag)),
    **dict.fromkeys(["held", "tables"], lambda count: _are(int, count) and 0 <= count < 1000),
    "lesson": lambda number: _are(int, number) and (number >= 100 or find_lesson(number)),
    "own": lambda text: text == "" or lesson_in(text),
    "activity": lambda activity: activity in ("lesson", "round", "tables"),
    "language": lambda code: code in languages.codes(),
    "revealed": lambda ids: _are(list, ids) and _are(str, *ids),
    "projected": lambda view: (
        _are(list, view)
        and _are(str, *view)
        and len(view) in {"join": [1], "round": [1], "trials": [2], "question": [2, 3]}[view[0]]
    ),
    "mark": lambda given: len(given) == 2 and _are(int, given[0]),
    "columns": lambda files: all(_are(str, *chosen.values()) for chosen in files.values()),
    "bets": lambda bets: _are(int, *bets.values()),
    "draws": lambda draws: draws is None or Draws(**draws).best >= 0,
    "rounds": _is_history,
    "table": _is_a_game,
    "removed": lambda at: _are(float, at),
    "cleared": lambda board: _are(float, board["at"]) and _is_history(board["rounds"]),
}


def _check_setting(key: str, text: str) -> None:
    value, is_usable = json.loads(text), SETTINGS.get(key.partition(" ")[0])
    _require(not is_usable or is_usable(value))
