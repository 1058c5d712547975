"""A table whose board can be lent for a while to something other than play. The game waits."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui.controls import mark, show
from rules_explorer.ui.lifetime import close

GLIDE_SECONDS = 0.15


class Detour:
    """What has the board, the banner and the buttons beside them."""

    css: str
    buttons: Sequence[Any]
    beside: Sequence[Any] = ()  # in the place of the story

    def draw(self) -> Scene:
        raise NotImplementedError

    def press(self, target: Target) -> None:
        raise NotImplementedError

    def say(self) -> Markup:
        raise NotImplementedError

    def describe(self) -> str:
        """The board as text."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring its own widgets up to date."""

    def close(self) -> None:
        close([*self.buttons, *self.beside])


class DetourView(TableView):
    detour: Detour | None = None

    def turn_to(self, detour: Detour | None) -> None:
        """Lend the board, or with None take it back for the game."""
        before, self.detour = self.detour, detour
        if before:
            mark(self.widget, before.css, False)
        else:
            self._own_buttons = self.actions.children
        if detour:
            mark(self.widget, detour.css, True)
        self.actions.children = detour.buttons if detour else self._own_buttons
        self.main.children = [self.stage.widget, self.side, *(detour.beside if detour else ())]
        for widget in self.side, self.strip, *self._children[1:]:
            show(widget, not detour)
        self.stage.stamp += 1
        self.stage.wake_after(None)
        self._shown = None, 0  # so that playback sets its clock again
        if before:
            before.close()

    def cover_with(self, widget: Any) -> None:
        """Show another board in the place of this one, or with None uncover it."""
        show(self.body, not widget)
        self.widget.children = [self._always, *self._children, *filter(None, [widget])]

    def draw(self) -> Scene:
        return self.detour.draw() if self.detour else super().draw()

    def press(self, target: Target) -> None:
        if self.detour:
            self.detour.press(target)
        else:
            super().press(target)

    def refresh(self) -> None:
        if not self.detour:
            return super().refresh()
        self.detour.refresh()
        with self.stage.overlay.hold_sync():
            self.stage.show(self.draw(), self.detour.describe(), GLIDE_SECONDS)
            self.banner.value = self.detour.say()
            self.stage.overlay.announcement = self.said()
