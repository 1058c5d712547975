"""A right answer is never marked wrong, and no student is merged or split in silence."""

import io
import json
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer import course
from rules_explorer.cli import main
from rules_explorer.course.lessons import find_lesson, taught_lessons
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.markbook.sheets import as_csv
from rules_explorer.course.model.ids import parse_id
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.numbers import decimal, places_for
from rules_kernel.fire import odds
from tests.course.test_teacher import drop
from tests.support.course import answer, fresh
from tests.support.driving import click, text
from tests.support.moves import CASES

EXPECTED = {
    name: (folder, wanted)
    for folder in (CASES / "class_results", CASES / "answers")
    for name, wanted in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
EXERCISES = {exercise.id: exercise for lesson in taught_lessons() for exercise in lesson.exercises}
HEADER = "student,question,value\n"
PERSIAN = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def verdicts(report):
    return [tuple(mark.values()) for mark in report["marks"]]


def told(report):
    return " ".join(problem["message"] for problem in report["problems"])


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_teachers_really_have_them(name, pool):
    folder, wanted = EXPECTED[name]
    report = pool(*(folder / file for file in wanted["files"]))
    rights = [mark["right"] for mark in report["marks"]]
    found = {
        "files": wanted["files"],
        "students": len({mark["student"] for mark in report["marks"]}),
        "right": rights.count(True),
        "wrong": rights.count(False),
        "problem": bool(report["problems"]),
        "values": "values" in wanted and sorted(row["value"] for row in report["rows"]),
    }
    assert {key: found[key] for key in wanted} == wanted


@st.composite
def spelled(draw, number, places):
    """One of the ways in which somebody writes this number."""
    plain = decimal(number, places)
    ways = [plain, plain.replace(".", ","), f"x = {plain}", f"about {plain}", f"{plain} chips"]
    ways += [repr(float(number) * (1 - 2**-52)), plain.translate(PERSIAN).replace(".", "٫")]
    ways += [plain.replace("−", "-").translate(FULL_WIDTH)]
    if number > 0:
        ways += [plain.translate(PERSIAN).replace(".", "/")]
    if isinstance(number, Fraction) and number > 0 and 1 < number.denominator < 10**6:
        above, below = number.as_integer_ratio()
        ways += [f"{above} out of {below}", f"{above}/{below}".translate(PERSIAN)]
        ways += [f"{above // below} {above % below}/{below}"]
    if 0 < number < 1:
        ways += [f"{decimal(100 * number, places)} %", f"{decimal(100 * number, places)} per cent"]
    return draw(st.sampled_from(ways))


@given(st.data(), st.fractions(-999, 9999, max_denominator=500), st.integers(0, 3), st.booleans())
def test_any_number_in_any_spelling_is_right_and_its_neighbour_is_not(
    data, number, places, is_chance
):
    number, places = (number % 1, places_for(number % 1, 3)) if is_chance else (number, places)
    number = number if places else Fraction(round(number))
    exercise = Exercise("1a", "", answer=number, working="", places=None if is_chance else places)
    assert exercise.grade(data.draw(spelled(number, places))).right
    assert not exercise.grade(decimal(number + Fraction(2, 10**places), places)).right


@given(st.data(), st.sampled_from(sorted(EXERCISES)), st.sampled_from([0, 0, 1]))
def test_the_answer_box_a_download_and_a_typed_file_agree(data, id, error):
    exercise, lesson = EXERCISES[id], find_lesson(int(parse_id(id).lesson))
    places = places_for(exercise.answer, 3) if exercise.places is None else exercise.places
    step = -min(Fraction(1, 50), exercise.answer / 2) if exercise.is_chance else 7
    typed = data.draw(spelled(exercise.answer + error * step, places))
    book = fresh(lesson.number)
    book.name.value = "Ana"
    assert ("Right!" in answer(book, id, typed)) == (not error and not exercise.is_exit_ticket)
    by_hand = as_csv([HEADER.strip().split(","), ["Ana", id, typed]])
    for file in written(book.book.work.rows), by_hand:
        (pooled := Pool()).add("f", file.encode())
        results = Results(lesson, pooled.rows)
        assert results.marks(*results.students, exercise) == 1 - error


@given(st.text(max_size=30) | st.text("0123456789۲۶/.,٫%¼² e-<=h", max_size=12))
def test_nothing_that_is_typed_upsets_the_grader(typed):
    for id in "1a", "3b", "7f":
        verdict = EXERCISES[id].grade(typed)
        assert verdict.right is None or verdict.readings
        assert str(verdict.advice)


@pytest.mark.parametrize(
    ("id", "typed"),
    [("4e2", "۵۶-"), ("4e2", "منفی ۵۶"), ("4e2", "minus 56"), ("6d", "$12.9"), ("6d", "12,9 €"),
     ("1a", "a 3 in 16 chance"), ("3e", "at 127"), ("3stretch", "28⅓"), ("7f", "2.500")],
)  # fmt: skip
def test_signs_and_words_around_a_right_answer(id, typed):
    assert EXERCISES[id].grade(typed).right


def test_a_persian_slash_that_is_wrong_either_way_has_both_readings_named(pool):
    assert "Neither 5.4 nor 27.5" in answer(fresh(3), "3b", "۲۷/۵")
    report = pool(f"{HEADER}Ana,3b,۲۷/۵")
    assert verdicts(report) == [("Ana", "3b", False)]
    assert "is wrong as 5.4 and as 27.5" in told(report)


@pytest.mark.parametrize(
    "value",
    ["16-mars", "16. Mrz", "16 mars", "16/mar.", "3月16日", "16-مارس", "46097", "2026-03-16"],
)
def test_a_fraction_that_became_a_date_is_reported_and_not_marked(value, pool):
    report = pool(f"{HEADER}Ana,1a,{value}")
    assert report["problems"]
    assert [mark["right"] for mark in report["marks"]] in ([], [None])


def test_the_questions_of_the_first_release_are_still_marked(pool):
    old = {"3exit": 15, "4e": 0.0025, "4f": 216, "5d": "237/246", "5e": "237/491"}
    lines = "".join(f"Ana,{id},{value}\nBen,{id},0.3\n" for id, value in old.items())
    report = pool(HEADER + lines + "Ana,4why,When behind\nAna,haul,0\n")
    assert sorted(verdicts(report)) == [(n, id, n == "Ana") for n in ("Ana", "Ben") for id in old]
    assert not report["problems"]


FORMS = {
    "Google": "Timestamp,Email Address,Score,Your name,1a. A devil?,1a. A devil? [Score]\n"
    "1/13/2026 10:00:00,a@b.c,0,Ana Lee,3/16,0\n1/13/2026 9:00:00,a@b.c,0,Ana Lee,0.5,0\n",
    "Microsoft": "ID,Start time,Completion time,Email,Name,Exercise 1a,Points - Exercise 1a\n"
    "1,13/1/26 9:00,13/1/26 9:05,anonymous,Ana Lee,3/16,1\n",
    "Microsoft, not signed in": "ID,Completion time,Email,Name,Your name,1a\n"
    "1,13/1/26 9:05,anonymous,,Ana Lee,3/16\n",
    "two names": 'First name,Last name,"1a: the chance\nof a devil"\nAna,Lee,3/16\n',
    "plain words": "Student name,Exercise,Answer\nAna Lee,Exercise 1a,3/16\n",
    "Persian": "نام,نام خانوادگی,تمرین 1a\nAna,Lee,۳/۱۶\n",
}


@pytest.mark.parametrize("kind", FORMS)
def test_a_forms_export_is_marked_by_its_latest_answer(kind, pool):
    report = pool(FORMS[kind])
    assert (verdicts(report), told(report)) == ([("Ana Lee", "1a", True)], "")


def test_a_refusal_names_the_missing_column(pool):
    assert "no column is headed student." in told(pool("Timestamp,1a,1b\n9:00,1,2\n"))
    assert "no column is headed value." in told(pool("Student,Question\nAna,1a\n"))


@pytest.mark.parametrize(
    "names", [("O'Neil", "O’Neil"), ("Zoë", "Zoe\u0308"), ("علی‌رضا", "علي رضا"), ("ANA", "Ａｎａ")]
)
def test_one_name_on_two_keyboards_is_one_student(names, pool):
    report = pool(HEADER + "{},1a,3/16\n{},1b,13/16\n".format(*names))
    assert len({mark["student"] for mark in report["marks"]}) == 1


@pytest.mark.parametrize("names", [("Zoë", "Zoe"), ("Ana Lee", "Lee Ana")])
def test_names_that_may_be_one_stay_apart_and_are_reported(names, pool):
    report = pool(HEADER + "{},1a,3/16\n{},1b,13/16\n".format(*names))
    assert {mark["student"] for mark in report["marks"]} == set(names)
    assert "count as two students" in told(report)


def test_a_corrected_copy_is_noticed_and_either_file_can_be_taken_out():
    results = course.class_results()
    sheet = HEADER + "Ana,coal,50\nBen,coal,20\nCy,coal,{}\n"
    drop(results, sheet.format(100), sheet.format(10))
    assert "If one is a corrected copy" in text(results)
    click(results, "Files…")
    results.tray.file.value = "1.csv"
    click(results, "Take this file out")
    assert [row.value for row in results.markbook.pool.rows] == [50, 20, 10]
    assert "corrected copy" not in text(results)


def test_a_pasted_tally_goes_to_the_chosen_lesson_whatever_the_files_are_about():
    results = course.class_results()
    drop(results, HEADER + "Ana,3a,32\n")
    results.chooser.index = 0
    results.tabs.made["trials"].paste.value = "devil x 9\n50 x 3\n37 x 2"
    drop(results, HEADER + "Ben,3a,32\n")
    assert "A full oven 12 75" in text(results)
    assert "2 values cannot happen" in results.tabs.made["trials"].unread.value


def test_a_formatted_cell_in_a_workbooks_last_row_is_no_reason_to_refuse_it(pool):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for cells in ("student", "question", "value"), ("Ana", "1a", 0.1875):
        book.active.append(cells)
    book.active["C1048576"].number_format = "0.00"
    book.save(file)
    assert verdicts(pool(file.getvalue())) == [("Ana", "1a", True)]


def test_a_hundred_stopping_rules_need_few_exact_distributions(monkeypatch):
    results, asked, hauls = course.class_results(), set(), odds.hauls
    monkeypatch.setattr(odds, "hauls", lambda stop, oven: asked.add(stop) or hauls(stop, oven))
    rows = "".join(f"S{n},haul,0,{100 + 3 * n}\n" for n in range(100))
    drop(results, "student,question,value,rule\n" + rows)
    assert "Stop at 397 1 0.0" in text(results)
    assert asked <= {1, 50, 100, 250}  # the lesson's own rules, for the chart's axis


def test_a_file_that_is_not_unicode_is_said_to_be_so_and_its_encoding_can_be_named(pool):
    content = (HEADER + "سارا,1a,3/16\n").encode("cp1256")
    assert "not Unicode" in told(pool(content))
    named = pool(content, "--encoding", "windows-1256")
    assert (verdicts(named), told(named)) == ([("سارا", "1a", True)], "")
    assert main(["pool", "x.csv", "--encoding", "martian"]) == 2
    results = course.class_results()
    results.tray.picker.receive({"name": "a.csv", "last": True}, content)
    results.tray.encoding.value = "windows-1256"
    assert results.markbook.pool.rows[0].student == "سارا"
    assert "not Unicode" not in text(results)


def test_pool_takes_a_folder_or_a_pattern(tmp_path, pool):
    (folder := tmp_path / "9b").mkdir()
    for name in "Ana", "Ben", "~$Ben":
        (folder / f"{name}.csv").write_text(f"{HEADER}{name},1a,lots\n")
    assert verdicts(pool(folder)) == [("Ana", "1a", None), ("Ben", "1a", None)]
    assert verdicts(pool(folder / "A*.csv")) == [("Ana", "1a", None)]
    assert "no CSV or .xlsx file" in told(pool(folder / "*.xlsx"))
