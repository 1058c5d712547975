"""One student's answers and trials, and everyone's that the store holds for one lesson.

Under course/LESSON/WORK/ the store has `name`, and for each question `row/…`, `typed/…` and
`hints/…`. page/hand_in.js makes the download from the same keys.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from random import SystemRandom
from typing import Any
from urllib.parse import quote, unquote

from rules_explorer.course.results.rows import Row, Value, rows_in
from rules_explorer.course.results.sheets import read_csv
from rules_explorer.ui.page.store import RELEASED, Store
from rules_kernel import RulesError


def shelf_of(lesson: int) -> str:
    return f"course/{lesson}/"


class Work:
    def __init__(self, store: Store, lesson: int, id: str = "") -> None:
        # It is the student's own seed too. Letters alone, which a spreadsheet leaves as they are.
        self.id = id or "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=8))
        self.store, self.prefix = store, f"{shelf_of(lesson)}{quote(self.id, safe='')}/"
        self._released = f"{RELEASED}lesson-{lesson}/"
        self.read()

    def read(self) -> None:
        """From the store, and from what version 0.2 left there."""
        self._rows: dict[object, Row] = {}
        self._old_name, self._old_drafts = "", {}
        for record in self._old_records().values():
            if "question" in record:
                self._old_drafts[str(record["question"])] = str(record.get("text", ""))
                continue
            with suppress(RulesError):  # a damaged record is passed over
                for row in rows_in(read_csv(str(record.get("csv"))), ""):
                    if isinstance(row, Row) and self._hold(row) and row.student != self.id:
                        self._old_name = row.student
        for kept in self.store.under(f"{self.prefix}row/").values():
            self._hold(kept_row(kept))

    def _old_records(self) -> dict[str, dict[str, object]]:
        found = self.store.under(self._released).items()
        own = [(k, r) for k, r in found if isinstance(r, dict) and r.get("work") == self.id]
        return dict(sorted(own, key=lambda pair: str(pair[1].get("at"))))

    def bring_up_to_date(self) -> None:
        """Move what version 0.2 kept to today's keys. It waits until its student claims it."""
        if old := self._old_records():
            kept = {"name": self.name or None} | {_key(r): self._entry(r) for r in self.rows}
            kept |= {f"typed/{question}": self.typed(question) for question in self._old_drafts}
            gone = {self._released + key: None for key in old}
            self.store.keep({self.prefix + key: value for key, value in kept.items()} | gone)

    def remove(self) -> None:
        keys = [self.prefix + key for key in self.store.under(self.prefix)]
        self.store.keep(dict.fromkeys(keys + [self._released + k for k in self._old_records()]))

    @property
    def name(self) -> str:
        return str(self.store.get(f"{self.prefix}name") or self._old_name)

    def sign(self, name: str) -> None:
        self.store.keep({f"{self.prefix}name": name})

    @property
    def rows(self) -> list[Row]:
        return [row._replace(student=self.name or self.id) for row in self._rows.values()]

    @property
    def answers(self) -> list[Row]:
        return [row for row in self._rows.values() if row.trial is None]

    def is_blank(self) -> bool:
        typed = *self._old_drafts.values(), *self.store.under(f"{self.prefix}typed/").values()
        return not self._rows and not any(typed)

    def typed(self, question: str) -> str | None:
        """What is in a box, handed in or not."""
        typed = self.store.get(f"{self.prefix}typed/{question}")
        return self._old_drafts.get(question) if typed is None else str(typed)

    def type(self, question: str, text: str) -> None:
        self.store.keep({f"{self.prefix}typed/{question}": text})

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

    def answer(self, question: str, value: Value, hints: int | None = None) -> None:
        earlier = self.answer_to(question) or Row("", question, "", tries=0)
        # Never before the earlier answer, even if this server's clock is behind the last one's.
        now = max(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}", earlier.time)
        tries = (earlier.tries or 0) + (earlier.value != value)
        row = Row("", question, value, tries=tries, hints=hints, work=self.id, time=now)
        self._rows[row.key()] = row
        self.store.keep({self.prefix + _key(row): self._entry(row, self.typed(question))})

    def trials(self, question: str, rule: str) -> list[int]:
        rows = (row for row in self._rows.values() if (row.question, row.rule) == (question, rule))
        in_order = sorted(rows, key=lambda row: row.trial or 0)
        return [row.value for row in in_order if isinstance(row.value, int)]

    def take(self, rows: Iterable[Row]) -> None:
        """Keep each row, unless a later answer to its question is here already."""
        self.store.keep({self.prefix + _key(r): self._entry(r) for r in rows if self._hold(r)})

    def _hold(self, row: Row) -> bool:
        earlier = self._rows.get(row.key())
        if earlier is None or not earlier.follows(row):
            self._rows[row.key()] = row._replace(student="", work=self.id)
            return True
        return False

    def _entry(self, row: Row, typed: str | None = None) -> dict[str, object]:
        """`typed` is how the value was written, by which a download tells if a box has changed."""
        if typed is None:
            was = self.store.get(self.prefix + _key(row)) or {}
            typed = was["typed"] if was.get("value") == row.value else ""
        return row._asdict() | {"student": "", "work": self.id, "typed": typed.strip()}


def kept_row(kept: Any) -> Row:
    """Read a row from the store. Raises `TypeError` or `LookupError` if it is damaged."""
    row = Row("", **{key: kept[key] for key in Row._fields[1:]})
    if not all(isinstance(getattr(row, key), kind) for key, kind in Row.__annotations__.items()):
        raise TypeError
    return row


def _key(row: Row) -> str:
    return f"row/{row.question}" + (f"/{row.rule}/{row.trial}" if row.trial else "")


def works_in(store: Store, lesson: int) -> list[Work]:
    """Everyone who has begun this lesson here, the latest first."""
    old = store.under(f"{RELEASED}lesson-{lesson}/").values()
    ids = [str(record["work"]) for record in old if isinstance(record, dict) and "work" in record]
    ids += [unquote(key.partition("/")[0]) for key in store.under(shelf_of(lesson))]
    works = (Work(store, lesson, id) for id in dict.fromkeys(reversed(ids)))
    return [work for work in works if work.name or not work.is_blank()]
