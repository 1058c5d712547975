"""An instructor's exercises, each in a cell of her notebook. A lesson's share one workbook."""

import json
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, NamedTuple

from rules_explorer.course.model.diagrams.drawing import DIAGRAMS
from rules_explorer.course.model.file_form import Data
from rules_explorer.course.model.ids import parse_id
from rules_explorer.course.model.kinds.exercise import LARGEST_ANSWER
from rules_explorer.course.model.question import Question
from rules_explorer.course.own import in_notebooks
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.diagrams import Pictures
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.ui.controls import note
from rules_explorer.ui.lifetime import Shown, close
from rules_explorer.ui.page.visitor import visitor
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError, fields
from rules_kernel.text import _

TAKEN = _(
    "An exercise that was run later has the id {id} too. If they are two questions, give each an "
    "id of its own."
)


def exercise(
    question: object, answer: object, id: object, diagram: object, keys: Mapping[str, Any]
) -> "ExercisePanel":
    """Check what a notebook passes. `keys` are those of a part in a lesson's file, or None."""
    if diagram is not None and not isinstance(diagram, Shown):
        raise fields.wrong("diagram", _("one of our widgets, such as rx.tree(...)"), diagram)
    part = {key: _plain(value) for key, value in keys.items() if value is not None}
    part |= {"hints": [part["hints"]]} if isinstance(part.get("hints"), str) else {}
    data: dict[str, Any] = {"part": part | {"ask": question}}
    if isinstance(answer, Pictures):
        kind, *others = map(type, answer.diagrams)
        if others:
            raise RulesError(_("to have a diagram filled in, give only one, such as rx.tree(...)."))
        name = next(name for name, known in DIAGRAMS.items() if known is kind)
        data["part"] |= {"kind": "diagram", "diagram": name}
        data["story"] = in_notebooks.story_as_data(answer.story)
    else:
        kind_name = "choice" if "choices" in part else "number"
        data["part"] |= {"kind": kind_name, "answer": _plain(answer)}
    if id is None:
        id = in_notebooks.id_from_words(question, data.get("story"), _shown_as(diagram))
    asked = in_notebooks.question_in(in_notebooks.known_id(id), data)
    number = int(parse_id(asked.id).lesson)
    sheet = visitor().own((ExerciseSheet, number), lambda: ExerciseSheet(number))
    return ExercisePanel(sheet, asked, json.loads(json.dumps(data)), diagram)


def _shown_as(diagram: object) -> str:
    """What tells two exercises apart whose words are the same."""
    return diagram.story.fingerprint if isinstance(diagram, Pictures) else ""


def _plain(value: Any) -> Any:
    """As a lesson's file would hold it: a Fraction becomes "1/6", and NumPy's numbers Python's."""
    if isinstance(value, Mapping):
        return {_as_key(key): told for key, told in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return value
    if isinstance(value, Integral):
        return int(value)
    is_short = isinstance(value, Fraction) and value.denominator < LARGEST_ANSWER
    return str(value) if is_short else float(value)


def _as_key(number: object) -> str:
    """A float is written out in full, since 1.125 could be read as 1125."""
    key = _plain(number)
    return f"{key:.15f}" if isinstance(key, float) else str(key)


class Entry(NamedTuple):
    question: Question
    data: Data
    # A method and not its panel, which would then stay open when its cell is run again.
    fill: Callable[..., None]


class ExerciseSheet:
    """One lesson's exercises. The first shows who is there, and the last how to hand in."""

    def __init__(self, number: int) -> None:
        self.number, self.entries = number, dict[str, Entry]()
        self.workbook = Workbook(in_notebooks.lesson_of(number, [], []))
        self.workbook.book.has_page = False

    def add(self, entry: Entry) -> None:
        id = entry.question.id
        if earlier := self.entries.get(id):
            earlier.fill()
        self.entries[id] = entry
        self._arrange(changed=id)

    def remove(self, id: str, fill: Callable[..., None]) -> None:
        if id in self.entries and self.entries[id].fill == fill:
            del self.entries[id]
            self._arrange(changed=id)

    def _arrange(self, changed: str) -> None:
        workbook, book = self.workbook, self.workbook.book
        before = book.lesson.by_id
        asked = [entry.question for entry in self.entries.values()]
        book.lesson = in_notebooks.lesson_of(self.number, asked, [])
        questions = book.lesson.questions
        moved = [one.id for one in questions if one.place != before.get(one.id, one).place]
        outdated = [workbook.shown_parts.pop(id, None) for id in {changed, *moved}]
        book.panels[:] = [panel for panel in book.panels if panel not in outdated]
        for one in questions:
            desk, finish = one is questions[0] and workbook, one is questions[-1]
            self.entries[one.id].fill(
                desk, workbook.show(one.id), finish and workbook.show("finish")
            )
        if any(outdated):
            close(outdated, sparing=[workbook])
        workbook.show("finish").refresh()  # type: ignore[union-attr]
        exercises = {id: entry.data for id, entry in self.entries.items()}
        in_notebooks.keep(workbook.store, self.number, exercises)


class ExercisePanel(CoursePanel):
    def __init__(
        self, sheet: ExerciseSheet, question: Question, data: Data, diagram: Shown | None
    ) -> None:
        super().__init__()
        self.sheet, self.question, self.diagram = sheet, question, diagram
        if diagram:
            diagram.put_on_page()
        sheet.add(Entry(question, data, self._show))

    def _show(self, desk: Any = None, card: Panel | None = None, finish: Any = None) -> None:
        self.card = card
        if not card:
            return self.lay_out(note(TAKEN.fill(id=self.question.id)))
        self.lay_out(*(one.widget for one in (desk, self.diagram, card, finish) if one))

    def close(self) -> None:
        super().close()
        self.sheet.remove(self.question.id, self._show)

    def __repr__(self) -> str:
        return f"{self.question.question}\n{super().__repr__()}"
