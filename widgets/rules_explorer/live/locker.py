"""One person's kept work in a live class. Their page's store writes to it, as to a folder."""

import json
import re
import time

from rules_explorer.course.markbook.database import Database
from rules_explorer.course.markbook.records import Attempt
from rules_explorer.course.markbook.rows import COLUMNS
from rules_explorer.course.markbook.table import Table
from rules_explorer.course.student.work import kept_row, key_of, shelf_of
from rules_explorer.live.records import Note
from rules_explorer.ui.page.folder import Entries, Entry, FolderError, later
from rules_kernel.text import Text

MOST_BYTES = 1_000_000  # of one person's work


def as_record(owner: str, key: str, entry: Entry) -> Attempt | Note:
    """An answer or a trial of this student's own is an attempt, and anything else is a note."""
    if entry.value and (found := re.match(rf"course/(\d+)/{re.escape(owner)}/row/", key)):
        return Attempt.of(
            kept_row(entry.value)._replace(work=owner), int(found[1]), float(entry.at)
        )
    return Note(owner, key, float(entry.at), entry.value)


class Locker:
    damage: Text | None = None  # the teacher is told of that, and not each page

    def __init__(
        self, owner: str, database: Database, notes: Table[Note], attempts: Table[Attempt]
    ) -> None:
        self.owner, self.database, self._notes, self._attempts = owner, database, notes, attempts
        # With any that wait for the disk. It is replaced, as other threads read it.
        self.entries = {n.name: Entry(n.kept_at, n.value) for n in notes if n.owner == owner}
        for attempt in (attempt for attempt in attempts if attempt.student == owner):
            row = attempt.as_row("")
            key = f"{shelf_of(attempt.lesson)}{owner}/{key_of(row)}"
            self.entries[key] = Entry(attempt.kept_at, dict(zip(COLUMNS, row, strict=False)))
        self.changed_at, self.is_shut, self.is_overfull = time.time(), False, False
        self._sizes = _sizes(self.entries)

    def _is_waiting(self, key: str) -> bool:
        return self.database.is_waiting(as_record(self.owner, key, self.entries[key]))

    def read(self) -> Entries:
        """Only the entries that are in the file."""
        return {key: entry for key, entry in self.entries.items() if not self._is_waiting(key)}

    def write(self, entries: Entries) -> None:
        """Raises `FolderError` unless the entries are in the file when it returns."""
        if new := later(entries, self.entries):
            sizes = self._sizes | _sizes(new)
            self.is_overfull = sum(sizes.values()) > MOST_BYTES
            if self.is_shut or self.is_overfull:
                raise FolderError
            records = [as_record(self.owner, key, entry) for key, entry in new.items()]
            self._attempts.put(*(record for record in records if isinstance(record, Attempt)))
            self._notes.put(*(record for record in records if isinstance(record, Note)))
            self.entries, self._sizes, self.changed_at = self.entries | new, sizes, time.time()
        if any(map(self._is_waiting, entries)):
            raise FolderError


def _sizes(entries: Entries) -> dict[str, int]:
    return {key: len(key) + len(json.dumps(entry.value)) for key, entry in entries.items()}
