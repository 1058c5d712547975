"""What release 0.4.0 stored opens whole. Never change its files: a new format adds its own."""

import json
import shutil
from contextlib import closing

import pytest

import rules_explorer as rx
from rules_explorer import course
from rules_explorer.cli import main
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.hand_in_lines import read_lines
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.own.draft import kept_drafts
from rules_explorer.course.own.in_notebooks import kept_lessons
from rules_explorer.course.student.work import works_in
from rules_explorer.live import backup
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.school import School
from tests.support.driving import labels
from tests.support.moves import CASES
from tests.support.tab import Browser

FILES = CASES / "released/0.4.0"
SCORES = {("Ana", 3): 3, ("Ana", 1): 1, ("Ben", 3): 0, ("Ben", 1): None}


@pytest.fixture
def chrome():
    return Browser(json.loads((FILES / "kept-work.json").read_bytes()))


def scores_in(folder, capsys):
    assert main(["marks", f"--folder={folder}", "--class=9A", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    return {(row["student"], row["lesson"]): row["score"] for row in rows}


def test_a_class_has_its_marks_and_comments(tmp_path, capsys):
    (tmp_path / "classes").mkdir()
    shutil.copyfile(FILES / "class-schema-2.sqlite", tmp_path / "classes/then.sqlite")
    assert scores_in(tmp_path, capsys) == SCORES
    with closing(School(tmp_path, "9A")) as school:
        book = school.classroom.markbook
        [written] = (row for row in book.rows(find_lesson(3)) if row.question == "3why")
        assert book.mark_on(3, written).comment == "Say why."


def test_a_backup_restores_its_class_and_her_lesson(tmp_path, capsys):
    with closing(School(tmp_path)) as school:
        content = (FILES / "backup.zip").read_bytes()
        (of_class, of_lesson), faults = backup.restore(content, school.classes, school.teacher)
        assert ("Restored: 9A" in str(of_class), "The lesson" in str(of_lesson), faults) == (
            True,
            True,
            [],
        )
        assert list(kept_drafts(Attendee(school.classroom).store)) == [412]
    assert scores_in(tmp_path, capsys) == SCORES


def test_a_browser_has_its_long_game_its_record_and_its_puzzles(chrome):
    view = chrome.open(rx.explore, "fire", seed=4, goal=5000)
    assert (view.match.size, view.match.state.chips) == (358, (2280, 2700, 3600))
    assert chrome.open(rx.explore, "chaos").ladder.results()["random", True] == 1
    assert list(chrome.open(rx.puzzles, "fire").shelf.met().values()) == ["wrong"]


def test_a_browser_has_its_diagram_and_its_notebooks_exercise(chrome):
    with chrome.page() as visitor:
        exercise = course.exercise("A six?", "1/6", id="314q1")
    assert "Work with no name (1 answer)" in labels(exercise)
    assert [lesson.number for lesson in kept_lessons(visitor.store)] == [314]
    [work] = works_in(visitor.store, 2)
    assert (work.name, work.answer_to("2g").value) == ("Ana", "1/2; 1/3; 2/3")


def test_work_that_was_handed_in_is_read():
    pool = Pool()
    pool.add_path(FILES / "lesson-2-results.csv")
    assert not pool.problems
    assert [row.value for row in pool.rows if row.question == "2g"] == ["1/2; 1/3; 2/3"]
    rows, sound, faults = read_lines((FILES / "hand-in-line.txt").read_text("utf-8"))
    assert ([row.value for row in rows[3]], sound, faults) == ([32, 0, 60], 1, [])
