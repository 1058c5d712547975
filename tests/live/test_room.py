"""A whole room, under a Mac's limit on open files and Windows's on sockets, and under load."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from rules_explorer.course.markbook.book import MOST_STUDENTS
from rules_explorer.live.school import School
from rules_explorer.serve.open_files import allow_more_open_files
from tests.support.live import LiveClass
from tests.support.phone import Phone

resource = pytest.importorskip("resource")
# As with python.org's build for Windows, the loop dies if it is given a 513th socket to watch.
WATCHES_512 = """
import os, selectors
class Limited(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            os._exit(99)
        return super().select(timeout)
selectors.DefaultSelector = Limited
"""


def open_files(soft, hard=None):
    hard = hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


class Browser(Phone):
    """Holds seven sockets and closes none: its page's, five that fetched a file, and a spare."""

    def arrive(self, name):
        self.held = [socket.create_connection(("127.0.0.1", self.live.port))]
        for _file in range(5):
            self.held.append(fetching := HTTPConnection("127.0.0.1", self.live.port, timeout=120))
            fetching.request("GET", "/voila/static/theme-light.css")
        self.join(name).heard.clear()
        return self


def fill(live, count):
    allow_more_open_files()
    with ThreadPoolExecutor(30) as threads:
        return list(threads.map(lambda n: Browser(live).arrive(f"Student {n}"), range(count)))


def everyone_answers(live, phones):
    for phone in phones:
        phone.answer("3a", "32")
    Phone(live).open(live.teacher).await_text(f"Here: {len(phones)} of {len(phones)}")
    live.kill()
    with closing(School(live.folder)) as school:
        assert [row.value for row in school.classroom.markbook.attempts] == [32] * len(phones)
    assert "Traceback" not in live.log.read_text("utf-8")


@pytest.mark.slow
def test_300_phones_when_the_command_starts_with_256_open_files(tmp_path):
    with LiveClass(tmp_path, "--lesson=3", first=open_files(256)) as live:
        everyone_answers(live, fill(live, 300))


@pytest.mark.slow
def test_a_full_class_fits_in_512_sockets_and_the_next_phone_is_refused(tmp_path):
    with LiveClass(tmp_path, "--lesson=3", first=WATCHES_512) as live:
        phones = fill(live, MOST_STUDENTS)
        assert "The class is full" in Phone(live).get("/", name="Late", code=live.code)[1]
        everyone_answers(live, phones)


def test_where_fewer_fit_a_phone_is_refused_until_one_leaves(tmp_path):
    with LiveClass(tmp_path, "--lesson=3", first=open_files(104, 104)) as live:
        leaver, *phones = fill(live, 8)
        full = "this computer can serve 8 phones at once"
        assert full in Phone(live).get("/", name="Late", code=live.code)[1]
        phones[0].open()
        leaver.socket.close()
        Phone(live).open(live.teacher).await_text("Here: 7 of 8")
        Phone(live).join("Late").answer("3a", "32")
        assert full in leaver.get("/student")[1]
        phones[0].answer("3a", "32")
        assert "Right!" in phones[0].text()


def test_the_app_gets_more_open_files_too(tmp_path):
    code = f"""{open_files(256)}
import os, rules_explorer.serve.launch as launch
os.execv = lambda *_: print(resource.getrlimit(resource.RLIMIT_NOFILE)[0]) or exit()
launch.serve("app", launch.Path("lessons"), [])"""
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert int(done.stdout.split()[-1]) > 1000


def test_a_page_that_waits_for_its_tournament_shows_progress_and_still_follows(server, teacher):
    teacher.choose("Lesson", "Lesson 7: Is my strategy really better?")
    phones = [Phone(server).join(f"Student {n}") for n in range(6)]
    for phone in phones:
        phone.see_every_part()
    teacher.open("/teacher")
    for phone in phones:
        phone.click("Play 400 games")
        phone.click("Play 400 games")
        assert "<progress" in phone.html()
    teacher.click("Pause everyone")
    for phone in phones:
        phone.await_text("Verdict 60 60")
        heard = b"".join(phone.heard)
        assert heard.index(b"Paused. Look up") < heard.index(b"<bdi>60</bdi></td><td><bdi>60")
        assert phone.text().count(" 60 60 ") == 1
        assert "<progress" not in phone.html()
