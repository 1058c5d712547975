"""All that belongs to one visitor. A notebook has one; a server of many pages has one for each."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, cast

from rules_explorer.ui.page import folder
from rules_explorer.ui.page.line import Line, start_scripts
from rules_explorer.ui.page.messages import FromBrowser, ToBrowser
from rules_explorer.ui.page.store import Store
from rules_kernel import text
from rules_kernel.state import T


class Visitor:
    has_disk = True  # a student of a live class is on the teacher's machine, and has none

    def __init__(self, reader: text.Reader | None = None) -> None:
        self.reader = reader or text.Reader()
        self.store, self.account = Store(self.tell), folder.account()
        # The browser says these when it arrives.
        self.address = ""
        self.tab: dict[str, Any] = {}  # what was remembered in this tab before it was reloaded
        self.carries_on = False  # the page came back by itself, so the same person is there
        self.visits = 0  # JupyterLab's kernel outlives a reload
        self.has_panel = False
        self.has_window = False  # for sure, before it has said anything
        self.line: Line | None = None
        self.belongings: dict[Hashable, object] = {}

    @contextmanager
    def served(self) -> Iterator[None]:
        """Inside, widgets are made for this visitor, and text is in their language."""
        outer = _current.set(self)
        try:
            with text.read_by(self.reader):
                yield
        finally:
            _current.reset(outer)

    def own(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for this visitor."""
        if key not in self.belongings:
            self.belongings[key] = make()
        return cast(T, self.belongings[key])

    def connect(self) -> None:
        if self.line is None:
            self.line = self.listen(Line(), self.receive)
            start_scripts(self.line, self.account)

    def listen(self, line: T, receive: Callable[..., object]) -> T:
        """`receive` gets each message from the browser, and any bytes that came with it."""
        served = self.served()(receive)
        cast(Line, line).on_msg(lambda _line, message, parts: served(message, *parts))
        return line

    def tell(self, message: ToBrowser) -> None:
        if self.line:
            self.line.send(message)

    def remember(self, key: str, value: object) -> None:
        """For `tab`."""
        self.tell({"type": "remember", "tab": {key: value}})

    def work_through(
        self, key: Hashable, steps: Iterator[object], wait: Callable[[], None]
    ) -> None:
        """Do slow work. A server of many pages may call `wait`, and take the steps later."""
        for _step in steps:
            pass

    def own_folder(self) -> folder.Keeper | None:
        return folder.of_visitor_at(self.address)

    def receive(self, message: FromBrowser) -> None:
        if message["type"] == "arrived":
            self.address, self.tab = message["address"], message["tab"]
            self.carries_on, self.visits = message["carriesOn"], self.visits + 1
            self.has_window = True
            self.store.open(message["kept"], self.own_folder())
        elif message["type"] == "kept":
            self.store.take(message["kept"], is_news=not message["typedHere"])
        elif message["type"] == "storage":
            self.store.note_refusal(by_browser=message["refuses"])


_IN_NOTEBOOK = Visitor(text.reader.get())
_current = ContextVar("visitor", default=_IN_NOTEBOOK)


def visitor() -> Visitor:
    return _current.get()
