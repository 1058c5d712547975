"""Classes of release 0.3.0 open whole. Never change their files: a new schema adds its own.

expected.json is what 0.3.0 itself worked out from the busy class, one of whose answers is only in
the log beside its file.
"""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.own.draft import kept_drafts
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.rounds import Leaderboard
from rules_explorer.live.school import School
from rules_explorer.live.tables import Tables
from rules_explorer.ui import salvage
from rules_kernel import RulesError
from tests.support.moves import CASES

BUSY = CASES / "released/classes-0.3.0"
EXPECTED = json.loads((BUSY / "expected.json").read_text("utf-8"))


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(BUSY, tmp_path / "classes", copy_function=shutil.copyfile)
    return tmp_path


def check_whole(school):
    classroom = school.classroom
    book, results = classroom.markbook, classroom.markbook.results(classroom.lesson)
    assert (school.classes.notices, book.info.title, classroom.lesson.number) == ([], "Year 9", 501)
    assert {one.name: results.total(one) for one in results.students} == EXPECTED["totals"]
    assert (classroom.steering.code, classroom.steering.language) == (EXPECTED["code"], "fa")
    assert (classroom.steering.projected_id, classroom.revealed(501)) == ("501q1", {"3a", "501q2"})
    assert classroom.reveals.get(3, "3a")
    assert book.names()[classroom.entrance.holder_of(EXPECTED["cookie"]).id] == "Sam (2)"
    board, [game] = Leaderboard(classroom), Tables(classroom).games
    assert (list(map(list, board.leaders())), board.bets) == (EXPECTED["leaders"], EXPECTED["bets"])
    assert (game.deal.seats, game.match.state.summary()) == (EXPECTED["seats"], EXPECTED["game"])
    assert [lesson.number for lesson in classroom.lessons_had()] == [3, 501]
    assert list(kept_drafts(Attendee(classroom).store)) == [501]
    entries = classroom.locker_of(next(iter(book.names()))).entries
    assert {key: list(entry) for key, entry in entries.items()} == EXPECTED["entries"]


def test_a_busy_class_migrates_whole_and_is_then_one_file(folder):
    for _first_and_later_start in range(2):
        with closing(School(folder)) as school:
            check_whole(school)
        assert [file.name for file in school.classes.path.glob("*busy*")] == ["busy.sqlite"]


def test_the_old_file_stays_if_the_new_one_cannot_be_finished(folder, monkeypatch):
    def create(path, schema, tables, create=salvage.create):
        create(path, schema, tables | {"no such table": [[1]]})

    with monkeypatch.context() as patch:
        patch.setattr(salvage, "create", create)
        with pytest.raises(RulesError, match="cannot be used"):
            School(folder)
    with closing(sqlite3.connect(folder / "classes/busy.sqlite")) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
    with closing(School(folder)) as school:
        check_whole(school)


def test_an_earlier_class_migrates_without_becoming_todays(folder):
    earlier = folder / "classes/then.sqlite"
    shutil.copyfile(CASES / "released/class-schema-1.sqlite", earlier)
    os.utime(earlier, (1e9, 1e9))
    with closing(School(folder)) as school:
        assert school.classes.ids() == ["busy", "then"]
        assert str(school.classes.listings()[1].text()) == "2026-12-29 12:13 (3 students)"
        school.open("then")
        book = school.classroom.markbook
        answers = {(row.student, row.question): row for row in book.rows(find_lesson(3))}
        assert (answers["Ana", "3a"].value, book.mark_on(3, answers["Ben", "3why"]).marks) == (
            32,
            1,
        )
