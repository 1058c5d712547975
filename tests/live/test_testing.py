"""A lesson that is given as a test: what the phones are sent, the clock, and the return."""

import json
import re
import sqlite3
import time
from contextlib import closing, suppress

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.own.files import data_in
from rules_explorer.live.school import School
from rules_explorer.live.sittings import Sittings
from tests.support.live import LiveClass
from tests.support.phone import Phone

IDS_AND_TIMES = re.compile(r"[0-9a-f]{32}|\b1\d{12}(\.\d+)?|\d{4}-\d\d-\d\d[T ][\d:.+Z-]+")


def give_a_test(server, teacher, minutes=0):
    """Returns the test, as it is in the class's file."""
    teacher.click("Test")
    teacher.set(teacher.find(description="Minutes (0 for no limit)"), value=minutes)
    with suppress(ConnectionError):  # her page is loaded afresh
        teacher.click("Give this lesson as a test")
    teacher.open("/teacher").click("Test")
    [(file,)] = in_the_file(server, "SELECT file FROM lessons WHERE is_test")
    return Draft(data_in(file)).lesson


def in_the_file(server, query):
    file = max((server.folder / "classes").glob("*.sqlite"), key=lambda one: one.stat().st_mtime)
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchall()


def put_to(server, name, test):
    [(id,)] = in_the_file(server, f"SELECT id FROM students WHERE name = '{name}'")
    return {question.id: question.for_seed(id) for question in test.marked}


def contents(messages):
    return [json.loads(deserialize_msg_from_ws_v1(message)[1][3]) for message in messages]


def letters(text):
    return re.sub(r"\W", "", Markup(text).striptags())


def all_that_reached(phone):
    """Every word of the page and of every message, whether or not it is shown."""
    phone.html()
    return letters(phone.page + json.dumps(contents(phone.heard), ensure_ascii=False))


def secrets_of(exercise):
    said = [exercise.working, *exercise.hints, *exercise.mistakes.values()]
    return [letters(rendered(words)) for words in said]


def test_no_hint_or_solution_reaches_a_phone_until_the_test_is_returned(server, teacher):
    test = give_a_test(server, teacher)
    ana = Phone(server).join("Ana")
    ana.see_every_part()
    asked = put_to(server, "Ana", test)
    (right, first), (wrong, second), *_rest = asked.items()
    ana.answer(right, str(first.answer))
    ana.answer(wrong, str(next(iter(second.mistakes), second.answer + 1)))
    for id, model in list(ana.models.items()):  # even the buttons that are hidden
        if model.get("description") in ("Hint", "Another like this"):
            ana.tell(id, {"event": "click"})
    heard = all_that_reached(ana)
    ana.click("Hand in the test…")
    ana.click("Yes, hand it in")
    ana.await_text("The test is handed in.")
    heard += all_that_reached(ana)
    for path in "/student", "/student?language=en", f"/student?lesson=3&during={test.number}":
        ana.open(path).see_every_part()
        heard += all_that_reached(ana)
    assert all(letters(rendered(one.question)) in heard for one in asked.values())
    assert [s for one in asked.values() for s in secrets_of(one) if s in heard] == []
    assert "Yourmarks" not in heard

    teacher.click("Return marks and comments to the students")
    ana.await_text(f"Your marks: 1 out of {sum(one.out_of for one in test.questions)}.")
    assert letters(rendered(second.working)) in all_that_reached(ana)


def test_a_returned_diagram_says_which_boxes_were_wrong(tmp_path):
    with LiveClass(tmp_path, "--lesson=9") as server:
        test = give_a_test(server, teacher := Phone(server).open(server.teacher))
        ana = Phone(server).join("Ana")
        ana.see_every_part()
        id, grid = next(iter(put_to(server, "Ana", test).items()))
        ana.answer(id, "; ".join(["99", *grid.answer.split("; ")[1:]]))
        ana.click("Hand in the test…")
        ana.click("Yes, hand it in")
        ana.await_text("The test is handed in.")
        assert "Box 1:" not in ana.text()
        teacher.click("Return marks and comments to the students")
        ana.await_text("Box 1:")


