"""Damage is named and set aside, the rest opens, and no class is replaced in silence."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from rules_explorer.course.lessons import find_lesson
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.rounds import Leaderboard
from rules_explorer.live.school import NEW_INSTEAD, School
from rules_explorer.live.tables import Tables
from rules_kernel import RulesError
from tests.support.live import LiveClass
from tests.support.moves import CASES
from tests.support.phone import Phone

NAMES, ROWS = ["Ana", "Ben", "سیما"], 64  # of the released class


@pytest.fixture
def file(tmp_path):
    """Of today's class, as release 0.3.0 stored it."""
    (tmp_path / "lessons/classes").mkdir(parents=True)
    released = CASES / "released/class-schema-1.sqlite"
    return shutil.copyfile(released, tmp_path / "lessons/classes/then.sqlite")


def opened(file):
    with closing(School(file.parents[1])) as school:
        Tables(school.classroom)
        Leaderboard(school.classroom).leaders()
        return school, school.classroom.markbook.rows(find_lesson(3))


def change(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        assert database.execute(statement, values).rowcount


def set_aside(file):
    return [path.read_bytes() for path in file.parent.glob(f"damaged/*{file.name}")]


@pytest.fixture(params=[1, 2], ids="schema {}".format)
def either(file, request):
    """As it was stored, or once it has been migrated."""
    if request.param == 2:
        opened(file)
    return file


def names(school):
    return list(school.classroom.markbook.names().values())


def test_a_sound_class_is_not_called_damaged(file):
    with closing(School(file.parents[1])) as school:
        classroom = school.classroom
        for student in classroom.markbook.students:
            classroom.present |= {student.id}
            Leaderboard(classroom).bet(student.id, 50)
        Tables(classroom).deal("for_sale", 4, {})
        classroom.set_removed(student, True)
        classroom.toggle_reveal(3, "3a")
        classroom.turn_to(2)
    assert opened(file)[0].classes.notices == []


@pytest.mark.parametrize("text", ["{", "[]", '"x"', "77", '{"value": []}', b"\xff", None])
@pytest.mark.parametrize("key", ["lesson", "own", "projected", "is_paused", "rounds", "table 0"])
def test_one_bad_setting_of_an_old_class_costs_no_work(file, key, text):
    if (key, text) in [("rounds", "[]"), ("projected", "[]")]:
        text = "[[]]"
    change(file, "REPLACE INTO settings VALUES (?, ?), ('tables', '1')", key, text)
    before = file.read_bytes()
    school, rows = opened(file)
    assert (names(school), len(rows)) == (NAMES, ROWS)
    assert ["then.sqlite was damaged" in str(notice) for notice in school.classes.notices] == [True]
    assert set_aside(file) == [before]
    assert opened(file)[0].classes.notices == []


@pytest.mark.parametrize(
    "damage", ["value = '{'", "value = '[]'", "kept_at = 'x'", "typed = x'ff'"]
)
def test_one_bad_answer_costs_that_answer(file, damage):
    rows = opened(file)[1]
    change(file, f"UPDATE attempts SET {damage} WHERE student = 'xcjgbqgh' AND question = '3a'")
    school, left = opened(file)
    assert [(row.student, row.question) for row in rows if row not in left] == [("Ana", "3a")]
    assert school.classes.notices


@pytest.mark.parametrize("damage", ["lesson = 77", "is_paused = 'x'", "activity = NULL"])
def test_damage_to_what_she_has_set_costs_no_work(file, damage):
    rows = opened(file)[1]
    change(file, f"UPDATE steering SET {damage}")
    school, left = opened(file)
    assert (left, len(school.classes.notices)) == (rows, 1)


def test_work_outlasts_the_record_of_its_student(either):
    change(either, "UPDATE students SET secret = NULL WHERE name = 'Ben'")
    school, rows = opened(either)
    assert (sorted(names(school)), len(rows)) == (NAMES, ROWS)


def test_a_file_that_is_cut_short_keeps_what_is_before_the_cut(either):
    either.write_bytes(either.read_bytes()[:-4096])
    school, left = opened(either)
    assert names(school) == NAMES
    assert 0 < len(left) <= ROWS
    assert school.classes.notices


@pytest.mark.parametrize("size", [0, 50, 4096])
def test_a_file_with_nothing_to_read_is_named_and_so_is_the_new_class(file, size):
    file.write_bytes(stump := file.read_bytes()[:size])
    school, _rows = opened(file)
    assert "then.sqlite is damaged" in str(school.classes.notices[0])
    assert school.classes.notices[1:] == [NEW_INSTEAD]
    assert [len(copy) for copy in set_aside(file)] == [len(stump)]


@pytest.mark.parametrize("seed", range(40))
def test_any_damage_leaves_a_class_that_opens(either, seed):
    file = either
    rng, content = Random(seed), bytearray(file.read_bytes())
    start, length = rng.randrange(len(content)), rng.choice([1, 8, 600, 4096])
    content[start : start + length] = rng.randbytes(length)
    file.write_bytes(content)
    school, _rows = opened(file)
    assert len(names(school)) >= len(NAMES) or school.classes.notices


def test_a_later_releases_class_is_named_and_left_alone(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    school, _rows = opened(file)
    assert "then.sqlite is from a later" in str(school.classes.notices[0])
    assert (school.classes.notices[1:], file.read_bytes()) == ([NEW_INSTEAD], before)
    with closing(School(file.parents[1])) as school, pytest.raises(RulesError, match="a later"):
        school.open("then")


def test_her_key_and_her_lessons_are_mended_and_her_page_says_so(file, tmp_path):
    with closing(School(file.parents[1])) as school:
        Attendee(school.classroom).store.keep({"one": 1, "two": 2})
    change(file.with_name("teacher.db"), "UPDATE notes SET value = '{' WHERE name = 'one'")
    file.with_name("teacher.key").write_bytes(b"\xff\xfe\x00")
    with LiveClass(tmp_path) as live:
        teacher = Phone(live)
        assert "teacher.key was damaged" in teacher.get(live.teacher.removeprefix(live.url))[1]
        teacher.open("/classes", id=file.stem)
        for told in "teacher.key was damaged", "teacher.db was damaged", "Here: 0 of 3":
            assert told in teacher.text()
    assert list(opened(file)[0].teacher.entries) == ["two"]
