"""One row for each answer or trial: what a student downloads, and what a teacher types."""

import datetime
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules_explorer.course.markbook import headings
from rules_explorer.course.markbook.headings import ASKED_IN, ASKS, NEEDED, RESPONSE
from rules_explorer.course.markbook.sheets import Percentage, Sheet, SheetLine, as_csv
from rules_explorer.course.markbook.times import read_times
from rules_explorer.course.model.ids import QUESTION_ID, ROLES, parse_id
from rules_explorer.course.model.numbers import as_plain, decimal_mark, read_number, readings
from rules_explorer.course.model.row import Row, Value
from rules_kernel import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _

# What a spreadsheet makes of an answer such as 3/16, and of a bad formula.
MONTH = r"[^\W\d_]{3,}\.?"  # in any language
DATE = re.compile(
    # Unlike 100-50-20, which is a sum.
    r"(?:\d{4}|[0-3۰-۳]?\d)([-/.]) ?[0-3۰-۳]?\d\1 ?(?:\d{4}|\d\d?)( [\d:]+)?"
    rf"|\d\d?(?:-|/|\. ?){MONTH}([-/ ]\d+)?|{MONTH}[-/]\d+"
    r"|(\d+[年년] ?)?\d+[月월] ?(\d+[日일])?"
)
PLAIN_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?([eE][-+][0-9]+)?")
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]?")
EXPLANATION = re.compile(r"\d+why\d*")  # its question's id
WORK_ID = re.compile("[b-df-hj-np-tv-xz]{8}")
MOST_COUNT = 1_000_000
BLANKS = ("", "-")  # Moodle writes a dash where there is no answer
NOBODY = ("anonymous", "ناشناس")  # is what Microsoft Forms has for an email address


COLUMNS = Row._fields[:-1]  # of a download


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
    return as_csv([COLUMNS, *(row._replace(value=_exportable(row.value))[:-1] for row in rows)])


def _exportable(value: Value) -> Value:
    """58.313 gets another digit, since in some countries it would read as 58313."""
    if isinstance(value, float) and value >= 1 and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"
    return value


def rows_in(sheet: Sheet, file: str) -> Iterator[Row | Problem]:
    return (item for _line, item in numbered_rows(sheet, file))


def numbered_rows(sheet: Sheet, file: str) -> Iterator[tuple[int | None, Row | Problem]]:
    file = f"{file} [{sheet.title}]" if sheet.title else file
    if fault := fault_in(sheet):
        yield None, Problem(file, None, fault)
        return
    reader = _Reader(sheet._replace(header=_without_empty_twins(sheet)))
    if reader.times_are_unclear:
        told = _("its dates may have the day or the month first, so its times are not used.")
        yield None, Problem(file, None, told)
    for line in sheet.lines:
        if fault := line.fault or reader.fault_in(line):
            yield line.number, Problem(file, line.number, fault)
            continue
        for cells in reader.records(line):
            try:
                yield line.number, reader.row(cells)
            except RulesError as error:
                yield line.number, Problem(file, line.number, error.reason)


def fault_in(sheet: Sheet) -> Text | None:
    """Why its columns cannot be read, if they cannot."""
    if sheet.fault:
        return sheet.fault
    counts = Counter(filter(None, _without_empty_twins(sheet)))
    if twice := next((name for name, count in counts.items() if count > 1), None):
        told = _("there are two columns named {name}. Say which column is which.")
        return told.fill(name=twice.lstrip(ASKS).split()[0])
    filled = (dict(zip(sheet.header, line.cells, strict=False)) for line in sheet.lines)
    if len(sheet.lines) > 1 and headings.is_a_form(sheet.header) and not any(map(_name, filled)):
        return _("no row has a student's name. Say which column is which.")
    return None


def _without_empty_twins(sheet: Sheet) -> list[str]:
    """The header. Of two columns with one name, one that holds nothing is left out."""

    def is_needless(place: int, name: str) -> bool:
        cells = (line.cells[place] for line in sheet.lines if place < len(line.cells))
        return sheet.header.count(name) > 1 and all(_text(cell) in ("", *NOBODY) for cell in cells)

    return ["" if name and is_needless(n, name) else name for n, name in enumerate(sheet.header)]


def _first(cells: Mapping[str, object], column: str) -> str:
    """What the column holds, or else the first of its spares that holds anything."""
    texts = (_text(cells[name]) for name in sorted(cells) if name.startswith(column))
    return next((text for text in texts if text and text.casefold() not in NOBODY), "")


def _name(cells: Mapping[str, object]) -> str:
    name = _text(cells.get("student")) or _first(cells, "student")
    return f"{name} {_text(cells.get('surname'))}".strip() or _first(cells, "email")


