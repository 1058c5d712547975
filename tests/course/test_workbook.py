"""A student's widgets, without a browser."""

from fractions import Fraction
from functools import cache

import pytest

import rules_kernel as rk
from rules_explorer import course
from rules_explorer.course.lessons import taught_lessons
from rules_explorer.course.model.numbers import decimal, places_for
from rules_explorer.course.model.prose import Figure
from rules_explorer.drawing.scene import Label
from tests.support.course import answer, fresh, guessed, played
from tests.support.driving import click, labels, text
from tests.support.tab import HERE, Browser

EXERCISES = [(lesson.number, one) for lesson in taught_lessons() for one in lesson.exercises]
FIGURES = [part for lesson in taught_lessons() for part in lesson.parts if isinstance(part, Figure)]


shared_book = cache(fresh)


def by_link(query):
    with Browser().page(HERE + query):
        book = fresh()
    return book


def spellings(exercise):
    places = places_for(exercise.answer, 3) if exercise.places is None else exercise.places
    plain = decimal(exercise.answer, places)
    persian = plain.translate(str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫"))
    yield from [plain, plain.replace(".", ","), f" {persian} "]
    if isinstance(exercise.answer, Fraction) and exercise.answer.denominator < 10**9:
        yield str(exercise.answer)
    if exercise.places is None:
        yield f"{decimal(100 * exercise.answer, places - 2)}%"


@pytest.mark.parametrize(("number", "exercise"), EXERCISES, ids=[one.id for _n, one in EXERCISES])
def test_an_exercise_accepts_the_right_answer_and_refuses_wrong_ones(number, exercise):
    book = shared_book(number)

    def is_accepted(typed):
        said = answer(book, exercise.id, typed)
        is_right = exercise.is_right(book.book.work.answer_to(exercise.id).value)
        assert str(exercise.instruction()) in said
        assert ("Right!" in said) == (is_right and not exercise.is_exit_ticket)
        assert (str(exercise.working) in said) == ("Right!" in said)
        return is_right

    step = 3 * 10 ** -(3 if exercise.places is None else exercise.places)
    for typed in spellings(exercise):
        assert not is_accepted(decimal(exercise.answer - step, 6))
        assert is_accepted(typed), typed
    assert exercise.mistakes
    for mistake, advice in exercise.mistakes.items():
        assert not is_accepted(exercise.written(mistake).split(" = ")[-1])
        assert exercise.is_exit_ticket or str(advice) in text(book.show(exercise.id))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        *((typed, "Right!") for typed in ["3/16", "9 / 48", "0.1875", "0,1875", "18.75%", ".188"]),
        *((typed, "Right!") for typed in ["9 out of 48", "9/48 = 0.188"]),
        ("18.75", "add the % sign"),
        ("0.19", "rounding"),
        ("19%", "rounding"),
        ("1/7", "counted kinds"),
        ("0.9", "take a hint"),
        ("3/0", "not one number"),
        ("<b>nine</b>", "“<b>nine</b>” is not one number"),
        ("187,500", "Neither 187.5 nor 187500"),
        ("  ", "Type your answer"),
    ],
)
def test_what_a_student_is_told(typed, told):
    assert told in answer(shared_book(1), "1a", typed)


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        ("1b", "0.812"),
        ("1stretch", "0.563"),
        ("1d", "90 devils"),
        ("3stretch", "28.4"),
        ("6c", "2.04"),
    ],
)
def test_an_answer_may_build_on_one_that_was_rightly_rounded(id, typed):
    assert "Right!" in answer(shared_book(int(id[0])), id, typed)


def test_nothing_that_was_typed_is_left_out_of_the_download_without_a_word():
    book = fresh()
    finish = book.show("finish")
    for id, typed in ("3a", "32"), ("3why", "Rare but large."), ("3exit2", "15"):
        book.show(id).box.value = typed
    assert [row.value for row in book.book.work.rows] == ["Rare but large.", 15]
    assert "not yet checked: Exercise 3a." in text(finish)
    click(book.show("3a"), "Check")
    assert "not yet checked" not in text(finish)


def test_hints_come_one_at_a_time_and_are_counted():
    book = fresh()
    card, (first, second) = book.show("3b"), map(str, book.book.lesson.exercises[1].hints)
    assert first not in text(card)
    click(card, "Hint")
    assert (first in text(card), second in text(card)) == (True, False)
    click(card, "Another hint")
    assert second in text(card)
    assert labels(card) == ["Check"]
    for typed in "40", "40", "26.5":
        answer(book, "3b", typed)
    assert (book.book.work.answer_to("3b").tries, book.book.work.answer_to("3b").hints) == (2, 2)


