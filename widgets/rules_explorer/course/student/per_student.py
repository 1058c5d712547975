"""A game inside a lesson. It is part of one student's work, so the next student never sees it."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from rules_explorer.course.student.book import Book
from rules_explorer.course.student.work import Work
from rules_explorer.drawing.scene import Scene
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.page.store import Store
from rules_explorer.ui.panel import Panel


class _Shelf:
    """Stands in for a store, and puts a prefix before every key."""

    def __init__(self, store: Store, prefix: str) -> None:
        self._store, self._prefix = store, prefix

    def get(self, key: str) -> Any:
        return self._store.get(self._prefix + key)

    def under(self, prefix: str) -> dict[str, Any]:
        return self._store.under(self._prefix + prefix)

    def keep(self, values: Mapping[str, object]) -> None:
        self._store.keep({self._prefix + key: value for key, value in values.items()})

    def follow(self, prefix: str, restore: Callable[[], None]) -> None:
        self._store.follow(self._prefix + prefix, restore)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)


class PerStudent(Panel):
    def __init__(self, book: Book, make: Callable[[], Panel]) -> None:
        super().__init__()
        self._work: Callable[[], Work] = lambda: book.work  # the book is not ours to close
        self._make = make
        self._begin()

    def _begin(self) -> None:
        work = self._work()
        self._whose = work.id
        # A panel takes its store from the visitor when it is made.
        self.visitor.store = cast(Store, _Shelf(self.store, f"{work.prefix}own/"))
        try:
            self.panel = self._make()
        finally:
            self.visitor.store = self.store
        self.lay_out(self.panel.widget)

    def follow_the_work(self) -> None:
        if not self.is_closed and self._whose != self._work().id:
            before = self.panel
            self._begin()
            close([before])

    def still(self) -> Scene | None:
        return self.panel.still()

    def __repr__(self) -> str:
        return repr(self.panel)
