"""Entering the cards of one's own box. The kernel checks the deck."""

from collections.abc import Mapping
from typing import Any

from rules_explorer.explorer.forms import NameBox, numbers_in
from rules_explorer.explorer.mistakes import ANYWHERE, Mistakes
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, line, note, row
from rules_explorer.ui.panel import Panel
from rules_kernel import ScenarioError, fields
from rules_kernel.plague.pieces import (
    BONUS_NAMES,
    COLOURS,
    FORTRESS,
    HAND_SIZES,
    PLAGUE,
    PRIEST,
    SUIT_NAMES,
)
from rules_kernel.plague.setup import (
    MOST_POINTS,
    MOST_POWER,
    blank_card,
    checked,
    shipped,
    short_text,
)
from rules_kernel.text import Text, _

SPECIAL_NAMES = ("Princess", "Alchemist", "Mercenary")
SHIPPED_NAMES = {"stand_in": _("Stand-in deck"), "example": _("Example deck with bonuses")}


def _text(value: object, label: Text, css: str = "rx-name") -> Any:
    return lean.Text(str(value), description=str(label), css=css)


class DeckForm:
    """A line for each suit, and one for each name or bonus."""

    def __init__(self, panel: Panel, deck: Mapping[str, Any]) -> None:
        self.panel, self.mistakes = panel, Mistakes()
        is_ours = deck in map(shipped, SHIPPED_NAMES)
        self.title = lean.Text(
            str(_("My deck")) if is_ours else deck["title"], tooltip=str(_("The deck's title"))
        )
        invented = str(_("I made these cards up; they are not from a box"))
        was_made_up = deck["invented"] and not is_ours
        self.invented = lean.Checkbox(was_made_up, description=invented, indent=False)
        self._ours = [shipped(name)["cards"] for name in SHIPPED_NAMES]
        lines = [self._line("title", _("Title"), self.title, self.invented)]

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
                self._line(
                    suit,
                    _("{suit} ({letter})", suit=SUIT_NAMES[suit], letter=suit),
                    *self.suits[suit],
                )
            )
        points_of = {entry["card"]: entry["points"] for entry in deck["cards"]}
        self.priest = _text(points_of.get(PRIEST, ""), _("points"), "rx-medium")
        fortress = " ".join(map(str, points_of.get(FORTRESS, ())))
        self.fortress = _text(fortress, _("points with 2, 3 and 4 players"), "rx-long")
        lines += [
            self._line(PRIEST, SUIT_NAMES[PRIEST], self.priest),
            self._line(FORTRESS, SUIT_NAMES[FORTRESS], self.fortress),
        ]

        self.specials = column()
        self.special_controls: list[tuple[Any, Any, Any, Any]] = []
        for control in self.controls():
            panel.watch(control)  # so that the panel can keep what is typed
        for entry in deck["cards"]:
            bonuses = [(key, entry[key]) for key in BONUS_NAMES if key in entry]
            for key, amount in bonuses or [("per_pile", 0)] * ("name" in entry):
                self._add_special(entry.get("name", ""), entry["card"], amount, key)
        for name in SPECIAL_NAMES:
            if name not in [entry.get("name") for entry in deck["cards"]]:
                self._add_special(name)
        another = panel.button(_("Add a line"), lambda: self._add_special(""))
        advice = _(
            "Give each suit's powers, and their points in the same order. To give a card a name "
            "or a bonus, say which card it is, as in B7."
        )
        self.widget = column(
            [note(advice), *lines, self.specials, row([another]), self.mistakes.place()],
            "rx-grow rx-deck",
        )
        self.at_first = self.typed()

    def _line(self, key: str, label: Text, *controls: Any) -> Any:
        return self.mistakes.under(key, line(label, row(controls)))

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
        for control in controls:
            self.panel.watch(control)
        self.specials.children += (self.mistakes.under(controls, row(controls, "rx-special")),)

    def read(self) -> dict[str, Any]:
        """The deck. A mistake is shown under its line, and raised as `Told`."""
        at, cards = self.mistakes.at, list[dict[str, Any]]()
        self.mistakes.clear()
        with at("title"):
            title = short_text(self.title.value, _("The deck's title"))
        for suit, (powers, points) in self.suits.items():
            with at(suit):
                cards += _suit(suit, numbers_in(powers.value), numbers_in(points.value))
        if self.priest.value.strip():
            with at(PRIEST):
                cards.append({"card": PRIEST, "points": _points(_one_number(self.priest.value))})
        if worths := numbers_in(self.fortress.value):
            with at(FORTRESS):
                if len(worths) != len(HAND_SIZES):
                    raise ScenarioError(_("Give three numbers: for 2, 3 and 4 players."))
                cards.append({"card": FORTRESS, "points": list(map(_points, worths))})
        for controls in self.special_controls:
            with at(controls):
                _add_to_its_card(cards, *controls)
        with at(ANYWHERE):
            deck = checked({"title": title, "cards": cards}, max(HAND_SIZES))
        # Our own stand-ins stay invented under any title.
        is_ours = any(all(card in ours for card in deck["cards"]) for ours in self._ours)
        return deck | {"invented": self.invented.value or is_ours}

    def controls(self) -> list[Any]:
        suits = (box for boxes in self.suits.values() for box in boxes)
        specials = (control for controls in self.special_controls for control in controls)
        return [self.title, self.invented, *suits, self.priest, self.fortress, *specials]

    def typed(self) -> list[Any]:
        return [control.value for control in self.controls()]

    def fill_in(self, values: list[Any]) -> None:
        while len(self.controls()) < len(values):
            self._add_special("")
        blanks = ["", "", "0", "per_pile"] * len(self.special_controls)
        for control, value in zip(self.controls(), values + blanks, strict=False):
            control.value = value