@pytest.mark.parametrize("in_the_link", [False, True])
def test_homework_gives_no_verdict(in_the_link):
    book = by_link("?feedback=off") if in_the_link else fresh(feedback=False)
    answer(book, "3guess", "100")
    assert answer(book, "3e", "127").endswith("Saved: 127")
    assert answer(book, "3a", "40").endswith("Saved: 40")
    assert "worked out" not in text(book.show("finish"))


def test_a_guess_is_final_and_is_recalled_once_the_answer_is_found():
    book = fresh(2)
    assert "between 0 and 1" in answer(book, "2guess", "25")
    answer(book, "2guess", "25%")
    assert "You guessed 25.0%" in answer(book, "2guess", "1/6")
    assert "worked out" not in text(book.show("finish"))
    answer(book, "2b", "1/6")
    assert "guessed 25.0%. You worked out 16.7%" in text(book.show("finish"))


@pytest.mark.parametrize("number", range(1, 9))
def test_trials_are_the_same_stepped_or_hurried_and_every_part_shows(number):
    book, stepped = fresh(number, seed="7"), fresh(number, seed="7")
    experiment, trials = book.book.lesson.experiment, stepped.show("play")
    assert not labels(trials)
    guessed(stepped)
    wanted = played(book)
    assert len(wanted) == experiment.wanted * (len(experiment.rules) + (number == 3))  # the guess
    while len(stepped.book.work.rows) <= len(wanted):
        trials.step.click()
        assert not trials.problem.value
    assert played(stepped) == wanted
    simulation = book.show("simulate").panel
    click(simulation, "Run 100 trials")
    assert not simulation.problem.value
    assert len(simulation.settling.running.x) > 50
    assert sum(book.show("pool").panel.comparison.bars.y) == pytest.approx(1)


@pytest.mark.parametrize("number", [1, 3, 7, 10])
@pytest.mark.parametrize("part", ["pool", "simulate"])
def test_no_chart_shows_the_exact_value_before_any_trial(number, part):
    book = fresh(number)
    sheet = book.show(part).panel
    assert "Commit to your guess" in text(sheet)
    guessed(book)
    assert "Commit to your guess" not in text(sheet)
    exact = (sheet.comparison if part == "pool" else sheet.settling).exact
    assert not (exact.visible and len(exact.y))
    played(book) if part == "pool" else click(sheet, "Run 100 trials")
    assert exact.visible
    assert len(exact.y)
    assert ("95% interval" in text(sheet)) == (part == "simulate" and number == 7)


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.id)
def test_a_diagrams_text_is_12_px_on_a_phone(figure):
    scene = figure.draw()
    sizes = [p.scale * s.size for p in scene.pieces for s in p.shapes if isinstance(s, Label)]
    assert min(sizes) * 360 / scene.width >= 12


def test_students_have_their_own_trials_unless_the_teacher_gives_a_seed():
    assert played(fresh()) != played(fresh())
    assert played(by_link("?seed=7")) == played(fresh(seed="7")) != played(fresh(seed="8"))


def test_leaving_a_turn_halfway_does_not_dodge_it():
    book = fresh(seed="1")
    trials = guessed(book)
    click(trials, "Stop at 250", "Draw", "Stop at 50", "Stop at 250")
    assert sorted(played(book)) == sorted(played(fresh(seed="1")))


def test_a_verdict_goes_when_its_answer_is_changed():
    book = fresh()
    assert "Right!" in answer(book, "3a", "32")
    book.show("3a").box.value = "77"
    assert text(book.show("3a")).endswith("Not checked yet. Press Check.")
    book.show("3a").box.value = "32"
    assert "Right!" in text(book.show("3a"))


def test_a_bot_built_with_sliders_can_lose_and_can_win():
    builder = fresh(7, seed="1").show("bot").panel
    for bet, stop, verdict in (300, 10, "worse"), (110, 110, "better"):
        builder.bet.value, builder.stop.value = bet, stop
        assert verdict not in text(builder)
        click(builder, "Play 100 games")
        assert verdict in text(builder)


def test_the_public_way_in():
    assert course.lesson(3) is course.lesson(3)
    with pytest.raises(rk.RulesError, match="1 to 12"):
        course.lesson(13)
    with pytest.raises(rk.RulesError, match="did you mean “3stretch”"):
        course.lesson(3).show("stretch")
