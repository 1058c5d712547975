"""A live class in Persian, served by Windows's own Python. .ci/windows runs it."""

import base64
import io
import os
import re
import socket
import subprocess
import time

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.lesson import card
from tests.browser.test_live_class import Student
from tests.support.live import LiveClass
from tests.support.phone import Phone

pytestmark = [
    pytest.mark.slow,
    pytest.mark.windows,
    pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="Run .ci/windows for these."),
]
# Before the sockets are watched, one has time to close, and a file takes over its handle.
WATCHES_LATE = """
import contextlib, select, sys, time
watch = select.select
def watch_late(*sockets):
    time.sleep(0.05)
    with contextlib.ExitStack() as files:
        for _ in range(30):
            files.enter_context(open(sys.executable, "rb"))
        return watch(*sockets)
select.select = watch_late
"""


class OnWindows(LiveClass):
    def launch(self, log):
        """Under Wine, Python wants pipes as its standard streams."""
        command = ["wine", os.environ["WINDOWS_PYTHON"], *self.arguments[1:]]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        server = subprocess.Popen(command, cwd=self.log.parent, **pipes)
        subprocess.Popen(["cat"], stdin=server.stdout, stdout=log)
        return server


def diagrams(live):
    page = Phone(live).join("مینا", language="fa").page
    found = re.findall(r'src="data:image/png;base64,([^"]+)"', page)
    return [Image.open(io.BytesIO(base64.b64decode(one))).convert("L") for one in found]


def test_a_class_still_answers_after_a_connection_closes_at_a_bad_moment(tmp_path):
    with OnWindows(tmp_path, first=WATCHES_LATE) as live:
        for _visit in range(4):
            with socket.create_connection(("127.0.0.1", live.port), timeout=20) as connection:
                time.sleep(0.5)  # so that the server watches it before it asks
                connection.sendall(b"GET /nothing HTTP/1.0\r\n\r\n")
                assert b"404" in connection.makefile("rb").read()
            time.sleep(0.5)


def test_a_persian_lesson_is_served_from_windows_and_outlasts_a_kill(browser, page, tmp_path):
    (home := tmp_path / "مریم").mkdir()
    with OnWindows(home, "--lesson=2") as live, LiveClass(tmp_path, "--lesson=2") as here:
        pairs = list(zip(diagrams(live), diagrams(here), strict=True))
        assert pairs
        for theirs, ours in pairs:
            assert ImageStat.Stat(ImageChops.difference(theirs, ours)).mean[0] < 0.2

        page.goto(live.teacher)
        sima = Student(browser, live, "سیما", "fa")
        sima.answer("2a", "۲/۳", "✓")
        expect(page.get_by_role("button", name="Exercise 1 (2a) · 1")).to_be_visible()
        live.kill()
        with sima.page.expect_navigation(wait_until="commit", timeout=120_000):
            live.start()
        expect(card(sima.page, "2a")).to_contain_text("✓")
        expect(page.locator(".rx-roster")).to_contain_text("سیما")
        assert "Traceback" not in live.log.read_text("utf-8")
        sima.page.context.close()
