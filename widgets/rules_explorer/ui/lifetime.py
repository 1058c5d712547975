"""Closing what a cell showed when the cell is run again, since ipywidgets never does by itself."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from rules_explorer.ui.page.store import Store
from rules_explorer.ui.page.visitor import Visitor, visitor
from rules_kernel.text import _

CLOSED = _("This was closed when its cell was run again.")
LONGEST_LIST_SEARCHED = 1_000  # a longer one holds data, not widgets


class Shown:
    """Something that a cell shows as its `widget`."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget
        self.is_closed = False
        self._belong_to_cell()

    def _belong_to_cell(self) -> None:
        if shell := get_ipython():
            _cells(shell).note(self)

    def bundle(self) -> dict[str, Any]:
        """What to show, by its MIME type."""
        return dict(self.widget._repr_mimebundle_()) | {"text/plain": repr(self)}

    def _repr_mimebundle_(self, **_kwargs: object) -> dict[str, Any]:
        if self.is_closed:
            return {"text/plain": str(CLOSED)}
        self._belong_to_cell()
        return self.bundle()

    def close(self) -> None:
        self.is_closed = True
        visitor().store.unfollow(self)


class Cells:
    """What each cell showed when it was last run."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.shown: dict[str, list[Shown]] = {}
        self.replaced: list[Shown] = []
        shell.events.register("pre_run_cell", self.begin)
        shell.events.register("post_run_cell", self.end)

    def running(self) -> str | None:
        """JupyterLite does not tell IPython which cell it runs. Voilà and consoles name none."""
        request = hasattr(self.shell, "kernel") and self.shell.kernel.get_parent()
        return (request and request.get("metadata", {}).get("cellId")) or None

    def note(self, shown: Shown) -> None:
        if cell := self.running():
            self.shown.setdefault(cell, []).append(shown)

    def begin(self, _info: object) -> None:
        if cell := self.running():
            self.replaced += self.shown.pop(cell, [])

    def end(self, _result: object) -> None:
        if self.replaced:
            hidden = self.shell.user_ns_hidden  # IPython's own names, such as Out and _
            named = [thing for name, thing in self.shell.user_ns.items() if name not in hidden]
            close(self.replaced, sparing=[*named, *self.shown.values(), visitor().belongings])
            self.replaced = [shown for shown in self.replaced if not shown.is_closed]


_cells = cache(Cells)


def is_run_by_a_person() -> bool:
    """From a notebook in a browser, and not by a script."""
    shell = get_ipython()
    return bool(shell and _cells(shell).running())


def parts_of(things: Iterable[object]) -> dict[int, Any]:
    """By their ids: these, and all that they hold in lists, in widgets and in objects of ours."""
    found: dict[int, Any] = {}
    waiting = list(things)
    while waiting:
        thing = waiting.pop()
        if id(thing) in found or isinstance(thing, Visitor | Store):
            continue
        found[id(thing)] = thing
        if isinstance(thing, widgets.Widget):
            waiting += [getattr(thing, key) for key in thing.keys]
        elif isinstance(thing, dict | list | tuple | set) and len(thing) <= LONGEST_LIST_SEARCHED:
            waiting += thing.values() if isinstance(thing, dict) else thing
        elif type(thing).__module__.startswith("rules_explorer."):
            waiting += getattr(thing, "__dict__", {}).values()
    return found


def close(things: Iterable[object], sparing: Iterable[object] = ()) -> None:
    """Close these for good, with every part that nothing in `sparing` holds too."""
    spared = parts_of(sparing)
    for key, part in parts_of(things).items():
        if key not in spared and isinstance(part, Shown | widgets.Widget):
            part.close()
