"""All the open pages, kept up to date with the class."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup
from tornado.ioloop import IOLoop

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.host import frame
from rules_explorer.live.host.limits import Allowance
from rules_explorer.live.host.page import Page
from rules_explorer.live.school import School
from rules_kernel import RulesError
from rules_kernel.text import Text, _

BEAT = 0.2  # seconds. All that changes within one reaches a page as one refresh.
TIME_TO_CONNECT = 180
SECONDS_BETWEEN_TRIES = 1  # to store what the disk refused
Contents = Callable[[], tuple[Text | str, Iterable[Markup]]]  # a title, and the cells


class Opened(NamedTuple):
    page: Page
    cookie: str  # that it was opened with
    at: float


class Pages:
    def __init__(self, school: School, most_phones: int) -> None:
        self.school, self.most_phones = school, most_phones
        self.open: dict[str, Opened] = {}
        self.wrong_codes = Allowance(10, 60)  # by address
        self.peeks = Allowance(10, 60)  # wrong codes in a link, by address
        self.wrong_passes = Allowance(5, 600)  # by student
        self.joins = Allowance(1200, 600)  # by address, which a router may give to a whole room
        self.loads = Allowance(20, 60)  # by student

    def of(self, student: str) -> list[Page]:
        pages = (opened.page for opened in self.open.values())
        return [
            page
            for page in pages
            if page.attendee.is_student and page.attendee.locker.owner == student
        ]

    def check_room_for(self, student: Student | None) -> None:
        """Raise if this computer cannot hold one more phone. None stands for a new student."""
        attendees = (opened.page.attendee for opened in self.open.values())
        here = {attendee.locker.owner for attendee in attendees if attendee.is_student}
        if len(here - {student.id if student else ""}) >= self.most_phones:
            reason = _("The room is full: this computer can serve {most} phones at once.")
            raise RulesError(reason.fill(most=self.most_phones))

    async def make(self, attendee: Attendee, cookie: str, contents: Contents) -> str:
        if attendee.student:  # one each, so that no stale page can overwrite an answer
            await asyncio.gather(*map(self.close, self.of(attendee.student.id)))
        page = Page(attendee)
        self.open[page.id] = Opened(page, cookie, time.monotonic())
        return await page.run(lambda: frame.page(page.id, *contents()))

    async def close(self, page: Page) -> None:
        self.open.pop(page.id, None)
        await page.close()

    async def close_all(self) -> None:
        await asyncio.gather(*(self.close(opened.page) for opened in list(self.open.values())))
        await asyncio.sleep(BEAT)  # for the phones to say goodbye

    async def keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
            self.school.note_lesson(True)
            if self.school.refusal:
                await asyncio.to_thread(self.school.commit)

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(BEAT)  # by the loop's clock, which nobody can put back
            IOLoop.current().add_callback(self._beat)  # which logs a failure, and goes on

    def _beat(self) -> None:
        classroom, here = self.school.classroom, set()
        for page, cookie, at in list(self.open.values()):
            is_shut_out = page.attendee.is_student and not classroom.entrance.holder_of(cookie)
            never_came = not page.write and time.monotonic() - at > TIME_TO_CONNECT
            if is_shut_out or never_came or page.attendee.classroom is not classroom:
                IOLoop.current().add_callback(self.close, page)
                continue
            if page.attendee.is_student:
                here.add(page.attendee.locker.owner)
            page.keep_up()
        if here != classroom.present:
            classroom.present = frozenset(here)
            self.school.is_chosen |= bool(here)  # its students have come back after a restart
