"""The exports of forms and quizzes, a teacher's own columns, and the files that we write."""

import csv
import io
import re
import zipfile
from contextlib import closing

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer import course
from rules_explorer.cli import main
from rules_explorer.course.markbook import sheets
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.live.school import School
from tests.course.test_marks import HEADER, told, verdicts
from tests.course.test_results import workbook
from tests.course.test_teacher import drop
from tests.support.driving import click, labels, text

ODD = "Klasse 9b\nWer;Name;Aufgabe 1;Aufgabe 2\nAna;Frau Lee;3/16;0,5\nBen;Frau Lee;1/4;13/16\n"
ODD_MARKS = [("Ana", "1a", True), ("Ana", "1b", False), ("Ben", "1a", False), ("Ben", "1b", True)]
SAID = {"Wer": "student", "Aufgabe 1": "1a", "Aufgabe 2": "1b"}
EXPORTS = {
    "Microsoft, asking for Name again": "ID,Email,Name,Name2,1a\n1,anonymous,,Ana Lee,3/16\n",
    "Microsoft, with two columns Name": "ID,Email,Name,Name,1a\n1,anonymous,,Ana Lee,3/16\n",
    "Microsoft, signed in": "ID,Email,Name,Your name,1a\n1,a@example.org,Ana Lee,,3/16\n",
    "Canvas, new quizzes": "Name,ID,SISID,Submitted,Attempt,ItemID,1a. A devil?,EarnedPoints\n"
    "Ana Lee,7,,2026-12-15 09:30:00 UTC,1,88,0.1875,1\n",
    "Moodle, with shuffled questions": "Last name,First name,Completed,Question 1,Response 1,"
    "Right answer 1,Question 2,Response 2\nLee,Ana,-,1b. None?,-,0.8125,1a. A devil?,3/16\n",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_is_marked_as_csv_as_a_workbook_and_zipped(kind, pool):
    table = EXPORTS[kind]
    in_a_zip = zipped({"a.csv": table, "__MACOSX/._a.csv": "\0"})
    for file in table, workbook(list(csv.reader(table.splitlines()))), in_a_zip:
        report = pool(file)
        assert (verdicts(report), told(report)) == ([("Ana Lee", "1a", True)], "")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.csv": bytes(sheets.MOST_BYTES + 1)}), "can hold at most"),
        (lambda: zipped({f"{n}.csv": "" for n in range(501)}), "can hold at most"),
        (lambda: zipped({f"{n}.csv": HEADER + "\n" * 60_000 for n in range(2)}), "100,000 lines"),
        (lambda: zipped({"a.csv": HEADER}, zipfile.ZIP_BZIP2), "unzip it"),
        (lambda: zipped({"content.xml": ""}), "no CSV file in it"),
        (lambda: zipped({"a.csv": HEADER * 99})[:-30], "damaged"),
        (lambda: "First name,Response 1\nAna,3/16\n", "with their question text"),
        (lambda: "Email,Name,1a\nanonymous,,1\nanonymous,,2\n", "no row has a student's name"),
        (lambda: ODD, "Its headings are “Wer”, “Name”, “Aufgabe 1”"),
    ],
)
def test_an_export_that_cannot_be_read_is_refused_with_its_real_cause(make, cause, pool):
    report = pool(make())
    assert (report["rows"], len(report["problems"])) == ([], 1)
    assert cause in told(report)


def test_namesakes_are_told_apart_by_their_addresses_and_nobody_else_is_split(pool):
    form = "Email,Name,1a\nroe@example.org,Sam,3/16\npoe@example.org,Sam,1/4\n"
    form += "ana@example.org,Ana,3/16\n"
    quiz = "name,id,section_id,5: 1b\nAna,11,5,13/16\nCy,12,5,13/16\nCy,13,5,0.5\n"
    report = pool(form, quiz, "Email,Name,1c\nRoe@Example.org,sam,1/4\n")
    students = "Ana", "Cy (12)", "Cy (13)", "Sam (poe@example.org)", "Sam (roe@example.org)"
    assert sorted({mark["student"] for mark in report["marks"]}) == list(students)
    assert not report["problems"]
    assert "“Sam” may be one of several" in told(pool(form, f"{HEADER}Sam,1b,13/16"))
    assert "count as two students" in told(pool(form + "ana@example.org,Ana Lee,3/16"))


