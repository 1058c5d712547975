"""One open page: its widgets, and the messages that a kernel would trade with its browser.

It runs no code for a browser, and a browser reaches only the widgets of its own page.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakSet

import comm
import ipywidgets as widgets
from comm.base_comm import BaseComm, CommManager
from jupyter_client.jsonutil import json_default
from jupyter_server.services.kernels.connection import base as wire

from rules_explorer.live.attendee import LONGEST_TYPED, Attendee

T = TypeVar("T")
CONTROL = "jupyter.widget.control"
SETTABLE = {"value", "index"}  # what a person changes in a box, a slider or a list
KERNEL_INFO = {"status": "ok", "protocol_version": "5.3", "language_info": {"name": "python"}}
_threads = ThreadPoolExecutor(64)  # a page uses one at a time
# Slow work has one thread, and pages take turns on it. So an answer competes with one simulation
# and not with thirty, and only one search is in memory.
_slow_thread, _slow_turn = ThreadPoolExecutor(1), asyncio.Lock()
_running = WeakSet[asyncio.Future[Any]]()
GIVES_WAY_FOR = 0.1  # seconds at most, before each turn
serialize: Callable[[list[bytes], str], bytes] = wire.serialize_msg_to_ws_v1
deserialize: Callable[[bytes], tuple[str, list[bytes]]] = wire.deserialize_msg_from_ws_v1
_current: ContextVar["Page"] = ContextVar("page")


class Channel(BaseComm):
    def __init__(self, **given: Any) -> None:
        self.page = _current.get()
        super().__init__(**given)

    def publish_msg(
        self,
        msg_type: str,
        data: Any = None,
        metadata: Any = None,
        buffers: Any = None,
        **keys: Any,
    ) -> None:
        content = {"comm_id": self.comm_id, "data": data or {}, **keys}
        self.page.send(msg_type, content, metadata, buffers or ())


def take_over_widgets() -> None:
    """From now on every widget in this process belongs to the page that makes it."""
    comm.create_comm = Channel
    comm.get_comm_manager = lambda: _current.get().channels
    widgets.Widget.on_widget_constructed(lambda widget: _current.get().widgets.add(widget))


async def _give_way() -> None:
    """Let the quick jobs that have begun finish, since each would wait on slow work many times."""
    if quick := [job for job in _running if not job.done()]:
        await asyncio.wait(quick, timeout=GIVES_WAY_FOR)


class Page:
    def __init__(self, attendee: Attendee) -> None:
        self.id, self.attendee = str(uuid4()), attendee
        self.channels = CommManager()
        self.widgets = WeakSet[Any]()
        self.write: Callable[[bytes], object] | None = None  # once the browser has connected
        self.hang_up: Callable[[], None] = lambda: None
        self.is_closed = False
        self._outbox = deque[bytes]()
        self._early: list[bytes] | None = []  # the widgets, until the browser asks for them
        self._parent: dict[str, Any] = {}  # the header of the message being answered
        self._loop, self._turn = asyncio.get_running_loop(), asyncio.Lock()
        self._is_flushing = False
        self._slow_work: asyncio.Task[None] | None = None
        self._catching_up: asyncio.Task[None] | None = None

    def keep_up(self) -> None:
        """Refresh what has changed. A busy page cannot be asked, so it checks after its job."""
        is_waiting = self._catching_up and not self._catching_up.done()
        if self.write and not is_waiting and (self._turn.locked() or self.attendee.is_behind()):
            self._catching_up = self._loop.create_task(self.run(self.attendee.catch_up))

    async def run(self, job: Callable[[], T], threads: ThreadPoolExecutor = _threads) -> T:
        async with self._turn:
            running = self._loop.run_in_executor(threads, self._as_this_page, job)
            _running.add(running)
            result = await running
        if self.attendee.slow_work and not self._slow_work:
            self._slow_work = self._loop.create_task(self._take_turns())
        return result

    async def _take_turns(self) -> None:
        """Do the page's slow work a little at a time. Between turns the page is free."""
        try:
            while self.attendee.slow_work and not self.is_closed:
                async with _slow_turn:
                    await _give_way()
                    await self.run(self.attendee.work_a_little, _slow_thread)
        finally:
            self._slow_work = None

    def _as_this_page(self, job: Callable[[], T]) -> T:
        outer = _current.set(self)
        try:
            with self.attendee.served():
                return job()
        finally:
            self._parent = {}
            _current.reset(outer)

    def send(
        self, kind: str, content: object, metadata: object = None, buffers: Sequence[Any] = ()
    ) -> None:
        if self.is_closed:
            return
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self.id, "username": ""}
        parts = header | {"version": "5.3"}, self._parent, metadata or {}, content
        packed = [json.dumps(part, default=json_default).encode() for part in parts]
        channel = "shell" if kind.endswith("_reply") else "iopub"
        message = serialize([*packed, *map(bytes, buffers)], channel)
        if kind.startswith("comm") and self._early is not None:
            self._early.append(message)
        else:
            self._post([message])

    def _post(self, messages: Sequence[bytes]) -> None:
        self._outbox += messages
        if not self._is_flushing:
            self._is_flushing = True
            self._loop.call_soon_threadsafe(self._flush)

    def _flush(self) -> None:
        self._is_flushing = False
        while self._outbox and self.write:
            self.write(self._outbox.popleft())

    def receive(self, parts: Sequence[bytes]) -> None:
        self._parent, _cause, _metadata, content = map(json.loads, parts[:4])
        kind = self._parent["msg_type"]
        if kind == "kernel_info_request":
            self.send("kernel_info_reply", KERNEL_INFO)
        elif kind == "comm_open" and content["target_name"] == CONTROL:
            self._post(self._early or ())
            self._early = None
        elif kind == "comm_msg":
            self._pass_on(content, parts[4:])
        self.send("status", {"execution_state": "idle"})

    def _pass_on(self, content: dict[str, Any], buffers: Sequence[bytes]) -> None:
        data, channel = content["data"], self.channels.comms.get(content["comm_id"])
        if data.get("method") == "request_states":
            # It has just had each widget as it was made, so there is nothing to add.
            none = {"method": "update_states", "states": {}, "buffer_paths": []}
            self.send("comm_msg", {"comm_id": content["comm_id"], "data": none})
        elif channel and self._allows(data):
            channel.handle_msg({"content": content, "buffers": buffers})

    def _allows(self, data: dict[str, Any]) -> bool:
        if data["method"] == "update":
            state = data["state"]
            return state.keys() <= SETTABLE and (
                not self.attendee.is_student or len(str(state)) <= LONGEST_TYPED
            )
        is_paused = self.attendee.student and self.attendee.classroom.steering.is_paused
        is_press = "stamp" in data.get("content", {}) or data.get("content") == {"event": "click"}
        return data["method"] == "custom" and not (is_paused and is_press)

    async def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.hang_up()
            await self.run(self._close_widgets)

    def _close_widgets(self) -> None:
        self.attendee.watches.clear()
        self.attendee.slow_work.clear()
        for widget in list(self.widgets):
            widget.close()
