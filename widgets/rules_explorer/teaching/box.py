"""What is in the learner's own box, and the widgets that keep to it."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules_explorer.lifetime import Shown, close
from rules_explorer.page.store import fingerprint
from rules_explorer.panel import Panel, column, mark, note, row
from rules_kernel.game import find
from rules_kernel.text import Text

MOST_ANSWERS_KEPT = 4  # an older one's work comes back from the store


class Box(Panel):
    """A game's subclass asks the question, and calls `choose` with the answer as options."""

    def __init__(self, game: str, **options: Any) -> None:
        super().__init__()
        self.game, self.options = game, options
        self.key = f"box/{game}"
        self._followers = weakref.WeakKeyDictionary[Follower, None]()  # in the order of the page

    def follow(self, widget: Callable[..., Panel], *args: Any, **keywords: Any) -> "Follower":
        """A widget, such as `rx.tasks`, that changes whenever the answer does."""
        follower = Follower(partial(widget, self.game, *args, **keywords), self.options)
        self._followers[follower] = None
        follower.turn_to(self.options)  # the kept answer may have come while it was being made
        return follower

    def choose(self, **options: Any) -> None:
        self.store.keep({self.key: options})
        self._turn_to(options)

    def restore(self) -> None:
        if options := self.store.get(self.key):
            find(self.game).start(options=options)  # refuses what no longer fits
            self._turn_to(options)

    def _turn_to(self, options: dict[str, Any]) -> None:
        self.options = options
        self.refresh()  # show the answer at once, as the followers take a moment
        for follower in list(self._followers):
            if not follower.is_closed:
                follower.turn_to(options)


class Editions(Box):
    """A choice of editions, each a name, how to recognise it, and its options. The first is on."""

    def __init__(self, game: str, editions: Sequence[tuple[Text, Text, dict[str, Any]]]) -> None:
        super().__init__(game, **editions[0][2])
        self.editions = [
            (self.button(name, partial(self.choose, **options)), name, sign, options)
            for name, sign, options in editions
        ]
        cards = [
            column([row([button], "rx-big"), note(sign)], "rx-card")
            for button, _name, sign, _options in self.editions
        ]
        self.lay_out(row(cards, "rx-halves"), self.problem)
        self.refresh()
        self.resume_from(self.key)

    def refresh(self) -> None:
        for button, name, _sign, options in self.editions:
            mark(button, "rx-on", options == self.options)
            button.description = f"{'✓ ' * (options == self.options)}{name}"

    def __repr__(self) -> str:
        return "\n".join(f"{button.description}: {sign}" for button, _n, sign, _o in self.editions)


class Follower(Shown):
    """Keeps the widget of each earlier answer, so that going back finds the game as it was."""

    def __init__(self, make: Callable[..., Panel], options: dict[str, Any]) -> None:
        super().__init__(column())
        self._make = make
        self._made: dict[str, Panel] = {}
        self.turn_to(options)

    def turn_to(self, options: dict[str, Any]) -> None:
        key = fingerprint(options)
        self.panel = self._made.pop(key) if key in self._made else self._make(**options)
        self._made[key] = self.panel  # the latest answer comes last
        self.widget.children = [self.panel.widget]
        for old in list(self._made)[:-MOST_ANSWERS_KEPT]:
            close([self._made.pop(old)])

    def __repr__(self) -> str:
        return repr(self.panel)

    def bundle(self) -> dict[str, Any]:
        return self.panel.bundle() | super().bundle()
