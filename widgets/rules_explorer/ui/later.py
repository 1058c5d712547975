"""A panel that is not even made until it comes into view, as the labs are slow to load."""

from collections.abc import Callable
from functools import cached_property

from rules_explorer.drawing.scene import Scene
from rules_explorer.ui.panel import Panel


class Later(Panel):
    """Holds the place of the panel that `make` gives, and then gives way to it."""

    is_slow = True

    def __init__(self, make: Callable[[], Panel]) -> None:
        super().__init__()
        self._make = make
        self._children = (self.problem,)  # which says why, if the panel cannot be made

    @cached_property
    def panel(self) -> Panel:
        panel = self._make()
        panel.is_slow |= self.is_slow
        return panel

    def appear(self) -> None:
        try:
            self._always, self._children = self.panel.widget, ()
            self.widget.remove_class("rx")
        finally:
            super().appear()

    def still(self) -> Scene | None:
        return self.panel.still() if "panel" in vars(self) else None

    def __repr__(self) -> str:
        return repr(self.panel) if "panel" in vars(self) else ""
