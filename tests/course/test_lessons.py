"""The lessons' content, and the notebooks and papers that are built from it."""

import json
import re
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from math import sqrt
from random import Random

import pytest
from markupsafe import Markup

import rules_kernel as rk
from rules_explorer.course.bank.generators import GENERATORS
from rules_explorer.course.bank.syllabus import SYLLABUSES, questions_on
from rules_explorer.course.content.experiments import HiddenReds, Twins
from rules_explorer.course.lessons import (
    CHECKS,
    evidence,
    expectation,
    file_stem,
    find_lesson,
    risk,
    taught_lessons,
)
from rules_explorer.course.lessons.routes import ROUTES
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Activity, Example
from rules_explorer.course.model.prose import Further, Passage, rendered
from rules_explorer.course.model.row import Row
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.paper.pack import pack_files
from rules_explorer.course.student.book import Charted
from rules_explorer.course.student.whole import pieces
from rules_kernel.fire.odds import read_oven
from rules_kernel.fire.pieces import worth_of
from rules_kernel.match import Match
from rules_kernel.plague.analysis import deals
from rules_kernel.plague.pieces import Card
from tests.support.course import fresh, guessed
from tests.support.driving import labels, read_in, text
from tests.support.moves import ROOT
from tools import refresh_syllabus
from tools.build_course import course_notebooks

each_lesson = pytest.mark.parametrize("lesson", taught_lessons(), ids=lambda lesson: lesson.number)
QUESTIONS = {id: question for lesson in taught_lessons() for id, question in lesson.by_id.items()}
EXERCISES = {id: one for id, one in QUESTIONS.items() if isinstance(one, Exercise)}

# From the figures that a student is given, without the kernel. Students' files are marked against
# these ids, so an id must keep its answer.
ANSWERS = {
    "1a": 9 / 48, "1b": 39 / 48, "1c": 12 / 48, "1d": 90, "1e": 0.35, "1f": 8 / 25,
    "1exit": 0.8, "1stretch": 1 - (39 / 48) ** 4,
    "2a": 2 / 3, "2b": 1 / 6, "2c": 10 / 12, "2d": 72 / 423, "2e": 9 / 48, "2f": 6 / 45,
    "2exit": 0.3, "2stretch": 351 / 1833,
    "3a": 32, "3b": 1270 / 48, "3c": (3800 + 1170) / 47, "3d": (7400 + 1070) / 46, "3e": 127,
    "3f": 1050 / 7, "3exit": 15, "3exit2": 360 / 4, "3stretch": 50 / 3 + 70 / 6,
    "4a": 0.53**2, "4b": 1 - 0.53**4, "4c": 190 - 5, "4d": 288 - 56, "4e": 0.05**2, "4f": 239 - 23,
    "4e2": 96 - 152, "4f2": 600 * sqrt(0.24 * 0.76), "4g": 0.76**2,
    "4exit": 1 - 0.8**3, "4stretch": 8,
    "5a": 4 / 6 * 3 / 5, "5b": 0.6, "5c": 5 / 6, "5d": 237 / 246, "5e": 237 / 491, "5f": 18 / 42,
    "5d2": 13 / 13, "5e2": 13 / 491, "5exit": 0.4, "5stretch": 0.2,
    "6a": 19 / 29, "6b": 19 * 18 * 17 / (29 * 28 * 27), "6c": 1 + 30 / 29,
    "6d": 15 * 0.712 + 8 * 0.267 + 5 * 0.021, "6e": 15 * 0.023 + 8 * 0.197 + 5 * 0.468, "6f": 8,
    "6exit": 24 * 23 / (29 * 28), "6stretch": 9,
    "7a": 252 / 1024, "7b": 176 / 1024, "7c": 2 * sqrt(0.0024), "7d": 1, "7e": 0.96**20, "7f": 2500,
    "7exit": 0.6 - sqrt(0.24) / 10, "7stretch": 74,
    "8a": 0.4, "8b": 0.6 + 0.05, "8c": 25, "8d": 60, "8e": 0, "8f": 0.14, "8exit": 70,
    "8stretch": 144,
    "2i": 39 * 38 * 37 / (48 * 47 * 46), "2stretch2": 3 * 3 * 4 * 3 / 210,
    "9b": 4 / 52, "9c": 36 / 52, "9e": 25 / 52, "9g": 18 - 10, "9exit": 27 / 40,
    "9stretch": 1 - 3 * 5 / 52,
    "10b": 6 / 9, "10c": 8 * 9 / 20, "10e": 9 / 48, "10f": 6 / 45, "10exit": 7 / 25, "10stretch": 8,
    "11a": 60, "11b": 210, "11c": 6, "11d": 35, "11e": 5 / 35, "11f": 10 / 120, "11exit": 126,
    "11stretch": 3 / 51 * 2 / 50,
    "12a": 27 / 256, "12b": 27 / 64, "12d": 37 / 50, "12e": 0.75**4 / 4, "12f": (39 / 48) ** 3,
    "12exit": 6 * 0.04 * 0.64, "12stretch": 1 - 0.75**6 - 1.5 * 0.75**5,
}  # fmt: skip


