"""Whose answers are whose. Nobody is merged or split without a word."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from rules_explorer.course.markbook.headings import folded
from rules_explorer.course.model.row import Row
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _, runs_leftward


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Persian parts a name with a space, a half space or nothing, as the keyboard allows."""
    key = folded(name)
    return key.replace(" ", "") if runs_leftward(key) else key


def told_apart(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows, with the email address added to each name that several addresses share.

    Also those of such a name that have no address, and so cannot be placed.
    """

    def kind(row: Row) -> tuple[str, bool]:
        return name_key(row.student), "@" in row.email  # a student may have a number as well

    accounts: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
    for row in (row for row in rows if row.email):
        accounts[kind(row)].add(row.email)
    shared = {key for key, found in accounts.items() if len(found) > 1}
    if not shared:
        return list(rows), []
    named = [
        row._replace(student=f"{row.student} ({row.email})")
        if row.email and kind(row) in shared
        else row
        for row in rows
    ]
    names = {name for name, _is_address in shared}
    return named, [row for row in named if name_key(row.student) in names]


def by_student(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Under names that differ. Two with one name stay apart, if their work says that they are."""
    works: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.work:
            works[name_key(row.student)].add(row.work)
    found: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        # A typed row joins the downloaded work of that name, if there is just one.
        owners = works[name_key(row.student)]
        work = row.work or (min(owners) if len(owners) == 1 else "")
        found[work, "" if work else name_key(row.student)].append(row)
    named: dict[str, list[Row]] = {}
    namesakes: Counter[str] = Counter()
    for theirs in found.values():
        # Work that was downloaded before a name was typed goes by its id.
        name = shown = next((r.student for r in theirs if r.student != r.work), theirs[0].student)
        namesakes[name_key(name)] += 1
        while namesakes[name_key(name)] > 1 or shown in named:
            shown = f"{name} ({namesakes[name_key(name)]})"
            if shown not in named:
                break
            namesakes[name_key(name)] += 1
        named[shown] = theirs
    return named


def lookalikes(students: Mapping[str, Sequence[Row]]) -> Iterator[tuple[Row, Text]]:
    """Those who count as two students and may be one."""
    first: dict[str, str] = {}
    for name, rows in students.items():
        letters = unicodedata.normalize("NFKD", folded(rows[0].student))
        words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
        keys = "".join(sorted(words)), "".join(words), *{f" {r.email}" for r in rows if r.email}
        if other := next((first[key] for key in keys if key in first), None):
            told = _("{one} and {other} count as two students. If they are one, correct a file.")
            yield rows[0], told.fill(one=quoted(other), other=quoted(name))
        first |= {key: first.get(key, name) for key in keys}
