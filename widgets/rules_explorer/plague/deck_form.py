"""Entering the cards of one's own box. The kernel checks the deck."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import tomli_w
from markupsafe import Markup

from rules_explorer import lean
from rules_explorer.explorer.forms import Form, NameBox, numbers_in
from rules_explorer.lifetime import close
from rules_explorer.panel import column, download_link, html, line, note, paragraph, row, show
from rules_explorer.saving import save_new
from rules_explorer.teaching.box import Box
from rules_kernel import ScenarioError
from rules_kernel.plague.pieces import BONUS_NAMES, COLOURS, FORTRESS, PLAGUE, PRIEST, SUIT_NAMES
from rules_kernel.plague.setup import blank_card, build, checked, deck_in, load_deck, shipped
from rules_kernel.state import State
from rules_kernel.text import Text, _

SPECIAL_NAMES = ("Princess", "Alchemist", "Mercenary")
SHIPPED_NAMES = {"stand_in": _("Stand-in deck"), "example": _("Example deck with bonuses")}
MOST_PLAYERS = 4


def _line(label: Text | str, *controls: Any) -> Any:
    return line(label, row(controls))


def _text(value: object, label: Text, css: str = "rx-name") -> Any:
    return lean.Text(str(value), description=str(label), _dom_classes=[css])


class DeckForm:
    """A line for each suit, and one for each name or bonus."""

    def __init__(self, deck: Mapping[str, Any]) -> None:
        is_ours = deck in map(shipped, SHIPPED_NAMES)
        self.title = lean.Text(
            str(_("My deck")) if is_ours else deck["title"], tooltip=str(_("The deck's title"))
        )
        real = str(_("These are the cards in my box, not invented ones"))
        self.real = lean.Checkbox(not deck["invented"], description=real, indent=False)
        lines = [_line(_("Title"), self.title, self.real)]

        self.suits: dict[str, tuple[Any, Any]] = {}
        for suit in *COLOURS, PLAGUE:
            entries = [e for e in deck["cards"] if blank_card(e["card"], "deck").suit == suit]
            powers = " ".join(entry["card"][1:] for entry in entries)
            points = " ".join(str(entry["points"]) for entry in entries)
            self.suits[suit] = (
                _text(powers, _("powers"), "rx-grow"),
                _text(points, _("points"), "rx-grow"),
            )
            lines.append(
                _line(_("{suit} ({letter})", suit=SUIT_NAMES[suit], letter=suit), *self.suits[suit])
            )
        points_of = {entry["card"]: entry["points"] for entry in deck["cards"]}
        self.priest = _text(points_of.get(PRIEST, ""), _("points"), "rx-medium")
        fortress = " ".join(map(str, points_of.get(FORTRESS, ())))
        self.fortress = _text(fortress, _("points with 2, 3 and 4 players"), "rx-long")
        lines += [
            _line(SUIT_NAMES[PRIEST], self.priest),
            _line(SUIT_NAMES[FORTRESS], self.fortress),
        ]

        self.specials = column()
        self.special_controls: list[tuple[Any, Any, Any, Any]] = []
        for entry in deck["cards"]:
            bonuses = [(key, entry[key]) for key in BONUS_NAMES if key in entry]
            for key, amount in bonuses or [("per_pile", 0)] * ("name" in entry):
                self._add_special(entry.get("name", ""), entry["card"], amount, key)
        for name in SPECIAL_NAMES:
            if name not in [entry.get("name") for entry in deck["cards"]]:
                self._add_special(name)
        another = widgets.Button(description=str(_("Add a line")))
        another.on_click(lambda _button: self._add_special(""))
        advice = _(
            "Give each suit's powers, and their points in the same order. To give a card a name "
            "or a bonus, say which card it is, as in B7."
        )
        self.widget = column([note(advice), *lines, self.specials, row([another])], "rx-grow")

    def _add_special(
        self, name: str, card: str = "", amount: int = 0, key: str = "per_pile"
    ) -> None:
        kinds = [(str(label), kind) for kind, label in BONUS_NAMES.items()]
        controls = (
            NameBox(name, _("The card's name"), "rx-medium"),
            _text(card, _("is card"), "rx-medium"),
            _text(amount, _("with a bonus of"), "rx-medium"),
            lean.Dropdown(options=kinds, value=key, tooltip=str(_("What the bonus counts"))),
        )
        self.special_controls.append(controls)
        self.specials.children += (row(controls),)

    def read(self) -> dict[str, Any]:
        cards: list[dict[str, Any]] = []
        for suit, boxes in self.suits.items():
            powers, points = (numbers_in(box.value) for box in boxes)
            if len(powers) != len(points):
                reason = _(
                    "The {suit} line has {powers} powers but {points} points; give one for each."
                )
                raise ScenarioError(
                    reason.fill(suit=SUIT_NAMES[suit], powers=len(powers), points=len(points))
                )
            cards += [
                {"card": f"{suit}{a}", "points": b} for a, b in zip(powers, points, strict=True)
            ]
        if self.priest.value.strip():
            cards.append({"card": PRIEST, "points": _one_number(self.priest.value)})
        if self.fortress.value.strip():
            cards.append({"card": FORTRESS, "points": numbers_in(self.fortress.value)})

        for name, card, amount, kind in self.special_controls:
            bonus, place = _one_number(amount.value or "0"), name.value or _("A bonus")
            if not card.value.strip() and not bonus:
                continue
            wanted = str(blank_card(card.value, place))
            entry = next((entry for entry in cards if entry["card"] == wanted), None)
            if entry is None:
                raise ScenarioError(
                    _("{place}: this deck has no {card}.", place=place, card=wanted)
                )
            given = {
                key: value
                for key, value in (("name", name.read().strip()), (kind.value, bonus))
                if value
            }
            if any(entry.setdefault(key, value) != value for key, value in given.items()):
                reason = _("{place}: another line says something else about {card}.")
                raise ScenarioError(reason.fill(place=place, card=wanted))
        return checked({"title": self.title.value, "invented": not self.real.value, "cards": cards})


def _one_number(text: str) -> object:
    """The number if it is one; the kernel says what is wrong with anything else."""
    numbers = numbers_in(text)
    return numbers[0] if len(numbers) == 1 else text


def deck_option(deck: Mapping[str, Any] | None, state: State) -> Form:
    """For the options of the explorer: a shipped deck, or the one that is in play."""
    decks = {str(name): shipped(key) for key, name in SHIPPED_NAMES.items()}
    deck = deck or shipped("stand_in")
    if deck not in decks.values():
        decks[str(_("This game's own deck"))] = deck
    current = next(name for name, known in decks.items() if known == deck)
    choice = lean.Dropdown(options=list(decks), value=current, tooltip=str(_("Deck")))
    return Form(choice, lambda: decks[choice.value])


class WhichDeck(Box):
    def __init__(self) -> None:
        super().__init__("plague", deck=shipped("stand_in"))
        self.decks = {str(name): shipped(key) for key, name in SHIPPED_NAMES.items()}
        self.choice = lean.Dropdown(description=str(_("Play with")))
        self._list_decks(next(iter(self.decks)))
        self.watch(self.choice, self._picked)
        self.upload = widgets.FileUpload(accept=".toml", description=str(_("Open a deck file")))
        self.watch(self.upload, self._uploaded)
        self.form: DeckForm | None = None
        self.status, self.saved = html(css="rx-note"), html(css="rx-note")
        self.edit = self.button(_("Enter my own cards"), self._unfold)
        self.use = self.button(_("Save and use this deck"), self._save, _dom_classes=["rx-primary"])
        self.discard = self.button(_("Discard these changes"), self._fold)
        self.ends = row([self.use, self.discard])
        self.drawer = column(css="rx-drawer")
        controls = row([self.choice, self.edit, self.upload])
        self.lay_out(controls, self.status, self.drawer, self.problem, self.saved)
        self.refresh()

    def _list_decks(self, chosen: str) -> None:
        files = sorted(path.name for path in Path().glob("*deck*.toml"))
        self._listing = True  # new options reset the dropdown, which is no choice of the learner's
        self.choice.options = list(dict.fromkeys([*self.decks, *files]))
        self.choice.value = chosen
        self._listing = False

    def _picked(self, name: str) -> None:
        if not self._listing:
            self._use(self.decks.get(name) or load_deck(name))

    def _use(self, deck: Mapping[str, Any]) -> None:
        self.choose(deck=checked(deck, MOST_PLAYERS))

    def _uploaded(self, files: Any) -> None:
        for file in files:
            self.upload.value = ()  # so that the same file can be chosen again once it is mended
            deck = deck_in(bytes(file["content"]), file["name"])
            self._use(deck)
            self.decks[file["name"]] = deck
            self._list_decks(file["name"])

    def _unfold(self) -> None:
        """The form starts from the deck in use. It then keeps what is typed until it is saved."""
        if self.form is None:  # the second half of a double click finds it open
            self.form = DeckForm(self.options["deck"])
            self.drawer.children = [self.form.widget, self.ends]

    def _fold(self) -> None:
        before, self.form, self.drawer.children = self.form, None, []
        close(before)

    def _save(self) -> None:
        if self.form is None:  # the second half of a double click
            return
        deck = self.form.read()
        self._use(deck)
        text = tomli_w.dumps({"deck": deck})
        # The link comes first, so that it is there even if the folder cannot be written to.
        self.saved.value = link = download_link(_("Download a copy"), "plague-deck.toml", text)
        name = save_new("plague-deck", text).name
        self.saved.value = Markup("<p>{} {}</p>").format(_("Saved as {name}.", name=name), link)
        self._list_decks(name)
        self._fold()

    def refresh(self) -> None:
        self.status.value = paragraph(repr(self))
        self.edit.disabled = self.form is not None
        show(self.drawer, self.form)

    def __repr__(self) -> str:
        return str(build(self.options["deck"], MOST_PLAYERS).label())
