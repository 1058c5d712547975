"""Chaos's real source beside a live board, with the lines that just ran lit."""

import inspect
from textwrap import dedent

from markupsafe import Markup

import rules_kernel as rk
from rules_explorer.explorer.explorer import Explorer
from rules_explorer.explorer.table import Table
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import joined
from rules_kernel.chaos.rules import Chaos

STEPS = dedent(inspect.getsource(Chaos.after)).split("\n\n")
ABOUT_TO_EXPLODE = {"stacks": [["", "BRB", ""], ["R", "RBR", "B"], ["", "B", ""]]}
# The fact from which each rule's event is made. Any other is one of an explosion's.
FACTS = {"place": "placed", "fall_off": "settled", "last_piece": "settled", "end": "settled"}


class Source(Explorer):
    has_detours = False

    def __init__(self) -> None:
        self.source = html(css="rx-source")
        table = Table(rk.Match(rk.start("chaos", setup=ABOUT_TO_EXPLODE)), study=True)
        super().__init__(table, ["timeline"])
        show(self.side, False)
        self.lay_out(row([self.source, column([self.body, self.timeline_slot])], "rx-beside"))

    def refresh(self) -> None:
        super().refresh()
        event = self.table.event
        fact = event and FACTS.get(event.rule.removeprefix("chaos."), "exploded")
        steps = [("mark" if f'tell("{fact}"' in step else "span", step) for step in STEPS]
        listing = joined("<{0}>{1}</{0}>", steps)
        self.source.value = Markup('<pre lang="en" dir="ltr">{}</pre>').format(listing)
