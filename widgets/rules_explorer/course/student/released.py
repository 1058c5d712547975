"""The work that version 0.2 kept in a browser: pages of CSV, and drafts, each with its work's id.

page/store.js finds those records, and offers them under the store's "released/".
"""

from contextlib import suppress
from typing import Any

from rules_explorer.course.markbook.rows import rows_in
from rules_explorer.course.markbook.sheets import read_csv
from rules_explorer.course.model.row import Row
from rules_explorer.ui.page.store import RELEASED, Store
from rules_kernel import RulesError


class ReleasedWork:
    """What it kept of one work. A damaged record is passed over."""

    def __init__(self, store: Store, lesson: int, id: str) -> None:
        own = {key: one for key, one in _records(store, lesson).items() if one["work"] == id}
        self.keys = list(own)  # in the store
        self.rows: list[Row] = []
        self.drafts: dict[str, str] = {}  # by question
        for record in sorted(own.values(), key=lambda record: str(record.get("at"))):
            if "question" in record:
                self.drafts[str(record["question"])] = str(record.get("text", ""))
                continue
            with suppress(RulesError):
                found = rows_in(read_csv(str(record.get("csv"))), "")
                self.rows += [row for row in found if isinstance(row, Row)]
        self.name = next((row.student for row in reversed(self.rows) if row.student != id), "")


def released_ids(store: Store, lesson: int) -> list[str]:
    return [str(record["work"]) for record in _records(store, lesson).values()]


def _records(store: Store, lesson: int) -> dict[str, dict[str, Any]]:
    prefix = f"{RELEASED}lesson-{lesson}/"
    found = store.under(prefix).items()
    return {prefix + key: one for key, one in found if isinstance(one, dict) and "work" in one}
