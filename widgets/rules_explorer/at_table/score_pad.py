"""The score pad: names, then round after round, each scored by the kernel."""

from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.at_table.entry import Entry
from rules_explorer.at_table.guide import Pad, Round
from rules_explorer.at_table.names import Names
from rules_explorer.at_table.sheet import Sheet
from rules_explorer.at_table.sitting import Sitting
from rules_explorer.ui.controls import column, html, mark, note, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.panel import Panel
from rules_kernel.pad import EntryError
from rules_kernel.text import _


class ScorePad:
    """The sitting has `names`, `rounds`, and while one is being entered a `draft` of it."""

    def __init__(self, panel: Panel, sitting: Sitting, pad: Pad) -> None:
        self.panel, self.sitting, self.pad = panel, sitting, pad
        self.names = Names(panel, sitting, pad.agreed)
        self.sheet = Sheet(pad, sitting.opening(), [])
        self.entry: Entry | None = None
        self.is_clearing = False

        self.heading, self.entry_slot, self.note = html(), column(), html(css="rx-note")
        self.score = panel.button(_("Work out the score"), self._score)
        cancel = panel.button(_("Cancel"), lambda: sitting.keep(draft=None))
        self.remove = panel.button(_("Remove it"), self._remove)
        ends = row([self.score, cancel, self.remove], "rx-wide rx-actions")
        self.entering = column([self.heading, self.entry_slot, ends, self.note])

        self.standing, self.history = html(css="rx-standing"), column()
        self.lines: list[Any] = []
        self.onward = panel.button("", lambda: self._edit(len(self._rounds())), css="rx-primary")
        rename = panel.button(_("Change names"), lambda: sitting.keep(naming=True))
        self.new = panel.button(_("Clear the pad"), partial(self._ask, True))
        answers = [
            panel.button(_("Keep them"), partial(self._ask, False)),
            panel.button(_("Yes, clear it"), self._clear),
        ]
        self.others = row([rename, self.new], "rx-wide")
        self.sure = column([note(_("All the scores will be lost.")), row(answers, "rx-wide")])
        onward = row([self.onward], "rx-wide rx-actions")
        self.reading = column([self.standing, onward, self.history, self.others, self.sure])
        self.widget = column([self.names.widget, self.entering, self.reading], "rx-pad")

    def _rounds(self) -> list[Round]:
        return list(self.sitting.get("rounds") or ())

    def _edit(self, number: int) -> None:
        rounds = self._rounds()
        self.sitting.keep(draft={"number": number, "round": [*rounds, {}][number]})
        if self.entry:
            self.entry.fault = None

    def _score(self) -> None:
        if not (self.entry and (draft := self.sitting.get("draft"))):
            return
        rounds, number, entries = self._rounds(), draft["number"], self.entry.entries()
        try:
            self.pad.score(self.sheet.before(number), entries)
        except EntryError as fault:
            self.entry.refuse(fault)
        else:
            rounds[number : number + 1] = [entries]
            self.sitting.keep(rounds=rounds, draft=None)

    def _remove(self) -> None:
        if draft := self.sitting.get("draft"):
            rounds = [r for number, r in enumerate(self._rounds()) if number != draft["number"]]
            self.sitting.keep(rounds=rounds, draft=None)

    def _ask(self, is_clearing: bool) -> None:
        self.is_clearing = is_clearing

    def _clear(self) -> None:
        self.sitting.keep(rounds=None, draft=None, naming=True)
        self.is_clearing = False

    def refresh(self) -> None:
        names, draft = self.sitting.get("names"), self.sitting.get("draft")
        page = self.entering if draft else self.reading
        if not names or self.sitting.get("naming"):
            page = self.names.widget
            self.names.refresh()
        else:
            opening, rounds = self.sitting.opening(names), self._rounds()
            if (opening, rounds) != (self.sheet.opening, self.sheet.rounds):
                self.sheet = Sheet(self.pad, opening, rounds)
            if draft:
                self._show_entry(draft["number"])
            else:
                self._show_sheet()
        for each in self.widget.children:
            show(each, each is page)

    def _show_entry(self, number: int) -> None:
        state = self.sheet.before(number)
        if not self.entry or self.entry.players != state.players:
            old, columns = self.entry, self.pad.columns(state)
            self.entry = Entry(self.panel, self.sitting, state.players, columns)
            self.entry_slot.children = [self.entry.widget]
            close([old], sparing=[self.panel])
        self.entry.refresh(state, self.pad.first(state))
        self.heading.value = Markup("<h4>{}</h4>").format(self.pad.heading.fill(number=number + 1))
        self.note.value = paragraph(self.pad.note(state))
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
        show(self.others, not self.is_clearing)
        show(self.sure, self.is_clearing)

    def __repr__(self) -> str:
        return repr(self.sheet)
