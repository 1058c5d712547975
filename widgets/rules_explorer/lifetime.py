"""Closing the widgets that nobody can see or reach any more.

ipywidgets keeps every widget until it is closed, and IPython keeps every cell's result. So when a
cell is run again we loosen their hold on what it made before, and let Python's collector decide:
whatever a variable, another cell or a cache still refers to is left as it was.
"""

import gc
import weakref
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from ipywidgets.widgets.widget import _instances

from rules_kernel.state import T

if TYPE_CHECKING:
    from rules_kernel.match import Match

LATEST_RESULTS = "_", "__", "___"
MOST_GAMES_KEPT = 20

_shared: set[object] = set()


class Shown:
    """Something that a cell shows as its `widget`."""

    _is_part = False

    def __init__(self, widget: Any) -> None:
        self.widget = widget
        widget._view_count = 0  # from now on the browser counts the places where it is in view
        self.belong_to_cell()

    def belong_to_cell(self) -> None:
        if not self._is_part and (cells := _cells()):
            cells.add(self)

    def become_part(self) -> None:
        """From now on live as long as whatever keeps this, and not as long as a cell."""
        self._is_part = True
        if cells := _cells():
            cells.remove(self)

    def games(self) -> list["Match"]:
        """What has been played here, oldest first."""
        return []

    def inherit(self, games: Sequence["Match"]) -> Sequence["Match"]:
        """Take over games from the widget that this one replaces, and give back the rest."""
        return games


class Cells:
    """What each cell made or showed when it was last run."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.owned: dict[str | None, list[Shown]] = {}
        self.retired: list[Shown] = []  # of earlier runs, and not yet known to be out of reach
        self.running = self._cell_in_request()
        self.replaced: list[Shown] = []
        self.unclaimed: dict[str | None, Sequence[Match]] = {}  # as when a cell's new run failed
        shell.events.register("pre_run_cell", self.begin)
        shell.events.register("post_run_cell", self.end)

    def _cell_in_request(self) -> str | None:
        """JupyterLite does not tell IPython which cell it runs. Voilà and consoles name none."""
        kernel = getattr(self.shell, "kernel", None)
        request = kernel and kernel.get_parent()
        return (request and request.get("metadata", {}).get("cellId")) or None

    def add(self, shown: Shown) -> None:
        owned = self.owned.setdefault(self.running, [])
        if shown not in owned:
            owned.append(shown)

    def remove(self, shown: Shown) -> None:
        for owned in list(self.owned.values()):
            if shown in owned:
                owned.remove(shown)

    def begin(self, info: Any) -> None:
        self.running = info.cell_id or self._cell_in_request()
        if self.running:
            self.replaced += self.owned.pop(self.running, [])

    def end(self, _result: object) -> None:
        cell, self.running = self.running, None
        # A copy, as ipykernel may be handling a click in another thread.
        in_use = {id(shown) for owned in list(self.owned.values()) for shown in owned}
        left = [(weakref.ref(old), old.games()) for old in self.replaced if id(old) not in in_use]
        self.retired = [s for s in {*self.retired, *self.replaced} if id(s) not in in_use]
        self.replaced = []
        if left:
            self._sweep()
        games = self.unclaimed.pop(cell, ())
        games = [*games, *(game for old, played in left if old() is None for game in played)]
        for heir in self.owned.get(cell, ()):
            games = heir.inherit(games)
        if games:
            self.unclaimed[cell] = games[-MOST_GAMES_KEPT:]

    def _sweep(self) -> None:
        # A copied output, or a second window, can still show what a cell has replaced.
        unseen = weakref.WeakSet(shown for shown in self.retired if not shown.widget._view_count)
        self._forget_results({id(shown) for shown in unseen})
        loose = weakref.WeakSet(parts_of(unseen))
        self.retired = [shown for shown in self.retired if shown not in unseen]
        try:
            _loosen(loose)
            gc.collect()  # a widget closes itself when it is collected
        finally:
            self.retired += unseen
            _instances.update({widget.model_id: widget for widget in loose if widget.comm})

    def _forget_results(self, ids: set[int]) -> None:
        shell = self.shell
        results = shell.user_ns["_oh"]
        numbers = [number for number, result in results.items() if id(result) in ids]
        for number in numbers:
            del results[number]
        for names in shell.user_ns, shell.user_ns_hidden:
            for name in (f"_{number}" for number in numbers):
                names.pop(name, None)
        for names in shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook):
            names.update({name: "" for name in LATEST_RESULTS if id(names.get(name)) in ids})


_cells_of = cache(Cells)


def _cells() -> Cells | None:
    shell = get_ipython()
    return _cells_of(shell) if shell else None


def _loosen(loose: Iterable[Any]) -> None:
    for widget in loose:
        if widget.comm:
            widget.comm.on_msg(partial(_deliver, weakref.ref(widget)))
            _instances.pop(widget.model_id, None)


def _deliver(address: "weakref.ref[Any]", message: object) -> None:
    if widget := address():
        widget._handle_msg(message)


def parts_of(things: Iterable[object]) -> list[Any]:
    """Every widget in these, or kept in an attribute of ours, with its layout and its style."""
    found: dict[int, object] = {}
    waiting = list(things)
    while waiting:
        thing = waiting.pop()
        if id(thing) in found:
            continue
        found[id(thing)] = thing
        if isinstance(thing, widgets.Widget):
            waiting += [getattr(thing, key) for key in thing.keys]
        elif isinstance(thing, dict):
            waiting += thing.values()
        elif isinstance(thing, list | tuple):
            waiting += thing
        elif type(thing).__module__.startswith(f"{__package__}."):
            waiting += getattr(thing, "__dict__", {}).values()
    return [thing for thing in found.values() if isinstance(thing, widgets.Widget)]


def shared(widget: T) -> T:
    """Mark a widget that many panels show, so that `close` passes over it."""
    _shared.add(widget)
    return widget


def close(*things: object) -> None:
    """For what is taken off the page for good, and has no part in common with what stays."""
    for widget in parts_of(things):
        if widget not in _shared:
            widget.close()
