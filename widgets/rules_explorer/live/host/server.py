"""`rules-explorer class`: the only command of ours that listens beyond this machine."""

import asyncio
import logging
import signal
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from socket import socket
from threading import Thread

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from rules_explorer.course.lessons import find_lesson
from rules_explorer.live.host.handlers import ROUTES
from rules_explorer.live.host.page import take_over_widgets
from rules_explorer.live.host.pages import Pages
from rules_explorer.live.host.sockets import most_connections, take_in
from rules_explorer.live.network import Network
from rules_explorer.live.school import School, held
from rules_explorer.ui.preview import FORWARD
from rules_explorer.ui.saving import write_whole
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

LONGEST_FORM = 4_000
SILENCE = 30  # seconds after which a phone that does not answer has gone
PASSING_CONNECTIONS = 64  # that open pages leave free, for scripts, forms and the teacher
ENDINGS = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"  # a closed window sends one of the last two


def serve(
    folder: Path, title: str, lesson: int | None, host: str, port: int, opens_browser: bool
) -> int:
    if lesson is not None:
        find_lesson(lesson)
    with held(folder):
        listeners = _listen(host, port)
        network = Network(host, listeners[0].getsockname()[1])
        # Under Windows's usual loop, Tornado watches the sockets from a second thread. That
        # thread can meet a socket that has just closed and die, and then no phone is answered.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with closing(School(folder, title, lesson)) as school, runner:
            runner.run(_run(school, network, listeners, opens_browser))
    if school.refusal:
        raise RulesError(_("The last changes were not saved ({why}).", why=school.refusal))
    return 0


def _listen(host: str, port: int) -> list[socket]:
    try:
        return bind_sockets(port, host, backlog=4096)
    except (OSError, OverflowError) as error:
        reason = _(
            "The class cannot listen at {host}, port {port} ({why}). "
            "Choose another --port or --host."
        )
        raise RulesError(reason.fill(host=host, port=port, why=str(error))) from None


async def _run(
    school: School, network: Network, listeners: list[socket], opens_browser: bool
) -> None:
    take_over_widgets()
    sys.setswitchinterval(0.001)  # so that a simulation's thread soon gives way to an answer's
    logging.getLogger("tornado.access").disabled = True  # it would print the secret and the code
    ended = _awaited_ending()
    most = most_connections()
    pages = Pages(school, most - PASSING_CONNECTIONS)
    pings = {"websocket_ping_interval": SILENCE, "websocket_ping_timeout": SILENCE}
    app = Application(ROUTES, pages=pages, network=network, **pings)  # type: ignore[arg-type]
    server = HTTPServer(
        app,
        idle_connection_timeout=SILENCE,
        body_timeout=SILENCE,
        max_body_size=LONGEST_FORM,
    )
    _announce(school, network, opens_browser)
    async with asyncio.TaskGroup() as group:
        jobs = take_in(listeners, server, most), pages.keep_up(), pages.keep_saving()
        running = [group.create_task(job) for job in jobs]
        await ended.wait()
        school.note_lesson(False)
        for task in running:
            task.cancel()
    await pages.close_all()
    await server.close_all_connections()


def _awaited_ending() -> asyncio.Event:
    """Set when the command is told to stop, so that no commit is cut off halfway."""
    ended, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in (getattr(signal, name) for name in ENDINGS if hasattr(signal, name)):
        if signal.getsignal(ending) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(
                ending, lambda *_cause: loop.is_closed() or loop.call_soon_threadsafe(ended.set)
            )
    return ended


def _announce(school: School, network: Network, opens_browser: bool) -> None:
    hers = f"{network.here()}/teacher?key={school.secret}"
    for notice in school.classes.notices:
        print(notice)
    if network.is_shared:
        print(_("This command listens on your network: anyone there can reach the form to join."))
    name = quoted(school.classroom.markbook.info.title)
    asks = _("Choose your class on your page. The link for students below is that of {name}.")
    print((_("The class is {name}.") if school.is_chosen else asks).fill(name=name))
    print(f"Teacher: {hers}")
    print(f"Students: {network.addresses()[0]}/?code={school.classroom.steering.code}")
    print(
        _("Work is kept in {folder}. Press Ctrl+C to stop.", folder=school.classes.path), flush=True
    )
    if opens_browser:
        # Through a private file, since other accounts can read a browser's command line.
        page = school.classes.path / "open.html"
        with suppress(OSError):  # on a full disk, the last one still holds her secret
            write_whole(page, FORWARD.format(hers).encode())
        Thread(target=webbrowser.open, args=[page.resolve().as_uri()], daemon=True).start()
