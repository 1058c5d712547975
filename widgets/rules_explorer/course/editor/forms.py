"""The editor's forms: one for each kind of part that a teacher can add."""

from typing import Any

from rules_explorer.course.bank import kinds
from rules_explorer.course.model.kinds.pick import Pick
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.own.draft import Entry, last_move
from rules_explorer.course.own.questions import UNITS
from rules_explorer.course.paper.notebooks import solution
from rules_explorer.explorer.explorer import Explorer
from rules_explorer.explorer.table import Table
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import alert
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.files.scenario import loads
from rules_kernel.game import find, games
from rules_kernel.match import Match
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _

TITLES = {
    "text": _("Text"),
    "number": _("Number"),
    "choice": _("Choice"),
    "written": _("Written answer"),
    "position": _("Position"),
    "bank": _("From the bank"),
}
ASK, WORKING = ("ask", _("The question"), 2), ("working", _("The solution (optional)"), 1)
# Each box's key in the file, its label and its lines.
BOXES: dict[str, list[tuple[str, Text, int]]] = {
    "text": [
        ("text", _("Your text. Begin a heading with ## and put **stars** around bold words."), 5)
    ],
    "number": [
        ASK,
        ("answer", _("The answer, such as 42 or 3/16"), 1),
        ("places", _("Decimal places to round to (optional)"), 1),
        WORKING,
        ("hints", _("Hints, one to a line (optional)"), 2),
        ("mistakes", _("Usual mistakes, one to a line, as “wrong answer: advice” (optional)"), 2),
    ],
    "choice": [
        ASK,
        ("choices", _("The choices, one to a line. They are lettered A, B, C…"), 4),
        ("answer", _("The right choice's letter"), 1),
        WORKING,
    ],
    "written": [ASK, ("scheme", _("What earns a mark, one point to a line"), 3)],
    "position": [ASK, WORKING],
    "bank": [],
}
# The facts of a position, as goals. A teacher knows them by her own move, not by their values.
GOALS = {
    "winners": _("The game ends with the same winner"),
    "turn": _("The same player, or luck, comes next"),
    "chips": _("Everyone has the same chips"),
    "pacts": _("The same players have a pact"),
    "coals_left": _("As many coals are left"),
    "stacks": _("The board is the same"),
    "hands": _("Everyone has as many pieces left"),
    "coins": _("Everyone has the same coins"),
    "properties": _("Everyone has the same properties"),
    "cheques": _("Everyone has the same cheques"),
    "tops": _("The same cards are on top"),
    "scores": _("The scores are the same"),
    "rounds_won": _("The same player wins the round"),
    "rack_sizes": _("As many tiles are left on the rack"),
    "opened": _("The same players have opened"),
}
LISTS = ("hints", "choices", "scheme")


def _typed(value: object) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{wrong}: {advice}" for wrong, advice in value.items())
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def _lines(typed: str) -> list[str]:
    return [line.strip() for line in typed.splitlines() if line.strip()]


def _meant(key: str, typed: str) -> object:
    lines = _lines(typed)
    if key == "mistakes":
        if bad := next((line for line in lines if ":" not in line), None):
            raise RulesError(
                _("{line} needs a colon between the wrong answer and its advice.", line=quoted(bad))
            )
        return {wrong.strip(): told.strip() for wrong, told in (one.split(":", 1) for one in lines)}
    if key == "places" and typed.isdecimal():
        return int(typed[:9])
    return lines if key in LISTS else typed


class Form:
    def __init__(self, editor: Panel, kind: str, entry: Entry) -> None:
        """`entry` is the part to change, or for a new one just its `kind` and `id`."""
        self.editor, self.kind, self.start = editor, kind, entry
        self.boxes = {
            key: lean.Textarea(_typed(entry.get(key, "")), description=str(label), rows=lines)
            for key, label, lines in BOXES[kind]
        }
        self.widget = column([*self.boxes.values()], "rx-form")

    def entry(self) -> Entry:
        typed = {key: box.value.strip() for key, box in self.boxes.items()}
        kept = {key: value for key, value in self.start.items() if key not in typed}
        return kept | {key: _meant(key, words) for key, words in typed.items() if words}


class NumberForm(Form):
    def __init__(self, editor: Panel, kind: str, entry: Entry) -> None:
        super().__init__(editor, kind, entry)
        units = {"": _("Go by my question and answer"), **UNITS}
        self.unit = lean.Dropdown(
            options=[(str(words), name) for name, words in units.items()],
            value=entry.get("unit", ""),
            description=str(_("What it measures")),
        )
        ask, answer, *others = self.boxes.values()
        self.widget.children = [ask, answer, self.unit, *others]

    def entry(self) -> Entry:
        entry = super().entry() | {"unit": self.unit.value}
        return {key: value for key, value in entry.items() if value != ""}


