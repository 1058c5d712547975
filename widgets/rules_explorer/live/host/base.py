"""What every address of the class's server shares: who is asking, and how a reply ends."""

import secrets
from asyncio import Future
from http import HTTPStatus
from typing import Any

from tornado.web import RequestHandler

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.host.page import Page
from rules_explorer.live.host.pages import Pages
from rules_kernel.text import Text, _

TEACHER = "rx-teacher"  # her cookie
COOKIE: dict[str, Any] = {"httponly": True, "samesite": "Lax", "expires_days": 365}
TOO_MANY_TRIES = _("There were too many tries. Wait a minute, then try again.")


class Handler(RequestHandler):
    @property
    def pages(self) -> Pages:
        pages: Pages = self.settings["pages"]
        return pages

    @property
    def classroom(self) -> Classroom:
        return self.pages.school.classroom

    @property
    def cookie_name(self) -> str:
        """Each class has its own, so one phone can be in two."""
        return f"rx-{self.classroom.id}"

    @property
    def students_cookie(self) -> str:
        return self.get_cookie(self.cookie_name) or ""

    @property
    def student(self) -> Student | None:
        return self.classroom.entrance.holder_of(self.students_cookie)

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