def test_the_kernel_gives_the_answers_that_the_questions_lead_to():
    assert {id: float(e.answer) for id, e in EXERCISES.items()} == pytest.approx(ANSWERS)


FILLED_IN = {
    "2g": "1/2; 1/3; 2/3; 2/3; 1/3; 1/6; 1/3; 1/3; 1/6; 5/6",
    "2h": "0.7; 0.4; 0.6; 0.1; 0.9; 0.12; 0.18; 0.07; 0.63; 0.19",
    "9a": "x;x;x;x; x;x;x;x; ;;;x; ;;;x; ;;;x; 11; 11/20",
    "9d": "4; 9; 12; 27",
    "9f": "2; 3; 5; 7; 9; 11; 15; 15/36",
    "10a": "2; 3; 9; 12; 11; 6/8",
    "10d": "50; 950; 40; 10; 95; 855; 40/135",
    "12c": "27/64; 27/64; 9/64; 1/64; 0.75",
}


def test_each_diagram_keeps_its_boxes_and_their_answers():
    right = {id for id, typed in FILLED_IN.items() if QUESTIONS[id].grade(typed).right}
    assert right == {id for id, one in QUESTIONS.items() if isinstance(one, FillIn)}


def test_the_checks_keep_their_answers_give_no_help_and_have_no_game_in_them():
    checks = list(map(find_lesson, CHECKS))
    asked = [question for check in checks for question in check.marked]
    answers = repr([(one.id, str(one.answer)) for one in asked])
    assert sha256(answers.encode()).hexdigest()[:12] == "8ea170c6730b"
    assert not any(check.feedback for check in checks)
    assert not any(one.hints or re.search("oven|devil|tile", str(one.question)) for one in asked)
    for check in checks:
        sheet, key = (paper.worksheet(check, is_key).striptags() for is_key in (False, True))
        assert all(str(one.working) in key for one in check.marked)
        assert not any(str(one.working) in sheet for one in check.marked)


def test_every_standard_is_taught_practised_and_tested_as_the_manual_says():
    assert refresh_syllabus.PAGE.read_text("utf-8") == refresh_syllabus.page()
    assert "not yet" not in refresh_syllabus.page()
    assert sum(map(len, SYLLABUSES.values())) == 26
    for name, standards in SYLLABUSES.items():
        on_route = list(map(find_lesson, ROUTES[name].core))
        assert all(any(questions_on(one, lesson) for lesson in on_route) for one in standards)
    assert all(sorted([*one.core, *one.further]) == [*range(1, 13)] for one in ROUTES.values())


@each_lesson
def test_an_example_comes_before_each_skill_and_every_exercise_has_another_like_it(lesson):
    shown = set()
    for part in lesson.parts:
        if isinstance(part, Example):
            shown.add(part.worked().like)
        elif part in lesson.marked:
            assert part.like in GENERATORS
            alike = [one for one in lesson.marked if lesson.skill_of(one) == lesson.skill_of(part)]
            assert part.is_optional or shown & {one.like for one in alike}, part.id


