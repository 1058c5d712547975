"""Running a live class, and taking part in it."""

import re
import subprocess
import sys
import time

from playwright.sync_api import expect

from tests.browser.programs import free_port


class LiveClass:
    """`rules-explorer class` on loopback. After `kill`, `start` brings it back.

    `first` is Python for the server to run before it starts.
    """

    def __init__(self, home, *options, first=""):
        self.folder, self.log, self.port = home / "lessons", home / "class.log", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        code = f"{first}\nimport rules_explorer.__main__"
        self.arguments = [sys.executable, "-c", code, "class", "--no-browser", *options]
        self.arguments += ["--host=127.0.0.1", f"--port={self.port}", f"--folder={self.folder}"]

    def start(self):
        with self.log.open("w") as log:
            self.process = self.launch(log)
        for _attempt in range(600):
            if found := re.search(
                r"Teacher: (\S+)\nStudents: (\S+)\n", self.log.read_text("utf-8")
            ):
                self.teacher, self.students = found.groups()
                self.code = self.students.rpartition("=")[2]
                return self
            assert self.process.poll() is None, self.log.read_text("utf-8")
            time.sleep(0.1)
        self.kill()
        raise TimeoutError(self.log.read_text("utf-8"))

    def stop(self):
        """As Ctrl+C does."""
        self.process.terminate()
        self.process.wait(60)

    def launch(self, log):
        return subprocess.Popen(self.arguments, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait(60)

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()


def join(page, live, name):
    page.goto(live.students)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".rx[lang]").first).to_be_attached()
