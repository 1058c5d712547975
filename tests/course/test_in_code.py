"""Each lesson's part in code, and the check of the function that a student writes."""

import json
from fractions import Fraction
from itertools import product
from random import random
from types import SimpleNamespace

import nbformat
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from rules_explorer.course.lessons import file_stem, find_lesson
from rules_explorer.course.model.lesson import IN_CODE, Code
from rules_explorer.course.paper import printables
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.paper.notebooks import lesson_notebook
from rules_explorer.course.student.whole import WholeLesson
from rules_explorer.serve import app_page
from tests.support.course import fresh, played
from tests.support.driving import click, markup, read_in, text
from tests.support.moves import ROOT

each_lesson = pytest.mark.parametrize("number", range(1, 13))
# The way to play that each simulation begins with, where that is not the lesson's first.
RULES = {4: "2", 5: "clue", 6: "20"}


def code_of(number):
    return [part.source for part in find_lesson(number).parts if isinstance(part, Code)][1:6]


def lessons_own_answer(number):
    experiment = find_lesson(number).experiment
    if number == 8:
        return experiment.chances["draw"]
    if number == 10:  # of the red tiles, 1 is high and 2 is low
        late = experiment.exact("late")
        return late[1] / (late[1] + late[2])
    if number == 12:
        return experiment.exact("4")
    return experiment.exact_score(RULES.get(number, next(iter(experiment.rules))))


def run(*cells):
    names = {"rk": rk, "rx": rx}
    for cell in cells:
        exec(cell, names)
    return names


@each_lesson
def test_the_simulation_is_short_and_its_exact_answer_is_the_lessons(number):
    simulation, exact, *_rest = code_of(number)
    names = run(simulation, exact)
    assert len([line for line in simulation.splitlines() if line]) <= 14
    assert names["exact"] == lessons_own_answer(number)
    assert names["estimate"] == pytest.approx(names["exact"], rel=0.02, abs=0.015)


@pytest.mark.parametrize(
    ("number", "setting", "changed"),
    [
        (2, "goes_back = False", "goes_back = True"),
        (3, "stop_at = 50", "stop_at = 85"),
        (4, '["devil"] * 9', '["devil"] * 20'),
        (5, "has_clue = True", "has_clue = False"),
        (6, "= 20, 3", "= 27, 5"),
        (7, "7, 50", "7, 60"),
        (8, "20, True", "20, False"),
        (9, '"red" or', '"red" and'),
        (10, 'given = "red"', 'given = "blue"'),
        (11, "= 7, 3", "= 13, 4"),
    ],
)
def test_the_exact_answer_follows_the_change_that_the_text_suggests(number, setting, changed):
    simulation, exact, *_rest = code_of(number)
    names = run(simulation.replace(setting, changed), exact)
    assert names["exact"] != lessons_own_answer(number)
    assert names["estimate"] == pytest.approx(names["exact"], rel=0.02, abs=0.015)


@each_lesson
def test_the_table_of_trials_is_right_before_and_after_playing(number):
    book, (*_before, table, summary, _task) = fresh(number), code_of(number)
    *steps, last = f"{table}\n{summary}".splitlines()

    def summed_up():
        exec("\n".join(steps), names := {"lesson": book})
        return eval(last, names)

    empty = book.trials()
    assert (list(empty), len(empty), len(summed_up())) == (["rule", "trial", "value"], 0, 0)
    trials = played(book)
    assert sorted(book.trials().itertuples(index=False, name=None)) == sorted(trials)
    assert list(book.trials().dtypes) == list(empty.dtypes)
    assert len(summed_up()) >= len(book.book.lesson.experiment.rules)
    book.name.value = "Ana"
    click(book, "Someone else's turn")
    assert book.trials().empty


