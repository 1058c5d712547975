"""A card says "Saved" only after the commit, and a class is one whole file."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from rules_explorer.cli import main
from rules_explorer.course.markbook.records import Student
from rules_explorer.live.school import School
from tests.support.live import LiveClass
from tests.support.phone import Phone


@pytest.fixture
def live(tmp_path):
    with LiveClass(tmp_path, "--lesson=3") as live:
        yield live
    assert "Traceback" not in live.log.read_text("utf-8")


def file_of(live):
    return next((live.folder / "classes").glob("*.sqlite"))


def answers_in_a_copy(live, folder):
    (folder / "classes").mkdir(parents=True)
    shutil.copy(file_of(live), folder / "classes")
    with closing(School(folder)) as school:
        return {row.question: row.value for row in school.classroom.markbook.attempts}


@contextmanager
def full_disk(live):
    if not hasattr(psutil, "RLIMIT_FSIZE"):  # another program's lock is refused in the same way
        with closing(sqlite3.connect(file_of(live))) as database:
            database.execute("BEGIN IMMEDIATE")
            yield
        return
    server = psutil.Process(live.process.pid)
    server.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
    yield
    server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP", "SIGTERM"])
def test_a_copy_of_the_one_file_is_whole_however_the_command_ended(live, ending, tmp_path):
    if not hasattr(signal, ending):
        pytest.skip("Windows ends a command in one way.")
    Phone(live).join("Ana").answer("3a", "32")
    live.process.send_signal(getattr(signal, ending))
    status = live.process.wait(60)
    assert status == 0 or ending == "SIGKILL" or os.name == "nt"
    assert answers_in_a_copy(live, tmp_path / "copy") == {"3a": 32}
    assert not [*file_of(live).parent.glob("*-wal"), *file_of(live).parent.glob("*-journal")]


def test_what_a_full_disk_refuses_is_marked_and_is_saved_once_there_is_room(live, tmp_path):
    teacher, ana, ben = Phone(live).open(live.teacher), *(Phone(live).join(n) for n in "AB")
    with full_disk(live):
        ana.answer("3a", "32")
        ana.answer("3why", "It is an average.")
        ben.answer("3b", "7")
        ben.socket.close()  # nobody is there to send it again
        for _before_and_after_a_reload in range(2):
            assert ana.text().count("Not saved yet") == 2
            assert "Right!" not in ana.text()
            assert "Saved:" not in ana.text()
            ana.open()
        teacher.await_text("Not saved: this computer cannot store")
    ana.await_text("Saved: It is an average.")
    assert "Right!" in ana.text()
    assert "Not saved" not in ana.text()
    teacher.await_text("Not saved", shown=False)
    live.kill()
    assert answers_in_a_copy(live, tmp_path / "copy").keys() == {"3a", "3b", "3why"}


def test_what_arrives_during_the_try_that_succeeds_is_not_forgotten(tmp_path):
    with closing(School(tmp_path)) as school:
        database = school.classroom.database
        ana, ben = (Student.new(name, "en") for name in ("Ana", "Ben"))
        database.refusal = "database is locked"
        database.write([ana], [])
        database._connection.set_trace_callback(lambda _statement: database.write([ben], []))
        school.commit()
        database._connection.set_trace_callback(None)
        assert school.refusal  # which is what makes the server try again
        school.commit()
        assert (database.read(Student), school.refusal) == ([ana, ben], "")


def test_a_lesson_changes_whole_on_a_full_disk(live):
    teacher, ana = Phone(live).open(live.teacher), Phone(live).join("Ana")
    teacher.click("Trials")
    with full_disk(live):
        teacher.choose("Lesson", "Lesson 1: Chance and counting")
        teacher.open("/teacher").await_text("Not saved")
        assert "Lesson 1: Chance" in ana.open().page
    teacher.await_text("Not saved", shown=False)
    live.kill()
    with closing(School(live.folder)) as school:
        assert school.classroom.lesson.number == 1


def sent(phone, question, typed, at):
    """Arrive as a browser does that had Save pressed while the server was away."""
    work = f"course/3/{next(iter(phone.cookies)).value.partition('.')[0]}"
    kept = {f"{work}/{kind}/{question}": [at, typed] for kind in ("typed", "sent")}
    phone.open()
    line = next(model["line"] for model in phone.models.values() if "line" in model)
    phone.tell(
        line,
        {"type": "arrived", "address": phone.live.url, "tab": {}, "carriesOn": True, "kept": kept},
    )


def test_an_answer_sent_to_a_stopped_server_is_handed_in_once(live, tmp_path):
    ana = Phone(live).join("Ana")
    sent(ana, "3a", "40", at=9e12)  # her clock is far ahead
    assert "The devils count too" in ana.text()
    ana.answer("3a", "32")
    sent(ana, "3a", "40", at=9e12)
    live.kill()
    assert answers_in_a_copy(live, tmp_path / "copy") == {"3a": 32}


def test_an_answer_that_comes_after_the_reveal_does_not_count(live, tmp_path):
    teacher, ana = Phone(live).open(live.teacher), Phone(live).join("Ana")
    teacher.click("Exercise 3a · 0")
    teacher.click("Reveal the answer, and close 3a")
    sent(ana, "3a", "32", at=1)
    teacher.click("Hide the answer again")
    sent(ana, "3a", "32", at=1)
    live.kill()
    assert answers_in_a_copy(live, tmp_path / "copy") == {}


def test_a_second_server_is_refused_until_the_first_has_ended(live, capsys):
    options = ["class", "--no-browser", "--host=127.0.0.1", "--port=0", f"--folder={live.folder}"]
    assert main(options) == 2
    assert "A class is running already" in capsys.readouterr().err
    code = live.code
    live.kill()
    assert live.start().code == code
