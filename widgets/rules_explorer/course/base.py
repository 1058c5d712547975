"""What the course's widgets share: their look, a row of choices, and files in and out."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from rules_explorer.course.results.sheets import MOST_BYTES
from rules_explorer.lean import Lean
from rules_explorer.lifetime import shared
from rules_explorer.panel import Panel, mark, row
from rules_kernel.text import Text, _

NOT_RUNNING = _("To use this, choose Run > Run All Cells in the menu.")


def asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class CourseStyling(Lean, anywidget.AnyWidget):
    _css = asset("course.css")
    _esm = "export default { render() {} };"


@cache
def _styling() -> CourseStyling:
    return shared(CourseStyling(_dom_classes=["rx-unseen"]))


class CoursePanel(Panel):
    def lay_out(self, *children: Any) -> None:
        self.widget.add_class("rx-course")
        super().lay_out(_styling(), *children)

    def __repr__(self) -> str:
        return str(NOT_RUNNING)


class Choice:
    """A row of buttons of which one is lit."""

    def __init__(
        self,
        panel: Panel,
        labels: Mapping[str, Text | str],
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self.panel, self.on_change = panel, on_change
        self.buttons: dict[str, Any] = {}
        self.value = ""
        self.widget = row(css="rx-steps")
        self.offer(labels)

    def offer(self, labels: Mapping[str, Text | str]) -> None:
        for key, label in labels.items():
            if key not in self.buttons:
                self.buttons[key] = self._button(key)
            self.buttons[key].description = str(label)
        self.widget.children = [self.buttons[key] for key in labels]
        self._light(self.value if self.value in labels else next(iter(labels)))

    def choose(self, key: str) -> None:
        self._light(key)
        self.on_change()

    def _button(self, key: str) -> Any:
        return self.panel.button("", lambda: self.choose(key))

    def _light(self, chosen: str) -> None:
        self.value = chosen
        for key, button in self.buttons.items():
            mark(button, "rx-on", key == chosen)


class Tray(anywidget.AnyWidget):
    """Takes files that are dropped or chosen, if it has a label, and hands files to the browser."""

    _esm = asset("tray.js")
    label = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_BYTES + 1).tag(sync=True)

    def on_files(self, take: Callable[[str, bytes, bool], object]) -> "Tray":
        """`take` gets a file's name, its content, and whether it is the last of those dropped."""
        self.on_msg(lambda _tray, told, parts: take(told["name"], b"".join(parts), told["last"]))
        return self

    def download(self, name: str, content: bytes) -> None:
        self.send({"name": name}, [content])
