"""Closing what a cell showed when the cell is run again, since ipywidgets never does by itself."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from rules_explorer.ui.page.store import Store
from rules_explorer.ui.page.visitor import Visitor, visitor
from rules_kernel.text import _

if TYPE_CHECKING:  # ipywidgets has no types, and mypy would let any name pass in every panel
    from traitlets import HasTraits as Widget
else:
    Widget = widgets.Widget

CLOSED = _("This was closed when its cell was run again.")
LONGEST_LIST_SEARCHED = 1_000  # a longer one holds data, not widgets


class Shown(Widget):
    """Something that a cell shows as its `widget`.

    It is a Widget so that an ipywidgets box takes it. The browser only ever gets `widget`.
    """

    def __init__(self, widget: Any) -> None:
        # Not Widget.__init__, which would open a line to the browser for this object too.
        self.widget = widget
        self.is_closed = False
        self._boxed_as = ""
        self._belong_to_cell()

    def __del__(self) -> None:
        """Widget would close it, on whichever thread collects the garbage."""

    @property
    def model_id(self) -> str:
        """What a box sends in its place. After a reload, a box that is long gone asks again."""
        if not self.is_closed:
            self._belong_to_cell()
            self.put_on_page()
            self._boxed_as = self.widget.model_id
        return self._boxed_as

    @property
    def layout(self) -> Any:
        """Its size and place, as any widget has them. Grids of ipywidgets set it."""
        self.widget.layout = self.widget.layout or widgets.Layout()
        return self.widget.layout

    @layout.setter
    def layout(self, layout: Any) -> None:
        self.widget.layout = widgets.Layout(**layout) if isinstance(layout, dict) else layout

    def put_on_page(self) -> None:
        """Called just before `widget` is sent."""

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

    def __repr__(self) -> str:
        return type(self).__name__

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
        if isinstance(thing, widgets.Widget) and not isinstance(thing, Shown):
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
        if key not in spared and isinstance(part, widgets.Widget):
            part.close()
