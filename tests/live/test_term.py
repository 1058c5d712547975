"""Classes that last: choosing one, its markbook and its files, and a backup of them all."""

import io
import json
import os
import re
import shutil
import time
import zipfile
from base64 import b64decode
from contextlib import closing, suppress
from datetime import date

import openpyxl
import pytest

from rules_explorer.cli import main
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.course.own.deleted import DELETED, deleted_numbers
from rules_explorer.course.own.draft import KEPT, Draft, kept_drafts
from rules_explorer.live import backup
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.school import IN_A_LESSON, School
from rules_explorer.ui.page.folder import Entry
from rules_kernel import RulesError
from tests.live.test_migration import BUSY, EXPECTED
from tests.support.live import LiveClass
from tests.support.phone import Phone

OUT_OF = {
    n: len(find_lesson(n).marked) + sum(len(one.scheme) for one in find_lesson(n).questions)
    for n in (1, 3)
}


@pytest.fixture
def marks(capsys):
    def printed(folder, *options):
        assert main(["marks", f"--folder={folder}", "--json", *options]) == 0
        rows = json.loads(capsys.readouterr().out)
        assert all(row["out_of"] == OUT_OF.get(row["lesson"], row["out_of"]) for row in rows)
        return {(row["class"], row["student"], row["lesson"]): row["score"] for row in rows}

    return printed


def downloaded(teacher, label):
    teacher.click(label)
    name, content = re.findall(
        rb'download=\\"(.+?)\\".+?base64,([\w+/=]+)', b"".join(teacher.heard)
    )[-1]
    return json.loads(b'"%s"' % name), b64decode(content)


def test_she_chooses_her_class_unless_a_lesson_was_cut_off(tmp_path, marks):
    with LiveClass(tmp_path, "--lesson=3") as live:
        ana, morning = Phone(live).join("Ana"), live.code
        ana.answer("3a", "32")
        live.kill()
        assert "My class" in Phone(live.start()).open(live.teacher).text()
        live.stop()
        if os.name == "nt":  # which has no gentle way for a test to stop it
            (live.folder / "classes" / IN_A_LESSON).unlink()

        teacher = Phone(live.start())
        assert (
            "Which class are you teaching?" in teacher.get(live.teacher.removeprefix(live.url))[1]
        )
        assert "already" in teacher.get("/classes", name="my  class")[1]
        assert "9B" in teacher.open("/classes", name="9B").text()
        afternoon = teacher.text().partition("Join code ")[2].split()[0]
        assert Phone(live).get("/", name="Ben", code=morning)[0] == 403
        assert "The answer is" not in Phone(live).join("Ben", afternoon).text()
        assert marks(live.folder) == {("My class", "Ana", 3): 1, ("9B", "Ben", 3): None}
        assert list(marks(live.folder, "--class=9b")) == [("9B", "Ben", 3)]


def test_phones_carry_on_after_a_stop_and_then_so_does_her_open_page(tmp_path):
    with LiveClass(tmp_path, "--lesson=3") as live:
        teacher, ana = Phone(live).open(live.teacher), Phone(live).join("Ana")
        live.stop()
        (live.folder / "classes" / IN_A_LESSON).unlink(missing_ok=True)
        live.start()
        assert live.code not in teacher.get("/projector")[1]
        ana.open().await_text("Ana's work")
        assert any("kernelId" in teacher.get("/teacher")[1] for _try in range(2000))


def test_a_cut_off_lesson_is_not_carried_on_next_week_and_a_class_can_be_named(tmp_path):
    with closing(School(tmp_path, "9A")) as school:
        school.classroom.entrance.join("Ana", "en", True)
    os.utime(school.classes.path / IN_A_LESSON, (1e9, 1e9))
    for title, is_chosen, students in ("", False, 1), ("9B", True, 0), ("۹a", True, 1):
        with closing(School(tmp_path, title)) as school:
            assert (school.is_chosen, len(school.classroom.markbook.names())) == (
                is_chosen,
                students,
            )


