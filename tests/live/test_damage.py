"""Damage is named and set aside, the rest opens, and no class is replaced in silence."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from rules_explorer.live.guest import Guest
from rules_explorer.live.rounds import Rounds
from rules_explorer.live.school import NEW_INSTEAD, School
from rules_explorer.live.tables import Tables
from rules_kernel import RulesError
from tests.support.live import LiveClass
from tests.support.moves import CASES
from tests.support.phone import Phone

NAMES = ["Ana", "Ben", "سیما"]


@pytest.fixture
def file(tmp_path):
    """Of today's class, as release 0.3.0 stored it."""
    (tmp_path / "lessons/classes").mkdir(parents=True)
    released = CASES / "released/class-schema-1.sqlite"
    return shutil.copyfile(released, tmp_path / "lessons/classes/then.sqlite")


def opened(file):
    with closing(School(file.parents[1])) as school:
        Tables(school.classroom)
        Rounds(school.classroom).leaders()
        return school, school.classroom.rows()


def change(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        assert database.execute(statement, values).rowcount


def set_aside(file):
    return [path.read_bytes() for path in file.parent.glob(f"damaged/*{file.name}")]


def test_a_sound_class_is_not_called_damaged(file):
    with closing(School(file.parents[1])) as school:
        classroom = school.classroom
        for student in classroom.students.values():
            student.is_here = True
            Rounds(classroom).bet(student.id, 50)
        Rounds(classroom).keep(Rounds(classroom).draws)
        Tables(classroom).deal("for_sale", 4, {})
        classroom.remove(student)
        classroom.turn_to(2)
    assert opened(file)[0].notices == []


@pytest.mark.parametrize("text", ["{", "[]", '"x"', "99", '{"value": []}', b"\xff", None])
@pytest.mark.parametrize("key", ["lesson", "own", "projected", "is_paused", "rounds", "table 0"])
def test_one_bad_setting_costs_no_work(file, key, text):
    if (key, text) == ("rounds", "[]"):
        text = "[[]]"
    rows = opened(file)[0].classroom.students.values()
    work = {student.name: student.locker.entries for student in rows}
    change(file, "REPLACE INTO settings VALUES (?, ?), ('tables', '1')", key, text)
    before = file.read_bytes()
    school, _rows = opened(file)
    assert {one.name: one.locker.entries for one in school.classroom.students.values()} == work
    assert ["then.sqlite was damaged" in str(notice) for notice in school.notices] == [True]
    assert set_aside(file) == [before]
    assert opened(file)[0].notices == []


@pytest.mark.parametrize("damage", ["value = '{'", "value = '7'", "at = 'x'", "value = x'ff00'"])
def test_one_bad_answer_costs_that_answer(file, damage):
    rows = opened(file)[1]
    change(file, f"UPDATE work SET {damage} WHERE key = 'course/3/xcjgbqgh/row/3a'")
    school, left = opened(file)
    assert [(row.student, row.question) for row in rows if row not in left] == [("Ana", "3a")]
    assert school.notices


def test_work_outlasts_the_row_of_its_student(file):
    rows = opened(file)[1]
    change(file, "UPDATE students SET secret = NULL WHERE name = 'Ben'")
    assert set(opened(file)[1]) == set(rows)


def test_a_file_that_is_cut_short_keeps_what_is_before_the_cut(file):
    rows = opened(file)[1]
    file.write_bytes(file.read_bytes()[:-4096])
    school, left = opened(file)
    assert [student.name for student in school.classroom.students.values()] == NAMES
    assert set() < set(left) <= set(rows)
    assert school.notices


@pytest.mark.parametrize("size", [0, 50, 4096])
def test_a_file_with_nothing_to_read_is_named_and_so_is_the_new_class(file, size):
    file.write_bytes(stump := file.read_bytes()[:size])
    school, _rows = opened(file)
    assert "then.sqlite is damaged" in str(school.notices[0])
    assert school.notices[1:] == [NEW_INSTEAD]
    assert [len(copy) for copy in set_aside(file)] == [len(stump)]


@pytest.mark.parametrize("seed", range(40))
def test_any_damage_leaves_a_class_that_opens(file, seed):
    opened(file)
    rng, content = Random(seed), bytearray(file.read_bytes())
    start, length = rng.randrange(len(content)), rng.choice([1, 8, 600, 4096])
    content[start : start + length] = rng.randbytes(length)
    file.write_bytes(content)
    school, _rows = opened(file)
    assert len(school.classroom.students) >= len(NAMES) or school.notices


def test_a_later_releases_class_is_named_and_left_alone(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    school, _rows = opened(file)
    assert "then.sqlite is from a later" in str(school.notices[0])
    assert (school.notices[1:], file.read_bytes()) == ([NEW_INSTEAD], before)
    with closing(School(file.parents[1])) as school, pytest.raises(RulesError, match="a later"):
        school.open("then")


def test_work_that_a_release_left_in_a_log_joins_its_file(file, tmp_path):
    live = shutil.copyfile(file, tmp_path / "live.sqlite")
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("UPDATE students SET name = 'Anahita' WHERE name = 'Ana'")
        for ending in "", "-wal":
            shutil.copyfile(f"{live}{ending}", f"{file}{ending}")
    assert b"Anahita" not in file.read_bytes()
    assert opened(file)[0].notices == []
    assert b"Anahita" in file.read_bytes()
    assert list(file.parent.glob("then*")) == [file]


def test_her_key_and_her_lessons_are_mended_and_her_page_says_so(file, tmp_path):
    with closing(School(file.parents[1])) as school:
        Guest(school.classroom).store.keep({"one": 1, "two": 2})
    change(file.with_name("teacher.db"), "UPDATE work SET value = '{' WHERE key = 'one'")
    file.with_name("teacher.key").write_bytes(b"\xff\xfe\x00")
    with LiveClass(tmp_path) as live:
        teacher = Phone(live).open(live.teacher)
        for told in "teacher.key was damaged", "teacher.db was damaged", "Here: 0 of 3":
            assert told in teacher.text()
    assert list(opened(file)[0].teacher.entries) == ["two"]