def test_she_says_which_column_is_which_on_the_command_line(pool, tmp_path, capsys):
    options = [f"--column={title.upper()}={held}" for title, held in SAID.items()]
    report = pool(ODD, *options)
    assert (verdicts(report), told(report)) == (ODD_MARKS, "")
    assert "did you mean “Aufgabe 1”" in told(pool(ODD, *options, "--column=Aufgbe 1=1c"))
    long = pool("a,b,b\nAna,1a,3/16\n", "--column=a=student", "--column=b=question",
                "--column=b #3=value")  # fmt: skip
    assert verdicts(long) == [("Ana", "1a", True)]
    for option, cause in ("Wer", "needs a heading"), ("Wer=studnt", "did you mean “student”"):
        assert main(["pool", "x.csv", "--column", option]) == 2
        assert cause in capsys.readouterr().err
    (tmp_path / "odd.csv").write_text(ODD)
    assert main(["pool", str(tmp_path / "odd.csv")]) == 1
    assert "--column" in capsys.readouterr().err


def test_she_says_which_column_is_which_on_her_page_and_only_for_that_file():
    results = course.class_results()
    drop(results, ODD, f"{HEADER}Cy,1a,3/16")
    click(results, "Say which column is which")
    assert "Which column is which?" in text(results)
    for title, held in SAID.items():
        results.tray.columns.boxes[title].value = held
    assert results.tray.columns.boxes["Name"].value == "ignore"
    assert "4 answers or trials are read." in text(results)
    assert "Say which column is which" not in labels(results)
    click(results, "Marks (shows names)")
    assert "Ana ✓ ✗" in text(results)
    drop(results, ODD)
    assert results.markbook.pool.unrecognised == ["1.csv (2)"]


def test_a_live_class_keeps_her_choices_until_the_file_is_taken_out(tmp_path):
    with closing(School(tmp_path)) as school:
        book = school.classroom.markbook
        book.add_file(DroppedFile("odd.csv", ODD.encode()))
        for title, held in SAID.items():
            book.name_column("odd.csv", title, held)
        again = Markbook(school.classroom.database)
        assert (len(again.pool.rows), again.pool.rows) == (4, book.pool.rows)
        again.remove_file(*again.files)
        assert Markbook(school.classroom.database).pool.chosen == {}


WORDS = st.sampled_from(["Ana;=1+1;", 'a;"=1', "a\n=1", "a\t@b", "a; -1"]) | st.text(
    "a;=+-@'\", \t\r\n", min_size=1, max_size=8
)


@given(WORDS, WORDS)
def test_no_cell_is_a_formula_however_a_spreadsheet_splits_the_file(name, why):
    name, why = f"{name}.".strip(), f"{why}.".strip()
    exported = sheets.as_csv([HEADER.strip().split(","), [name, "3why", why]])
    for separator in ",;\t":
        cells = csv.reader(io.StringIO(exported, newline=""), delimiter=separator)
        assert not [cell for line in cells for cell in line if re.match(r" *[=+\-@]", cell)]
    (pooled := Pool()).add("f", exported.encode())
    assert [row[:3] for row in pooled.rows] == [(name, "3why", why)]


@given(st.text(st.sampled_from("a\0\x0b\ud83d\ufffe\uffff😀"), min_size=1))
def test_any_answer_gives_a_workbook_that_opens(words):
    (cells,) = openpyxl.load_workbook(
        io.BytesIO(sheets.as_xlsx({"Sheet": [[f"a{words}a"]]}))
    ).active.values
    assert cells == (f"a{re.sub('[^a😀]', ' ', words)}a",)
    assert sheets.as_csv([[words]]).encode()
