"""What a backup adds to a teacher's kept work. Nothing that she has is replaced or deleted."""

import time
from typing import Any

from rules_explorer.course.own.deleted import DELETED
from rules_explorer.course.own.draft import KEPT, Draft, new_number, read_drafts
from rules_explorer.ui.page.folder import Entries, Entry
from rules_kernel.text import Text, _

RESTORED = _("The lesson {title} is restored.")
BESIDE = _("The backup has another version of your lesson {title}. It is restored as {copy}.")


def additions(backup: Entries, here: Entries) -> tuple[Entries, list[Text]]:
    """The entries to write, and a sentence for each lesson that comes back."""
    hers = {key.replace(KEPT, DELETED) for key in here if key.startswith(KEPT)}
    added = {key: entry for key, entry in backup.items() if key not in here and key not in hers}
    drafts, backed_up, told = _drafts_in(here), _drafts_in(backup), []
    taken = {*drafts, *backed_up}
    for number, draft in backed_up.items():
        if _is_deleted(number, backup):
            continue
        alike = (n for n, one in drafts.items() if _unnumbered(one) == _unnumbered(draft))
        same = min(alike, key=lambda n: _is_deleted(n, here), default=None)
        if f"{KEPT}{number}" in added:
            told.append(RESTORED.fill(title=draft.lesson.listed))
        elif same is None:
            copy = Draft({**draft.data, "number": new_number(taken)})
            taken.add(copy.lesson.number)
            added[f"{KEPT}{copy.lesson.number}"] = Entry(time.time() * 1000, copy.text)
            title = drafts.get(number, draft).lesson.listed
            told.append(BESIDE.fill(title=title, copy=copy.lesson.listed))
        elif _is_deleted(same, here):
            added[f"{DELETED}{same}"] = Entry(here[f"{DELETED}{same}"].at + 1, None)
            told.append(RESTORED.fill(title=drafts[same].lesson.listed))
    return added, told


def _drafts_in(entries: Entries) -> dict[int, Draft]:
    return read_drafts(e.value for key, e in entries.items() if key.startswith(KEPT) and e.value)


def _is_deleted(number: int, entries: Entries) -> bool:
    return bool((entry := entries.get(f"{DELETED}{number}")) and entry.value)


def _unnumbered(draft: Draft) -> dict[str, Any]:
    return {**draft.data, "number": None}
