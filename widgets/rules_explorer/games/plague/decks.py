"""The decks to choose from: ours, the learner's own, and those in the folder."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import tomli_w

from rules_explorer.explorer.box import Box
from rules_explorer.explorer.forms import Form
from rules_explorer.explorer.mistakes import Told
from rules_explorer.games.plague.deck_form import SHIPPED_NAMES, DeckForm
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import alert, paragraph
from rules_explorer.ui.page.files import FilePicker, download_link
from rules_explorer.ui.page.visitor import visitor
from rules_explorer.ui.saving import newest_first
from rules_explorer.ui.undo import ONCE, KeptUndo, Offer
from rules_kernel import RulesError
from rules_kernel.files.toml_files import MOST_BYTES
from rules_kernel.plague.setup import build, checked, deck_in, load_deck, shipped
from rules_kernel.plague.words import doubt
from rules_kernel.state import State
from rules_kernel.text import _

Deck = Mapping[str, Any]
MOST_PLAYERS = 4
OWN, DRAFT = "box/plague/decks/", "box/plague/draft"  # in the store


def known_decks(*in_use: Deck) -> dict[str, Deck]:
    """By title. Different decks with one title are numbered."""
    decks = {str(name): shipped(key) for key, name in SHIPPED_NAMES.items()}
    others = [*visitor().store.under(OWN).values(), *in_use]
    for path in newest_first("*deck*.toml"):
        with suppress(RulesError):  # opening it as a file says what is wrong
            others.append(load_deck(path))
    for deck in others:
        if deck not in decks.values():
            decks[_free(deck["title"], decks)] = deck
    return decks


def _free(title: str, taken: Mapping[str, object]) -> str:
    names = title, *(f"{title} ({number})" for number in range(2, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _title_of(deck: Deck, decks: Mapping[str, Deck]) -> str:
    return next(title for title, known in decks.items() if known == deck)


def deck_option(deck: Deck | None, state: State) -> Form:
    """For the options of the explorer."""
    decks = known_decks(deck := deck or shipped("stand_in"))
    choice = lean.Dropdown(options=list(decks), value=_title_of(deck, decks))
    choice.tooltip = str(_("Deck"))
    return Form(choice, lambda: decks[choice.value])


class WhichDeck(Box):
    def __init__(self) -> None:
        super().__init__("plague", deck=shipped("stand_in"))
        self.decks: dict[str, Deck] = {}
        self.choice = self.watch(lean.Dropdown(description=str(_("Play with"))), self._picked)
        self.picker = FilePicker(_("Open a deck file"), MOST_BYTES, self.act(self._uploaded))
        self.form: DeckForm | None = None
        self.status, self.link = html(css="rx-note"), html(css="rx-download")
        self.edit = self.button(_("Enter my own cards"), self._unfold)
        self.use = self.button(_("Save and use this deck"), self._save, css="rx-primary")
        self.discard = self.button(_("Discard these changes"), self._discard, css=ONCE)
        self.ends = row([self.use, self.discard])
        self.drawer = column(css="rx-drawer")
        controls = row([self.choice, self.edit, self.picker.widget, self.link])
        self.doubt = html(css="rx-mistake")
        self.undo = KeptUndo(self, "removed/box/plague/", self._offer_for)
        self.lay_out(controls, self.status, self.doubt, self.drawer, self.problem, self.undo.widget)
        self._listing = False
        self._draft: list[Any] | None = None  # what this page last found in the form
        self.refresh()
        self.resume_from(self.key)

    def restore(self) -> None:
        super().restore()
        if self._draft is None:  # later, a draft is another tab's
            self._draft = self.store.get(DRAFT) or []
            if self._draft and not self.form:
                self._unfold().fill_in(list(self._draft))

    def _list_decks(self) -> None:
        self.decks = known_decks(self.options["deck"])
        self._listing = True  # new options reset the dropdown, which is no choice of the learner's
        try:
            self.choice.options = list(self.decks)
            self.choice.value = _title_of(self.options["deck"], self.decks)
        finally:
            self._listing = False

    def _picked(self, title: str) -> None:
        if not self._listing:
            self.choose(deck=checked(self.decks[title], MOST_PLAYERS))

    def _adopt(self, deck: Deck, correcting: Deck | None = None) -> None:
        """A correction with the same title takes its deck's place. No other deck is replaced."""
        deck, own = checked(deck, MOST_PLAYERS), self.store.under(OWN)
        if deck not in own.values():
            is_same = correcting and correcting["title"] == deck["title"]
            old = [key for key, known in own.items() if is_same and known == correcting]
            if old:
                self.undo.keep({"deck": correcting})
            self.store.keep({OWN + (old[0] if old else _free(deck["title"], own)): deck})
        self.choose(deck=deck)

    def _uploaded(self, name: str, content: bytes) -> None:
        self._adopt(deck_in(content, name))

    def _unfold(self) -> DeckForm:
        """The form starts from the deck in use. It then keeps what is typed until it is saved."""
        if self.form is None:  # the second half of a double click finds it open
            self.form = DeckForm(self, self.options["deck"])
            self.drawer.children = [self.form.widget, self.ends]
        return self.form

    def _fold(self) -> None:
        before, self.form, self.drawer.children = self.form, None, []
        self.store.keep({DRAFT: None})
        close([before], sparing=[self])

    def _discard(self) -> None:
        if self.form and (typed := self.form.typed()) != self.form.at_first:
            self.undo.keep({"typed": typed})
        self._fold()

    def _offer_for(self, removed: dict[str, Any]) -> Offer:
        if deck := removed.get("deck"):
            said = _("The deck “{title}” was changed.", title=deck["title"])
            return Offer(said, partial(self._adopt, deck))  # beside the changed one
        said = _("Your changes to the cards were discarded.")
        return Offer(said, partial(self._type_again, removed["typed"]))

    def _type_again(self, typed: list[Any]) -> None:
        self._discard()
        self._unfold().fill_in(typed)

    def _save(self) -> None:
        if self.form:  # not so for the second half of a double click
            with suppress(Told):
                self._adopt(self.form.read(), correcting=self.options["deck"])
                self._fold()

    def refresh(self) -> None:
        if self._listing:
            return
        deck = self.options["deck"]
        if self.form and (draft := self.form.typed()) != self._draft:
            self._draft = draft
            self.store.keep({DRAFT: draft})
        self._list_decks()
        self.status.value = paragraph(repr(self))
        self.doubt.value = alert(said) if (said := doubt(build(deck, MOST_PLAYERS))) else ""
        text = tomli_w.dumps({"deck": deck}).encode()
        self.link.value = download_link(_("Download a copy"), "plague-deck.toml", text)
        show(self.link, deck not in map(shipped, SHIPPED_NAMES))
        self.edit.disabled = self.choice.disabled = self.form is not None
        show(self.drawer, self.form)

    def __repr__(self) -> str:
        return str(build(self.options["deck"], MOST_PLAYERS).label())
