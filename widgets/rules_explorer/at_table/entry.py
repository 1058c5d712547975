"""Entering one round: a slot for each player and column, and keys that fill the lit one."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import ipywidgets as widgets

from rules_explorer.at_table.guide import Column, Key, Round
from rules_explorer.at_table.sitting import Sitting
from rules_explorer.ui.controls import column, html, mark, row, show, words
from rules_explorer.ui.markup import alert, paragraph
from rules_explorer.ui.panel import Panel
from rules_kernel.pad import EntryError
from rules_kernel.state import State
from rules_kernel.text import _, isolated, shown_name

FEW_KEYS = 8  # get larger ones
LONGEST_SIGN = 5  # letters; a longer label needs a wider key
Slot = tuple[str, int]  # a column's name, and a seat


class Entry:
    """It edits the sitting's draft: the `round`'s entries, and the slot that is `lit`."""

    def __init__(
        self, panel: Panel, sitting: Sitting, players: Sequence[str], columns: Sequence[Column]
    ) -> None:
        self.panel, self.sitting, self.players = panel, sitting, players
        self.columns = {column.name: column for column in columns}
        self.order: list[Slot] = []
        self.fault: EntryError | None = None
        self.slots: dict[Slot, Any] = {}
        self.errors = [html(css="rx-problem") for _name in players]
        lines = [row([words(""), *(words(c.title) for c in columns)], "rx-slots rx-note")]
        for seat, name in enumerate(players):
            for each in columns:
                tip = str(_("{name} {what}", name=name, what=each.title))
                light = partial(self._light, (each.name, seat))
                self.slots[each.name, seat] = panel.button("", light, tooltip=tip)
            slots = [self.slots[each.name, seat] for each in columns]
            lines += [row([words(shown_name(name)), *slots], "rx-slots"), self.errors[seat]]
        self.prompt = html(css="rx-prompt")
        self.keys = {c.name: row([self._key(c, key) for key in c.keys], "rx-keys") for c in columns}
        for each in columns:
            mark(self.keys[each.name], "rx-few", len(each.keys) <= FEW_KEYS)
            mark(self.keys[each.name], "rx-fives", len(each.keys) % 5 == 0)
        self.delete = panel.button(_("Delete"), self._delete)
        self.next = panel.button(_("Next"), self._move_on)
        self.widget = column(
            [
                column(lines, "rx-entries"),
                self.prompt,
                *self.keys.values(),
                row([self.delete, self.next], "rx-wide"),
            ]
        )

    def _key(self, column: Column, key: Key) -> Any:
        label = key.label or isolated(str(key.token))
        button = self.panel.button(label, partial(self._press, column, key))
        mark(button, "rx-worded", len(str(key.label)) > LONGEST_SIGN)
        if key.colour:
            button.style = widgets.ButtonStyle(button_color=key.colour)
            button.add_class("rx-coloured")
        return button

    def entries(self) -> Round:
        draft = self.sitting.get("draft") or {}
        blank: Round = {name: [[] for _player in self.players] for name in self.columns}
        entered: Round = deepcopy(draft.get("round", {}))
        return blank | entered

    def lit(self) -> Slot:
        name, seat = (self.sitting.get("draft") or {}).get("lit", self.order[0])
        return name, seat

    def _keep(self, **changes: object) -> None:
        if draft := self.sitting.get("draft"):  # a late tap may find the round scored
            self.sitting.keep(draft=draft | changes)

    def _light(self, slot: Slot) -> None:
        self._keep(lit=slot)

    def _move_on(self) -> None:
        self._light(self.order[min(self.order.index(self.lit()) + 1, len(self.order) - 1)])

    def _press(self, column: Column, key: Key) -> None:
        entries, (name, seat) = self.entries(), self.lit()
        tokens = entries[name][seat]
        if name != column.name:  # a quick tap on keys that have just gone
            return
        if len(tokens) >= column.most or any(k.is_last and k.token in tokens for k in column.keys):
            tokens.pop()  # a full slot takes the key as a correction
        tokens.append(key.token)
        self.fault = None
        self._keep(round=entries)
        if key.is_last or len(tokens) == column.most:
            self._move_on()

    def _delete(self) -> None:
        entries, (name, seat) = self.entries(), self.lit()
        del entries[name][seat][-1:]
        self.fault = None
        self._keep(round=entries)

    def refuse(self, fault: EntryError) -> None:
        self.fault = fault
        self._light((fault.column, fault.seat))

    def is_at_the_end(self) -> bool:
        return self.lit() == self.order[-1]

    def refresh(self, state: State, first: int) -> None:
        self.order = [(name, seat) for name in self.columns for seat in state.seats_from(first)]
        entries, lit = self.entries(), self.lit()
        for (name, seat), slot in self.slots.items():
            slot.description = str(self.columns[name].shown(entries[name][seat]))
            mark(slot, "rx-on", (name, seat) == lit)
        for seat, error in enumerate(self.errors):
            error.value = alert(self.fault.reason) if self.fault and self.fault.seat == seat else ""
        for name, keys in self.keys.items():
            show(keys, name == lit[0])
        self.prompt.value = paragraph(self.columns[lit[0]].prompt.fill(name=self.players[lit[1]]))
        self.delete.disabled = not entries[lit[0]][lit[1]]
        is_wanted = self.delete.disabled and self.columns[lit[0]].is_required
        self.next.disabled = self.is_at_the_end() or is_wanted
        mark(self.next, "rx-primary", not self.next.disabled)