def test_the_markbook_has_every_lesson_and_her_own_marks(server, teacher, marks):
    teacher.click("Classes")
    teacher.set(teacher.find(description="This class"), value="=9/A <b>")
    teacher.click("Rename the class")
    ana, _ben = Phone(server).join("Ana"), Phone(server).join("Ben")
    ana.answer("3a", "40")
    ana.answer("3why", "It is an average.")
    teacher.choose("Lesson", "Lesson 1: Chance and counting")
    ana.open().answer("1a", "3/16")

    teacher.open("/teacher").choose("Results of", str(find_lesson(3).heading))
    teacher.click("Written answers")
    teacher.set(teacher.find(description="Comment"), value="Say <i>why</i>.")
    teacher.click("2")
    teacher.choose("Question", "Exercise 3a")
    teacher.set(teacher.find(tooltip="Use an earlier comment"), index=1)
    teacher.click("1")
    assert "<rx-reload" not in ana.html()
    teacher.click("Markbook")
    total = OUT_OF[1] + OUT_OF[3]
    assert f"Ana 3/{OUT_OF[3]} 1/{OUT_OF[1]} 4/{total} Ben – – 0/{total}" in teacher.text()
    assert list(marks(server.folder, "--class==9/A <b>").values()) == [3, 1, None, None]

    name, content = downloaded(teacher, "Download the markbook (.xlsx)")
    assert name == f"9 A b {date.today()}.xlsx"
    totals, third, _first = openpyxl.load_workbook(io.BytesIO(content)).worksheets
    assert list(totals.values)[2:] == [("Ana", 3, 1, 4), ("Ben", None, None, 0)]
    assert list(third.values)[1][-1] == "3a: Say <i>why</i>.\n3why: Say <i>why</i>."
    english = downloaded(teacher, "Reports to print")[1].decode()
    assert (english.count("<article>"), english.count("Say &lt;i&gt;why")) == (2, 2)
    assert 'dir="rtl"' in downloaded(teacher, "Reports in فارسی")[1].decode()

    teacher.click("Written answers")
    teacher.click("Mark it by the key again")
    assert next(iter(marks(server.folder, "--class==9/A <b>").values())) == 2


def test_work_moves_to_the_class_that_it_belongs_to_and_back(tmp_path, marks):
    with closing(School(tmp_path / "lessons", "9B")) as school:
        school.classroom.entrance.join("Ben", "en", True)
    with LiveClass(tmp_path, "--lesson=3", "--class=9A") as live:
        for name in "Ben", "Cy":
            Phone(live).join(name).answer("3a", "32")
        before, teacher = marks(live.folder), Phone(live).open(live.teacher)
        teacher.click("Students")
        for name in "Ben", "Cy":
            teacher.choose("Student", name)
            teacher.click("Move the work")
        assert marks(live.folder) == {("9B", "Ben", 3): 1, ("9B", "Cy", 3): 1}
        teacher.click("Undo")
        assert marks(live.folder) == {("9B", "Ben", 3): 1, ("9A", "Cy", 3): 1}
        assert before.keys() == {("9A", "Ben", 3), ("9A", "Cy", 3)}


def test_a_dropped_row_counts_once_and_joins_the_student_of_its_name(tmp_path):
    with closing(School(tmp_path)) as school:
        classroom = school.classroom
        classroom.entrance.join("Ana Roe", "en", True)
        classroom.turn_to(501, Draft.copy_of(3, 501).text)
        for number in 3, 501:
            classroom.markbook.note_had(number)
        sheet = b"student,question,value,work\nana roe,3a,32,bcdfghjk\nZed,3a,32,\n"
        classroom.markbook.add_file(DroppedFile("home.csv", sheet, lesson=3))
        found = [(r["student"], r["lesson"], r["score"]) for r in classroom.term().records()]
        assert found == [
            (name, *score) for name in ("Ana Roe", "Zed") for score in ((3, 1), (501, None))
        ]


def test_marks_reads_a_released_class_and_changes_no_file(tmp_path, marks, capsys):
    classes = shutil.copytree(BUSY, tmp_path / "classes", copy_function=shutil.copyfile)
    found = marks(tmp_path)
    assert {name: found["Year 9", name, 501] for name in EXPECTED["totals"]} == EXPECTED["totals"]
    assert (classes / "teacher.db").read_bytes() == (BUSY / "teacher.db").read_bytes()
    assert main(["marks", f"--folder={tmp_path}"]) == 0
    assert re.search(r"1/\d+ +4/5 +5/\d+  Sam\n", capsys.readouterr().out)
    for options, why in (
        ([f"--folder={tmp_path}", "--class=Yeer 9"], "“Year 9”"),
        (["--folder=x"], "no class"),
    ):
        assert main(["marks", *options]) == 2
        assert why in capsys.readouterr().err


