"""The editor's forms: one for each kind of part that a teacher can add."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from rules_explorer.course.bank import generators
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.model.file_form import Box, lines_in
from rules_explorer.course.model.kinds.exercise import UNITS
from rules_explorer.course.model.kinds.pick import Pick
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.own.draft import PartData
from rules_explorer.course.own.files import file_forms
from rules_explorer.explorer.explorer import Explorer
from rules_explorer.explorer.table import Table
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import alert
from rules_explorer.ui.panel import Panel
from rules_kernel import CHANCE, RulesError
from rules_kernel.files.scenario import loads
from rules_kernel.files.toml_files import parse
from rules_kernel.game import find, shipped_games
from rules_kernel.match import Match
from rules_kernel.text import _

ABOUT_TEXT = _(
    "Your text. Begin a heading with ## and put **stars** around bold words. Put mathematics "
    "between dollar signs."
)
A_FORMULA = r"$\frac{1}{6}$"  # shown in the empty box, since a label would typeset it
TEXT = Box("text", ABOUT_TEXT, 5)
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


def _typed(value: object) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{wrong}: {advice}" for wrong, advice in value.items())
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


class PartForm:
    """A box for each key that the kind's file form names. A subclass can add other controls."""

    def __init__(self, editor: Panel, entry: PartData, boxes: Sequence[Box] | None = None) -> None:
        """`entry` is the part to change, or for a new one just its `kind` and `id`."""
        self.editor, self.start = editor, entry
        usual = file_forms()[entry["kind"]].boxes if "kind" in entry else [TEXT]
        self.wanted = usual if boxes is None else boxes
        self.boxes = {
            key: lean.Textarea(_typed(entry.get(key, "")), description=str(label), rows=rows)
            for key, label, rows, _read in self.wanted
        }
        if "text" in self.boxes:
            self.boxes["text"].placeholder = A_FORMULA
        skills = [(str(skill.title), name) for name, skill in SKILLS.items()]
        self.skill = lean.Dropdown(
            options=[("–", ""), *skills], value=entry.get("skill", ""), description=str(_("Skill"))
        )
        show(self.skill, "kind" in entry)
        self.widget = column([*self.boxes.values(), self.skill], "rx-form")

    def entry(self) -> PartData:
        typed = {key: box.value.strip() for key, box in self.boxes.items()}
        kept = {key: value for key, value in self.start.items() if key not in (*typed, "skill")}
        kept |= {"skill": self.skill.value} if self.skill.value else {}
        return kept | {box.key: box.read(typed[box.key]) for box in self.wanted if typed[box.key]}


class NumberForm(PartForm):
    def __init__(self, editor: Panel, entry: PartData) -> None:
        super().__init__(editor, entry)
        units = {"": _("Go by my question and answer"), **UNITS}
        self.unit = lean.Dropdown(
            options=[(str(words), name) for name, words in units.items()],
            value=entry.get("unit", ""),
            description=str(_("What it measures")),
        )
        ask, answer, *others = self.boxes.values()
        self.widget.children = [ask, answer, self.unit, *others, self.skill]

    def entry(self) -> PartData:
        entry = super().entry() | {"unit": self.unit.value}
        return {key: value for key, value in entry.items() if value != ""}


class ChoiceForm(PartForm):
    """Moves the right letter with its choice, unless she has typed another letter."""

    def __init__(self, editor: Panel, entry: PartData) -> None:
        super().__init__(editor, entry)
        self.letter = self.boxes["answer"].value
        if "choices" in entry:
            self.right = self._asked().lettered.get(self._asked().letter_of(self.letter) or "")
            editor.watch(self.boxes["choices"], lambda _choices: self._follow())

    def _asked(self) -> Pick:
        return Pick("", "", choices=lines_in(self.boxes["choices"].value))

    def _follow(self) -> None:
        letters = {words: letter for letter, words in self._asked().lettered.items()}
        if self.boxes["answer"].value == self.letter and self.right in letters:
            self.boxes["answer"].value = self.letter = letters[self.right]


class BankForm(PartForm):
    def __init__(self, editor: Panel, entry: PartData) -> None:
        super().__init__(editor, entry)
        titles = [
            (f"{one.lesson}. {one.title}", name)
            for name, one in sorted(generators.GENERATORS.items(), key=lambda pair: pair[1].lesson)
        ]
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
        values = given or generators.numbers_for(self.name.value, str(self.draws))
        before = self.slot.children
        self.numbers = {
            key: lean.BoundedIntText(
                values[key],
                min=allowed[0],
                max=allowed[-1],
                step=allowed.step,
                description=str(label),
            )
            for key, (label, allowed, _drawn) in generators.GENERATORS[
                self.name.value
            ].numbers.items()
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
            exercise = generators.with_numbers("", self.name.value, self._values())
        except RulesError as error:
            self.sample.value = alert(error.reason)
        else:
            self.sample.value = rendered(f"{exercise.question}\n\n{exercise.solution()}")

    def entry(self) -> PartData:
        kept = {key: value for key, value in self.start.items() if key != "numbers"}
        numbers = {} if self.personal.value else {"numbers": self._values()}
        return kept | {"bank": self.name.value} | numbers


def last_move(match: Match) -> tuple[str, str, dict[str, Any]]:
    """The scenario before a player's last move, that move, and the facts that it changed."""
    line = match.line()
    node = next((node for node in reversed(line) if node.mover != CHANCE), None)
    if node is None or node.parent is None:
        raise RulesError(_("First make the right move on the board."))
    saved = parse(match.dumps())
    scenario: dict[str, Any] = {
        key: saved[key] for key in ("game", "players", "options", "setup", "deck") if key in saved
    }
    scenario["moves"] = [earlier.move for earlier in line[: line.index(node)]]
    before, after = node.parent.state.summary(), node.state.summary()
    changed = {key: value for key, value in after.items() if value != before[key]}
    # The likeliest goals first: winning, and last of all whose turn it is.
    order = sorted(changed, key=lambda key: (key != "winners", key == "turn"))
    return tomli_w.dumps(scenario), node.move, {key: changed[key] for key in order}


class PositionForm(PartForm):
    explorer: Any = None

    def __init__(self, editor: Panel, entry: PartData) -> None:
        super().__init__(editor, entry)
        self.found = {key: entry[key] for key in ("position", "answer") if key in entry}
        self.game = lean.Dropdown(
            options=[(str(find(id).title), id) for id in shipped_games()],
            description=str(_("Game")),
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
            "Set up the position, by playing or with “Edit this position”. Make the right move, "
            "and press the button below. Then choose the goal: any move that reaches it counts."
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

    def entry(self) -> PartData:
        if not self.goals:
            self._use()
        return (
            super().entry()
            | self.found
            | {"goal": self.goals[self.goal.index] if self.goals else {}}
        )


def form_for(editor: Panel, entry: PartData) -> PartForm:
    forms = {"number": NumberForm, "choice": ChoiceForm, "bank": BankForm, "position": PositionForm}
    return forms.get(entry.get("kind", ""), PartForm)(editor, entry)
