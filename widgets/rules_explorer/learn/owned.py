"""Which edition is on the table? The lessons ask the same question, so they share the answer."""

from typing import Any

from rules_explorer.explorer.kit import kit_for
from rules_explorer.ui import markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, note, show
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.game import Game

PREFIX = "box/"  # in the store


class Owned:
    def __init__(self, panel: Panel, game: Game) -> None:
        self.store, self.game = panel.store, game
        self.choice = Choice(panel, {0: ""}, self._choose, "rx-segments")
        self.sign = note("")
        self.widget = column([self.choice.widget, self.sign], "rx-edition")

    def _choose(self, number: int) -> None:
        self.store.keep({PREFIX + self.game.id: kit_for(self.game.id).editions[number].options})

    def options(self) -> dict[str, Any]:
        """Those of the chosen edition or deck; the usual ones if what was kept no longer fits."""
        try:
            options: dict[str, Any] = self.store.get(PREFIX + self.game.id) or {}
            self.game.start(options=options)
        except RulesError:
            return {}
        return options

    def refresh(self, is_wanted: bool = True) -> None:
        editions, options = kit_for(self.game.id).editions, self.options()
        show(self.widget, editions and is_wanted)
        if editions:
            number = next((n for n, each in enumerate(editions) if each.options == options), 0)
            self.choice.offer({n: each.name for n, each in enumerate(editions)})
            self.choice.light(number)
            self.sign.value = markup.paragraph(editions[number].sign)
