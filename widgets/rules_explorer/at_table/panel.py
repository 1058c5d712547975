"""The panel for a real table. Each of its parts is built when it is first opened."""

from collections.abc import Callable
from typing import Any, Protocol
from weakref import WeakSet

from rules_explorer.at_table import old_pads
from rules_explorer.at_table.checklist import Checklist
from rules_explorer.at_table.guide import guide_for
from rules_explorer.at_table.removals import Removals
from rules_explorer.at_table.score_pad import ScorePad
from rules_explorer.at_table.sitting import Sitting
from rules_explorer.drawing.scene import Scene
from rules_explorer.learn import owned
from rules_explorer.learn.disputes import Disputes
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.panel import Panel
from rules_kernel import fields
from rules_kernel.game import Game
from rules_kernel.text import _

TITLES = {"setup": _("Set up"), "pad": _("Score pad"), "dispute": _("Settle a dispute")}


class Part(Protocol):
    widget: Any

    def refresh(self) -> None: ...


class AtTable(Panel):
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__()
        self.widget.add_class("rx-at-table")
        self.owned = None if options else owned.Owned(self, game)
        options = fields.table(options, game.options, "options")
        self.sitting = sitting = Sitting(self.store, game, options)
        self.makers: dict[str, Callable[[], Part]] = {}
        guide = guide_for(game.id)
        self.removals = removals = Removals(self, sitting, guide.pad if guide else None)
        if guide:
            self.makers["setup"] = lambda: Checklist(self, sitting, guide, removals)
            if pad := guide.pad:
                self.makers["pad"] = lambda: ScorePad(self, sitting, pad, removals)
        self.makers["dispute"] = lambda: Disputes(self, game, sitting.options)
        self.parts: dict[str, Part] = {}
        titles = {name: TITLES[name] for name in self.makers}
        self.tabs = Choice(self, titles, lambda name: sitting.keep(tab=name), "rx-segments")
        self.body = column()
        asked = [self.owned.widget] if self.owned else []
        self.lay_out(self.tabs.widget, *asked, self.problem, self.body, removals.undo.widget)
        # A box keeps a panel for each edition, and they are all the same table.
        self._editions = self.visitor.own(sitting.prefix, WeakSet[AtTable])
        self._editions.add(self)
        self._show()
        self.resume_from(sitting.prefix)
        self.resume_from(owned.PREFIX + game.id)

    def refresh(self) -> None:
        self._show()
        for other in list(self._editions):
            if other is not self and not other.is_closed:
                other._show()

    def _show(self) -> None:
        tab = self.sitting.get("tab")
        tab = tab if tab in self.makers else next(iter(self.makers))
        if self.owned:
            self._keep_to(self.owned.options())
            self.owned.refresh(is_wanted=tab != "pad" or not self.sitting.get("draft"))
            show(self.owned.sign, tab == "setup")
        old_pads.bring_up_to_date(self.sitting)
        self.removals.undo.refresh()
        show(self.removals.undo.widget, tab != "dispute")
        if tab not in self.parts:
            self.parts[tab] = self.makers[tab]()
        self.parts[tab].refresh()
        self.tabs.light(tab)
        for name, part in self.parts.items():
            show(part.widget, name == tab)
        self.body.children = [part.widget for part in self.parts.values()]

    def _keep_to(self, options: dict[str, Any]) -> None:
        """Another edition has other steps, keys and rules, so the parts are made afresh."""
        if options != self.sitting.options:
            old, self.parts, self.sitting.options = list(self.parts.values()), {}, options
            self.body.children = []
            close(old, sparing=[self])

    def still(self) -> Scene | None:
        part = self.parts[self.tabs.value]
        return part.scene() if isinstance(part, Checklist) else None

    def __repr__(self) -> str:
        return f"{TITLES[self.tabs.value]}\n{self.parts[self.tabs.value]!r}"
