"""The grader reads an answer in its question's unit, works out sums, and keeps what was typed."""

import csv
import io
import time
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer import course
from rules_explorer.course.bank.generators import GENERATORS, drawn, with_numbers
from rules_explorer.course.lessons import all_lessons, find_lesson
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.markbook.sheets import as_csv, as_xlsx
from rules_explorer.course.model.answers import Unit, read_answer
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.teacher import figures
from rules_kernel import RulesError
from tests.course.test_marks import EXERCISES, HEADER, told, verdicts
from tests.course.test_teacher import drop
from tests.support.course import answer, fresh
from tests.support.driving import click, text
from tests.support.tab import Browser

RIGHT = {
    "1a": "3/16 (19%) | 18.75 out of 100 | 3/16 × 100%",
    "1c": "1/4 (25%) | 25% (1/4) | 0.25 or 25% | 1/4, 25% | 1/4 [25%] | 1/4(25%)"
    " | 1/4 (= 0.25) | 1/4 = 25%",
    "1d": "90 out of 480 | 90 devils out of 480 draws | 90/480 | 3/16 of 480 | 30 x 16 x 3/16",
    "2a": "0.6666... | 0.6666… | 0.6̇ | 0.6 recurring | 0.(6) | 0.6r | 66.6̇% | 66.6% recurring"
    " | 0,6̅ | ۰٫۶۶۶… | 66 2/3%",
    "2b": "0.16̇ | 0.1(6) | 0.16 recurring | 2/4 × 1/3 | (2/4)(1/3) | 1/2 ÷ 3/1 | ½×⅓"
    " | 0.5*0.333... | 1/2 of 1/3 | =2/4*1/3 | ۲/۴ × ۱/۳",
    "3b": "1,270/48 | 1270 ÷ 48",
    "4a": "0.53² | 0.53**2 | 2.809*10^-1 | 2.809×10⁻¹ | (1-0.47)² | 0.53 squared",
    "4c": "185 gain | a gain of 185 | 200*0.95-100*0.05",
    "4e2": "56 loss | a loss of 56 | lose 56 chips | -$56 | -56 loss | 56 (loss) | ۵۶ ضرر",
    "4f2": "√65664 | ±256",
    "5f": "0.18/0.42 | 0,18/0,42 | 18%/42% | 0.4̇28571̇ | 0.428... | ۰/۱۸ ÷ ۰/۴۲",
    "7a": "10C5/2^10 | 252/2¹⁰ | C(10,5)/1024 | 10!/(5!*5!)/1024",
    "7c": "±0.098 | +/- 0.098 | 0.6 ± 0.098 | ±9.8% | 2×√(0.6×0.4÷100) | 2*sqrt(0.24/100)",
    "7d": "1 out of 4 | 1/4 | 1 of the 4 | 1 out of four | 1 (out of 4) | 1 (only Cy) | ۱ از ۴",
    "8c": "25% | 25 out of 100 | 25/100 | 65%-40% | 25 points out of 100 | a loss of 25 | ۲۵٪",
    "8e": "0.65×35−0.35×65 | 65% × 35 - 35% × 65",
    "8exit": "100-(50-20) | 100-50+20 | 100-10-20",
}
WRONG = {
    "1a": "7/6 | 118% | -0.2",
    "1d": "90% | 90 out of 100",
    "2a": "0.6 | 0.67 | 0.6161...",
    "3a": "32% | 32 out of 100",
    "4c": "185 loss | a loss of 185 | 185 down",
    "4e2": "56 gain | 56",
    "7d": "2 out of 4 | 1/2 | 25%",
    "8c": "0.25 | 40% | 25 gain",
}
UNMARKED = {
    "1c": "25 | 1/4 (30%) | 1/4 or 1/3 | 1/4 #x | 1/0 | () | √-1 | 2//3 | 1/4 1/4 | 8^(1/3)",
    "4c": "±185 | 185 thousand | 185 less | __import__('os')",
}
CASES = [
    (id, typed, right)
    for right, cases in ((True, RIGHT), (False, WRONG), (None, UNMARKED))
    for id, several in cases.items()
    for typed in several.split(" | ")
]


def own(**question):
    entry = {"kind": "number", "id": "q1", "ask": "What is it?"} | question
    return Draft.homework_on(1, 100).but(part=[entry]).lesson.marked[0]


def test_answers_are_marked_alike_by_the_grader_and_in_a_file(pool):
    assert [(id, typed, EXERCISES[id].grade(typed).right) for id, typed, _right in CASES] == CASES
    rows = [(f"S{n}", id, typed) for n, (id, typed, _right) in enumerate(CASES)]
    report = pool(as_csv([HEADER.strip().split(","), *rows]))
    assert sorted(verdicts(report)) == sorted((f"S{n}", c[0], c[2]) for n, c in enumerate(CASES))


