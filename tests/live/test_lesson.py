"""What the teacher sees and does, on a real server."""

import csv
import re
import sqlite3
from base64 import b64decode
from contextlib import closing, suppress

import pytest

from rules_explorer.course.lessons import taught_lessons
from rules_explorer.course.own.draft import KEPT, Draft
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.school import School
from tests.support.live import LiveClass
from tests.support.phone import Phone


def test_wrong_answers_are_grouped_by_their_mistake_and_namesakes_stay_apart(server, teacher):
    sams = [Phone(server).join(name, namesake="yes") for name in ("Sam", "sam ", "Sam")]
    for sam, typed in zip(sams, ["40", "40", "32"], strict=True):
        sam.answer("3a", typed)
    sams[1].answer("3a", "41")
    sams[1].answer("3a", "40")
    teacher.await_text("sam (2) Exercise 3a 3 wrong tries")
    teacher.await_text("Here: 3 of 3. Stuck: 1.")
    teacher.click("Exercise 3a · 3")
    for told in "1 ✓ Right", "The devils count too", "40 ×2", "Sam (3) Exercise 3b":
        assert told in teacher.text()
    teacher.click("Hide names")
    teacher.await_text("Sam", shown=False)


def test_a_revealed_answer_is_shown_and_closed_and_a_pause_stops_every_press(server, teacher):
    ana = Phone(server).join("Ana")
    assert "The answer is" not in ana.text()
    teacher.click("Exercise 3a · 0")
    teacher.click("Reveal the answer, and close 3a")
    ana.await_text("The answer is 32")
    ana.answer("3a", "32")
    assert "this question is closed" in ana.text()
    teacher.click("Pause everyone")
    ana.answer("3guess", "100")
    assert "You guessed" not in ana.text()
    teacher.click("Carry on")
    ana.answer("3guess", "100")
    teacher.await_text("Ana Trials")


def test_a_closed_question_shows_the_answer_that_counts_and_reopens_with_the_draft(server, teacher):
    ana = Phone(server).join("Ana")
    teacher.click("Exercise 3a · 0")
    ana.answer("3a", "32")
    ana.set(ana.box_of("3a"), value="40")
    ana.await_text("Not checked yet")
    teacher.click("Reveal the answer, and close 3a")
    ana.await_text("The answer is 32")
    for _before_and_after_a_reload in range(2):
        assert "checked" not in ana.text()
        assert ana.models[ana.box_of("3a")].items() >= {"value": "32", "disabled": True}.items()
        ana.open()
    teacher.click("Hide the answer again")
    ana.await_text("Not checked yet")
    assert ana.models[ana.box_of("3a")].items() >= {"value": "40", "disabled": False}.items()


def test_a_student_who_leaves_three_in_a_row_wrong_is_stuck(server, teacher):
    ana = Phone(server).join("Ana")
    for question in "3a", "3b":
        ana.answer(question, "0.9")
    teacher.await_text("Ana Exercise 3b")
    assert "Stuck: 0" in teacher.text()
    ana.answer("3c", "0.9")
    teacher.await_text("Ana Exercise 3c the last 3 answers are wrong")
    ana.answer("3a", "32")
    teacher.await_text("Stuck: 0")


def test_a_student_is_renamed_moved_and_removed(server, teacher):
    old = Phone(server).join("Rude word")
    old.answer("3why", "A private thought.")
    teacher.await_text("Rude word")
    teacher.click("Rename")
    teacher.set(teacher.find(description="New name"), value="Ana")
    teacher.click("Save")
    teacher.click("Show the pass")
    teacher.click("Make a new pass")
    code = teacher.text().partition("then the pass ")[2][:5]
    new = Phone(server).join("ana", **{"pass": code.lower()})
    assert "Ana's work" in new.text()
    assert "A private thought." in new.text()
    old.await_closing()
    assert "Join code" in old.get("/student")[1]

    teacher.click("Remove")
    new.await_closing()
    teacher.await_text("Here: 0 of 0")
    server.kill()
    server.start()
    teacher.open("/teacher").await_text("Ana was removed from the class.")
    teacher.click("Undo")
    assert "A private thought." in new.open().text()

    teacher.click("Remove")
    teacher.click("Erase removed students…")
    teacher.click("Erase for good")
    on_disk = b"".join(file.read_bytes() for file in (server.folder / "classes").glob("[!.]*"))
    assert b"A private thought." not in on_disk


@pytest.mark.parametrize("lesson", taught_lessons(), ids=lambda lesson: str(lesson.number))
def test_every_part_of_every_lesson_opens_for_both(server, teacher, lesson):
    teacher.choose("Lesson", str(lesson.heading))
    ana = Phone(server).join("Ana")
    ana.see_every_part()
    ana.answer(lesson.guess.id, "0.5")
    ana.click("Play the rest")
    teacher.open("/teacher")
    for tab in "Written answers", "Play together", "Marks", "Plan", "Trials":
        teacher.click(tab)
        assert '<p role="alert">' not in teacher.html()
    for page in ana, teacher:
        page.await_text(f" {lesson.experiment.wanted} ")
        assert '<p role="alert">' not in page.html()


