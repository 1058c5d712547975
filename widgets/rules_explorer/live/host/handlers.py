"""Every address that the class's server answers, and who may ask for it."""

import asyncio
import gzip
import mimetypes
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from rules_explorer.course.markbook.records import Student
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.live import backup
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.host import contents, door, forms, frame
from rules_explorer.live.host.base import COOKIE, TEACHER, TOO_MANY_TRIES, Handler
from rules_explorer.live.host.limits import Allowance
from rules_explorer.live.host.page import Page, deserialize
from rules_explorer.live.locker import MOST_BYTES as MOST_WORK
from rules_kernel import RulesError, languages
from rules_kernel.text import Text, _

MOST_MESSAGE_BYTES = 2 * MOST_WORK  # a page begins by saying all that its browser has kept
MOST_MESSAGES = 1_000, 20  # at once, and in how many seconds they grow back
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise


class StudentsPage(Handler):
    async def get(self) -> None:
        if not (student := self.student):
            return self.redirect("/")
        if not self.pages.loads.take(student.id):
            with languages.using(student.language):
                return self.refuse(429, TOO_MANY_TRIES)
        try:
            self.pages.check_room_for(student)
        except RulesError as error:
            self.set_status(503)
            with languages.using(student.language):
                return self.write(forms.door("", "", student, error.reason))
        if (language := self.get_argument("language", "")) in set(languages.codes()) - {
            student.language
        }:
            self.classroom.markbook.students.put(student := replace(student, language=language))
        if not (lesson := self._lesson_for(student)):
            return self.redirect("/student")
        made = partial(contents.for_student, student, lesson)
        self.finish(
            await self.pages.make(Attendee(self.classroom, student), self.students_cookie, made)
        )

    def _lesson_for(self, student: Student) -> Lesson | None:
        """A student's own choice holds only until the teacher moves the class on."""
        classroom, wanted = self.classroom, self.get_argument("lesson", "")
        if not wanted:
            return classroom.lesson
        is_in_force = self.get_argument("during", "") == str(classroom.steering.lesson)
        others = contents.other_lessons(classroom, student) if is_in_force else []
        return next((lesson for lesson in others if str(lesson.number) == wanted), None)


class TeachersOnly(Handler):
    def prepare(self) -> None:
        school = self.pages.school
        if self.is_her_secret(self.get_argument("key", None)):
            # Out of the address bar, which may be on the projector.
            self.set_cookie(TEACHER, school.secret, **COOKIE)
            is_asked = self.request.path == "/teacher" and not school.is_chosen
            self.redirect("/classes" if is_asked else self.request.path)
        elif not self.is_her_secret(self.get_cookie(TEACHER)):
            self.refuse(403, _("Open the teacher's link, which the command printed."))

    def ask_which_class(self, problem: Text | None = None, waits: bool = False) -> None:
        classes = self.pages.school.classes
        with languages.using(self.classroom.steering.language):
            self.finish(forms.chooser(classes.listings(), classes.notices, problem, waits))


class TeachersPage(TeachersOnly):
    async def get(self, view: str) -> None:
        school = self.pages.school
        if not school.is_chosen:  # this page was open before a restart, and its class may carry on
            return self.ask_which_class(waits=True)
        made = partial(contents.for_teacher, view, school, self.settings["network"])
        self.finish(await self.pages.make(Attendee(self.classroom), school.secret, made))


class Chooser(TeachersOnly):
    def get(self) -> None:
        self.ask_which_class()

    async def post(self) -> None:
        school, id = self.pages.school, self.get_argument("id", "")
        try:
            if id not in school.classes.ids():
                id = school.classes.create(school.classes.free_title(self.get_argument("name", "")))
            await asyncio.to_thread(school.open, id)
        except RulesError as error:
            self.set_status(409)
            return self.ask_which_class(error.reason)
        self.redirect("/teacher", status=303)


class Kernel(Handler):
    """page/lost_server.js asks here whether its page is still alive."""

    def get(self, id: str) -> None:
        if page := self.own_page(id):
            self.finish({"id": id, "name": "python3", "connections": int(bool(page.write))})
        else:  # of one student's two windows, the older must not take the page back
            self.set_status(404)
            self.finish({"comeBack": not (self.student and self.pages.of(self.student.id))})


class Leaving(Handler):
    async def post(self, id: str) -> None:
        if page := self.own_page(id):
            await self.pages.close(page)


class Socket(WebSocketHandler, Handler):
    page: Page

    async def get(self, *path: Any, **named: Any) -> None:
        page = self.own_page(path[0])
        if not page or page.write:
            raise HTTPError(404)
        self.page, self.allowance = page, Allowance(*MOST_MESSAGES)
        await super().get()

    @property
    def max_message_size(self) -> int:
        return MOST_MESSAGE_BYTES + (0 if self.page.attendee.student else backup.MOST_BYTES)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return next((name for name in subprotocols if name.startswith("v1.kernel")), None)

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 4}  # a room shares one radio channel

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self.page.write, self.page.hang_up = self._write, self.close

    def _write(self, message: bytes) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(message, binary=True)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def on_message(self, message: str | bytes) -> None:
        if not self.allowance.take():
            return self.close(1008, "too many messages")
        try:
            if isinstance(message, str) or int.from_bytes(message[:8], "little") > 100:
                raise ValueError  # the count of its parts, which the library takes on trust
            _channel, parts = deserialize(message)
            await self.page.run(partial(self.page.receive, parts))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.close(1003, "not a widget's message")

    def on_close(self) -> None:
        IOLoop.current().add_callback(self.pages.close, self.page)


@cache
def _packed(address: str) -> bytes:
    return gzip.compress(frame.files()[address].read_bytes(), 6)


class Script(Handler):
    def get(self, address: str) -> None:
        if not (file := frame.files().get(address)):
            raise HTTPError(404)
        kind = TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "max-age=7200")
        self.set_header("Content-Encoding", "gzip")
        self.finish(_packed(address))


ROUTES: list[Any] = [
    ("/", door.Door),
    ("/waiting", door.Waiting),
    ("/leave", door.HandingOver),
    ("/classes", Chooser),
    ("/student", StudentsPage),
    ("/(teacher|projector)", TeachersPage),
    (r"/api/kernels/([\w-]+)", Kernel),
    (r"/api/kernels/([\w-]+)/channels", Socket),
    (r"/voila/api/shutdown/([\w-]+)", Leaving),
    ("/voila/(.*)", Script),
]
