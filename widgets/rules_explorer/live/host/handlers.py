"""Every address that the class's server answers, and who may ask for it."""

import gzip
import mimetypes
import secrets
from asyncio import Future
from contextlib import suppress
from functools import cache, partial
from http import HTTPStatus
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from rules_explorer.course.markbook.records import Student
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.guest import Guest
from rules_explorer.live.host import contents, door, frame
from rules_explorer.live.host.limits import Allowance
from rules_explorer.live.host.page import Page, deserialize
from rules_explorer.live.host.pages import Pages
from rules_explorer.live.locker import MOST_BYTES as MOST_WORK
from rules_kernel import RulesError, languages
from rules_kernel.text import Text, _

TEACHER = "rx-teacher"  # her cookie
COOKIE: dict[str, Any] = {"httponly": True, "samesite": "Lax", "expires_days": 180}
MOST_MESSAGE_BYTES = 2 * MOST_WORK  # a page begins by saying all that its browser has kept
MOST_MESSAGES = 1_000, 20  # at once, and in how many seconds they grow back
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise


class Handler(RequestHandler):
    @property
    def pages(self) -> Pages:
        pages: Pages = self.settings["pages"]
        return pages

    @property
    def classroom(self) -> Classroom:
        return self.pages.school.classroom

    @property
    def students_cookie(self) -> str:
        return self.get_cookie(f"rx-{self.classroom.id}") or ""

    @property
    def student(self) -> Student | None:
        return self.classroom.holder_of(self.students_cookie)

    def is_her_secret(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self.pages.school.secret.encode())

    def own_page(self, id: str) -> Page | None:
        opened = self.pages.open.get(id)
        is_own = opened and opened.cookie in (self.students_cookie, self.get_cookie(TEACHER))
        return opened.page if opened and is_own else None

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("Connection", "close")

    def finish(self, chunk: Any = None) -> "Future[None]":
        """Hang up after the reply, or each phone would hold seven connections and not one."""
        connection: Any = self.request.connection
        sent = super().finish(chunk)
        if self.get_status() != HTTPStatus.SWITCHING_PROTOCOLS:
            sent.add_done_callback(lambda _sent: connection.close())
        return sent

    def refuse(self, status: int, why: Text) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(str(why))


class Door(Handler):
    @property
    def language(self) -> str:
        asked = self.get_argument("language", "")
        return asked if asked in languages.codes() else self.classroom.steering.language

    @property
    def code(self) -> str:
        return "".join(filter(str.isalnum, self.get_argument("code", ""))).upper()

    def get(self, problem: Text | None = None) -> None:
        with languages.using(self.language):
            self.finish(door.form(self.code, self.get_argument("name", ""), self.student, problem))

    def post(self) -> None:
        try:
            student = self._let_in()
        except RulesError as error:
            self.set_status(429 if self.pages.wrong_codes.is_spent(self.request.remote_ip) else 403)
            return self.get(error.reason)
        self.set_cookie(f"rx-{self.classroom.id}", f"{student.id}.{student.secret}", **COOKIE)
        self.redirect("/student", status=303)

    def _let_in(self) -> Student:
        classroom, address = self.classroom, self.request.remote_ip
        too_many = RulesError(_("There were too many tries. Wait a minute, then try again."))
        if self.pages.wrong_codes.is_spent(address):
            raise too_many
        if moved := classroom.move(self.code):
            return moved
        if not secrets.compare_digest(self.code.encode(), classroom.steering.code.encode()):
            self.pages.wrong_codes.take(address)
            raise RulesError(_("That is not this class's code. Look at the board again."))
        name = self.get_argument("name", "")
        if self.student and self.student.name == name:  # as after Back, or a second press
            return self.student
        if not self.pages.joins.take(address):
            raise too_many
        self.pages.check_room_for(self.student)
        return classroom.admit(name, self.language)


class StudentsPage(Handler):
    async def get(self) -> None:
        if not (student := self.student):
            return self.redirect("/")
        if not self.pages.loads.take(student.id):
            with languages.using(student.language):
                return self.refuse(
                    429, _("There were too many tries. Wait a minute, then try again.")
                )
        try:
            self.pages.check_room_for(student)
        except RulesError as error:
            self.set_status(503)
            with languages.using(student.language):
                return self.write(door.form("", "", student, error.reason))
        guest = Guest(self.classroom, student)
        self.finish(await self.pages.make(guest, self.students_cookie, contents.for_student))


class TeachersPage(Handler):
    async def get(self, view: str) -> None:
        if self.is_her_secret(self.get_argument("key", None)):
            # Out of the address bar, which may be on the projector.
            self.set_cookie(TEACHER, self.pages.school.secret, **COOKIE)
            return self.redirect(f"/{view}")
        if not self.is_her_secret(self.get_cookie(TEACHER)):
            return self.refuse(403, _("Open the teacher's link, which the command printed."))
        school = self.pages.school
        made = partial(contents.for_teacher, view, school, self.settings["network"])
        self.finish(await self.pages.make(Guest(self.classroom), school.secret, made))


class Kernel(Handler):
    """page/lost_server.js asks here whether its page is still alive."""

    def get(self, id: str) -> None:
        if page := self.own_page(id):
            self.finish({"id": id, "name": "python3", "connections": int(bool(page.write))})
        else:  # of one student's two windows, the older must not take the page back
            self.set_status(404)
            self.finish({"comeBack": not (self.student and self.pages.of(self.students_cookie))})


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
        return MOST_MESSAGE_BYTES + (0 if self.page.guest.student else MOST_BYTES)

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
    ("/", Door),
    ("/student", StudentsPage),
    ("/(teacher|projector)", TeachersPage),
    (r"/api/kernels/([\w-]+)", Kernel),
    (r"/api/kernels/([\w-]+)/channels", Socket),
    (r"/voila/api/shutdown/([\w-]+)", Leaving),
    ("/voila/(.*)", Script),
]
