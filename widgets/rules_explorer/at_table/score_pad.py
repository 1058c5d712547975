"""The score pad: names, then round after round, each scored by the kernel."""

from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.at_table.entry import Entry
from rules_explorer.at_table.guide import Pad, Round
from rules_explorer.at_table.names import Names
from rules_explorer.at_table.removals import Removals
from rules_explorer.at_table.sheet import Sheet, deck_of
from rules_explorer.at_table.sitting import HowMany, Sitting
from rules_explorer.ui.controls import column, html, mark, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE
from rules_kernel.pad import EntryError
from rules_kernel.text import _


class ScorePad:
    """The sitting has `names`, `rounds`, and while one is being entered a `draft` of it."""

    def __init__(self, panel: Panel, sitting: Sitting, pad: Pad, removals: Removals) -> None:
        self.panel, self.sitting, self.pad = panel, sitting, pad
        self.names = Names(
            panel, sitting, HowMany(panel, sitting, removals.clear_ticks), pad.agreed
        )
        self.sheet = Sheet(pad, sitting.opening(), [])
        self.entry: Entry | None = None
        self._entry_is_for: object = None

        self.heading, self.entry_slot, self.note = html(), column(), html(css="rx-note")
        self.score = panel.button(_("Work out the score"), self._score)
        cancel = panel.button(_("Cancel"), removals.cancel_draft, css=ONCE)
        self.remove = panel.button(_("Remove it"), removals.remove_round, css=ONCE)
        ends = row([self.score, cancel, self.remove], "rx-wide rx-actions")
        self.deck = html(css="rx-note")
        change_deck = panel.button(_("Use the deck that is chosen now"), self._change_deck)
        self.other_deck = column([self.deck, row([change_deck], "rx-wide")])
        self.entering = column([self.heading, self.entry_slot, ends, self.note, self.other_deck])

        self.standing, self.history = html(css="rx-standing"), column()
        self.lines: list[Any] = []
        self.onward = panel.button("", lambda: self._edit(len(sitting.rounds())), css="rx-primary")
        rename = panel.button(_("Change names"), lambda: sitting.keep(naming=True))
        clear = panel.button(_("Clear the pad"), removals.clear_pad, css=ONCE)
        others = row([rename, clear], "rx-wide")
        onward = row([self.onward], "rx-wide rx-actions")
        self.reading = column([self.standing, onward, self.history, others])
        self.widget = column([self.names.widget, self.entering, self.reading], "rx-pad")

    def _edit(self, number: int) -> None:
        rounds = self.sitting.rounds()
        number = min(number, len(rounds))  # a late tap may find its round removed
        self.sitting.keep(draft={"number": number, "round": [*rounds, {}][number]})
        if self.entry:
            self.entry.fault = None

    def _score(self) -> None:
        if not (self.entry and (draft := self.sitting.get("draft"))):
            return
        rounds, number, entries = self.sitting.rounds(), draft["number"], self.entry.entries()
        state = self.sheet.ready_for(number, entries)
        try:
            self.pad.score(state, entries)
            self.pad.check(state, entries)
        except EntryError as fault:
            self.entry.refuse(fault)
        else:
            rounds[number : number + 1] = [self.sitting.with_deck(entries)]
            self.sitting.keep(rounds=rounds, draft=None)

    def _change_deck(self) -> None:
        if draft := self.sitting.get("draft"):
            entries = {key: value for key, value in draft["round"].items() if key != "deck"}
            self.sitting.keep(draft=draft | {"round": entries})

    def refresh(self) -> None:
        names, draft = self.sitting.get("names"), self.sitting.get("draft")
        page = self.entering if draft else self.reading
        if not names or self.sitting.get("naming"):
            page = self.names.widget
            self.names.refresh()
        else:
            opening, rounds = self.sitting.opening(names), self.sitting.rounds()
            if (opening, rounds) != (self.sheet.opening, self.sheet.rounds):
                self.sheet = Sheet(self.pad, opening, rounds)
            if draft:
                self._show_entry(draft["number"], draft.get("round", {}))
            else:
                self._show_sheet()
        for each in self.widget.children:
            show(each, each is page)

    def _show_entry(self, number: int, entries: Round) -> None:
        state = self.sheet.ready_for(number, entries)
        is_for = state.players, deck_of(state)
        if not self.entry or self._entry_is_for != is_for:
            self._entry_is_for = is_for
            old, columns = self.entry, self.pad.columns(state)
            self.entry = Entry(self.panel, self.sitting, state.players, columns)
            self.entry_slot.children = [self.entry.widget]
            close([old], sparing=[self.panel])
        self.entry.refresh(state, self.pad.first(state))
        self.heading.value = Markup("<h4>{}</h4>").format(self.pad.heading.fill(number=number + 1))
        self.note.value = paragraph(self.pad.note(state))
        other_deck = self.sheet.about_deck(state)
        self.deck.value = paragraph(other_deck or "")
        show(self.other_deck, other_deck)
        mark(self.score, "rx-primary", self.entry.is_at_the_end())
        show(self.remove, number < len(self.sheet.rounds))

    def _show_sheet(self) -> None:
        sheet, count = self.sheet, len(self.sheet.rounds)
        self.standing.value = sheet.standing()
        following = self.pad.heading.fill(number=count + 1)
        self.onward.description = str(_("Enter: {round}", round=following))
        show(self.onward, sheet.goes_on())
        for number in range(len(self.lines), count):
            correct = self.panel.button(_("Edit"), partial(self._edit, number))
            self.lines.append(row([html(), correct], "rx-round"))
        for number, line in enumerate(self.lines[:count]):
            story, correct = line.children
            story.value = sheet.story(number)
            show(correct, number <= len(sheet.scored))
        self.history.children = self.lines[:count][::-1]

    def __repr__(self) -> str:
        return repr(self.sheet)
