"""Many files as one table, with nothing counted twice."""

import re
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from pathlib import Path

from rules_explorer.course.results.numbers import Ambiguous, as_plain, decimal_mark, read_number
from rules_explorer.course.results.rows import Problem, Row, rows_in
from rules_explorer.course.results.sheets import MOST_BYTES, MOST_LINES, TOO_LONG, read_sheets
from rules_kernel import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _, ngettext, shown_name

MOST_ROWS = 500_000
TALLY = re.compile(r"(.{1,40})[xX×*] ?(\d{1,9})")


class Pool:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.files: dict[frozenset[tuple[Row, int]], str] = {}  # those that count, by content
        self._rows: dict[Hashable, Row] = {}

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def add_path(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self.add(str(path), file.read(MOST_BYTES + 1))
        except OSError as error:
            self._refuse(str(path), _("this file cannot be opened ({why}).", why=error.strerror))

    def add(self, file: str, content: bytes) -> None:
        try:
            found = [item for sheet in read_sheets(content) for item in rows_in(sheet, file)]
        except RulesError as error:
            return self._refuse(file, error.reason)
        rows = [item for item in found if isinstance(item, Row)]
        # By rows, not bytes: a file that was opened and saved again is still the same file.
        content_key = frozenset(Counter(rows).items())
        if rows and (twin := self.files.get(content_key)) is not None:
            return self._refuse(file, _("this is the same as {file}, and counts once.", file=twin))
        if len(self._rows) + len(rows) > MOST_ROWS:
            return self._refuse(file, _("at most {most:,} rows can be pooled.", most=MOST_ROWS))
        if not found:
            return self._refuse(file, _("there are no rows under the header."))
        self.problems += [item for item in found if isinstance(item, Problem)]
        if rows:
            self.files[content_key] = file
        if repeated := sum(map(self._keep, rows)):
            told = ngettext(
                "{n} row was in another download of this work, and counts once.",
                "{n} rows were in another download of this work, and count once.",
                repeated,
            )
            self._refuse(file, told)

    def _keep(self, row: Row) -> bool:
        """Whether it was there already. Typed rows never are: equal hauls are no mistake."""
        key = (row.work, row.key()) if row.work else len(self._rows)
        earlier, named = self._rows.get(key), row.student != row.work
        if earlier is None or row.follows(earlier) or (named and not earlier.follows(row)):
            self._rows[key] = row
        return earlier is not None

    def _refuse(self, file: str, why: Text) -> None:
        self.problems.append(Problem(file, None, why))


def read_column(text: str) -> tuple[list[float], list[Problem]]:
    """Numbers pasted one to a line, or tallies such as "50 x 12". A heading may come first."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    marks = "".join(sorted({decimal_mark(line) for _n, line in lines})) or "."
    numbers: list[float] = []
    problems: list[Problem] = []
    place = str(_("Pasted numbers"))
    for position, (n, line) in enumerate(lines):
        tally = TALLY.fullmatch(line.strip())
        typed, times = (tally[1], int(tally[2])) if tally else (line, 1)
        if len(numbers) + len(problems) + times > MOST_LINES:
            raise RulesError(TOO_LONG)
        try:
            number = Fraction(0) if is_a_devil(typed) else read_number(typed, marks)
        except Ambiguous as error:
            problems.append(Problem(place, n, error.reason))
            continue
        if number is not None:
            numbers += [as_plain(number)] * times
        elif position or any(letter.isdigit() for letter in line):
            reason = _("{value} is not one number; put each on a line of its own.")
            problems.append(Problem(place, n, reason.fill(value=quoted(line))))
    return numbers, problems


def is_a_devil(value: object) -> bool:
    """People write the word, where a student's file has 0."""
    return plain(str(value)) in ("devil", shown_name("devil"))
