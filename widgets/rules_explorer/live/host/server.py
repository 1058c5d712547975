"""`rules-explorer class`: the only command of ours that listens beyond this machine."""

import asyncio
import logging
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application

from rules_explorer.course.lessons import find_lesson
from rules_explorer.live.host.handlers import ROUTES
from rules_explorer.live.host.page import take_over_widgets
from rules_explorer.live.host.pages import BEAT, Pages
from rules_explorer.live.network import Network
from rules_explorer.live.school import School
from rules_explorer.ui.preview import FORWARD
from rules_kernel import RulesError
from rules_kernel.text import _

LONGEST_FORM = 4_000
SILENCE = 30  # seconds after which a phone that does not answer has gone


def serve(folder: Path, lesson: int | None, host: str, port: int, opens_browser: bool) -> int:
    if lesson is not None:
        find_lesson(lesson)
    try:
        sockets = bind_sockets(port, host, backlog=512)
    except (OSError, OverflowError) as error:
        reason = _(
            "The class cannot listen at {host}, port {port} ({why}). If a class is running "
            "already, use its window. Otherwise choose another --port or --host."
        )
        raise RulesError(reason.fill(host=host, port=port, why=str(error))) from None
    school, network = School(folder), Network(host, sockets[0].getsockname()[1])
    if lesson not in (None, school.classroom["lesson"]):
        school.classroom.turn_to(lesson or 1)
    take_over_widgets()
    sys.setswitchinterval(0.001)  # so that a simulation's thread soon gives way to an answer's
    logging.getLogger("tornado.access").disabled = True  # it would print the secret and the code

    async def run() -> None:
        pages = Pages(school)
        pings = {"websocket_ping_interval": SILENCE, "websocket_ping_timeout": SILENCE}
        app = Application(ROUTES, pages=pages, network=network, **pings)  # type: ignore[arg-type]
        HTTPServer(app, max_body_size=LONGEST_FORM, body_timeout=SILENCE).add_sockets(sockets)
        PeriodicCallback(pages.beat, 1000 * BEAT).start()
        _announce(school, network, opens_browser)
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
    school.classroom.records.close()
    return 0


def _announce(school: School, network: Network, opens_browser: bool) -> None:
    hers = f"{network.here()}/teacher?key={school.secret}"
    if network.is_shared:
        print(_("This command listens on your network: anyone there can reach the form to join."))
    print(f"Teacher: {hers}")
    print(f"Students: {network.addresses()[0]}/?code={school.classroom['code']}")
    print(_("Work is kept in {folder}. Press Ctrl+C to stop.", folder=school.folder), flush=True)
    if opens_browser:
        # Through a private file, since other accounts can read a browser's command line.
        page = school.folder / "open.html"
        page.write_text(FORWARD.format(hers), "utf-8")
        Thread(target=webbrowser.open, args=[page.resolve().as_uri()], daemon=True).start()
