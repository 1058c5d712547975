from contextlib import suppress

import pytest

from tests.support.live import LiveClass
from tests.support.phone import Phone


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with LiveClass(tmp_path_factory.mktemp("class")) as server:
        yield server


@pytest.fixture
def teacher(server):
    """At a new class, in lesson 3."""
    teacher = Phone(server).open(server.teacher)
    teacher.click("Classes")
    with suppress(ConnectionError):  # her page is closed with the class
        teacher.click("Start a new class")
    lesson = teacher.open("/teacher").find(description="Lesson")
    teacher.set(lesson, index=2)
    server.code = teacher.open("/teacher").text().partition("Join code ")[2].split()[0]
    yield teacher
    assert "Traceback" not in server.log.read_text("utf-8")