def test_work_on_the_earlier_lesson_2_is_marked_out_of_what_it_asked():
    ids = [id for id in ANSWERS if id[0] == "2" and id not in find_lesson(2).newer]
    rows = [Row("Ana", id, ANSWERS[id]) for id in ids] + [Row("Ana", "2why", "Because.")]
    results = Results(find_lesson(2), [*rows, Row("Ben", "2a", 2 / 3)])
    ana, ben = results.students
    assert (results.total(ana), results.out_of(ana), results.out_of(ben)) == (8, 11, 28)


@each_lesson
def test_exercises_are_labelled_in_an_unbroken_run(lesson):
    labels = [str(one.label).split()[1] for one in lesson.marked if len(one.role) == 1]
    runs = [f"{lesson.number}{letter}" for letter in "abcdefg"], list("1234567")
    assert labels in [run[: len(labels)] for run in runs]


def test_the_figures_that_are_written_out_in_prose():
    assert worth_of(read_oven(expectation.THINNED)) == 1050
    assert [name for name, (low, _high) in evidence.INTERVALS.items() if low > 0.5] == ["Cy"]


@each_lesson
def test_a_lesson_has_every_step_in_order_and_fills_45_minutes(lesson):
    n = lesson.number
    steps = [part.id for part in lesson.parts if isinstance(part, Activity | Guess | Explain)]
    steps = [step.removesuffix("2") for step in steps if step not in ("bot", "decide")]
    assert steps == [f"{n}guess", "play", "pool", "simulate", f"{n}why", "finish"]
    roles = [question.role for question in lesson.marked]
    assert roles[-2:] == ["exit", "stretch"]
    assert 5 <= len(roles) - 2 <= 7
    assert all(len(e.hints) >= 2 or e.is_exit_ticket for e in lesson.exercises)
    assert sum(minutes for minutes, _step in lesson.plan.timing) == 45


@each_lesson
def test_trials_follow_the_exact_distribution(lesson):
    experiment, rng, trials = lesson.experiment, Random(1), 3000
    for rule in experiment.rules:
        exact = experiment.exact(rule)
        seen = Counter(experiment.simulated(rng, rule) for _trial in range(trials))
        assert sum(exact.values()) == 1
        assert set(seen) <= set(exact)
        for value, chance in exact.items():
            assert abs(seen[value] - trials * chance) < 4 * sqrt(trials * chance) + 2


def test_real_games_between_twins_are_like_a_fair_coin():
    rng = Random(2)
    wins = [won for _match in range(12) for won in Twins().deal(rng, "50")]
    assert abs(sum(wins) - 300) < 3 * sqrt(150)


def test_the_clue_in_lesson_5_agrees_with_plagues_own_counting():
    unseen = [Card(suit, power) for power, suit in enumerate(HiddenReds().cards, 1)]
    free, no_red = deals.Hand(2), deals.Hand(2, frozenset("R"))
    out = Fraction(*(deals.count(unseen, [no_red, cy, free]) for cy in (no_red, free)))
    assert HiddenReds().exact("clue")[0] == out


def plain_text(markdown):
    return str(rendered(markdown).striptags())


def secrets(lesson):
    for exercise in lesson.exercises:
        yield from [exercise.working, *exercise.mistakes.values(), *exercise.hints]
    yield from (point for q in lesson.questions if isinstance(q, Explain) for point in q.scheme)


def readable(notebook):
    """The sources and the stored outputs, without the pictures."""
    parts = []
    for cell in json.loads(notebook)["cells"]:
        parts.append(cell["source"])
        for output in cell.get("outputs", ()):
            parts += [text for kind, text in output.get("data", {}).items() if "image" not in kind]
    return " ".join("".join(part) for part in parts)


@pytest.fixture(scope="module")
def pack():
    return {name: content.decode() for name, content in pack_files(Handout()).items()}


