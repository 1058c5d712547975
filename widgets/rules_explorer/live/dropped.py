"""The files that a teacher adds to a class. They are kept in its file, as they came."""

from collections.abc import Callable

from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.live.records import Records


class Dropped(Pool):
    def __init__(self, records: Records, on_change: Callable[[], None]) -> None:
        settings = records.settings()
        super().__init__(settings.get("encoding", ""), settings.get("columns"))
        self.records, self._on_change = records, on_change
        for name, content in records.files():
            super().add(name, content)

    def add(self, file: str, content: bytes) -> None:
        before = set(self.names)
        super().add(file, content)
        if len(content) <= MOST_BYTES:
            [name] = set(self.names) - before  # it has a number if the name was taken
            self.records.keep_file(name, content)
        self._on_change()

    def remove(self, name: str) -> None:
        self.records.remove_file(name)
        super().remove(name)
        self._keep_choices()

    def choose(self, name: str, title: str, held: str) -> None:
        super().choose(name, title, held)
        self._keep_choices()

    def read_as(self, encoding: str) -> None:
        super().read_as(encoding)
        self._keep_choices()

    def _keep_choices(self) -> None:
        self.records.keep_settings({"encoding": self.encoding, "columns": self.chosen})
        self._on_change()
