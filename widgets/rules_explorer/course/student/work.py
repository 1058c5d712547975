"""One student's answers and trials, and everyone's that the store holds for one lesson.

Under course/LESSON/WORK/ the store has `name`, and for each question `row/…`, `typed/…` and
`hints/…`. page/hand_in.js makes the download from the same keys. A press of Save is `sent/…`, and
`taken/…` once it is dealt with. Under `own/…` are the games that the student played in the lesson.
"""

from collections.abc import Container, Iterable
from datetime import UTC, datetime
from random import SystemRandom
from typing import Any
from urllib.parse import quote, unquote

from rules_explorer.course.markbook.rows import COLUMNS
from rules_explorer.course.model.ids import parse_id
from rules_explorer.course.model.row import Row, Value
from rules_explorer.course.student.released import ReleasedWork, released_ids
from rules_explorer.ui.page.store import Store


def shelf_of(lesson: int) -> str:
    return f"course/{lesson}/"


class Work:
    def __init__(self, store: Store, lesson: int, id: str = "") -> None:
        # It is the student's own seed too. Letters alone, which a spreadsheet leaves as they are.
        self.id = id or "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=8))
        self.store, self.prefix = store, f"{shelf_of(lesson)}{quote(self.id, safe='')}/"
        self.lesson = lesson
        self.read()

    def read(self) -> None:
        """Load the work from the store, and from what version 0.2 left there."""
        self._rows: dict[object, Row] = {}
        self._released = ReleasedWork(self.store, self.lesson, self.id)
        for row in self._released.rows:
            self._hold(row)
        for key, kept in self.store.under(f"{self.prefix}row/").items():
            try:
                self._hold(kept_row(kept))
            except TypeError:
                self.store.set_aside(f"{self.prefix}row/{key}")

    def bring_up_to_date(self) -> None:
        """Move what version 0.2 kept to today's keys. It waits until its student claims it."""
        if (old := self._released).keys:
            kept = {"name": self.name or None} | {key_of(r): self._entry(r) for r in self.rows}
            kept |= {f"typed/{question}": self.typed(question) for question in old.drafts}
            moved = {self.prefix + key: value for key, value in kept.items()}
            self.store.keep(moved | dict.fromkeys(old.keys))

    def remove(self) -> None:
        keys = [self.prefix + key for key in self.store.under(self.prefix)]
        self.store.keep(dict.fromkeys(keys + self._released.keys))

    def take_over(self, other: "Work", but_not: Container[str]) -> None:
        """Add another work's answers to these, but not those to some questions, and remove it.

        The later of two answers counts. A guess or a trial that is here already is final.
        """
        final = {
            key
            for key, row in self._rows.items()
            if row.trial or parse_id(row.question).role == "guess"
        }
        rows = [row for row in other.rows if row.question not in but_not and row.key() not in final]
        for row in rows:
            if earlier := self._rows.get(row.key()):
                row = row._replace(tries=(earlier.tries or 0) + (row.tries or 0))
            self.take([row])
        for key, value in self.store.under(other.prefix).items():
            kind, _slash, question = key.partition("/")
            is_closed = question in but_not or (question, "", None) in final
            if value and kind in ("typed", "hints", "own") and not is_closed:
                most = max(value, self.hints(question)) if kind == "hints" else value
                self.store.keep({self.prefix + key: most})
        other.remove()

    @property
    def name(self) -> str:
        return str(self.store.get(f"{self.prefix}name") or self._released.name)

    def sign(self, name: str) -> None:
        self.store.keep({f"{self.prefix}name": name})

    @property
    def rows(self) -> list[Row]:
        return [row._replace(student=self.name or self.id) for row in self._rows.values()]

    @property
    def answers(self) -> list[Row]:
        return [row for row in self._rows.values() if row.trial is None]

    def is_blank(self) -> bool:
        typed = *self._released.drafts.values(), *self.store.under(f"{self.prefix}typed/").values()
        return not (self._rows or any(typed) or self.store.under(f"{self.prefix}own/games/"))

    def typed(self, question: str) -> str | None:
        """What is in a box, handed in or not."""
        typed = self.store.get(f"{self.prefix}typed/{question}")
        return self._released.drafts.get(question) if typed is None else str(typed)

    def type(self, question: str, text: str) -> None:
        self.store.keep({f"{self.prefix}typed/{question}": text})

    def unanswered_press(self, question: str) -> str | None:
        """What was sent by a press that no card has dealt with."""
        sent = self.store.entries.get(f"{self.prefix}sent/{question}")
        is_taken = sent and sent.at == self.store.get(f"{self.prefix}taken/{question}")
        return str(sent.value) if sent and sent.value and not is_taken else None

    def answer_press(self, question: str) -> None:
        """Note that the last press is dealt with. It is named by its own time, as clocks differ."""
        if sent := self.store.entries.get(f"{self.prefix}sent/{question}"):
            self.store.keep({f"{self.prefix}taken/{question}": sent.at})

    def is_saved(self, question: str) -> bool:
        """Whether all that was given for this question would outlast the page and the server."""
        rows = (row for row in self._rows.values() if row.question == question)
        return all(self.store.is_saved(self.prefix + key_of(row)) for row in rows)

    def hints(self, question: str) -> int:
        answer = self.answer_to(question)
        return max(
            self.store.get(f"{self.prefix}hints/{question}") or 0, (answer and answer.hints) or 0
        )

    def take_hint(self, question: str) -> None:
        hints = self.hints(question) + 1
        self.store.keep({f"{self.prefix}hints/{question}": hints})
        if answer := self.answer_to(question):
            self.take([answer._replace(hints=hints)])

    def answer_to(self, question: str) -> Row | None:
        return self._rows.get((question, "", None))

    def answer(
        self, question: str, value: Value, hints: int | None = None, typed: str = ""
    ) -> None:
        """`typed` is how the value was written, or the words of a choice."""
        earlier = self.answer_to(question) or Row("", question, "", tries=0)
        # Never before the earlier answer, even if this server's clock is behind the last one's.
        now = max(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}", earlier.time)
        tries = (earlier.tries or 0) + (earlier.value != value)
        row = Row("", question, value, tries=tries, hints=hints, work=self.id, time=now)
        row = self._rows[row.key()] = row._replace(typed="" if typed == str(value) else typed)
        self.store.keep({self.prefix + key_of(row): self._entry(row)})

    def trials(self, question: str, rule: str) -> list[int]:
        rows = (row for row in self._rows.values() if (row.question, row.rule) == (question, rule))
        in_order = sorted(rows, key=lambda row: row.trial or 0)
        return [row.value for row in in_order if isinstance(row.value, int)]

    def take(self, rows: Iterable[Row]) -> None:
        """Keep each row, unless a later answer to its question is here already."""
        self.store.keep({self.prefix + key_of(r): self._entry(r) for r in rows if self._hold(r)})

    def _hold(self, row: Row) -> bool:
        earlier = self._rows.get(row.key())
        if earlier is None or not earlier.follows(row):
            self._rows[row.key()] = row._replace(student="", work=self.id)
            return True
        return False

    def _entry(self, row: Row) -> dict[str, object]:
        return {column: getattr(row, column) for column in COLUMNS} | {
            "student": "",
            "work": self.id,
        }


def kept_row(entry: Any) -> Row:
    """Read a row from the store. Raises `TypeError` if it is damaged."""
    row = Row(**{column: entry[column] for column in COLUMNS if column in entry})
    if not all(isinstance(getattr(row, name), Row.__annotations__[name]) for name in COLUMNS):
        raise TypeError
    return row._replace(typed="") if row.typed == str(row.value) else row


def key_of(row: Row) -> str:
    return f"row/{row.question}" + (f"/{row.rule}/{row.trial}" if row.trial else "")


def works_in(store: Store, lesson: int) -> list[Work]:
    """Everyone who has begun this lesson here, the latest first."""
    ids = released_ids(store, lesson)
    ids += [unquote(key.partition("/")[0]) for key in store.under(shelf_of(lesson))]
    works = (Work(store, lesson, id) for id in dict.fromkeys(reversed(ids)))
    return [work for work in works if work.name or not work.is_blank()]
