"""All the open pages, kept up to date with the class."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup
from tornado.ioloop import IOLoop

from rules_explorer.live.guest import Guest
from rules_explorer.live.host import frame
from rules_explorer.live.host.limits import Allowance
from rules_explorer.live.host.page import Page
from rules_explorer.live.school import School
from rules_kernel.text import Text

BEAT = 0.2  # seconds. All that changes within one reaches a page as one refresh.
TIME_TO_CONNECT = 180
Contents = Callable[[], tuple[Text | str, Iterable[Markup]]]  # a title, and the cells


class Opened(NamedTuple):
    page: Page
    cookie: str  # that it was opened with
    at: float


class Pages:
    def __init__(self, school: School) -> None:
        self.school = school
        self.open: dict[str, Opened] = {}
        self.wrong_codes = Allowance(10, 60)  # by address
        self.joins = Allowance(400, 600)  # by address, which a router may give to a whole room
        self.loads = Allowance(20, 60)  # by student

    def of(self, cookie: str) -> list[Page]:
        return [opened.page for opened in self.open.values() if opened.cookie == cookie]

    async def make(self, guest: Guest, cookie: str, contents: Contents) -> str:
        if guest.student:  # one each, so that no stale page can overwrite an answer
            await asyncio.gather(*map(self.close, self.of(cookie)))
        page = Page(guest)
        self.open[page.id] = Opened(page, cookie, time.monotonic())
        return await page.run(lambda: frame.page(page.id, *contents()))

    async def close(self, page: Page) -> None:
        self.open.pop(page.id, None)
        await page.close()

    def beat(self) -> None:
        classroom, here = self.school.classroom, set()
        for page, cookie, at in list(self.open.values()):
            student = page.guest.student
            is_shut_out = student and classroom.holder_of(cookie) is not student
            never_came = not page.write and time.monotonic() - at > TIME_TO_CONNECT
            if is_shut_out or never_came or page.guest.classroom is not classroom:
                IOLoop.current().add_callback(self.close, page)
                continue
            here.add(student)
            if page.write and not page.is_busy and page.guest.is_behind():
                IOLoop.current().add_callback(page.run, page.guest.catch_up)
        for student in classroom.students.values():
            if student.is_here != (student in here):
                student.is_here = student in here
                classroom.news["presence"] += 1
