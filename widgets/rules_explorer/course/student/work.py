"""One student's answers and trials. They are kept, downloaded and read back as the same CSV."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from random import SystemRandom

from rules_explorer.course.results.rows import Row, Value, rows_in, written
from rules_explorer.course.results.sheets import read_csv
from rules_kernel import RulesError


class Work:
    def __init__(self, id: str = "") -> None:
        # It is the student's own seed too. Letters alone, which a spreadsheet leaves as they are.
        self.id = id or "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=8))
        self.name = ""
        self.drafts: dict[str, str] = {}  # what is in each box, handed in or not
        self._rows: dict[object, Row] = {}

    @property
    def rows(self) -> list[Row]:
        return [row._replace(student=self.name or self.id) for row in self._rows.values()]

    def csv(self) -> str:
        return written(self.rows)

    def answer_to(self, question: str) -> Row | None:
        return self._rows.get((question, "", None))

    def answer(self, question: str, value: Value, hints: int | None = None) -> None:
        earlier = self.answer_to(question)
        if not earlier or earlier.value != value:
            tries = 1 + (earlier.tries or 0 if earlier else 0)
            # Never before the earlier answer, even if this server's clock is behind the last one's.
            now = max(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}", earlier.time if earlier else "")
            self.take(Row("", question, value, tries=tries, hints=hints, time=now))

    def trials(self, question: str, rule: str) -> list[int]:
        rows = (row for row in self._rows.values() if (row.question, row.rule) == (question, rule))
        return [row.value for row in rows if isinstance(row.value, int)]

    def take(self, row: Row) -> None:
        """Keep a row, unless a later answer to its question is here already."""
        earlier = self._rows.get(row.key())
        if earlier is None or row.follows(earlier):
            self._rows[row.key()] = row._replace(work=self.id)
        if row.student not in ("", self.id):
            self.name = row.student


class Shelf:
    """Everyone who has done one lesson in this browser. The last is the latest."""

    def __init__(self) -> None:
        self.works: dict[str, Work] = {}

    def work(self, id: str = "") -> Work:
        work = self.works.pop(id, None) or Work(id)
        return self.works.setdefault(work.id, work)

    def take_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.work(row.work).take(row)

    def take_stored(self, texts: Iterable[str]) -> None:
        """From the browser's store. A damaged record is passed over, and stays where it is."""
        records = []
        for text in texts:
            try:
                record = json.loads(text)
                records.append((float(record["at"]), str(record["work"]), record))
            except (ValueError, KeyError, TypeError):
                continue
        for _at, id, record in sorted(records, key=lambda entry: entry[0]):
            if "question" in record:
                self.work(id).drafts[str(record["question"])] = str(record.get("text", ""))
                continue
            try:
                found = rows_in(read_csv(str(record.get("csv"))), "")
                self.take_rows(row for row in found if isinstance(row, Row) and row.work == id)
            except RulesError:
                continue