def test_a_backup_restores_everything_and_replaces_nothing(tmp_path, marks):
    with closing(School(tmp_path / "old", "9A", 3)) as old:
        old.classroom.entrance.join("Ana", "en", True)
        Attendee(old.classroom).store.keep({f"{KEPT}501": Draft.copy_of(3, 501).text})
        content = backup.back_up(old.classes)
    assert old.secret.encode() not in b"".join(
        map((z := zipfile.ZipFile(io.BytesIO(content))).read, z.namelist())
    )
    with LiveClass(tmp_path) as live:
        teacher = Phone(live).open(live.teacher)
        teacher.click("Classes")
        for told in "Restored: 9A", "already":
            teacher.tell(teacher.lines("picker")[-1], {"name": "b.zip", "last": True}, content)
            assert told in teacher.text()
        assert marks(live.folder) == marks(tmp_path / "old") == {("9A", "Ana", 3): None}
        with suppress(ConnectionError):
            teacher.open("/teacher").choose("Lesson", f"{find_lesson(3).title} (501)")
    with closing(School(tmp_path / "old", "9A")) as old:
        old.classroom.entrance.join("Ben", "en", True)
        assert backup.restore(content, old.classes, old.teacher) == ([], [])
        newer = backup.back_up(old.classes)
    with closing(School(live.folder)) as new:
        order = new.classes.ids()
        [told], _faults = backup.restore(newer, new.classes, new.teacher)
        assert "may be older. It is restored as 9A (2)" in str(told)
        assert [one.title for one in new.classes.listings()][len(order) :] == ["9A (2)"]
        for bad in b"", content[:-40], newer.replace(b"teacher.db", b"../../x.db"):
            with pytest.raises(RulesError, match="not a backup"):
                backup.restore(bad, new.classes, new.teacher)


def her_titles(school):
    store = Attendee(school.classroom).store
    store.take(school.teacher.entries, is_news=False)
    drafts = kept_drafts(store)
    return {n: drafts[n].lesson.title for n in drafts.keys() - deleted_numbers(store)}


@pytest.mark.parametrize("there", ["kept", "changed", "deleted"])
@pytest.mark.parametrize("here", ["kept", "changed", "deleted"])
def test_a_backup_takes_no_lesson_away_and_adds_each_once(tmp_path, here, there):
    first = Draft.copy_of(3, 501).but(title="kept")
    with closing(School(tmp_path / "a")) as school, closing(School(tmp_path / "b")) as other:
        for one, done, title in (school, here, "here"), (other, there, "there"):
            one.classroom.keep_for_her(first.but(title=title) if done == "changed" else first)
            if done == "deleted":
                one.teacher.write({f"{DELETED}501": Entry(time.time() * 1000, True)})
        before, content = her_titles(school), backup.back_up(other.classes)
        backup.restore(content, school.classes, school.teacher)
        after = her_titles(school)
        assert before.items() <= after.items()
        assert sorted(after.values()) == sorted({*before.values(), *her_titles(other).values()})
        assert backup.restore(content, school.classes, school.teacher) == ([], [])
        assert her_titles(school) == after


def test_a_backup_that_was_unzipped_and_zipped_again_is_restored(tmp_path, marks):
    with closing(School(tmp_path / "old", "9A", 3)) as old:
        old.classroom.entrance.join("Ana", "en", True)
        zipfile.ZipFile(io.BytesIO(backup.back_up(old.classes))).extractall(tmp_path / "backup")
    again = shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path, "backup")
    with zipfile.ZipFile(again, "a") as archive:
        archive.writestr("__MACOSX/backup/._teacher.db", b"\0\5\26\7")
    with closing(School(tmp_path / "new")) as new:
        backup.restore((tmp_path / "again.zip").read_bytes(), new.classes, new.teacher)
    assert marks(tmp_path / "new") == {("9A", "Ana", 3): None}


def test_the_workbook_says_that_marking_is_unfinished(server, teacher):
    ana = Phone(server).join("Ana")
    ana.see_every_part()
    ana.answer("3why", "Because the coals differ.")
    teacher.click("Markbook")
    _name, content = downloaded(teacher, "Download the markbook (.xlsx)")
    totals = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]
    assert [cells[-1] for cells in totals.values] == ["Answers still to mark", None, 1]


def test_phones_still_follow_while_her_editor_is_open(tmp_path):
    with LiveClass(tmp_path, "--lesson=3") as live:
        teacher = Phone(live).open(live.teacher)
        teacher.click("Your own lesson")
        Phone(live).join("Ana").await_text("Ana's work")
        time.sleep(1)  # for beats in which nothing has changed
        teacher.await_text("Here: 1 of 1")
        assert "Traceback" not in live.log.read_text("utf-8")


def test_a_lesson_that_nobody_worked_on_lowers_no_total(server, teacher):
    ana = Phone(server).join("Ana")
    teacher.choose("Lesson", "Lesson 1: Chance and counting")
    ana.open().answer("1a", "3/16")
    teacher.open("/teacher").click("Markbook")
    assert f"Ana – 1/{OUT_OF[1]} 1/{OUT_OF[1]}" in teacher.text()
    _name, content = downloaded(teacher, "Download the markbook (.xlsx)")
    totals = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]
    assert list(totals.values)[1:] == [("Out of", None, OUT_OF[1], OUT_OF[1]), ("Ana", None, 1, 1)]
    report = downloaded(teacher, "Reports to print")[1].decode()
    assert "for 1 of 1 lessons" in report
    assert "Nothing was handed in" not in report