@each_lesson
def test_no_solution_reaches_a_students_copy(lesson, pack):
    stem = file_stem(lesson.number)
    students = [
        readable((ROOT / f"notebooks/course/{stem}.ipynb").read_text("utf-8")),
        readable(pack[f"students/{stem}.ipynb"]),
        Markup(pack[f"students/{stem}_worksheet.html"].partition("<body>")[2]).striptags(),
    ]
    teachers = [
        readable((ROOT / f"solutions/{stem}.ipynb").read_text("utf-8")),
        Markup(pack[f"teacher/{stem}_key.html"]).striptags(),
    ]
    hints = {str(hint) for exercise in lesson.exercises for hint in exercise.hints}
    for secret in map(str, secrets(lesson)):
        if secret in hints:  # they are a worked example's steps too
            continue
        assert not any(secret in copy for copy in students), secret
        assert all(secret in copy for copy in teachers), secret
    for exercise in lesson.exercises:
        figure = exercise.written(exercise.answer).split(" = ")[-1]
        assert all(figure in copy for copy in teachers)
        if "." in figure:  # a whole number, such as 8, turns up anywhere
            alone = re.compile(rf"(?<!\d){re.escape(figure)}")
            assert not any(map(alone.search, [*students, *hints])), exercise.id


def test_the_committed_notebooks_are_those_that_the_source_builds():
    for path, built in course_notebooks().items():
        cells = json.loads(path.read_text("utf-8"))["cells"]
        sources = [cell["source"] for cell in built["cells"]]
        assert ["".join(cell["source"]) for cell in cells] == sources, (
            "python -m tools.build_course"
        )


def on_screen(lesson):
    """All that a student can read, from the top, once she has guessed."""
    guessed(book := fresh(lesson.number))
    for piece in pieces(book):
        if isinstance(piece, Charted):
            piece = piece.panel
        yield piece.striptags() if isinstance(piece, Markup) else text(piece)
        if not isinstance(piece, Markup):
            yield from labels(piece)


# Their answers, 0, 1, 6, 8, 9, 20%, 30%, 35% and 40%, also turn up in words about something else.
COINCIDENCES = {"5a", "5d2", "5exit", "5stretch", "6stretch", "7d", "8a", "8e"}
COINCIDENCES |= {"1e", "2exit", "6f", "9g", "10stretch", "11c"}


@each_lesson
@pytest.mark.parametrize("where", ["screen", "paper"])
def test_no_lesson_shows_an_answer_before_it_asks(lesson, where):
    whole = " ".join(on_screen(lesson))
    if where == "paper":
        whole = paper.worksheet(lesson, key=False).replace(Markup("<"), Markup(" <")).striptags()
    shown = set()
    for exercise in lesson.exercises:
        before = whole[: whole.index(str(exercise.label))]
        figures = re.findall(r"−?\d+(?:[./]\d+)?%?", before)
        shown |= {exercise.id for figure in figures if exercise.is_right(figure)}
    assert not shown - COINCIDENCES


@each_lesson
def test_a_simulation_has_a_parameter_that_moves_its_exact_value(lesson):
    guessed(book := fresh(lesson.number))
    simulation = book.show("simulate").panel
    before = simulation.exact
    simulation.dial.value += 2 * simulation.dial.step
    assert simulation.exact != before
    assert " 100 " in text(simulation)


def test_the_ideas_have_the_names_that_a_syllabus_gives_them():
    parts = [part for lesson in taught_lessons() for part in lesson.parts]
    read = " ".join(str(part.text) for part in parts if isinstance(part, Passage))
    for name in "independent", "P(A|B)", "Bayes' rule", "variance", "binomial", "p-value":
        assert name in read
    assert sum(isinstance(part, Further) for part in parts) == len(taught_lessons())


def test_lesson_4_gives_the_bold_bet_the_chance_that_it_has_against_the_simple_bots():
    simple, rng, rounds, won = rk.bots("fire")["simple"], Random(4), 500, 0
    for _round in range(rounds):
        match = Match(rk.start("fire", ["Ana", "Ben", "Cy", "Dara"]), seed=rng.getrandbits(32))
        match.play(f"bet {risk.BOLD_BET}")
        while (state := match.state).summary()["chips"] == [200] * 4:
            if state.turn == rk.CHANCE:
                match.roll()
            elif state.mover == 0 and "stop" in state.moves():
                match.play(
                    "draw" if state.view(0).summary()["hauls"][0] < risk.BOLD_BET else "stop"
                )
            else:
                match.play(simple(state.view(state.mover), rng))
        won += state.summary()["chips"][0] > 200
    assert won / rounds == pytest.approx(risk.ALONE[risk.BOLD_BET], abs=0.05)