@pytest.mark.parametrize("id", RIGHT)
def test_a_box_and_its_download_keep_the_value_and_the_typing(id, pool):
    book, exercise = fresh(int(id[0])), EXERCISES[id]
    for typed in RIGHT[id].split(" | "):
        answer(book, id, typed)
        (row,) = book.book.work.rows
        assert (row.given, exercise.is_right(row.value)) == (typed, True)
        report = pool(written([row]))
        assert (report["rows"][0]["value"], report["marks"][0]["right"]) == (row.value, True)


def test_each_of_our_questions_states_its_unit():
    asked = [one for lesson in all_lessons() for one in lesson.by_id.values()]
    asked += [drawn("q", name, "1") for name in GENERATORS]
    assert {one.unit for one in asked if isinstance(one, Exercise)} == set(Unit) - {Unit.UNSTATED}


def sums():
    numbers = st.integers(1, 999).map(lambda n: (f"{n / 100}", Fraction(n, 100)))
    signs = {"+": Fraction.__add__, "−": Fraction.__sub__, "×": Fraction.__mul__}

    def joined(sides):
        return st.tuples(sides, st.sampled_from([*signs, "÷"]), sides).map(
            lambda three: (
                f"({three[0][0]} {three[1]} {three[2][0]})",
                signs.get(three[1], lambda a, b: a / b)(three[0][1], three[2][1] or 1),
                three[2][1],
            )
        ).filter(lambda made: made[2]).map(lambda made: made[:2])  # fmt: skip

    return st.recursive(numbers, joined, max_leaves=8)


@given(sums())
def test_any_sum_is_worked_out_exactly(made):
    assert read_answer(made[0]).numbers == (made[1],)


@given(st.fractions(0, 99, max_denominator=18))
def test_any_fraction_comes_back_from_its_recurring_decimal(number):
    rests, digits, rest = [], "", number % 1
    while rest not in rests:
        rests.append(rest)
        digits, rest = digits + str(int(rest * 10)), rest * 10 % 1
    start, block = f"{int(number)}.{digits[: rests.index(rest)]}", digits[rests.index(rest) :]
    dotted = block[0] + "\u0307" + (block[1:] and block[1:] + "\u0307")
    for typed in f"{start}({block})", start + dotted, f"{start}{block * 3}…":
        assert read_answer(typed).numbers == (number,)


@given(st.lists(st.sampled_from([*"019.,%()+-*/^√!c±=x…²⁻¼۲ ", " loss", " of ", "r"]), max_size=14))
def test_no_sum_upsets_the_grader_and_what_is_kept_is_marked_the_same(pieces):
    typed = "".join(pieces).strip()
    for exercise in EXERCISES["1a"], EXERCISES["7d"], EXERCISES["8c"], own(answer=9):
        verdict = exercise.grade(typed)
        row = Row("Ana", exercise.id, exercise.kept(typed), typed=typed)
        assert exercise.mark(row).right == verdict.right


@pytest.mark.parametrize(
    "typed", ["9^9^9^9", "10^400", "0.1^400", "99999!", "(99^500)^500", "√" * 99 + "2", "900c400"]
)
def test_a_sum_past_the_limits_is_refused_at_once(typed):
    began = time.process_time()
    assert "too large or too small" in str(EXERCISES["1a"].grade(typed).advice)
    assert time.process_time() - began < 0.5


def test_a_small_chance_is_judged_by_significant_figures():
    exercise = own(answer="1/7776")
    assert "2 significant figures" in str(exercise.instruction())
    assert exercise.written(exercise.answer) == "1/7776 = 0.00013"
    assert all(map(exercise.is_right, ["(1/6)^5", "0.00013", "0.0129%", "1.3e-4"]))
    assert not any(map(exercise.is_right, ["0", "1/46656", "1/1296", "0.0001", "0.00012"]))
    printed = with_numbers("q", "beats all", {"card": 10, "rivals": 4})
    assert [printed.is_right(typed) for typed in ("0.0053", "0.005", "0.006")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("question", "right", "not_right"),
    [
        ({"answer": "18.75"}, "18.75% | 18.75 | 18.75 out of 100", "0.1875 | 18.75 loss"),
        ({"answer": 90}, "90 out of 480 | 90 sheep", "90 loss"),
        ({"answer": 12, "ask": "How many devils?"}, "12 out of 48", "12% | 12/48"),
        ({"answer": 5, "ask": "You may gain 3. What do you lose?"}, "a loss of 5", "5 gain"),
        ({"answer": 0.1, "ask": "What is the margin?"}, "±0.1 | ±10%", "±0.2"),
        ({"answer": "18.75%", "unit": "Points"}, "18.75 | 18.75%", "0.1875"),
        ({"answer": 1, "unit": "chance"}, "100% | 1", "100 | 0.9"),
        ({"answer": 25, "unit": "amount"}, "25 | 100/4", "25%"),
        ({"answer": 0.5, "unit": "amount"}, "1/2", "50"),
    ],
)
def test_a_teachers_question_has_its_unit_or_a_sensible_reading(question, right, not_right):
    exercise = own(**question)
    assert all(map(exercise.is_right, right.split(" | ")))
    assert not any(map(exercise.is_right, not_right.split(" | ")))


