"""What is in the learner's own box, and the widgets that keep to it."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, note, row
from rules_explorer.ui.later import Later
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.panel import Panel, in_app
from rules_kernel.game import find
from rules_kernel.text import Text

MOST_ANSWERS_KEPT = 4  # an older one's work comes back from the store


class Box(Panel):
    """A game's subclass asks the question, and calls `choose` with the answer as options."""

    waits_to_be_seen = False  # it is small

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
        self.editions = editions
        names = {number: name for number, (name, _sign, _options) in enumerate(editions)}
        self.choice = Choice(self, names, lambda number: self.choose(**editions[number][2]))
        cards = [
            column([row([self.choice.buttons[number]], "rx-big"), note(sign)], "rx-card")
            for number, (_name, sign, _options) in enumerate(editions)
        ]
        self.lay_out(row(cards, "rx-halves"), self.problem)
        self.refresh()
        self.resume_from(self.key)

    def refresh(self) -> None:
        chosen = [n for n, edition in enumerate(self.editions) if edition[2] == self.options]
        self.choice.offer({n: f"{'✓ ' * (n in chosen)}{e[0]}" for n, e in enumerate(self.editions)})
        self.choice.light(*chosen)

    def __repr__(self) -> str:
        pairs = zip(self.choice.buttons.values(), self.editions, strict=True)
        return "\n".join(f"{button.description}: {edition[1]}" for button, edition in pairs)


class Follower(Later):
    """Keeps the widget of each earlier answer, so that going back finds the game as it was."""

    is_slow = False

    def __init__(self, make: Callable[..., Panel], options: dict[str, Any]) -> None:
        super().__init__(lambda: make(**self.options))
        self.options, self._earlier = options, dict[str, Panel]()
        if not in_app():  # a notebook's cell shows a picture of it, or raises its error
            self.panel  # noqa: B018

    def turn_to(self, options: dict[str, Any]) -> None:
        before, self.options = fingerprint(self.options), options
        if "panel" in vars(self):
            self._earlier[before] = self.panel
            earlier = self._earlier.pop(fingerprint(options), None)
            self.panel = earlier or self._make()
            if self.widget.comm and not self._lookout:  # the page shows it already
                self.panel.put_on_page()
            if not self._lookout:
                self.appear()
        for old in list(self._earlier)[: 1 - MOST_ANSWERS_KEPT]:
            close([self._earlier.pop(old)])

    def bundle(self) -> dict[str, Any]:
        """A notebook also keeps what the panel itself would show there, such as Markdown."""
        return ({} if in_app() else self.panel.bundle()) | super().bundle()
