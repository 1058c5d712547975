"""`course.exercise`, in an instructor's own notebook."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model.kinds.fill_in import fill_in
from tests.support.driving import click, markup, text
from tests.support.tab import Browser

TWO = rk.draws({"red": 3, "blue": 2}, 2)
EVENTS = {"same": lambda a, b: a == b, "first red": lambda a, _b: a == "red"}


def answer(exercise, typed):
    exercise.card.box.value = typed
    click(exercise, "Check")
    return text(exercise.card)


def six(words="A six?", key="1/6", id="314q1"):
    return course.exercise(words, key, id=id)


@pytest.mark.parametrize(
    ("typed", "said"), [("1/3", "1/3"), ("1/3 * 1/4", "1/12"), ("0.333", "0.333"), ("25%", "0.25")]
)
def test_a_wrong_fraction_is_not_told_back_as_a_rounded_decimal(typed, said):
    assert f"✗ Not {said}." in answer(six(), typed)


def test_it_marks_hints_and_shows_a_diagram():
    exercise = course.exercise(
        "Do they <b>match</b>?",
        TWO.chance(EVENTS["same"]),
        hints="Add two paths.",
        mistakes={Fraction(13, 25): "It stays out.", 0.3: "Blues too."},
        diagram=rx.tree(TWO),
    )
    assert "rx-diagram" in markup(exercise)
    assert "<b>match" not in markup(exercise)
    assert "It stays out." in answer(exercise, "52%")
    assert "Blues too." in answer(exercise, "3/10")
    click(exercise, "Hint")
    assert "Add two paths." in text(exercise)
    assert "Right!" in answer(exercise, "0.4")


@pytest.mark.parametrize(
    ("key", "typed", "mistake"),
    [
        (1 / 6, "1/6", 5 / 6),
        (np.float32(0.25), "25%", np.float64(0.5)),
        (np.int64(1270), "1270", 1270.5 + 4),
        (0, "0", 1),
        (Decimal("-2.5"), "-2.5", 1.125),
        (Fraction(1, 6) ** 10, "1/60466176", 1e-05),
        (Fraction(364, 365) ** 23, "0.939", Fraction(1, 365) ** 2),
    ],
)
def test_any_number_that_python_gives_can_be_the_key(key, typed, mistake):
    exercise = course.exercise("So?", key, mistakes={mistake: "Not that."})
    assert "Right!" in answer(exercise, typed)
    assert exercise.question.grade(Fraction(str(mistake))).advice == "Not that."


def test_choices():
    exercise = course.exercise("Which?", "two", choices=["one", "two"])
    click(exercise, "B. two")
    assert exercise.question.mark(exercise.card.kept()).right


@pytest.mark.parametrize("show", [rx.tree, rx.frequency_tree, rx.grid, rx.venn, rx.two_way_table])
def test_a_diagram_to_fill_in_is_the_one_that_was_given(show):
    dice = rk.experiment(range(1, 4), range(1, 4))
    events = {"double": lambda a, b: a == b, "low": lambda a, b: a + b < 4}
    given = show(dice, events, stages=["Ana", "Ben"], value=lambda a, b: a + b, total=90)
    exercise = course.exercise("Fill it in.", given, event="double")
    direct = fill_in("", "", type(given.diagrams[0])(given.story, given.story.events[0], None))
    assert exercise.question.paper_form() == direct.paper_form()
    assert "Right!" in answer(exercise, direct.answer)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"id": "3q1"}, "314q1"),
        ({"id": 314}, "314q1"),
        ({"question": ""}, "missing"),
        ({"question": object()}, "text of"),
        ({"answer": "many"}, "answer"),
        ({"answer": True}, "a number"),
        ({"answer": float("nan")}, "a number"),
        ({"answer": None}, "a number"),
        ({"mistakes": {0.5: "No."}}, "marked right"),
        ({"choices": ["a", "b"]}, "letter"),
        ({"event": "same"}, "event"),
        ({"diagram": "tree"}, "rx.tree"),
    ],
)
def test_a_bad_exercise_is_refused_and_the_good_one_stays(given, said):
    good = six()
    with pytest.raises(rk.RulesError, match=said):
        course.exercise(**{"question": "So?", "answer": 0.5, "id": "314q1"} | given)
    assert "Right!" in answer(good, "1/6")


def test_the_first_asks_who_is_there_and_the_last_hands_in():
    second, first, other = six("Two?", id="314q2"), six(), six(id="315q1")
    desk = first.sheet.workbook.widget
    where = [(desk in one.widget.children, "Download" in text(one)) for one in (first, second)]
    assert where == [(True, False), (False, True)]
    assert "Exercise 2 (314q2)" in text(second.card)
    answer(first, "1/6")
    assert "Still to do: Exercise 2 (314q2)." in text(second)
    assert other.card.box.value == ""
    second.close()
    assert "You have answered it all." in text(first)
    assert not first.store.under("progress/")


def test_a_cell_that_is_run_again_keeps_its_answer_under_new_words_and_a_new_key():
    before = six(key="1/5")
    assert "Right!" not in answer(before, "1/6")
    after = six("A six, with one die?")
    assert ("one die" in text(after), "Right!" in text(after)) == (True, True)
    assert "has the id 314q1 too" in text(before)
    before.close()
    assert "Right!" in text(after)


def test_with_no_id_it_is_known_by_its_words():
    answer(six(id=None), "1/6")
    assert six(key="1/5", id=None).card.box.value == "1/6"
    assert six("A five?", id=None).card.box.value == ""


def test_it_comes_back_after_a_reload_but_only_to_its_student():
    browser = Browser()
    with browser.page():
        exercise = six()
    with exercise.visitor.served():
        exercise.sheet.workbook.name.value = "Ana"
        answer(exercise, "1/6")
    with browser.page():
        exercise = six()
    assert exercise.card.box.value == ""
    click(exercise, "I am Ana (1 answer)")
    assert "Right!" in text(exercise)


@pytest.mark.parametrize("id", ["314q1", None])
def test_her_page_marks_a_download_by_the_key_that_she_last_ran(id):
    student = six(id=id)
    student.sheet.workbook.name.value = "Ana"
    answer(student, "1/6")
    file = DroppedFile("ana.csv", written(student.sheet.workbook.book.work.rows).encode())

    browser = Browser()
    page = browser.open(course.class_results)
    with page.visitor.served():
        page.markbook.add_file(file)
        page.act(page._take_files)()
    assert "run that notebook" in text(page)
    browser.open(six, "A draft", id=None)
    for key, right in ("1/5", False), ("1/6", True):
        browser.open(six, key=key, id=id)
        (work,) = page.markbook.results(page.lesson).in_order
        (question,) = page.lesson.questions
        assert (work.name, question.mark(work.answers[question.id]).right) == ("Ana", right)
    assert sum(lesson.is_own for lesson in page.lessons) == 1