def test_a_key_that_is_no_chance_is_refused_as_one():
    with pytest.raises(RulesError, match="between 0 and 1"):
        own(answer=40, unit="chance")


@pytest.mark.parametrize(("id", "feedback"), [("5exit", True), ("5a", False), ("5a", True)])
def test_a_missing_per_cent_sign_is_asked_for_whether_or_not_it_would_be_right(id, feedback):
    book = fresh(5, feedback=feedback)
    said = [answer(book, id, typed) for typed in ("40", "41")]
    assert said[0] == said[1]
    assert "add the % sign" in said[0]
    assert not book.book.work.rows
    assert "add the % sign" not in answer(book, id, "40%")


def test_a_missing_per_cent_sign_is_a_problem_in_a_file(pool):
    report = pool(f"{HEADER}Ana,5exit,40")
    assert verdicts(report) == [("Ana", "5exit", None)]
    assert "add the % sign" in told(report)


def test_with_no_feedback_even_the_reading_of_an_answer_tells_nothing():
    said = [answer(fresh(7, feedback=False), "7f", typed) for typed in ("2,500", "2,400")]
    assert [one.rpartition("Saved: ")[2] for one in said] == ["2,500", "2,400"]


def test_the_teacher_sees_the_method(pool):
    book = fresh(2)
    book.name.value = "Ana"
    answer(book, "2b", "2/4 × 1/3")
    rows = book.book.work.rows
    assert pool(written(rows))["rows"][0]["typed"] == "2/4 × 1/3"
    results = course.class_results()
    drop(results, written(rows))
    click(results, "Marks (shows names)")
    assert "Ana – ✓ 2/4 × 1/3 –" in text(results)
    cells = dict(zip(*Results(find_lesson(2), results.markbook.pool.rows).export(), strict=True))
    assert (cells["2b"], cells["2b answer"], cells["2b typed"]) == (1, 1 / 6, "2/4 × 1/3")
    rude = Row("Ben", "2b", 0.25, typed="Ana is slow = 1/2 × 1/2")
    projected = figures.answered(Results(find_lesson(2), [*rows, rude]), EXERCISES["2b"], False)
    assert ["2/4 × 1/3" in projected, "1/2 × 1/2" in projected, "slow" in projected] == [1, 1, 0]


@pytest.mark.parametrize(("column", "cell"), [("value", "0.5"), ("typed", "16-Mar")])
def test_the_value_counts_once_a_download_has_been_changed(column, cell, pool):
    rows = [Row("Ana", "1a", 0.1875, work="bcdfghjk", typed="3/16")]
    (line,) = csv.DictReader(written(rows)[1:].splitlines())
    report = pool(as_csv([line, (line | {column: cell}).values()]))
    assert verdicts(report) == [("Ana", "1a", column == "typed")]


def test_a_percentage_in_a_workbook_is_read_as_it_was_typed(pool):
    lines = [HEADER.strip().split(","), ["Ana", "8c", 0.25], ["Ana", "1c", 0.25]]
    book, file = openpyxl.load_workbook(io.BytesIO(as_xlsx({"Sheet": lines}))), io.BytesIO()
    book.active["C2"].number_format = book.active["C3"].number_format = "0%"
    book.save(file)
    assert [row["value"] for row in pool(file.getvalue())["rows"]] == [25, 0.25]


def test_work_that_the_last_release_kept_opens_and_follows_the_present_grader():
    def entry(id, value, typed):
        row = dict.fromkeys(["student", "rule", "seed", "time"], "") | {"trial": None, "tries": 1}
        row |= {"question": id, "value": value, "hints": 0, "work": "bcdfghjk", "typed": typed}
        return {f"course/8/bcdfghjk/row/{id}": [1, row]}

    kept = entry("8a", 0.4, "2/5") | entry("8b", 0.65, "") | entry("8c", 0.25, "25%")
    with Browser(kept | {"course/8/bcdfghjk/name": [1, "Ana"]}).page():
        book = course.lesson(8)
    click(book, "I am Ana (3 answers)")
    assert [row.value for row in book.book.work.rows] == [0.4, 0.65, 0.25]
    assert all("Right!" in text(book.show(id)) for id in ("8a", "8b", "8c"))
