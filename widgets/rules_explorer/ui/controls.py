"""The small widgets that a panel is laid out with."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from markupsafe import Markup, escape

from rules_explorer.ui.lean import HTML, HBox, VBox
from rules_explorer.ui.markup import paragraph
from rules_kernel.text import Text


def html(content: Markup | None = None, css: str = "") -> Any:
    return HTML(content or "", css=css)


def words(text: Text | str, css: str = "") -> Any:
    return html(escape(text), css)


def note(text: Text | str) -> Any:
    return html(paragraph(text), "rx-note")


def row(children: Sequence[Any] = (), css: str = "") -> Any:
    return HBox(children, css=f"rx-row {css}")


def line(label: Text | str, *controls: Any) -> Any:
    """Of a form."""
    return row([words(label, "rx-label"), *controls], "rx-line")


def column(children: Sequence[Any] = (), css: str = "") -> Any:
    return VBox(children, css=css)


def show(widget: Any, visible: object) -> None:
    mark(widget, "rx-hidden", not visible)


def mark(widget: Any, css: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(css)


def change_class(widget: Any, old: str, new: str) -> str:
    """Put one class in another's place, and return it. The browser is never left with neither."""
    if new != old:
        widget.add_class(new).remove_class(old)
    return new


def typing_kept_at(key: str) -> str:
    """A class for a box's row: the browser puts each keystroke in the store, with or without us.

    Not for the box itself, since at any change to that, ipywidgets wipes what is half typed.
    """
    return f"rx-typing:{quote(key)}"
