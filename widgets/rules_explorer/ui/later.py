"""A panel that is not even made until it comes into view, as the labs are slow to load."""

from collections.abc import Callable

from rules_explorer.drawing.scene import Scene
from rules_explorer.ui.panel import Panel


class Later(Panel):
    is_slow = True

    def __init__(self, make: Callable[[], Panel]) -> None:
        super().__init__()
        self._make = make
        self.panel: Panel | None = None

    def appear(self) -> None:
        self._children = (self.problem,)  # which says why, if the panel cannot be made
        try:
            self.panel = self.panel or self._make()
            self.panel.is_slow = True
            self._children = (self.panel.widget,)
        finally:
            super().appear()

    def still(self) -> Scene | None:
        return self.panel.still() if self.panel else None

    def __repr__(self) -> str:
        return repr(self.panel) if self.panel else ""
