"""Class results as people really save and type them."""

import contextlib
import datetime
import io
import unicodedata
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook import sheets
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.markbook.trials import pooled_trials, read_column
from rules_explorer.course.model.numbers import read_number
from rules_explorer.course.model.row import Row
from tests.support.moves import ROOT

CLEAN = "student,question,value\nZoë,haul,75\nZoë,haul,75\nسارا,1a,0.1875\nBen,3why,It is rare\n"
ROWS = [("Zoë", "haul", 75)] * 2 + [("سارا", "1a", 0.1875), ("Ben", "3why", "It is rare")]
HEADER = "student,question,value\n"


def pooled(*contents):
    pool = Pool()
    for number, content in enumerate(contents, 1):
        pool.add(f"f{number}", content.encode() if isinstance(content, str) else content)
    return [row[:3] for row in pool.rows], [str(problem) for problem in pool.problems]


def workbook(*pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for cells in rows:
            page.append(cells)
    book.save(file)
    return file.getvalue()


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "Persian commas": CLEAN.replace(",", "،"),
    "spaces": CLEAN.replace(",", " , "),
    "quoted decimal comma": CLEAN.replace("0.1875", '"0,1875"'),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "letter case": CLEAN.replace(HEADER, "STUDENT,Question,Value\n"),
    "blank rows": "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": 'Class 9b; "Friday, period 2\nEach student, question and value\n\n' + CLEAN,
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "Persian digits": CLEAN.replace("75\n", "۷۵\n").replace("0.18۷۵", "۰٫۱۸۷۵"),
    "fraction and percentage": CLEAN.replace("0.1875", "3/16").replace("75\n", "7500%\n"),
    "header again": CLEAN.replace("Ben", HEADER + "Ben"),
    "other columns": "".join(f",{line},note,\n" for line in CLEAN.splitlines()),
    "xlsx": workbook(
        [["9b"], [], *([None, *r] for r in [("Student", "Question", "Value"), *ROWS])]
    ),
    "xlsx with an empty sheet": workbook([], [HEADER.strip().split(","), *ROWS]),
    "Name for student": CLEAN.replace("student", "Name"),
}


@pytest.mark.parametrize("kind", SAME)
def test_a_file_reads_like_a_clean_one_and_counts_once_beside_it(kind):
    assert pooled(SAME[kind]) == (ROWS, [])
    assert pooled(CLEAN, SAME[kind]) == (ROWS, ["f2: this is the same as f1, and counts once."])


def test_a_file_from_western_windows_keeps_its_accents_and_is_said_not_to_be_unicode():
    rows, (problem,) = pooled((HEADER + "José Ñ,haul,5\n").encode("cp1252"))
    assert rows == [("José Ñ", "haul", 5)]
    assert "not Unicode, and was read as windows-1252" in problem


def test_a_bad_row_is_named_by_its_line_and_the_rest_are_kept():
    lines = 'Title\nstudent,question,value,trial\nAna,3why,"two\nlines"\n,haul,5\nBen,haul\n'
    lines += 'Cy,haul,0,1,5\nDi,haul,"50\nEli,haul,7,one\nFay,haul,50\n'
    rows, problems = pooled(lines)
    assert rows == [("Ana", "3why", "two\nlines"), ("Fay", "haul", 50)]
    causes = "student is missing", "value is missing", "more cells", "quotation", "whole number"
    assert len(problems) == len(causes)
    for line, (problem, cause) in enumerate(zip(problems, causes, strict=True), 5):
        assert problem.startswith(f"f1, line {line}: ")
        assert cause in problem


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ("A,q,1.270", 1.27),
        ('A,q,"1,270"', None),
        ('A,q,"1,270"\nB,q,"0,5"', 1.27),
        ('A,q,"1,270"\nB,q,0.5', None),
        ("A;q;1,270", 1.27),
        ("A;q;1.270", None),
        ("A;q;1.270\nB;q;0.5", 1.27),
        ("A;q;1.270,5", 1270.5),
    ],
)
def test_a_mark_before_three_digits_is_read_as_the_file_shows_or_is_refused(lines, first):
    rows, problems = pooled((HEADER.replace(",", ";") if ";" in lines else HEADER) + lines)
    if first is None:
        assert "line 2" in problems[0]
        assert "write 1270 or 1.2700" in problems[0]
    else:
        assert (rows[0][2], problems) == (first, [])


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("−0.05", Fraction(-1, 20)), ("۱۸٫۷۵٪", Fraction(3, 16)), ("٪۵", Fraction(1, 20)),
        ("18,75 %", Fraction(3, 16)), ("1 270", 1270), ("۱٬۲۷۰", 1270), ("1,270,000", 1270000),
        ("1E-05", Fraction(1, 10**5)), ("۰/۱۸", Fraction(18, 100)),
        ("７５", 75),
        ("nan", None), ("1e999", None), ("1,2,3", None), ("5%%", None), ("--5", None), ("", None),
    ],
)  # fmt: skip
def test_numbers(typed, number):
    assert read_number(typed) == number


def test_a_value_that_a_spreadsheet_turned_into_a_date_is_not_guessed_at():
    page = [["student", "question", "value"], ["Ana", "1a", datetime.date(2026, 3, 16)]]
    rows, (problem,) = pooled(workbook(page))
    assert not rows
    assert problem.startswith("f1, line 2: the spreadsheet took this value for a date")


@pytest.mark.parametrize("value", ["Mar-16", "16-Mar", "3/16/2026", "#DIV/0!", "#N/A"])
def test_what_a_spreadsheet_made_of_a_value_is_reported(value):
    rows, (problem,) = pooled(f"{HEADER}Ana,1a,{value}")
    assert not rows
    assert "line 2" in problem
    assert "spreadsheet" in problem


