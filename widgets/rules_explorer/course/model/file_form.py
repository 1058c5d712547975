"""How a kind of question is written in a teacher's lesson file, and the readers of its keys."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from rules_explorer.course.model.formulas import check_formulas
from rules_explorer.course.model.question import Question
from rules_kernel import RulesError, fields
from rules_kernel.spelling import pick
from rules_kernel.text import Text, _

LONGEST_TEXT, MOST_ITEMS = 5_000, 8
ID_NUMBER = "[1-9][0-9]{0,3}"
Data = Mapping[str, Any]


class Box(NamedTuple):
    """A key of the file that a teacher types in the editor."""

    key: str
    label: Text
    rows: int = 1
    read: Callable[[str], object] = str  # from what she types to what the file holds


class FileForm(NamedTuple):
    """A kind's module gives one as `FILE_FORM`, if a teacher can make such questions."""

    name: str  # the part's `kind`
    title: Text  # of its button in the editor
    order: int  # of that button
    read: Callable[[str, Data], Question]  # given the whole id, and the part with its `story`
    boxes: Sequence[Box] = ()
    other_keys: Sequence[str] = ()
    role: str = "q"  # in its ids


ASK, WORKING = Box("ask", _("The question"), 2), Box("working", _("The solution (optional)"))


class Misplaced(RulesError):
    """A fault in one key of a lesson, or of its part with this index."""

    def __init__(self, reason: Text, key: str, part: int | None, line: int | None = None) -> None:
        super().__init__(reason)
        self.key, self.part, self.line = key, part, line


@contextmanager
def in_key(key: str, part: int | None = None) -> Iterator[None]:
    """Note the place of any fault that is raised inside."""
    try:
        yield
    except RulesError as error:
        inner = error.key if isinstance(error, Misplaced) else ""
        raise Misplaced(error.reason, inner or key, part) from None


def keys_of(given: object, known: Iterable[str], place: str) -> dict[str, Any]:
    for key in given if isinstance(given, Mapping) else ():
        with in_key(key):
            pick(key, known, place)
    return fields.table(given, known, place)


def needed(data: Data, key: str) -> Any:
    if data.get(key, "") == "":
        raise RulesError(_("the {column} is missing.", column=key))
    return data[key]


def text_at(data: Data, key: str, is_needed: bool = True) -> str:
    with in_key(key):
        return as_text(needed(data, key), key) if is_needed or data.get(key) else ""


def as_text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > LONGEST_TEXT:
        raise fields.wrong(key, _("text of 1 to {most} characters", most=LONGEST_TEXT), value)
    check_formulas(value)
    return value.strip()


def texts_at(data: Data, key: str, fewest: int = 0) -> list[str]:
    with in_key(key):
        items = fields.listed(data.get(key, []), key)
        if not fewest <= len(items) <= MOST_ITEMS:
            wanted = _("a list of {low} to {high} entries", low=fewest, high=MOST_ITEMS)
            raise fields.wrong(key, wanted, items)
        return [as_text(str(item) if type(item) in (int, float) else item, key) for item in items]


def lines_in(typed: str) -> list[str]:
    return [line.strip() for line in typed.splitlines() if line.strip()]