class ChoiceForm(Form):
    """When the right choice moves to another line, its letter follows, unless she has typed one."""

    def __init__(self, editor: Panel, kind: str, entry: Entry) -> None:
        super().__init__(editor, kind, entry)
        self.letter = self.boxes["answer"].value
        if "choices" in entry:
            self.right = self._asked().lettered.get(self._asked().letter_of(self.letter) or "")
            editor.watch(self.boxes["choices"], lambda _choices: self._follow())

    def _asked(self) -> Pick:
        return Pick("", "", _lines(self.boxes["choices"].value), "")

    def _follow(self) -> None:
        letters = {words: letter for letter, words in self._asked().lettered.items()}
        if self.boxes["answer"].value == self.letter and self.right in letters:
            self.boxes["answer"].value = self.letter = letters[self.right]


class BankForm(Form):
    def __init__(self, editor: Panel, kind: str, entry: Entry) -> None:
        super().__init__(editor, kind, entry)
        titles = [(f"{one.lesson}. {one.title}", name) for name, one in kinds.KINDS.items()]
        self.name = lean.Dropdown(options=titles, description=str(_("Kind")))
        self.name.value = entry.get("bank", self.name.value)
        self.personal = lean.Checkbox(
            "bank" in entry and "numbers" not in entry,
            description=str(_("Each student has numbers of their own")),
            indent=False,
        )
        self.numbers: dict[str, Any] = {}
        self.slot, self.sample, self.draws = row(css="rx-tallies"), html(css="rx-sample"), 0
        editor.watch(self.name, lambda _name: self._draw())
        editor.watch(self.personal, lambda _on: self._show())
        others = row([editor.button(_("Other numbers"), self._draw)])
        self.widget.children = [self.name, self.personal, self.slot, others, self.sample]
        self._draw(entry.get("numbers"))

    def _draw(self, given: dict[str, int] | None = None) -> None:
        self.draws += 1
        values = given or kinds.numbers_for(self.name.value, str(self.draws))
        before = self.slot.children
        self.numbers = {
            key: lean.BoundedIntText(
                values[key],
                min=allowed[0],
                max=allowed[-1],
                step=allowed.step,
                description=str(label),
            )
            for key, (label, allowed, _drawn) in kinds.KINDS[self.name.value].numbers.items()
        }
        self.slot.children = [
            self.editor.watch(box, lambda _n: self._show()) for box in self.numbers.values()
        ]
        close(before)
        self._show()

    def _values(self) -> dict[str, int]:
        return {key: box.value for key, box in self.numbers.items()}

    def _show(self) -> None:
        show(self.slot, not self.personal.value)
        try:
            exercise = kinds.with_numbers("", self.name.value, self._values())
        except RulesError as error:
            self.sample.value = alert(error.reason)
        else:
            self.sample.value = rendered(f"{exercise.question}\n\n{solution(exercise)}")

    def entry(self) -> Entry:
        kept = {key: value for key, value in self.start.items() if key != "numbers"}
        numbers = {} if self.personal.value else {"numbers": self._values()}
        return kept | {"bank": self.name.value} | numbers


class PositionForm(Form):
    explorer: Any = None

    def __init__(self, editor: Panel, kind: str, entry: Entry) -> None:
        super().__init__(editor, kind, entry)
        self.found = {key: entry[key] for key in ("position", "answer") if key in entry}
        self.game = lean.Dropdown(
            options=[(str(find(id).title), id) for id in games()], description=str(_("Game"))
        )
        self.goal, self.slot = lean.Dropdown(description=str(_("Goal, as after my move"))), column()
        match = None
        if self.found:
            (match := loads(entry["position"])).play(entry["answer"])
            self.game.value = match.game.id
        self._open(match)
        self._offer([entry["goal"]] if self.found else [])
        editor.watch(self.game, lambda _id: self._open(None))
        how = _(
            "Set up the position, by playing or with Advanced. Make the right move, and press the "
            "button below. Then choose the goal: any move that reaches it counts."
        )
        use = row([editor.button(_("Use my last move"), self._use), self.goal], "rx-spaced")
        self.widget.children = [self.game, note(how), self.slot, use, *self.boxes.values()]

    def _open(self, match: Match | None) -> None:
        match = match or Match(find(self.game.value).start(None, None, None))
        before, self.explorer = [self.explorer], Explorer(Table(match, study=True))
        self.slot.children = [self.explorer.widget]
        close(before)

    def _use(self) -> None:
        position, answer, changed = last_move(self.explorer.table.match)
        self.found = {"position": position, "answer": answer}
        self._offer([{key: value} for key, value in changed.items()])

    def _offer(self, goals: list[dict[str, Any]]) -> None:
        self.goals = goals
        said = (str(_("; ")).join(str(GOALS.get(key, key)) for key in goal) for goal in goals)
        self.goal.options = [(words, number) for number, words in enumerate(said)]
        self.goal.index = 0 if goals else None
        show(self.goal, goals)

    def entry(self) -> Entry:
        if not self.goals:
            self._use()
        return (
            super().entry()
            | self.found
            | {"goal": self.goals[self.goal.index] if self.goals else {}}
        )


def form_for(editor: Panel, entry: Entry) -> Form:
    kind = entry.get("kind", "text")
    forms = {"number": NumberForm, "choice": ChoiceForm, "bank": BankForm, "position": PositionForm}
    return forms.get(kind, Form)(editor, kind, entry)
