"""Deleted lessons. Each stays in the store, as its key is needed to mark the work done on it."""

from rules_explorer.ui.page.store import Store

DELETED = "teacher/deleted/"  # in the store, by number


def deleted_numbers(store: Store) -> set[int]:
    return set(map(int, store.under(DELETED)))
