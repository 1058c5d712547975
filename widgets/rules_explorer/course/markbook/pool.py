"""Many files as one table, with nothing counted twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import NamedTuple

from rules_explorer.course.markbook.headings import ASKS, HOLDS, IGNORED, Chosen, known_holding
from rules_explorer.course.markbook.names import name_key, told_apart
from rules_explorer.course.markbook.rows import Problem, fault_in, numbered_rows
from rules_explorer.course.markbook.sheets import MOST_BYTES, Sheet, known_encoding, read_sheets
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.files import lesson_in
from rules_kernel import RulesError
from rules_kernel.files.toml_files import decoded
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _, ngettext

MOST_ROWS = 500_000
EVERY_FILE = ""  # in place of a file's name
NOT_UNICODE = _(
    "this file is not Unicode, and was read as {encoding}. If its names look wrong, "
    "name its encoding, or save it as “CSV UTF-8”."
)


class _File(NamedTuple):
    name: str
    rows: list[Row]
    lines: list[int | None]  # of the rows
    problems: list[Problem]
    content: bytes = b""  # to read it again
    is_unicode: bool = True
    is_recognised: bool = True
    columns: Chosen | None = None  # what each was taken to hold


class Pool:
    def __init__(self, encoding: str = "", chosen: Mapping[str, Chosen] | None = None) -> None:
        """`encoding` is that of the files that are not Unicode.

        `chosen` is plain data. By a file's name, it has what a teacher said that its columns hold.
        """
        self.chosen = {
            file: {title: known_holding(held) for title, held in columns.items()}
            for file, columns in (chosen or {}).items()
        }
        self.encoding = encoding and known_encoding(encoding)
        self.lessons: dict[str, Lesson] = {}  # a teacher's own, by the name of their file
        self._count([])

    def _count(self, files: list[_File]) -> None:
        self._problems: list[Problem] = []
        self._named: tuple[list[Row], list[Row]] | None = None
        self.files: dict[frozenset[tuple[Row, int]], str] = {}  # those that count, by content
        self._places: dict[Row, tuple[str, int | None]] = {}
        self._given: list[_File] = []
        self._rows: dict[Hashable, Row] = {}
        self._typed: dict[str, Counter[Row]] = {}  # each file's rows that are not a download's
        self._holders: defaultdict[Row, list[str]] = defaultdict(list)
        self._signed: dict[str, str] = {}
        for file in files:
            self._join(file)

    @property
    def rows(self) -> list[Row]:
        return list(self._told_apart()[0])

    def _told_apart(self) -> tuple[list[Row], list[Row]]:
        self._named = named = self._named or told_apart(list(self._rows.values()))
        return named

    @property
    def problems(self) -> list[Problem]:
        told = _(
            "{student} may be one of several students with that name, and counts apart from them. "
            "Add the email address to this file."
        )
        unplaced = {row.student: row for row in reversed(self._told_apart()[1])}
        return self._problems + [
            Problem(*self.place_of(row), told.fill(student=quoted(name)))
            for name, row in unplaced.items()
        ]

    def place_of(self, row: Row) -> tuple[str, int | None]:
        """The file and the line that one of `rows` came from."""
        as_read = row._replace(student=row.student.removesuffix(f" ({row.email})"))
        return self._places.get(row) or self._places[as_read]

    @property
    def names(self) -> list[str]:
        """Of all the files that were given, each of which can be taken out again."""
        return [*(file.name for file in self._given), *self.lessons]

    @property
    def is_all_unicode(self) -> bool:
        return all(file.is_unicode for file in self._given)

    @property
    def unrecognised(self) -> list[str]:
        """The files whose columns the teacher must name."""
        return [file.name for file in self._given if file.columns and not file.is_recognised]

    def columns_of(self, name: str) -> Chosen:
        """What each column of this file is taken to hold, by its heading."""
        return next((file.columns or {} for file in self._given if file.name == name), {})

    def count_in(self, name: str) -> int:
        """How many rows were read from this file."""
        return sum(len(file.rows) for file in self._given if file.name == name)

    def choose(self, name: str, title: str, held: str) -> None:
        """Say what the column with this heading holds, or with "" take that back."""
        said = {**self.chosen.get(name, {}), title: held and known_holding(held)}
        self.chosen = self.chosen | {name: {key: one for key, one in said.items() if one}}
        self._count([self._read(name, f.content) if f.name == name else f for f in self._given])

    def add_path(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self.add(str(path), file.read(MOST_BYTES + 1))
        except OSError as error:
            self.refuse(str(path), _("this file cannot be opened ({why}).", why=error.strerror))

    def add(self, file: str, content: bytes, chosen: Chosen | None = None) -> str:
        """Returns the file's name in the pool, which has a number if the name was taken."""
        taken, name, count = set(self.names), file, 1
        while name in taken:
            name = f"{file} ({(count := count + 1)})"
        if chosen:
            self.chosen = self.chosen | {name: dict(chosen)}
        if not re.search(r"(?i)\.toml( \(\d+\))?$", file):
            self._join(self._read(name, content))
            return name
        try:
            self.lessons[name] = lesson_in(decoded(content))
        except RulesError as error:
            self.refuse(name, error.reason)
        return name

    def refuse(self, file: str, why: Text) -> None:
        self._join(_File(file, [], [], [Problem(file, None, why)]))

    def remove(self, name: str) -> None:
        self.lessons.pop(name, None)
        self.chosen = {file: said for file, said in self.chosen.items() if file != name}
        self._count([file for file in self._given if file.name != name])

    def read_as(self, encoding: str) -> None:
        self.encoding = encoding and known_encoding(encoding)
        self._count([f if f.is_unicode else self._read(f.name, f.content) for f in self._given])

    def _read(self, name: str, content: bytes) -> _File:
        file = _File(name, [], [], [], content)
        chosen = {**self.chosen.get(EVERY_FILE, {}), **self.chosen.get(name, {})}
        try:
            sheets = read_sheets(content, self.encoding, chosen)
        except RulesError as error:
            return _File(name, [], [], [Problem(name, None, error.reason)])
        for line, item in (found for sheet in sheets for found in numbered_rows(sheet, name)):
            if isinstance(item, Row):
                file.rows.append(item)
                file.lines.append(line)
            else:
                file.problems.append(item)
        if not file.rows and not file.problems:
            file.problems.append(Problem(name, None, _("there are no rows under the header.")))
        encoding = max(sheet.encoding for sheet in sheets)
        if encoding and not self.encoding and file.rows:
            file.problems.append(Problem(name, None, NOT_UNICODE.fill(encoding=encoding)))
        is_recognised = not any(map(fault_in, sheets))
        return file._replace(
            is_unicode=not encoding, is_recognised=is_recognised, columns=_holdings(sheets)
        )

    def _join(self, file: _File) -> None:
        name, rows = file.name, file.rows
        if len(self._rows) + len(rows) > MOST_ROWS:
            return self.refuse(name, _("at most {most:,} rows can be pooled.", most=MOST_ROWS))
        self._given.append(file)
        # By rows, not bytes: a file that was opened and saved again is still the same file.
        content_key = frozenset(Counter(map(_bare, rows)).items())
        if rows and (twin := self.files.get(content_key)) is not None:
            return self._tell(name, _("this is the same as {file}, and counts once.", file=twin))
        self._problems += file.problems
        if not rows:
            return None
        self.files[content_key] = name
        counted, repeated = self._counted_before(name, rows), 0
        for row, line in zip(rows, file.lines, strict=True):
            self._places.setdefault(row, (name, line))
            if counted and counted[_bare(row)]:
                counted[_bare(row)] -= 1
            else:
                self._check_name(row, name)
                repeated += self._keep(row)
        self._named = None
        if repeated:
            told = ngettext(
                "{n} row was in another download of this work, and counts once.",
                "{n} rows were in another download of this work, and count once.",
                repeated,
            )
            self._tell(name, told)

    def _counted_before(self, name: str, rows: list[Row]) -> Counter[Row]:
        """The typed rows of an earlier copy of this sheet, which has since grown or been mended."""
        typed = self._typed[name] = Counter(_bare(row) for row in rows if not row.work)
        shared: Counter[str] = Counter()
        for row, count in typed.items():
            for other in self._holders[row]:
                shared[other] += min(count, self._typed[other][row])
            self._holders[row].append(name)
        for other, count in shared.most_common():
            smaller = min(typed.total(), self._typed[other].total())
            if count == smaller:
                told = _("this and {file} are copies of a sheet that grew. Their rows count once.")
                self._tell(name, told.fill(file=other))
                return typed & self._typed[other]
            if 2 * count >= smaller:
                told = _(
                    "{count} of its rows are also in {file}, and both files count. "
                    "If one is a corrected copy, take the other out."
                )
                self._tell(name, told.fill(count=count, file=other))
                break
        return Counter()

    def _check_name(self, row: Row, file: str) -> None:
        if row.work and row.student != row.work:
            before, self._signed[row.work] = self._signed.get(row.work, row.student), row.student
            if name_key(before) != name_key(row.student):
                told = _("{one} and {other} handed in the same work, and count as one student.")
                self._tell(file, told.fill(one=quoted(before), other=quoted(row.student)))

    def _keep(self, row: Row) -> bool:
        """Whether it was there already. Typed rows never are: equal hauls are no mistake."""
        key = (row.work, row.key()) if row.work else len(self._rows)
        earlier, named = self._rows.get(key), row.student != row.work
        if earlier is None or row.follows(earlier) or (named and not earlier.follows(row)):
            self._rows[key] = row
        return earlier is not None

    def _tell(self, file: str, what: Text) -> None:
        self._problems.append(Problem(file, None, what))


def _bare(row: Row) -> Row:
    """Without its typing, which a spreadsheet changes when it saves a file again."""
    return row._replace(typed="") if row.typed else row


def _holdings(sheets: list[Sheet]) -> dict[str, str]:
    """What each column holds, in the words that a teacher chooses from."""
    found = {}
    for sheet in sheets:
        for title, name in zip(sheet.titles, sheet.header, strict=False):
            held = name[1:] if name.startswith(ASKS) else name.partition(" ")[0]
            is_offered = held in HOLDS or name.startswith(ASKS)
            found[title] = held if is_offered else "" if name else IGNORED
    return found
