"""Tables in CSV, .xlsx and zip files, in and out."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rules_explorer.course.markbook.headings import Chosen, header_in, lacking, no_header, titles_of
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _

MOST_BYTES = 5_000_000
MOST_UNPACKED_BYTES = 50_000_000
MOST_ZIPPED_FILES = 500
MOST_LINES = 100_000
MOST_COLUMNS = 200
MOST_EMPTY_LINES = 4 * 2**20  # a few sheets, each formatted down to its last row
MOST_BAD_QUOTES = 100
HEADER_WITHIN = 100  # lines from the top
LONGEST_HEADER = 20_000
SEPARATORS = ",;\t|،؛"
# A spreadsheet would run what follows, unless an apostrophe comes first. It may split a line at
# semicolons or tabs, and then pays no heed to our quotation marks. page/hand_in.js uses this too.
CELL_START, RUNNABLE = r"(^|[;\t\r\n])", r"""(?=['" ]*[=+\-@])"""
FORMULA, GUARDED = re.compile(CELL_START + RUNNABLE), re.compile(f"{CELL_START}'{RUNNABLE}")
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TOO_LONG = _("a table can have at most {most:,} lines.", most=MOST_LINES)

MOST_UNREAD = 2_000  # lines, which is more than any class list has


class SheetLine(NamedTuple):
    number: int
    cells: Sequence[object]
    fault: Text | None = None


class Sheet(NamedTuple):
    title: str  # empty unless the file has several
    header: list[str]  # our name for each column
    lines: list[SheetLine]
    separator: str = ""
    fault: Text | None = None  # why it cannot be read
    encoding: str = ""  # that it was read in, if it was not Unicode
    titles: Sequence[str] = ()  # of the columns, as they are written
    unread: Sequence[Sequence[object]] = ()  # its first lines' cells, if it has no such header


def known_encoding(name: str) -> str:
    try:
        b"a\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        reason = _("there is no encoding {name}; try windows-1252, or windows-1256 for Persian.")
        raise RulesError(reason.fill(name=quoted(name))) from None
    return name


def read_sheets(content: bytes, encoding: str = "", chosen: Chosen | None = None) -> list[Sheet]:
    """`encoding` is for text that is not Unicode, and `chosen` says which column is which."""
    if len(content) > MOST_BYTES:
        raise RulesError(_("a file can be at most {most:,} bytes long.", most=MOST_BYTES))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise RulesError(_("this is an old .xls file, or a locked one; save it as .xlsx or CSV."))
    if not content:
        raise RulesError(_("this file is empty."))
    if not content.startswith(b"PK\x03\x04"):
        return [_read_text(content, encoding, chosen)]
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if any(name.startswith("xl/") for name in archive.namelist()):
            return _read_workbook(archive, content, chosen)
        return _read_zip(archive, encoding, chosen)
    except RulesError:
        raise
    except Exception:  # a damaged file can fail anywhere in the libraries
        raise RulesError(_("this workbook or zip file is damaged, or has a password.")) from None


def _read_text(content: bytes, encoding: str, chosen: Chosen | None) -> Sheet:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text, encoding = content.decode("utf-16" if is_wide else "utf-8"), ""
    except UnicodeDecodeError:
        # Translators: the encoding in which Excel saves plain CSV where your language is spoken.
        encoding = encoding or str(_("windows-1252"))
        text = content.decode(encoding, "replace")
    return read_csv(text, chosen)._replace(encoding=encoding)


def is_hidden(parts: Iterable[str]) -> bool:
    """Whether this path is a copy or a lock file, which editors, Excel and Macs leave around."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def _read_zip(archive: zipfile.ZipFile, encoding: str, chosen: Chosen | None) -> list[Sheet]:
    """Its CSV files, which together have the limits of one file."""
    shown = [part for part in archive.infolist() if not is_hidden(part.filename.split("/"))]
    parts = [part for part in shown if part.filename.lower().endswith((".csv", ".tsv"))]
    if not parts:
        raise RulesError(_("there is no CSV file in it; unzip it, or save it as .xlsx or CSV."))
    if len(shown) > MOST_ZIPPED_FILES or sum(part.file_size for part in parts) > MOST_BYTES:
        reason = _("a zip file can hold at most {files} files and {most:,} bytes of CSV; unzip it.")
        raise RulesError(reason.fill(files=MOST_ZIPPED_FILES, most=MOST_BYTES))
    unzip = _("this is not read inside a zip file; unzip it.")
    sheets, room = [], MOST_LINES
    for part in parts:
        # The other methods unpack all that they are given, whatever size the file claims.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RulesError(unzip)
        sheet = _read_text(archive.open(part).read(part.file_size + 1), encoding, chosen)
        if (room := room - len(sheet.lines)) < 0:
            raise RulesError(TOO_LONG)
        sheets.append(sheet._replace(title=part.filename if len(shown) > 1 else ""))
    others = (p.filename for p in shown if p.filename.lower().endswith((".xlsx", ".zip", ".toml")))
    return sheets + [Sheet(name, [], [], fault=unzip) for name in others]


def read_csv(text: str, chosen: Chosen | None = None) -> Sheet:
    lines = list(islice(io.StringIO(text.removeprefix("\ufeff"), newline=""), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise RulesError(TOO_LONG)
    tried, separator = list[list[str]](), ","
    for number, line in enumerate(lines[:HEADER_WITHIN]):
        found = []
        for mark in SEPARATORS if len(line) < LONGEST_HEADER else "":
            # A form's headings are its questions, which may run over several lines.
            reader = csv.reader(
                lines[number:][:HEADER_WITHIN], delimiter=mark, skipinitialspace=True
            )
            with suppress(csv.Error):
                cells = next(reader)[:MOST_COLUMNS]
                found.append((header_in(cells, chosen), cells, mark, reader.line_num))
        if found:
            header, cells, mark, height = max(found, key=lambda f: (_filled(f[0]), len(f[1])))
            if not lacking(header):
                below = list(_csv_lines(lines, number + height, mark))
                return Sheet("", header, below, mark, titles=titles_of(cells))
            if len(cells) > max(map(len, tried), default=1):
                separator = mark
            tried.append(cells)
    with suppress(csv.Error):
        unread = csv.reader(lines[:MOST_UNREAD], delimiter=separator, skipinitialspace=True)
        return _unrecognised("", tried, chosen)._replace(unread=list(unread))
    return _unrecognised("", tried, chosen)


def _filled(cells: Sequence[object]) -> int:
    return sum(cell not in (None, "") for cell in cells)


def _unrecognised(title: str, top: Sequence[Sequence[object]], chosen: Chosen | None) -> Sheet:
    """A sheet with no header that we can read. Its likeliest line is offered to the teacher."""

    widest = max(map(_filled, top), default=0)
    # A title is narrower than the table. A header may be too, by a blank heading or two.
    cells = next((line for line in top if 4 * _filled(line) >= 3 * widest), ())
    header, titles = header_in(cells, chosen), titles_of(cells) if _filled(cells) > 1 else []
    return Sheet(title, header, [], fault=no_header(header, titles), titles=titles)


def _csv_lines(lines: Sequence[str], done: int, separator: str) -> Iterator[SheetLine]:
    """A reader for each row, so that one open quotation mark cannot swallow the rows after it."""
    faults = 0
    while done < len(lines):
        rest = (lines[number] for number in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = [GUARDED.sub(r"\1", cell) if "'" in cell else cell for cell in next(reader)]
        except csv.Error:
            if (faults := faults + 1) > MOST_BAD_QUOTES:  # each may have read to the end
                raise RulesError(_("too many quotation marks are out of place.")) from None
            yield SheetLine(
                done + 1, (), _("a quotation mark is out of place, or a cell is too long.")
            )
            done += 1
        else:
            yield SheetLine(done + 1, cells)
            done += reader.line_num


def _read_workbook(archive: zipfile.ZipFile, content: bytes, chosen: Chosen | None) -> list[Sheet]:
    import openpyxl

    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        reason = _("a workbook can unpack to at most {most:,} bytes.")
        raise RulesError(reason.fill(most=MOST_UNPACKED_BYTES))
    with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets, room, empty_room = [], MOST_LINES, MOST_EMPTY_LINES
        for page in book.worksheets:
            page.reset_dimensions()  # other programs misstate them
            lines = []
            for number, cells in enumerate(page.iter_rows(), 1):
                if _filled(values := [_as_shown(cell) for cell in cells[:MOST_COLUMNS]]):
                    lines.append(SheetLine(number, values))
                    room -= 1
                else:
                    empty_room -= 1 + len(cells) // 10
                if min(room, empty_room) < 0:
                    raise RulesError(TOO_LONG)
            if lines:
                title = page.title if len(book.worksheets) > 1 else ""
                sheets.append(_below_header(title, lines, chosen))
    return sheets or [_unrecognised("", [], chosen)]


class Percentage(float):
    """A number that its spreadsheet shows with a per cent sign, as it was typed."""


def _as_shown(cell: Any) -> object:
    value = cell.value
    if type(value) in (int, float) and abs(value) < 1000 and "%" in cell.number_format:
        return value if re.search(r'\\%|%"', cell.number_format) else Percentage(value)
    return value


def _below_header(title: str, lines: list[SheetLine], chosen: Chosen | None) -> Sheet:
    top = [line.cells for line in lines[:HEADER_WITHIN]]
    for count, cells in enumerate(top, 1):
        if not lacking(header := header_in(cells, chosen)):
            return Sheet(title, header, lines[count:], titles=titles_of(cells))
    unread = [line.cells for line in lines[:MOST_UNREAD]]
    return _unrecognised(title, top, chosen)._replace(unread=unread)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """It begins with a byte-order mark, without which Excel would not read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells]
        for cells in rows
    )
    return "\ufeff" + file.getvalue().encode(errors="replace").decode()  # half an emoji is lost


def as_xlsx(pages: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """A workbook with a sheet for each title."""
    import openpyxl
    from openpyxl.styles import Alignment

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in pages.items():
        page = book.create_sheet(" ".join(re.findall(r"\w+", title))[:31])  # all that Excel takes
        for cells in rows:
            page.append([NOT_IN_XML.sub(" ", c) if isinstance(c, str) else c for c in cells])
        for cell in (cell for cells in page.iter_rows() for cell in cells):
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or openpyxl would take "=Ana" for a formula
        for cell in page[1]:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            page.column_dimensions[cell.column_letter].width = 14
        page.freeze_panes, page.column_dimensions["A"].width = "B2", 24
    book.save(file)
    return file.getvalue()
