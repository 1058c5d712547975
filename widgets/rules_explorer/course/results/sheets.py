"""Tables in CSV and .xlsx files, in and out."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rules_kernel import RulesError
from rules_kernel.spelling import plain
from rules_kernel.text import Text, _

NEEDED = ("student", "question", "value")
OTHER_NAMES = {"stop at": "rule", "stopping rule": "rule"}
MOST_BYTES = 5_000_000
MOST_UNPACKED_BYTES = 50_000_000
MOST_LINES = 100_000
MOST_COLUMNS = 50
MOST_BAD_QUOTES = 100
HEADER_WITHIN = 100  # lines from the top
SEPARATORS, PERSIAN_SEPARATORS = ",;\t|", "،؛"  # the sniffer knows only ASCII ones
# A spreadsheet would run such a cell, unless a quotation mark comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
NO_HEADER = _("no line names the columns student, question and value.")
TOO_LONG = _("a table can have at most {most:,} lines.", most=MOST_LINES)


class Line(NamedTuple):
    number: int
    cells: Sequence[object]
    fault: Text | None = None


class Sheet(NamedTuple):
    title: str  # empty unless a workbook has several
    header: list[str]  # empty if it has none, and so cannot be read
    lines: list[Line]
    separator: str = ""


def read_sheets(content: bytes) -> list[Sheet]:
    if len(content) > MOST_BYTES:
        raise RulesError(_("a file can be at most {most:,} bytes long.", most=MOST_BYTES))
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise RulesError(_("this is an old .xls file, or a locked one; save it as .xlsx or CSV."))
    if not content:
        raise RulesError(_("this file is empty."))
    from bs4 import UnicodeDammit

    # Translators: the encoding in which Excel saves plain CSV where your language is spoken.
    excels = str(_("windows-1252"))
    text = UnicodeDammit(content, user_encodings=["utf-8", excels]).unicode_markup
    return [read_csv(text or "")]


def read_csv(text: str) -> Sheet:
    lines = list(islice(io.StringIO(text.removeprefix("\ufeff"), newline=""), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise RulesError(TOO_LONG)
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        if len(line) > 2_000 or not all(name in line.casefold() for name in NEEDED[1:]):
            continue
        try:
            persian = [mark for mark in PERSIAN_SEPARATORS if mark in line]
            separator = (
                persian[0] if persian else csv.Sniffer().sniff(line.strip(), SEPARATORS).delimiter
            )
            header = _header(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        except csv.Error:
            continue  # a title that happens to use those words
        if header:
            return Sheet("", header, list(_csv_lines(lines, number, separator)), separator)
    raise RulesError(NO_HEADER)


def _csv_lines(lines: Sequence[str], done: int, separator: str) -> Iterator[Line]:
    """A reader for each row, so that one open quotation mark cannot swallow the rows after it."""
    faults = 0
    while done < len(lines):
        rest = (lines[number] for number in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = [cell[1:] if _is_guarded(cell) else cell for cell in next(reader)]
        except csv.Error:
            if (faults := faults + 1) > MOST_BAD_QUOTES:  # each may have read to the end
                raise RulesError(_("too many quotation marks are out of place.")) from None
            yield Line(done + 1, (), _("a quotation mark is out of place, or a cell is too long."))
            done += 1
        else:
            yield Line(done + 1, cells)
            done += reader.line_num


def _read_workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            reason = _("a workbook can unpack to at most {most:,} bytes.")
            raise RulesError(reason.fill(most=MOST_UNPACKED_BYTES))
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets, room = [], MOST_LINES
            for page in book.worksheets:
                page.reset_dimensions()  # other programs misstate them
                rows = page.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                lines = [Line(*line) for line in enumerate(islice(rows, room + 1), 1)]
                if (room := room - len(lines)) < 0:
                    raise RulesError(TOO_LONG)
                sheets += _below_header(page.title if len(book.worksheets) > 1 else "", lines)
    except RulesError:
        raise
    except Exception:  # a damaged file can fail anywhere in the library
        raise RulesError(_("this is not an .xlsx workbook, or it is damaged.")) from None
    if not sheets:
        raise RulesError(NO_HEADER)
    return sheets


def _below_header(title: str, lines: list[Line]) -> list[Sheet]:
    for line in lines[:HEADER_WITHIN]:
        if header := _header(line.cells):
            return [Sheet(title, header, lines[line.number :])]
    return [Sheet(title, [], [])] if any(any(line.cells) for line in lines) else []


def _header(cells: Sequence[object]) -> list[str]:
    names = [plain(str(cell or "").replace("_", " ")) for cell in cells]
    names = [OTHER_NAMES.get(name, name) for name in names]
    if "student" not in names:
        names = ["student" if name == "name" else name for name in names]
    return names if set(NEEDED) <= set(names) else []


def _is_guarded(cell: str) -> bool:
    return cell.startswith("'") and bool(FORMULA.match(cell))


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """It begins with a byte-order mark, without which Excel would not read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in cells]
        for cells in rows
    )
    return "\ufeff" + file.getvalue()


def as_xlsx(rows: Iterable[Sequence[object]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, file = openpyxl.Workbook(), io.BytesIO()
    page = book.worksheets[0]
    for cells in rows:
        page.append([ILLEGAL_CHARACTERS_RE.sub(" ", c) if isinstance(c, str) else c for c in cells])
    for cell in (cell for cells in page.iter_rows() for cell in cells):
        if isinstance(cell.value, str):
            cell.data_type = "s"  # or openpyxl would take "=Ana" for a formula
    page.freeze_panes, page.column_dimensions["A"].width = "B2", 24
    book.save(file)
    return file.getvalue()
