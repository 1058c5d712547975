"""One row for each answer or trial: what a student downloads, and what a teacher types."""

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.course.results.numbers import as_plain, decimal_mark, read_number
from rules_explorer.course.results.sheets import NEEDED, NO_HEADER, Line, Sheet, as_csv
from rules_kernel import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _

Value = int | float | str
# What a spreadsheet makes of an answer such as 3/16, and of a bad formula.
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
DATE = re.compile(rf"\d+[-/.]\d+[-/.]\d+|({MONTH})-\d+|\d+-({MONTH})", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]?")
EXPLANATION = re.compile(r"\d+why")  # its question's id
MOST_COUNT = 1_000_000


class Row(NamedTuple):
    student: str
    question: str
    value: Value
    trial: int | None = None
    rule: str = ""  # how the trial was played, such as the haul to stop at
    tries: int | None = None
    hints: int | None = None
    seed: str = ""  # that the trial came from
    work: str = ""  # the same in every download of one student's work, and in nobody else's
    time: str = ""  # of an answer, in UTC, written so that a later one sorts later

    def key(self) -> tuple[str, str, int | None]:
        """What is the same in an earlier and a later answer to one question."""
        return plain(self.question), self.rule, self.trial

    def follows(self, other: "Row") -> bool:
        mine, theirs = ((row.time, row.tries or 0, row.hints or 0) for row in (self, other))
        return mine > theirs


class Problem(NamedTuple):
    file: str
    line: int | None  # None if it is about the whole file
    message: Text

    def text(self) -> Text:
        place = _("{file}, line {line}", file=self.file, line=self.line) if self.line else self.file
        return _("{place}: {reason}", place=place, reason=self.message)

    def __str__(self) -> str:
        return str(self.text())


def written(rows: Iterable[Row]) -> str:
    return as_csv([Row._fields, *(row._replace(value=_exportable(row.value)) for row in rows)])


def _exportable(value: Value) -> Value:
    """58.313 gets another digit, since in some countries it would read as 58313."""
    if isinstance(value, float) and value >= 1 and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"
    return value


def rows_in(sheet: Sheet, file: str) -> Iterator[Row | Problem]:
    header = sheet.header
    file = f"{file} [{sheet.title}]" if sheet.title else file
    if not header:
        yield Problem(file, None, NO_HEADER)
        return
    if twice := [name for name in Row._fields if header.count(name) > 1]:
        yield Problem(file, None, _("there are two columns named {name}.", name=twice[0]))
        return
    marks = _decimal_marks(sheet)
    for line in sheet.lines:
        words = [_text(cell) for cell in line.cells]
        is_header_again = set(NEEDED) <= {word.casefold() for word in words}
        if line.fault or (any(words) and not is_header_again):
            try:
                yield _row(header, line, marks)
            except RulesError as error:
                yield Problem(file, line.number, error.reason)


def _is_prose(question: object) -> bool:
    """An explanation stays text, even if it is 1/2/3 or 1,270."""
    return bool(EXPLANATION.fullmatch(plain(_text(question))))


def _decimal_marks(sheet: Sheet) -> str:
    """Those that the sheet's own numbers show. Failing that, semicolons go with decimal commas."""
    rows = (dict(zip(sheet.header, line.cells, strict=False)) for line in sheet.lines)
    cells = (row.get("value") for row in rows if not _is_prose(row.get("question")))
    shown = {decimal_mark(cell) for cell in cells if isinstance(cell, str)}
    return "".join(sorted(shown)) or ("," if sheet.separator == ";" else ".")


def _row(header: list[str], line: Line, marks: str) -> Row:
    if line.fault:
        raise RulesError(line.fault)
    if any(map(_text, line.cells[len(header) :])):
        reason = _("this has more cells than the header; put 0,5 or a name with a comma in quotes.")
        raise RulesError(reason)
    cells = dict(zip(header, line.cells, strict=False))
    for name in NEEDED:
        if not _text(cells.get(name)):
            raise RulesError(_("the {column} is missing.", column=name))
    return Row(
        _text(cells["student"]),
        _text(cells["question"]),
        _text(cells["value"]) if _is_prose(cells["question"]) else _value(cells["value"], marks),
        _count(cells, "trial"),
        plain(_text(cells.get("rule"))),
        _count(cells, "tries"),
        _count(cells, "hints"),
        _text(cells.get("seed")),
        _text(cells.get("work")),
        _text(cells.get("time")),
    )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else unicodedata.normalize("NFC", str(cell)).strip()


def _value(cell: object, marks: str) -> Value:
    if isinstance(cell, float) and math.isfinite(cell):
        return as_plain(Fraction(cell))
    number = read_number(_text(cell), marks)
    if number is not None:
        return as_plain(number)
    if isinstance(cell, datetime.date | datetime.time) or DATE.fullmatch(_text(cell)):
        raise RulesError(_("the spreadsheet took this value for a date; type 3/16 as =3/16."))
    if FORMULA_ERROR.fullmatch(_text(cell)):
        raise RulesError(_("the value is a spreadsheet's error, {value}.", value=quoted(cell)))
    return _text(cell)


def _count(cells: Mapping[str, object], name: str) -> int | None:
    if not (text := _text(cells.get(name))):
        return None
    number = read_number(text)
    if number is None or number.denominator != 1 or not 0 <= number <= MOST_COUNT:
        reason = _("the {column} must be a whole number, not {value}.")
        raise RulesError(reason.fill(column=name, value=quoted(text)))
    return int(number)
