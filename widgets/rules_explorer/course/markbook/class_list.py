"""A list of students' names, as a teacher pastes it or a school's system exports it."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.headings import header_in
from rules_explorer.course.markbook.identity import checked_name
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import Student
from rules_explorer.course.markbook.sheets import read_sheets
from rules_kernel import RulesError
from rules_kernel.text import _

NUMBERING = re.compile(r"^\s*(\d+\s*[.)\-–]?|[-–•*])\s+")
NO_NAME = re.compile(r"@|^\W*$|^[\W\d]+$|^\S*\d\S*$")  # an address, a number, or a group like 9A
TOO_MANY_COLUMNS = _(
    "Line {line} has more than a name. Give the column of names the heading “Name”, or paste only "
    "that column."
)


def names_in(content: bytes, encoding: str = "") -> list[str]:
    """The names in a CSV file, a workbook or pasted text. Raises `RulesError` if it is unclear."""
    sheet = read_sheets(content, encoding)[0]
    lines = sheet.unread or [sheet.titles, *(line.cells for line in sheet.lines)]
    table = [["" if cell is None else str(cell).strip() for cell in cells] for cells in lines]
    if "\ufffd" in str(table) or (sheet.encoding and not encoding):
        raise RulesError(_("This file is not Unicode. Save it as “CSV UTF-8”, or paste the names."))
    for number, cells in enumerate(table, 1):
        if "student" in (header := header_in(cells, None)):
            places = [header.index(held) for held in ("student", "surname") if held in header]
            found = (" ".join(row[n] for n in places if n < len(row)) for row in table[number:])
            return [checked_name(name) for name in found if re.search(r"\w", name)]
    names = []
    for number, cells in enumerate(table, 1):
        parts = [part for cell in cells if not NO_NAME.search(part := NUMBERING.sub("", cell))]
        if len(parts) > 2:  # a first name and a surname
            raise RulesError(TOO_MANY_COLUMNS.fill(line=number))
        names += [checked_name(" ".join(parts))] if parts else []
    return names


def enrol(markbook: Markbook, names: Sequence[str], language: str) -> list[Student]:
    """Add those who are not in the class yet. A name that is listed twice is two students."""
    known = Counter(name_key(student.name) for student in markbook.enrolled())
    new = []
    for name in names:
        known[key := name_key(name)] -= 1
        if known[key] < 0:
            new.append(Student.new(name, language, has_joined=False))
    markbook.admit(*new)
    return new
