"""A row of buttons, with the chosen one lit."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic

from rules_explorer.ui.controls import mark, row
from rules_explorer.ui.panel import Panel
from rules_kernel.state import T
from rules_kernel.text import Text


class Choice(Generic[T]):
    def __init__(
        self,
        panel: Panel,
        labels: Mapping[T, Text | str],
        on_choose: Callable[[T], object] = lambda key: None,
        css: str = "rx-steps",
    ) -> None:
        self.panel, self.on_choose = panel, on_choose
        self.buttons: dict[T, Any] = {}
        self.value: T = next(iter(labels))
        self.widget = row(css=css)
        self.offer(labels)

    def offer(self, labels: Mapping[T, Text | str]) -> None:
        """Show just these. The first is chosen, unless the chosen one is among them."""
        for key, label in labels.items():
            if key not in self.buttons:
                self.buttons[key] = self.panel.button(label, partial(self.choose, key))
            self.buttons[key].description = str(label)
        self.widget.children = [self.buttons[key] for key in labels]
        self.light(self.value if self.value in labels else next(iter(labels), self.value))

    def choose(self, key: T) -> None:
        self.light(key)
        self.on_choose(key)

    def light(self, *keys: T) -> None:
        self.value = keys[0] if keys else self.value
        for key, button in self.buttons.items():
            mark(button, "rx-on", key in keys)


def offer(dropdown: Any, options: Sequence[tuple[str, object]]) -> None:
    """Give a list new options. It keeps its choice if it can."""
    if tuple(options) != tuple(dropdown.options):
        values, chosen = [value for _label, value in options], dropdown.value
        dropdown.options = options
        dropdown.index = values.index(chosen) if chosen in values else 0 if values else None