def test_a_sheet_that_cannot_be_read_is_named():
    rows, (problem,) = pooled(workbook([HEADER.strip().split(","), *ROWS], [["pupil", "mark"]]))
    assert rows == ROWS
    assert problem.startswith("f1 [Sheet1]: no column is headed question, value")


def test_a_typed_row_joins_the_one_download_of_that_name():
    rows = [Row("Sam", "3a", 32, work="w"), Row("sam", "3exit", 15)]
    assert [
        (line[0], line[export[0].index("total")])
        for export in [Results(find_lesson(3), rows).export()]
        for line in export[1:]
    ] == [("Sam", 2)]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.MOST_UNPACKED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"who,score\nAna,5", "no line names the columns"),
        (lambda: b"name,question,score\nAna,1a,5", "no column is headed value."),
        (lambda: HEADER, "no rows under the header"),
        (lambda: "student,question,value,Value\nA,q,1,2", "two columns named value"),
        (lambda: b"PK\x03\x04 torn", "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", "old .xls"),
        (lambda: bytes(sheets.MOST_BYTES + 1), "at most 5,000,000 bytes"),
        (lambda: HEADER + "\n" * sheets.MOST_LINES, "at most 100,000 lines"),
        (bomb, "unpack to at most"),
    ],
)
def test_a_file_that_cannot_be_used_says_why_and_spoils_no_other(make, told):
    rows, (problem,) = pooled(make(), CLEAN)
    assert rows == ROWS
    assert problem.startswith("f1: ")
    assert told in problem


def test_two_downloads_of_one_work_count_once_and_namesakes_stay_apart():
    early = [Row("w", "haul", 60, 1, "50", work="w"), Row("w", "3a", 40, tries=1, work="w")]
    late = [early[0]._replace(student="Ali"), Row("Ali", "3a", 32, tries=2, work="w")]
    namesake = [row._replace(student="ALI", work="x") for row in early]
    for files in (early, late, namesake), (late, early, namesake):
        pool = Pool()
        for rows in files:
            pool.add("f", written(rows).encode())
        assert pool.rows == late + namesake
        assert "2 rows were in another download" in str(pool.problems[0])
        book = Results(find_lesson(3), pool.rows).export()
        assert [line[:2] for line in book] == [["student", "3a"], ["Ali", 1], ["ALI (2)", 0]]


NAMES = st.one_of(
    st.sampled_from(["=1+1", "+A1", "-x", "@sum", "'=x", "''-", "O'Neil", 'a"b,c;\nd']),
    st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S"]), min_size=1),
)


@given(NAMES)
def test_a_name_stays_text_and_comes_back(name):
    exported = written([Row(name, "3a", 32)])
    assert pooled(exported) == ([(unicodedata.normalize("NFC", name), "3a", 32)], [])
    assert exported.splitlines()[1].lstrip('"')[0] not in "=+-@"


def test_a_name_like_a_formula_is_text_in_the_exported_workbook():
    book = Results(find_lesson(3), [Row("=1+1", "3a", 32), Row("=1+1", "3why", "=a\x07b")]).export()
    page = openpyxl.load_workbook(io.BytesIO(sheets.as_xlsx({"Sheet": book}))).active
    cells = {title.value: cell for title, cell in zip(page[1], page[2], strict=True)}
    found = [(cells[key].value, cells[key].data_type) for key in ("student", "3why answer", "3a")]
    assert found == [("=1+1", "s"), ("=a b", "s"), (1, "n")]


def test_a_pasted_column():
    numbers, problems = read_column("Haul\r\n0\r\n\r\n۷۵\r\n12,5\r\n5 6\r\nlots\r\n")
    assert numbers == [0, 75, 12.5]
    assert [problem.line for problem in problems] == [6, 7]
    assert read_column("Devil x 3\n50×2\n10") == ([0, 0, 0, 50, 50, 10], [])
    with pytest.raises(rk.RulesError, match="at most"):
        read_column("5 x 999999999")


SCRAPS = st.sampled_from([*"\"',;\t\n\r\0.%/-1۵e", "1,270", "haul", "3a", "9" * 50, "²", HEADER])


@given(st.lists(SCRAPS, max_size=30).map("".join), st.binary(max_size=20))
def test_no_text_upsets_the_readers(text, noise):
    pool = Pool()
    pool.add("f", f"student,question,value,trial,rule\n{text}".encode() + noise)
    assert pool.rows or pool.problems
    lesson = find_lesson(3)
    Results(lesson, pool.rows).export(), pooled_trials(lesson.experiment, pool.rows, "50")
    with contextlib.suppress(rk.RulesError):
        read_column(text)
        read_number(text)


@given(st.integers(0, 4000), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_is_read_or_refused(place, noise):
    rows, problems = pooled(SAME["xlsx"][:place] + noise + SAME["xlsx"][place + len(noise) :])
    assert rows == ROWS or problems


def test_results_stored_by_the_first_release_keep_their_meaning():
    pool = Pool()
    pool.add_path(ROOT / "tests/cases/released/lesson-3-results.csv")
    (student,) = (results := Results(find_lesson(3), pool.rows)).students
    assert (student.name, results.total(student), pool.problems) == ("=Ana", 2, [])
    values, warnings, _unread = pooled_trials(find_lesson(3).experiment, pool.rows, "50")
    assert ([len(hauls) for hauls in values.values()], warnings) == ([5, 0, 5, 5], [])