def tagged_in(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    return [cell for cell in cells if IN_CODE in cell["metadata"].get("tags", ())]


@each_lesson
def test_the_teachers_answer_passes_and_the_students_copy_has_no_answer(number):
    task, name = find_lesson(number).task, f"{file_stem(number)}.ipynb"
    for folder, mood in ("solutions", "good"), ("notebooks/course", "wait"):
        cells = tagged_in(ROOT / folder / name)
        (source,) = (s for cell in cells if "lesson.check" in (s := "".join(cell["source"])))
        written, _gap, check = source.rpartition("\n")
        assert eval(check, run(written) | {"lesson": fresh(number)}).finding.mood == mood
        assert any(cell.get("outputs") for cell in cells) == (folder == "solutions")
    assert len(task.cases) > 30


@each_lesson
def test_each_usual_mistake_gets_its_own_advice(number):
    task = find_lesson(number).task
    for mistaken, advice in task.mistakes:
        assert task.check(mistaken).advice == advice
    shown = task.answer(*task.example)
    assert "same answer for every case" in str(task.check(lambda *_case: shown).advice)


def prints(safe, devils):
    print("<b>", safe)


def never_ends(safe, devils):
    while True:
        try:
            safe += 1
        except Exception:
            continue


def right(safe, devils):
    return Fraction(safe * (safe - 1), (safe + devils) * (safe + devils - 1))


def misspelt(safe, devils):
    return saef / devils  # noqa: F821


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (prints, ["prints, but it returns nothing", "It printed <b> 5", "It returned None"]),
        (lambda safe, devils: None, ["returns nothing. End it with return"]),
        (lambda s, d: right(s, d) if d else None, ["Every path", "both_safe(6, 0)"]),
        (lambda s, d: right(s, d) * d / d, ["divided by 0", "both_safe(6, 0)", "answer 1"]),
        (misspelt, ["Check its spelling", "NameError", "At this line return saef / devils"]),
        (never_ends, ["ran for too long"]),
        (lambda s, d: sum(random() < 0.4 for _n in range(10**6)), ["do not simulate"]),
        (lambda s, d: exit(), ["stopped with"]),
        (lambda s, d: "5/14", ["one number", "It returned '5/14'", "5/14 = 0.357"]),
        (lambda s, d: True, ["one number"]),
        (lambda s, d: float("nan"), ["It returned nan"]),
        (lambda s, d: 10**5000 * s, ["It returned inf"]),
        (lambda s, d: 100 * right(s, d), ["100 times too large"]),
        (lambda s, d: round(float(right(s, d)), 3), ["Do not round"]),
        (lambda s, d: right(s, 3), ["The example is right"]),
        (lambda s, d: 5 / 14 if (s, d) == (5, 3) else 0, ["The example is right"]),
        (lambda safe: 0, ["def both_safe(safe, devils):"]),
        (0.357, ["lesson.check(both_safe)"]),
    ],
)
def test_the_check_says_what_went_wrong(function, said):
    told = text(course.lesson(2).check(function))
    assert told.startswith("Not yet.")
    assert [words for words in said if words not in told] == []


def test_a_right_function_may_print_and_change_its_list(capsys):
    def chance(coals, least):
        print(count := len(coals))
        return sum(coals.pop() >= least for _coal in range(count)) / count

    for _time in range(2):
        assert text(course.lesson(1).check(chance)).startswith("Right!")
    assert capsys.readouterr().out == ""
    with pytest.raises(rk.RulesError, match="no function"):
        course.lesson(98).check(chance)


def test_the_check_speaks_persian():
    with read_in("fa"):
        assert "چاپ می‌کند" in text(course.lesson(2).check(prints))


def test_the_live_class_and_the_papers_leave_it_out():
    lesson = find_lesson(7)
    shown = [markup(WholeLesson(lesson)), *(printables.worksheet(lesson, k) for k in (True, False))]
    assert not any(
        words in page for words, page in product(["In code", "p_value", "Write a bot"], shown)
    )
    assert "In code" not in [section.title for section in lesson.sections]


@pytest.mark.parametrize("binder", ["", "https://binder.example/v2/gh/a/b/c"])
def test_the_app_leaves_it_out_and_on_binder_links_to_it(binder, monkeypatch):
    monkeypatch.setattr(app_page.lost_server, "binder_link", lambda: binder)
    notebook = nbformat.read(ROOT / "notebooks/fa/course/7_evidence.ipynb", 4)
    path = "/user/u/voila/render/notebooks/fa/course/7_evidence.ipynb"
    request = SimpleNamespace(path=path, full_url=lambda: f"http://127.0.0.1{path}")
    app_page.prepare(SimpleNamespace(request=request, xsrf_token=""), notebook, "fa/course")
    left = "\n".join(cell.source for cell in notebook.cells)
    assert not any(words in left for words in ("Random", "my_bot", "lesson.check", "## با کد"))
    assert 'lesson.show("7stretch")' in left
    assert ("/user/u/lab/tree/notebooks/fa/course/7_evidence.ipynb" in left) == bool(binder)


@each_lesson
def test_homework_leaves_out_the_code_that_works_out_its_answers(number):
    for feedback in True, False:
        notebook = lesson_notebook(find_lesson(number), False, Handout(feedback=feedback))
        assert ("exact = " in json.dumps(notebook)) == feedback
