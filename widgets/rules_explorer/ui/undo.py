"""The one way to take back a removal: a line that says "Round 2 was removed." beside Undo.

A panel lays out an `Undo`'s widget, and makes each button that removes something with the class
`ONCE`. page/undo.js keeps the line in view, and stops the second half of a double tap.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from uuid import uuid4

from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import alert, paragraph
from rules_explorer.ui.page.line import element
from rules_explorer.ui.panel import Panel
from rules_kernel.text import Text, _

ONCE = "rx-once"
UNDO = _("Undo")
BRING_BACK = _("Bring it back")  # for a panel that has an Undo of its own, for single steps
MOST_OFFERS = 20
RECENT = 600  # seconds, after which an offer is only listed among the earlier ones


class Offer(NamedTuple):
    """`put_back` must spare any later work. If it raises, the offer stays."""

    sentence: Text
    put_back: Callable[[], object]
    label: Text = UNDO


class Undo:
    """Offers to undo each of the latest removals, for as long as the page is open."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._held: dict[str, tuple[float, Offer]] = {}
        self._lines: dict[str, Any] = {}
        self._announced = ""  # the key of the offer that was just made here
        self._shows_all = False
        self._earlier = panel.button("", self._toggle, css="rx-quiet")
        self._list = column()
        self._parts = self._list, row([self._earlier])
        self.widget = column()

    def offer(self, sentence: Text, put_back: Callable[[], object], label: Text = UNDO) -> None:
        """Say what was just removed, and offer to put it back."""
        self._announced = uuid4().hex
        self._held[self._announced] = time.time(), Offer(sentence, put_back, label)
        self._held = dict(list(self._held.items())[-MOST_OFFERS:])
        self.refresh()

    def _offers(self) -> dict[str, tuple[float, Offer]]:
        """Each offer by its key, with the time when it was made. The oldest is first."""
        return self._held

    def _forget(self, key: str) -> None:
        self._held.pop(key, None)

    def _undo(self, key: str) -> None:
        if key in (offers := self._offers()):  # a late tap may find it undone
            _at, offer = offers[key]
            offer.put_back()
            self._forget(key)
        self.refresh()

    def _toggle(self) -> None:
        self._shows_all = not self._shows_all
        self.refresh()

    def _line(self, key: str, offer: Offer) -> Any:
        sentence, _put_back, label = offer
        is_news = key == self._announced
        said = element("undo", alert(sentence), key=key) if is_news else paragraph(sentence)
        undo = self.panel.button(label, partial(self._undo, key), css=ONCE)
        return row([html(said), undo], "rx-offer")

    def refresh(self) -> None:
        offers = self._offers()
        newest_first = list(reversed(offers))
        recent = [key for key in newest_first[:1] if time.time() - offers[key][0] < RECENT]
        before, self._lines = self._lines, {}
        for key in newest_first if self._shows_all else recent:
            self._lines[key] = before.pop(key, None) or self._line(key, offers[key][1])
        self._list.children = list(self._lines.values())
        for line in before.values():
            for widget in (line, *line.children):
                widget.close()
        self._announced = ""
        earlier = len(offers) - len(recent)
        label = _("Removed earlier ({count})", count=earlier)
        self._earlier.description = str(_("Hide the list") if self._shows_all else label)
        show(self._earlier, earlier)
        self.widget.children = self._parts if offers else ()


class KeptUndo(Undo):
    """Keeps what was removed in the store, under `prefix`, so that its offers outlast a reload.

    `offer_for` turns a removed thing into its offer, or into None while it cannot be put back.
    """

    def __init__(self, panel: Panel, prefix: str, offer_for: Callable[[Any], Offer | None]) -> None:
        super().__init__(panel)
        self.prefix, self.offer_for = prefix, offer_for
        panel.store.follow(prefix, self.refresh)

    def keep(self, removed: object) -> None:
        """Keep a thing that was just removed, as plain data, and offer to put it back."""
        self._announced = uuid4().hex
        oldest = list(self.panel.store.under(self.prefix))[: 1 - MOST_OFFERS]
        changes = dict.fromkeys(oldest) | {self._announced: [time.time(), removed]}
        self.panel.store.keep({self.prefix + key: value for key, value in changes.items()})
        self.refresh()

    def _offers(self) -> dict[str, tuple[float, Offer]]:
        kept = self.panel.store.under(self.prefix).items()
        found = {key: (at, offer) for key, (at, thing) in kept if (offer := self.offer_for(thing))}
        return dict(sorted((found | self._held).items(), key=lambda pair: pair[1][0]))

    def _forget(self, key: str) -> None:
        super()._forget(key)
        self.panel.store.keep({self.prefix + key: None})