def test_the_first_releases_questions_are_all_known_and_its_notebooks_still_show_them():
    for lesson in taught_lessons()[:8]:
        for letter in *"abcdef", "guess", "why", "exit", "stretch":
            assert f"{lesson.number}{letter}" in lesson.by_id
    assert "Ana or Ben" in text(fresh(2).show("2c"))
    assert "Venn diagram" in repr(fresh(2).show("venn"))
    assert "2c" not in [question.id for question in find_lesson(2).questions]


@each_lesson
def test_the_persian_papers_run_leftward_say_who_translated_them_and_hold_no_english(lesson):
    with read_in("fa"):
        documents = paper.documents(lesson)
    for kind, page in documents.items():
        assert 'lang="fa" dir="rtl"' in page
        body, _tag, foot = page.partition("<body>")[2].partition("<footer>")
        assert "مدل زبانی" in foot
        # Ids, and the names of columns and standards, are what a teacher types or looks up.
        words = Markup(re.sub(r"<code>.*?</code>|\d[a-z]+", "", body)).striptags()
        assert set(re.findall("[A-Za-z]{4,}", words)) <= {"Common", "Core", "GCSE"}, kind


@each_lesson
def test_a_worksheet_asks_every_question(lesson):
    sheet = paper.worksheet(lesson, key=False).striptags()
    assert all(plain_text(question.question) in sheet for question in lesson.questions)


def test_the_bot_in_lesson_7_plays_legally_and_stops_at_127():
    code = next(p.source for p in evidence.LESSON.parts if "def my_bot" in getattr(p, "source", ""))
    exec(code, names := {})
    state = rk.start("fire")
    for move in "bet 0", "bet 0", "bet 0", "draw", "coal 100", "draw", "coal 25":
        state = state.play(move).state
    assert names["my_bot"](state.view(0), Random()) == "draw"
    state = state.play("draw").state.play("coal 10").state
    assert names["my_bot"](state.view(0), Random()) == "stop"
    entrants = {"mine": names["my_bot"], "simple": rk.bots("fire")["simple"]}
    assert rk.tournament("fire", entrants, 10, goal=400)[0]["forfeits"] == 0


@pytest.mark.parametrize("lesson", taught_lessons(), ids=lambda lesson: str(lesson.number))
def test_a_simulations_chart_has_room_for_what_it_shows_at_every_setting(lesson):
    sheet = fresh(lesson.number).show("simulate").panel
    scale = sheet.settling.running.scales["y"]
    for setting in sheet.dial.min, sheet.dial.max, lesson.experiment.dial.start:
        sheet.dial.value = setting
        sheet.slowly(sheet.run)(100)
        shown = [*sheet.exact, *sheet.settling.running.y[..., -1].flat]
        assert scale.min <= min(shown) <= max(shown) <= scale.max


@each_lesson
def test_a_written_question_stands_alone_since_a_test_has_no_tables_or_trials(lesson):
    asked = " ".join(str(one.question) for one in lesson.questions if one.scheme)
    assert not re.search(r"the tables?\b|the trials|above|below|the chart", asked)


def test_a_count_that_follows_several_wrong_ticks_earns_its_marks():
    grid = next(one for one in taught_lessons() if one.number == 9).by_id["9a"]
    *ticks, _count, _chance = grid.answer.split("; ")
    first = [n for n, tick in enumerate(ticks) if tick][:8]
    typed = ["x" * (n in first) for n in range(len(ticks))] + ["8", "8/20"]
    assert [mark.sign for mark in grid.grade("; ".join(typed)).cells.values()][-2:] == [
        "carried"
    ] * 2
