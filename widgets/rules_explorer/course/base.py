"""What the course's widgets share: their look, and a row of choices."""

from collections.abc import Callable, Mapping
from typing import Any

from rules_explorer.panel import Panel, mark, row
from rules_kernel.text import Text, _

NOT_RUNNING = _("To use this, choose Run > Run All Cells in the menu.")


class CoursePanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.widget.add_class("rx-course")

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
