"""The smallest panels that remove something. One button always removes the first name."""

from functools import partial

from rules_explorer.ui.controls import html
from rules_explorer.ui.markup import joined
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE, KeptUndo, Offer, Undo
from rules_kernel import RulesError
from rules_kernel.text import _


class GuestList(Panel):
    def __init__(self, names):
        super().__init__()
        self.names, self.list, self.undo = list(names), html(), self.make_undo()
        remove = self.button("Remove", lambda: self.removed(self.names.pop(0)), css=ONCE)
        self.lay_out(remove, self.list, self.problem, self.undo.widget)
        self.refresh()

    def make_undo(self):
        return Undo(self)

    def removed(self, name):
        self.undo.offer(*self.offer_for(name))

    def offer_for(self, name):
        return Offer(_("{name} was removed.", name=name), partial(self.put_back, name))

    def put_back(self, name):
        if name in self.names:
            raise RulesError(_("Another player has this name already."))
        self.names.append(name)

    def refresh(self):
        self.list.value = joined("<li>{}</li>", [(name,) for name in self.names])


class KeptGuestList(GuestList):
    def make_undo(self):
        return KeptUndo(self, "removed/guests/", self.offer_for)

    def removed(self, name):
        self.undo.keep(name)
