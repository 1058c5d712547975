"""Tables in CSV and .xlsx files, in and out."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rules_explorer.course.results.headings import header_in, lacking, no_header
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _

MOST_BYTES = 5_000_000
MOST_UNPACKED_BYTES = 50_000_000
MOST_LINES = 100_000
MOST_COLUMNS = 200
MOST_EMPTY_LINES = 4 * 2**20  # a few sheets, each formatted down to its last row
MOST_BAD_QUOTES = 100
HEADER_WITHIN = 100  # lines from the top
LONGEST_HEADER = 20_000
SEPARATORS = ",;\t|،؛"
# A spreadsheet would run such a cell, unless a quotation mark comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
TOO_LONG = _("a table can have at most {most:,} lines.", most=MOST_LINES)


class Line(NamedTuple):
    number: int
    cells: Sequence[object]
    fault: Text | None = None


class Sheet(NamedTuple):
    title: str  # empty unless a workbook has several
    header: list[str]  # our name for each column
    lines: list[Line]
    separator: str = ""
    fault: Text | None = None  # why it cannot be read
    encoding: str = ""  # that it was read in, if it was not Unicode


def known_encoding(name: str) -> str:
    try:
        b"a\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        reason = _("there is no encoding {name}; try windows-1252, or windows-1256 for Persian.")
        raise RulesError(reason.fill(name=quoted(name))) from None
    return name


def read_sheets(content: bytes, encoding: str = "") -> list[Sheet]:
    """`encoding` is for a file that is not Unicode."""
    if len(content) > MOST_BYTES:
        raise RulesError(_("a file can be at most {most:,} bytes long.", most=MOST_BYTES))
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise RulesError(_("this is an old .xls file, or a locked one; save it as .xlsx or CSV."))
    if not content:
        raise RulesError(_("this file is empty."))
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text, encoding = content.decode("utf-16" if is_wide else "utf-8"), ""
    except UnicodeDecodeError:
        # Translators: the encoding in which Excel saves plain CSV where your language is spoken.
        encoding = encoding or str(_("windows-1252"))
        text = content.decode(encoding, "replace")
    return [read_csv(text)._replace(encoding=encoding)]


def read_csv(text: str) -> Sheet:
    lines = list(islice(io.StringIO(text.removeprefix("\ufeff"), newline=""), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise RulesError(TOO_LONG)
    tried = []
    for number, line in enumerate(lines[:HEADER_WITHIN]):
        found = []
        for mark in SEPARATORS if len(line) < LONGEST_HEADER else "":
            # A form's headings are its questions, which may run over several lines.
            reader = csv.reader(
                lines[number:][:HEADER_WITHIN], delimiter=mark, skipinitialspace=True
            )
            with suppress(csv.Error):
                found.append((header_in(next(reader)[:MOST_COLUMNS]), mark, reader.line_num))
        if found:
            header, mark, height = max(found, key=lambda one: sum(map(bool, one[0])))
            if not lacking(header):
                return Sheet("", header, list(_csv_lines(lines, number + height, mark)), mark)
            tried.append(header)
    raise RulesError(no_header(tried))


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
            sheets, room, empty_room = [], MOST_LINES, MOST_EMPTY_LINES
            for page in book.worksheets:
                page.reset_dimensions()  # other programs misstate them
                lines = []
                for number, cells in enumerate(page.iter_rows(values_only=True), 1):
                    if any(cell is not None for cell in cells[:MOST_COLUMNS]):
                        lines.append(Line(number, cells[:MOST_COLUMNS]))
                        room -= 1
                    else:
                        empty_room -= 1 + len(cells) // 10
                    if min(room, empty_room) < 0:
                        raise RulesError(TOO_LONG)
                sheets += _below_header(page.title if len(book.worksheets) > 1 else "", lines)
    except RulesError:
        raise
    except Exception:  # a damaged file can fail anywhere in the library
        raise RulesError(_("this is not an .xlsx workbook, or it is damaged.")) from None
    if not sheets:
        raise RulesError(no_header([]))
    return sheets


def _below_header(title: str, lines: list[Line]) -> list[Sheet]:
    tried = []
    for count, line in enumerate(lines[:HEADER_WITHIN], 1):
        tried.append(header := header_in(line.cells))
        if not lacking(header):
            return [Sheet(title, header, lines[count:])]
    return [Sheet(title, [], [], fault=no_header(tried))] if lines else []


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