def test_a_right_answer_and_a_wrong_one_cause_the_same_traffic(server, teacher):
    test = give_a_test(server, teacher)
    ana = Phone(server).join("Ana")
    ana.see_every_part()

    def traffic_after(id, typed):
        ana.html()
        before = len(ana.heard)
        ana.answer(id, typed)
        said = (one["data"] for one in contents(ana.heard[before:]) if "data" in one)
        looks = (json.dumps(one) for one in said if "state" in one)  # the rest is her own typing
        return [IDS_AND_TIMES.sub("", one.replace(typed, "")) for one in looks]

    for id, exercise in put_to(server, "Ana", test).items():
        traffic_after(id, "0.00071")
        top, bottom = exercise.answer.as_integer_ratio()
        right, wrong = (f"{n * top}/{100 * bottom}" for n in (100, 37))
        assert exercise.grade(right).right
        assert not exercise.grade(wrong).right
        shapes = [re.sub(r"[\d.]+", "", str(traffic_after(id, typed))) for typed in (right, wrong)]
        assert shapes[0] == shapes[1] != "[]"


def test_a_handed_in_test_takes_no_answer_until_the_teacher_reopens_it(server, teacher):
    test = give_a_test(server, teacher, minutes=20)
    ana, id = Phone(server).join("Ana"), test.marked[0].id
    ana.see_every_part()
    ana.await_text("20 minutes left")
    ana.click("Hand in the test…")
    ana.click("Yes, hand it in")
    teacher.await_text("The test is handed in.")
    ana.answer(id, "7")
    assert in_the_file(server, "SELECT value FROM attempts") == []
    teacher.click("Let this student go on, with 5 more minutes")
    ana.await_text("25 minutes left")
    ana.answer(id, "8")
    ana.await_text("Saved")
    assert len(in_the_file(server, "SELECT value FROM attempts")) == 1


def test_what_stands_in_a_box_counts_when_she_returns_the_test(server, teacher):
    test = give_a_test(server, teacher)
    ana = Phone(server).join("Ana")
    asked = next(one for one in put_to(server, "Ana", test).values() if isinstance(one, Exercise))
    [(id,)] = in_the_file(server, "SELECT id FROM students")

    def type_without_saving(typed, at):
        line = next(model["line"] for model in ana.models.values() if "line" in model)
        keystroke = {f"course/{test.number}/{id}/typed/{asked.id}": [at, typed]}
        ana.tell(line, {"type": "kept", "kept": keystroke, "typedHere": True})

    type_without_saving("0.5", at=9e12)
    teacher.click("Return marks and comments to the students")
    ana.await_text("This test has been returned.")
    type_without_saving(str(asked.answer), at=9e12 + 1)  # copied from the solution
    ana.open()
    assert in_the_file(server, "SELECT value FROM attempts") == [('"0.5"',)]


def test_each_students_clock_starts_with_them_and_runs_through_a_restart(tmp_path, monkeypatch):
    start = time.time()

    def at(minute):
        monkeypatch.setattr(time, "time", lambda: start + 60 * minute)

    with closing(School(tmp_path)) as school:
        school.classroom.give_as_test(Draft.copy_of(3, 502).as_test(501), 10)
        for minute, student in (0, "ana"), (4, "ben"), (6, "ana"):
            at(minute)
            Sittings(school.classroom, 501).begin(student)
    with closing(School(tmp_path)) as school:
        at(11)
        sittings = Sittings(school.classroom, 501)
        assert [sittings.minutes_left(one) for one in ("ana", "ben")] == [0, 3]
        assert (str(sittings.why_closed("ana")), sittings.why_closed("ben")) == (
            "The time is up.",
            None,
        )


@pytest.mark.parametrize("minutes", [0, 10])
def test_a_test_is_still_a_test_when_she_picks_it_for_her_other_class(tmp_path, minutes):
    test = Draft.copy_of(3, 502).as_test(501)
    with closing(School(tmp_path, "9A")) as school:
        school.classroom.give_as_test(test, minutes)
    with closing(School(tmp_path, "9B")) as school:
        school.classroom.turn_to(501, test.text)
        given = school.classroom.markbook.lessons.get(501)
        assert (given.is_test, given.minutes, given.is_returned) == (True, minutes, False)


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.number)
@pytest.mark.parametrize("make", [Draft.copy_of, Draft.homework_on])
def test_any_lesson_or_homework_makes_a_test_with_each_students_own_numbers(lesson, make):
    source = make(lesson.number, 501)
    test = Draft(data_in(source.as_test(502).text)).lesson
    assert test.marked
    assert all(question.is_personal for question in test.marked)
    assert {*map(test.skill_of, test.marked)} >= {
        source.lesson.skill_of(one) for one in source.lesson.marked if not one.is_optional
    }
    papers = [[one.for_seed(seed) for one in test.marked] for seed in ("ana", "ben", "cy")]
    assert all(isinstance(one, Exercise | FillIn) for one in papers[0])
    asked = [tuple(str(one.question) for one in paper) for paper in papers]
    assert len(set(asked)) == 3
    assert all(len(set(paper)) == len(paper) for paper in asked)