def test_last_weeks_class_is_reopened_and_deleted_for_good(tmp_path):
    with LiveClass(tmp_path, "--lesson=3") as live:
        ana = Phone(live).join("Ana")
        ana.answer("3a", "32")
        [first] = (live.folder / "classes").glob("*.sqlite")
        teacher = Phone(live).open(live.teacher)

        def among_classes(*labels):
            teacher.open("/teacher").click("Classes")
            which = teacher.find(description="Your classes")
            options = teacher.models[which]["_options_labels"]
            teacher.set(which, index=["(1 student)" in option for option in options].index(True))
            with suppress(ConnectionError):
                for label in labels:
                    teacher.click(label)

        among_classes("Start a new class")
        assert "Join code" in ana.get("/student")[1]
        among_classes("Open")
        assert "Right!" in ana.open().text()
        with closing(sqlite3.connect(first)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (2,)
        among_classes("Delete", "Delete it for good")
        assert not list(first.parent.glob(f"{first.stem}*"))


def test_marks_join_the_phones_with_a_dropped_file_and_her_own_marking(server, teacher):
    ana = Phone(server).join("Ana")
    ana.answer("3a", "32")
    ana.answer("3why", "It is an average.")
    teacher.click("Written answers")
    teacher.await_text("Still to mark: 1")
    teacher.click("2")
    teacher.click("Marks")
    [tray] = teacher.lines("picker")
    teacher.tell(tray, {"name": "paper.csv", "last": True}, b"student,question,value\nBen,3a,40\n")

    def exported():
        teacher.open("/teacher").click("Marks")
        teacher.click("Download marks (.csv)")
        sheet = b64decode(re.findall(rb"base64,([\w+/=]+)", b"".join(teacher.heard))[-1])
        rows = csv.DictReader(sheet.decode("utf-8-sig").splitlines())
        return [(row["student"], row["3a"], row["3why mark"], row["total"]) for row in rows]

    server.kill()
    server.start()
    assert exported() == [("Ana", "1", "2", "3"), ("Ben", "0", "", "0")]
    assert re.search(r"Ana ✓ [– ]+2 [– ]*3 Ben", teacher.text())
    teacher.click("Take this file out")
    teacher.click("Undo")
    assert exported() == [("Ana", "1", "2", "3"), ("Ben", "0", "", "0")]
    teacher.click("Take this file out")
    ana.open().answer("3why", "Words that she has not read.")
    assert exported() == [("Ana", "1", "", "1")]


def test_her_own_homework_runs_on_the_phones_and_is_there_for_the_next_class(server, teacher):
    teacher.click("Your own lesson")
    teacher.click("Make homework")
    teacher.click("Give it to the class now")
    ana = Phone(server).join("Ana")
    ana.see_every_part()
    classes = (css for model in ana.models.values() for css in model.get("_dom_classes", ()))
    question = min(css for css in classes if "rx-question-" in css).rpartition("-")[2]
    ana.answer(question, "7%")
    teacher.open("/teacher").click(f"Exercise 1 ({question}) · 1")
    assert "0.07 ×1" in teacher.text()
    teacher.click(f"Reveal the answer, and close {question}")
    ana.await_text("The answer is")
    for tab in "Trials", "Written answers", "Marks", "Plan", "Classes":
        teacher.click(tab)
        assert '<p role="alert">' not in teacher.html()
    with suppress(ConnectionError):
        teacher.click("Start a new class")
    teacher.open("/teacher").choose("Lesson", f"Homework: Chance and counting ({question[:3]})")


def test_what_is_revealed_belongs_to_its_lesson_and_not_to_her_copy(server, teacher):
    teacher.click("Exercise 3a · 0")
    teacher.click("Reveal the answer, and close 3a")
    teacher.click("Your own lesson")
    teacher.choose("Start from", "Lesson 3: Expected value and when to stop")
    teacher.click("Make a copy")
    teacher.click("Give it to the class now")
    ana = Phone(server).join("Ana")
    ana.answer("3a", "32")
    assert "Right!" in ana.text()
    assert "The answer is" not in ana.text()
    teacher.open("/teacher").set(teacher.find(description="Lesson"), index=2)
    assert "The answer is 32" in ana.open().text()


def test_marks_follow_a_corrected_key_but_a_new_question_waits(tmp_path):
    def lesson(*answers):
        asked = [
            {"kind": "number", "id": f"q{n}", "ask": "How many?", "answer": answer}
            for n, answer in enumerate(answers, 1)
        ]
        return Draft({"format": 1, "number": 501, "title": "Mine", "based_on": 1, "part": asked})

    with closing(School(tmp_path)) as school:
        editor = Attendee(school.classroom).store
        editor.keep({f"{KEPT}501": lesson("7").text})
        school.classroom.turn_to(501, lesson("7").text)
        sign = school.classroom.keys_sign
        editor.keep({f"{KEPT}501": lesson("7", "9").text})
        assert school.classroom.keys_sign == sign
        editor.keep({f"{KEPT}501": lesson("8", "9").text})
        assert school.classroom.keys_sign != sign
    with closing(School(tmp_path)) as later:
        for classroom in school.classroom, later.classroom:
            assert [one.answer for one in classroom.lesson.exercises] == [8]
