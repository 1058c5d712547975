"""One evening at one table. It lives in the store, so a reload loses nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules_explorer.at_table.guide import Round
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import row, words
from rules_explorer.ui.page.store import Store
from rules_explorer.ui.panel import Panel
from rules_kernel.game import Game
from rules_kernel.state import State
from rules_kernel.text import _

# Translators: use words for the numbers, if in your sentences a figure can follow a name.
UNNAMED = _("Player 1"), _("Player 2"), _("Player 3"), _("Player 4"), _("Player 5"), _("Player 6")


class Sitting:
    """Only what was entered is kept. Scores are worked out afresh, under the edition in use."""

    def __init__(self, store: Store, game: Game, options: Mapping[str, Any]) -> None:
        self.store, self.game, self.options = store, game, options
        self.prefix = f"table/{game.id}/"
        game.start(options=options)  # refuses a bad option at once

    def get(self, name: str) -> Any:
        return self.store.get(self.prefix + name)

    def keep(self, **values: object) -> None:
        self.store.keep({self.prefix + name: value for name, value in values.items()})

    def count(self) -> int:
        count = self.get("count")
        return int(count) if count in self.game.player_counts else len(self.game.usual_players)

    def rounds(self) -> list[Round]:
        return list(self.get("rounds") or ())

    def with_deck(self, entries: Round) -> Round:
        """A round that names its deck: the one in use, unless it has one. None is the usual one."""
        if "deck" not in self.game.options:
            return entries
        return {"deck": self.options.get("deck")} | entries

    def opening(self, names: Sequence[str] = ()) -> State:
        return self.game.start(names or unnamed(self.count()), self.chosen())

    def chosen(self) -> dict[str, Any]:
        """The panel's options, and any that the players agreed on."""
        return {**self.options, **(self.get("agreed") or {})}


def unnamed(count: int) -> list[str]:
    further = (_("Player {number}", number=seat + 1) for seat in range(len(UNNAMED), count))
    return list(map(str, [*UNNAMED[:count], *further]))


class HowMany:
    """The buttons for the number of players."""

    def __init__(self, panel: Panel, sitting: Sitting, clear_ticks: Callable[[], None]) -> None:
        self.sitting, self.clear_ticks = sitting, clear_ticks
        counts = {count: str(count) for count in sitting.game.player_counts}
        self.choice = Choice(panel, counts, self._choose, "rx-segments")
        self.widget = row([words(_("Players")), self.choice.widget], "rx-how-many")

    def _choose(self, count: int) -> None:
        if count != self.sitting.count():
            self.clear_ticks()
            self.sitting.keep(count=count)

    def refresh(self) -> None:
        self.choice.light(self.sitting.count())
