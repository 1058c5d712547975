"""Reading a class that release 0.3.0 stored, and writing it again in today's tables."""

import json
import re
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_explorer.course.markbook import database
from rules_explorer.course.markbook.database import checked
from rules_explorer.course.markbook.records import (
    Attempt,
    ClassInfo,
    DroppedFile,
    GivenLesson,
    Mark,
    Student,
)
from rules_explorer.course.markbook.table import Record
from rules_explorer.course.own.files import lesson_in
from rules_explorer.live.locker import as_record
from rules_explorer.live.records import KINDS, SCHEMA, Bet, Deal, Reveal, Round, Steering
from rules_explorer.ui import salvage
from rules_explorer.ui.page.folder import entry_in
from rules_kernel.text import Text

SAME_NAME = "code", "address", "language", "lesson", "activity", "is_open", "is_paused"
STEERED = {name: name for name in (*SAME_NAME, "hides_names")} | {"held": "open_sections"}


def migrate(path: Path) -> Text | None:
    """Returns a notice if it was damaged. The old file stays until the new one is sound."""
    old = _OldClass()
    readers: salvage.Checks = {
        "settings": old.take_setting,
        "students": lambda id, name, secret, language: old.add(Student(id, name, secret, language)),
        "work": old.take_work,
        "files": lambda name, content: old.add(DroppedFile(name, content)),
    }
    with database.explained(path):
        _take_in_the_log(path)
        sound, is_whole = salvage.sound_rows(path, readers)

        def rewrite() -> None:
            database.create(path, KINDS, SCHEMA, old.everything())

        if not is_whole:
            return salvage.set_aside(path, sound, rewrite)
        rewrite()
        return None


def _take_in_the_log(path: Path) -> None:
    """Committed work may be in a log beside the file. Raises if another program has it open."""
    with closing(sqlite3.connect(path, timeout=1)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if not salvage.is_damage(error):
                raise


class _OldClass:
    """Gathers records. Each method raises, and adds nothing, if its row is damaged."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self.info, self.steering = ClassInfo(), Steering()
        self.revealed: list[str] = []
        self.marks: list[Mark] = []  # which named no lesson
        self.finished: list[Round] = []
        self.latest: Round | None = None
        self.bets: list[Bet] = []  # in the latest round
        self.tables = 0

    def add(self, *records: Record) -> None:
        self.records += [checked(record) for record in records]

    def take_work(self, owner: str, key: str, at: object, text: str) -> None:
        self.add(as_record(owner, key, entry_in(key, at, text)))

    def take_setting(self, key: str, text: str) -> None:
        value: Any = json.loads(text)
        kind, _space, rest = key.partition(" ")
        if key in STEERED:
            self.steering = checked(replace(self.steering, **{STEERED[key]: value}))
        elif key in ("title", "encoding"):
            self.info = checked(replace(self.info, **{key: value}))
        elif key == "projected":
            parts = zip(("projected", "projected_id", "projected_words"), value, strict=False)
            self.steering = checked(replace(self.steering, **dict(parts)))
        elif key == "own" and value != "":
            self.add(GivenLesson(lesson_in(value).number, value))
        elif key == "revealed":
            self.revealed = [checked(Reveal(0, id)).question for id in value]
        elif kind == "mark":
            student, _space, question = rest.rpartition(" ")
            self.marks.append(checked(Mark(student, 0, question, value[1], value[0])))
        elif key == "rounds":
            finished = [
                checked(Round(n, 0, n, [], 0, best)) for n, (_bets, best) in enumerate(value)
            ]
            self.add(
                *(Bet(n, *bet) for n, (bets, _best) in enumerate(value) for bet in bets.items())
            )
            self.finished = finished
        elif key == "draws" and value is not None:
            self.latest = checked(Round(value["number"], **value))
        elif key == "bets":
            self.bets = [checked(Bet(0, *bet)) for bet in value.items()]
        elif key == "tables":
            self.tables = int(value)
        elif kind == "table":
            self.add(Deal(int(rest), **value))

    def _lessons_with(self, question: str) -> set[int]:
        return {self.steering.lesson, *map(int, re.findall(r"^\d{1,4}", question))}

    def _in_its_lesson(self, record: Record) -> Record:
        if isinstance(record, DroppedFile):
            return replace(record, lesson=self.steering.lesson)
        return record

    def everything(self) -> list[Record]:
        # The games of an earlier and larger deal were left behind.
        records = [r for r in self.records if not isinstance(r, Deal) or r.number < self.tables]
        # An id begins with its lesson's number, but her copy of a lesson shares ours.
        for id in self.revealed:
            records += [Reveal(lesson, id) for lesson in self._lessons_with(id)]
        attempts = [record for record in records if isinstance(record, Attempt)]
        worked_on = {
            one.lesson: one.kept_at / 1000 for one in sorted(attempts, key=lambda a: -a.kept_at)
        }
        for mark in self.marks:
            lessons = self._lessons_with(mark.question) | worked_on.keys()
            records += [replace(mark, lesson=lesson) for lesson in lessons]
        records = [self._in_its_lesson(record) for record in records]
        # Only the file of the last lesson was kept. Her editor has any other of her own.
        files = {r.number: r.file for r in records if isinstance(r, GivenLesson)}
        for number in *worked_on, self.steering.lesson:
            records.append(
                GivenLesson(number, files.get(number, ""), worked_on.get(number, time.time()))
            )
        rounds = {one.id: one for one in self.finished}
        latest = self.latest or Round(len(rounds), 0, len(rounds), [[], [], []], None)
        if self.latest or self.bets:
            best = rounds[latest.id].best if latest.id in rounds else None
            rounds[latest.id] = replace(latest, best=best)
            records += [replace(bet, round=latest.id) for bet in self.bets]
        return [self.info, self.steering, *records, *rounds.values()]
