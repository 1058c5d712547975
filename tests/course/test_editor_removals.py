"""In the lesson editor, no tap destroys anything."""

import pytest

from rules_explorer import course
from tests.course.test_own_lessons import add
from tests.support.driving import click, labels, text
from tests.support.tab import Browser

BACK = "Bring it back"


@pytest.fixture
def chrome():
    return Browser()


@pytest.fixture
def editor(chrome):
    editor = chrome.open(course.lesson_editor)
    click(editor, "Make a copy")
    add(editor, "Number", ask="Half of 5?", answer="2.5")
    return editor


def questions(editor):
    return {entry["id"]: entry["ask"] for entry in editor.now.entries if "id" in entry}


def test_a_deleted_lesson_keeps_its_marks_and_comes_back_after_later_work(chrome, editor):
    lesson = editor.now
    click(editor, "Delete this lesson")
    results = chrome.open(course.class_results)
    with chrome.tabs[-1].served():
        sheet = f"student,question,value\nAna,{lesson.lesson.number}q1,2.5\n".encode()
        results.tray.picker.receive({"name": "class.csv", "last": True}, sheet)
        click(results, "Marks (shows names)")
    assert "Ana ✓" in text(results)

    editor = chrome.open(course.lesson_editor)
    assert editor.draft is None
    click(editor, "Make homework", BACK)
    assert editor.now.text == lesson.text
    assert len(chrome.open(course.lesson_editor).drafts) == 2


def test_the_undo_of_steps_never_overwrites_a_deleted_lesson(editor):
    lesson = editor.now
    click(editor, "Delete this lesson", "Make homework", "Move down", "Undo")
    assert "Undo" not in labels(editor)
    click(editor, BACK)
    assert editor.now.text == lesson.text


def test_a_removed_question_comes_back_with_its_id_after_a_reload(chrome, editor):
    click(editor, "Remove")
    add(editor, "Number", ask="Half of 6?", answer="3")
    editor = chrome.open(course.lesson_editor)
    click(editor, BACK)
    assert questions(editor) == {"q1": "Half of 5?", "q2": "Half of 6?"}


def test_a_cancelled_form_comes_back_without_replacing_a_later_question(editor):
    click(editor, "Change", "Cancel")
    assert BACK not in labels(editor)
    click(editor, "Number")
    editor.form.boxes["ask"].value, editor.form.boxes["answer"].value = "Half of 6?", "3"
    click(editor, "Cancel")
    add(editor, "Number", ask="Half of 8?", answer="4")
    click(editor, BACK, "Put it in the lesson")
    assert questions(editor) == {"q1": "Half of 5?", "q2": "Half of 8?", "q3": "Half of 6?"}


def test_an_older_file_of_a_lesson_does_not_destroy_the_newer_one(chrome, editor):
    older = editor.now.text
    add(editor, "Change", ask="Half of five?")
    editor.picker.receive({"name": "lesson.toml", "last": True}, older.encode())
    editor = chrome.open(course.lesson_editor)
    for ask in "Half of five?", "Half of 5?":
        click(editor, BACK)
        assert questions(editor) == {"q1": ask}
