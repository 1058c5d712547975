"""What is in the learner's own box, and the widgets that keep to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules_explorer.panel import Panel, column


class Box(Panel):
    """A game's subclass asks the question, and calls `choose` with the answer as options."""

    def __init__(self, game: str, **options: Any) -> None:
        super().__init__()
        self.game, self.options = game, options
        self._followers: list[Follower] = []

    def follow(self, widget: Callable[..., Panel], *args: Any, **keywords: Any) -> "Follower":
        """A widget, such as `rx.tasks`, that changes whenever the answer does."""
        self._followers.append(
            Follower(partial(widget, self.game, *args, **keywords), self.options)
        )
        return self._followers[-1]

    def choose(self, **options: Any) -> None:
        self.options = options
        self.refresh()  # show the answer at once, as the followers take a moment
        for follower in self._followers:
            follower.turn_to(options)


class Follower:
    """Keeps the widget of each earlier answer, so that going back finds the game as it was."""

    def __init__(self, make: Callable[..., Panel], options: dict[str, Any]) -> None:
        self._make = make
        self._made: dict[str, Panel] = {}
        self.widget = column()
        self.turn_to(options)

    def turn_to(self, options: dict[str, Any]) -> None:
        key = repr(options)
        if key not in self._made:
            self._made[key] = self._make(**options)
        self.panel = self._made[key]
        self.widget.children = [self.panel.widget]

    def __repr__(self) -> str:
        return repr(self.panel)

    def _repr_mimebundle_(self, **kwargs: object) -> dict[str, Any]:
        live: dict[str, Any] = self.widget._repr_mimebundle_()
        return self.panel._repr_mimebundle_(**kwargs) | live | {"text/plain": repr(self)}
