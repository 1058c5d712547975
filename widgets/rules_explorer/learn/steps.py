"""A numbered series of things to do on one board."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules_explorer.explorer.table import Playback, Table
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import mark, show
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.undo import ONCE, KeptUndo, Offer
from rules_kernel import RulesError
from rules_kernel.game import Game
from rules_kernel.rulebook import Example
from rules_kernel.text import Text, _


def outline(scene: Example) -> object:
    return scene.caption.template, scene.before, scene.moves, scene.setup, scene.options


class Steps(TableView):
    store_was_read = False

    def __init__(self, game: Game, titles: Sequence[Text | str]) -> None:
        if not titles:
            raise RulesError(_("{game} has none of these.", game=game.title))
        self.game, self.titles = game, titles
        self.number = 0
        self.solved: set[int] = set()
        self.prefix = f"steps/{game.id}/"
        super().__init__(self.table_for(0), ("log", "rule"))
        self.steps = Choice(self, dict(enumerate(titles)), self.begin, "rx-steps rx-numbered")
        for step in self.steps.buttons.values():
            step.add_class("rx-step")
        self.skip = self.button(_("Skip ahead"), lambda: self.table.skip())
        self.again = self.button(_("Try again"), lambda: self.begin(self.number))
        self.onward = self.button(_("Next"), self._next, css="rx-primary")
        self.actions.children = [self.skip, self.again, self.onward]
        self.clear = self.button(_("Start afresh"), self.afresh, css=f"rx-quiet rx-afresh {ONCE}")
        self.step_row = self.steps.widget
        self.step_row.children += (self.clear,)

    def start(self) -> None:
        """For a subclass, once it has added its controls."""
        self.undo = KeptUndo(self, f"removed/{self.prefix}", self._offer_for)
        self.lay_out(self.step_row, self.body, self.undo.widget)
        self.refresh()
        self.resume_from(self.prefix)

    def asked(self, number: int) -> object:
        """Plain data that tells this step from any other, in any order and any language."""
        raise NotImplementedError

    def _key(self, number: int) -> str:
        return self.prefix + fingerprint(self.asked(number))

    def table_for(self, number: int) -> Table:
        raise NotImplementedError

    def verdict(self) -> bool | None:
        """Whether the step in view was done right; None while it is open."""
        raise NotImplementedError

    def restore(self) -> None:
        self.solved = {n for n in range(len(self.titles)) if self.store.get(self._key(n))}
        is_idle = not self.store_was_read and not self.table.touched and self.verdict() is None
        if is_idle and self.number in self.solved and self.left_to_do():
            self.begin(self.left_to_do()[0])
        self.store_was_read = True

    def afresh(self) -> None:
        if self.solved:
            self.undo.keep(self.ticks())
        self.begin(0)
        self.solved = set()
        self.store.keep(dict.fromkeys(map(self._key, range(len(self.titles)))))
        self.report()

    def series(self) -> str:
        """Tells this series from the game's others."""
        return fingerprint([self.asked(number) for number in range(len(self.titles))])

    def ticks(self) -> dict[str, Any]:
        return {"series": self.series(), "keys": list(map(self._key, sorted(self.solved)))}

    def _offer_for(self, ticks: dict[str, Any]) -> Offer | None:
        offer = Offer(_("The ticks were cleared."), partial(self.put_back, ticks))
        return offer if ticks["series"] == self.series() else None

    def put_back(self, ticks: dict[str, Any]) -> None:
        self.store.keep(dict.fromkeys(ticks["keys"], True))
        self.restore()
        self.report()

    def report(self) -> None:
        """Follows a change of the ticks."""

    def begin(self, number: int) -> None:
        self.number, self.table = number, self.table_for(number)

    def left_to_do(self) -> list[int]:
        """The other unsolved steps, from this one on and then round from the first."""
        order = [*range(self.number + 1, len(self.titles)), *range(self.number)]
        return [number for number in order if number not in self.solved]

    def _next(self) -> None:
        if self.verdict() is not None:  # the second half of a double click finds it open
            self.begin(self.left_to_do()[0])

    def refresh(self) -> None:
        verdict = self.verdict()
        if verdict and self.number not in self.solved:
            self.solved.add(self.number)
            self.store.keep({self._key(self.number): True})
            self.report()
        super().refresh()
        self.steps.light(self.number)
        for number, step in self.steps.buttons.items():
            sign = "✓" if number in self.solved else number + 1
            step.description = f"{sign} {self.titles[number]}".strip()
            mark(step, "rx-done", number in self.solved)
        show(self.clear, self.solved)
        show(self.skip, self.table.playback is not Playback.PAUSED)
        show(self.again, verdict is False)
        show(self.onward, self.may_go_on(verdict) and self.left_to_do())
        mark(self.again, "rx-primary", not self.may_go_on(verdict))

    def may_go_on(self, verdict: bool | None) -> bool:
        return bool(verdict)