def _suit(suit: str, powers: list[Any], points: list[Any]) -> list[dict[str, Any]]:
    if len(powers) != len(points):
        reason = _("The {suit} line has {powers} powers but {points} points; give one for each.")
        raise ScenarioError(
            reason.fill(suit=SUIT_NAMES[suit], powers=len(powers), points=len(points))
        )
    for power in powers:
        fields.whole_number(power, _("A power"), 1, MOST_POWER)
        if powers.count(power) > 1:
            raise ScenarioError(_("The power {power} is there twice.", power=power))
    return [
        {"card": f"{suit}{a}", "points": _points(b)} for a, b in zip(powers, points, strict=True)
    ]


def _add_to_its_card(
    cards: list[dict[str, Any]], name: Any, card: Any, amount: Any, kind: Any
) -> None:
    typed, place = _one_number(amount.value or "0"), name.value or _("A bonus")
    bonus = fields.whole_number(typed, _("A bonus"), -MOST_POINTS, MOST_POINTS)
    if not card.value.strip():
        if bonus:
            raise ScenarioError(_("Say which card has this bonus, as in B7."))
        return
    wanted = str(blank_card(card.value, place))
    entry = next((entry for entry in cards if entry["card"] == wanted), None)
    if entry is None:
        raise ScenarioError(_("{place}: this deck has no {card}.", place=place, card=wanted))
    called = name.read().strip() and short_text(name.read(), _("The card's name"))
    given = {key: value for key, value in (("name", called), (kind.value, bonus)) if value}
    if any(entry.setdefault(key, value) != value for key, value in given.items()):
        reason = _("{place}: another line says something else about {card}.")
        raise ScenarioError(reason.fill(place=place, card=wanted))


def _points(value: object) -> int:
    return fields.whole_number(value, _("A card's points"), -MOST_POINTS, MOST_POINTS)


def _one_number(text: str) -> object:
    """The number if it is one; the kernel says what is wrong with anything else."""
    numbers = numbers_in(text)
    return numbers[0] if len(numbers) == 1 else text