class _Reader:
    """Knows what only a whole sheet can tell: its decimal mark, its dates and its lesson."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.is_a_form = sheet, headings.is_a_form(sheet.header)
        self.question_in, self.rule_in = cache(headings.question_in), cache(headings.rule_in)
        records = [cells for line in sheet.lines for cells in self.records(line)]
        asked = [self.question_in(_text(cells.get("question"))) for cells in records]
        values = {
            cells.get("value")
            for cells, question in zip(records, asked, strict=True)
            if parse_id(question).role != "why"
        }
        shown = {decimal_mark(value) for value in values if isinstance(value, str)}
        # Failing any sign in the sheet's own numbers, semicolons go with decimal commas.
        self.marks = "".join(sorted(shown)) or ("," if sheet.separator == ";" else ".")
        self.times, self.times_are_unclear = read_times(_text(c.get("time")) for c in records)
        self.lessons = {re.split(r"\D", id)[0] for id in set(asked) if QUESTION_ID.fullmatch(id)}
        self.is_a_download = set(COLUMNS) - {"typed"} <= set(sheet.header)

    def records(self, line: SheetLine) -> list[dict[str, object]]:
        """One for each answer or trial on the line."""
        cells = dict(zip(self.sheet.header, line.cells, strict=False))
        if not any(map(_text, line.cells)) or self._is_header_again(line, cells):
            return []
        if not self.is_a_form:
            return [cells]
        shared = {
            name: cell for name, cell in cells.items() if name.partition(" ")[0] in Row._fields
        }
        shared["surname"], answers = cells.get("surname"), []
        for name, cell in cells.items():
            if name.startswith((ASKS, RESPONSE)) and _text(cell) not in BLANKS:
                asked = cells.get(name.replace(RESPONSE, ASKED_IN)) if name[0] != ASKS else name[1:]
                answers.append(shared | {"question": asked, "value": cell})
        return answers

    def _is_header_again(self, line: SheetLine, cells: Mapping[str, object]) -> bool:
        may_be = plain(_text(cells.get("student"))) in headings.COLUMNS["student"].split(", ")
        return may_be and not headings.lacking(headings.header_in(line.cells))

    def fault_in(self, line: SheetLine) -> Text | None:
        header = self.sheet.header
        if any(map(_text, line.cells[len(header) :])):
            return _(
                "this has more cells than the header; put 0,5 or a name with a comma in quotes."
            )
        if self.sheet.separator != "," or self.is_a_form:
            return None
        place = header.index("value")
        pair = [_text(cell) for cell in line.cells[place : place + 2]]
        if len(pair) < 2 or not (
            pair[0].lstrip("-").isdecimal() and pair[1].rstrip("%").isdecimal()
        ):
            return None
        # An answer has no rule or trial, so digits there are the rest of 0,1875.
        asked = _text(dict(zip(header, line.cells, strict=False)).get("question"))
        spills = header[place + 1] in ("rule", "trial") or (
            pair[0] == "0" and not header[place + 1]
        )
        if spills and QUESTION_ID.fullmatch(self.question_in(asked)):
            told = _("a comma may have split the value {value}; put it in quotes, or use a point.")
            return told.fill(value=",".join(pair))
        return None

    def row(self, cells: Mapping[str, object]) -> Row:
        given = {name: _text(cell) for name, cell in cells.items()}
        given["student"] = _name(cells)
        for name in NEEDED:
            if not given.get(name):
                raise RulesError(_("the {column} is missing.", column=name))
        question, work = self._id(self.question_in(given["question"])), given.get("work", "")
        is_prose = EXPLANATION.fullmatch(question)  # it stays text, even if it is 1/2/3 or 1,270
        value = given["value"] if is_prose else _value(cells["value"], question, self.marks)
        typed = given.get("typed", "") if self.is_a_download else ""
        return Row(
            given["student"],
            question,
            value,
            _count(cells, "trial"),
            self.rule_in(question, given.get("rule", "")),
            _count(cells, "tries"),
            _count(cells, "hints"),
            given.get("seed", ""),
            # A teacher may have a column of that name for the student's working.
            work if self.is_a_download or WORK_ID.fullmatch(work) else "",
            self.times.get(given.get("time", ""), ""),
            typed or _typed(cells["value"], value, question),
            _first(cells, "email").casefold(),
        )

    def _id(self, question: str) -> str:
        """A bare "Exit ticket" is that of the sheet's one lesson, unless it has had two."""
        if question not in ROLES:
            return question
        from rules_explorer.course.lessons import all_lessons

        ids = [id for one in all_lessons() if {str(one.number)} == self.lessons for id in one.ids]
        ids = [id for id in ids if parse_id(id).role == question]
        if len(ids) != 1:
            reason = _("{question} may be one of several; write its id, as on the worksheet.")
            raise RulesError(reason.fill(question=quoted(str(ROLES[question]))))
        return ids[0]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else unicodedata.normalize("NFC", str(cell)).strip()


def _value(cell: object, question: str, marks: str) -> Value:
    if isinstance(cell, float) and math.isfinite(cell):
        number: Fraction | None = Fraction(cell)
    elif QUESTION_ID.fullmatch(question) and len(readings(_text(cell))) > 1:
        return _text(cell)  # the grader tries both
    else:
        number = read_number(_text(cell), marks)
    if number is not None:
        experiment = headings.experiment_of(question)
        return as_plain(experiment.recorded(number) if experiment else number)
    if isinstance(cell, datetime.date | datetime.time) or DATE.fullmatch(_text(cell)):
        raise RulesError(_("the spreadsheet took this value for a date; type 3/16 as =3/16."))
    if FORMULA_ERROR.fullmatch(_text(cell)):
        raise RulesError(_("the value is a spreadsheet's error, {value}.", value=quoted(cell)))
    return _text(cell)


def _typed(cell: object, value: Value, question: str) -> str:
    """How an answer was written, if that says more than the number that it was read as."""
    if isinstance(value, str) or not QUESTION_ID.fullmatch(question):
        return ""
    if isinstance(cell, Percentage):
        return f"{_exportable(float(f'{100 * cell:.13g}'))}%".replace(".0%", "%")
    is_plain = PLAIN_NUMBER.fullmatch(_text(cell)) or not isinstance(cell, str)
    return "" if is_plain else _text(cell)


def _count(cells: Mapping[str, object], name: str) -> int | None:
    if not (text := _text(cells.get(name))):
        return None
    number = read_number(text)
    if number is None or number.denominator != 1 or not 0 <= number <= MOST_COUNT:
        reason = _("the {column} must be a whole number, not {value}.")
        raise RulesError(reason.fill(column=name, value=quoted(text)))
    return int(number)
