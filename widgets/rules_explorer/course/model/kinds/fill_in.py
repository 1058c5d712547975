"""A diagram that a student fills in. The answer is its boxes in order, with semicolons between."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rules_explorer.course.model.diagrams.diagram import ASKED, Diagram
from rules_explorer.course.model.diagrams.distribution import MEAN
from rules_explorer.course.model.diagrams.drawing import DIAGRAMS, figure, shown
from rules_explorer.course.model.diagrams.marking import TICKED, marked
from rules_explorer.course.model.file_form import ASK, Data, FileForm, in_key, needed, text_at
from rules_explorer.course.model.kinds.chance import EVENT_KEYS, events_at, story_at
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words, bullets
from rules_explorer.course.model.question import CellMark, PaperForm, Question, Sign, Verdict
from rules_kernel import RulesError
from rules_kernel.spelling import pick
from rules_kernel.text import Text, _, isolated

MOST_TICK_MARKS = 3  # for all the ticks of a grid. Each wrong one costs a mark.
LONGEST_ENTRY, MOST_MARKS = 30, 30
BOX = Markup(
    '<label class="rx-cell rx-box {css}" style="--value: 0">'
    '<small aria-hidden="true">{number}</small>'
    '<input data-box="{number}" aria-label="{name}" {kind}></label>'
)
TYPED = Markup(
    'type="text" dir="ltr" autocomplete="off" autocapitalize="off" maxlength="{}" value="{}"'
)


@dataclass(frozen=True, kw_only=True)
class FillIn(Question):
    diagram: Diagram
    blanks: Sequence[str] = ()  # the keys of the cells to fill in, unless they are the usual ones
    working: Words = ""

    @cached_property
    def boxes(self) -> list[str]:
        blanks = {*(self.blanks or self.diagram.usual_blanks()), *self.diagram.below}
        return [key for key in self.diagram.cells if key in blanks]

    @cached_property
    def _ticks(self) -> list[str]:
        return [key for key in self.boxes if self.diagram.cells[key].is_tick]

    @property
    def _tick_marks(self) -> int:
        return min(MOST_TICK_MARKS, sum(bool(self.diagram.cells[key].value) for key in self._ticks))

    @property
    def out_of(self) -> int:
        return len(self.boxes) - len(self._ticks) + self._tick_marks

    @property
    def longest(self) -> int:
        """The most characters that an answer needs."""
        return (LONGEST_ENTRY + 2) * len(self.boxes)

    @property
    def is_trivial(self) -> bool:
        return any(self.diagram.cells[key].value in (0, 1) for key in self.diagram.below)

    def instruction(self) -> Text:
        if self._ticks:
            return _("Tick every square that fits. Then fill in the boxes below the grid.")
        if MEAN in self.boxes:
            return _("Write fractions, or decimals to 3 places. The expected value needs 2 places.")
        chances = [key for key in self.boxes if self.diagram.cells[key].chance]
        if chances == [ASKED]:
            return _("Write a number in each box. The chance can be a fraction, or have 3 places.")
        if chances:
            return _("Write each chance as a fraction, or as a decimal to 3 places.")
        return _("Write a number in each box.")

    def entries(self, given: Number | str) -> dict[str, str] | None:
        """What is in each box, or None if there are too many entries or too few."""
        typed = [entry.strip() for entry in re.split("[;؛]", str(given))]
        typed = typed[:-1] if len(typed) > len(self.boxes) and not typed[-1] else typed
        return dict(zip(self.boxes, typed, strict=True)) if len(typed) == len(self.boxes) else None

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        if (entries := self.entries(given)) is None:
            told = _("It needs {count} entries, one for each box, with a semicolon between them.")
            return Verdict(None, None, told.fill(count=len(self.boxes)))
        cells = marked(self.diagram, entries)
        lost = [key for key, mark in cells.items() if mark.sign in (Sign.WRONG, Sign.EMPTY)]
        wrong_ticks = sum(key in self._ticks for key in lost)
        marks = self.out_of - (len(lost) - wrong_ticks) - min(wrong_ticks, self._tick_marks)
        if not lost:
            return Verdict(True, None, self.working, (), marks, cells)
        mistake = next((cells[key].mistake for key in lost if cells[key].mistake), None)
        told = _("Some boxes are wrong or empty.")
        return Verdict(False, mistake, mistake or told, (), marks, cells)

    @property
    def answer(self) -> str:
        cells = (self.diagram.cells[key] for key in self.boxes)
        return "; ".join(TICKED * int(one.value) if one.is_tick else one.text for one in cells)

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words]:
        """Its last box. The rest is plainer to see in `paper_form().solved`."""
        keys = self.diagram.below[-1:] or self.boxes
        return "; ".join(self.diagram.cells[key].text for key in keys), self.working

    def solution(self) -> str:
        cells = (self.diagram.cells[key] for key in self.boxes if key not in self._ticks)
        lines = bullets(f"{cell.name}: **{isolated(cell.text)}**" for cell in cells)
        return f"{lines}\n\n{self.working}"

    def paper_form(self) -> PaperForm:
        empty = Markup('<span class="rx-cell rx-box"><small>{}</small></span>')
        blank = self.drawn({key: empty.format(self.number_of(key) or "") for key in self.boxes})
        return PaperForm(lines=0, blank=blank, solved=self._solved())

    def _solved(self) -> Markup:
        """The diagram with its answers. The parts that make up its event are lit."""
        cells, event, given = self.diagram.cells, self.diagram.event, self.diagram.given
        boxes = {key: shown(cells[key], "rx-right") for key in self.boxes}
        for key in self.diagram.parts_in(event.both(given or event)) if event else ():
            boxes[key] = shown(cells[key], "", Markup('data-state="lit"'))
        return self.drawn(boxes)

    def number_of(self, key: str) -> int:
        """The small number in a box. Ticks have none."""
        typed = [one for one in self.boxes if one not in self._ticks]
        return typed.index(key) + 1 if key in typed else 0

    def drawn(self, boxes: Mapping[str, Markup]) -> Markup:
        """The diagram, with this HTML in its boxes."""
        return figure(self.diagram, lambda key: boxes.get(key) or shown(self.diagram.cells[key]))

    def to_type_in(self, given: str) -> Markup:
        entries, boxes = self.entries(given) or {}, {}
        for key in self.boxes:
            cell, typed, number = self.diagram.cells[key], entries.get(key, ""), self.number_of(key)
            kind = TYPED.format(LONGEST_ENTRY, typed)
            if cell.is_tick:
                kind = Markup('type="checkbox" value="{}"').format(TICKED) + " checked" * bool(
                    typed
                )
            name = about_boxes([number], cell.name) if number else cell.name
            boxes[key] = BOX.format(
                css="rx-tick" * cell.is_tick, number=number, name=name, kind=kind
            )
        return self.drawn(boxes)

    def as_filled(self, given: Number | str) -> Markup:
        """One student's diagram, with its marks, for the teacher."""
        entries, marks = self.entries(given) or {}, self.grade(given).cells
        cell = Markup('<span class="rx-cell rx-{}"><bdi dir="ltr">{}</bdi></span>')
        return self.drawn({key: cell.format(marks[key].sign, entries[key]) for key in entries})

    def advice_on(self, marks: Mapping[str, CellMark]) -> list[Text]:
        """A line for each kind of slip, with the boxes where it was made."""
        by_advice: dict[str, list[int]] = {}
        carried = _("This follows from an earlier slip, so it earns its mark. Mend the slip first.")
        said = {Sign.CARRIED: carried, Sign.EMPTY: _("This is still empty.")}
        for sign in Sign.WRONG, Sign.CARRIED, Sign.EMPTY:
            for key in (key for key, mark in marks.items() if mark.sign is sign):
                told = str(said.get(sign, marks[key].advice))
                by_advice.setdefault(told, []).append(self.number_of(key))
        return [
            about_boxes(boxes, told) if all(boxes) else _("A square with ✗: {advice}", advice=told)
            for told, boxes in by_advice.items()
        ]


def about_boxes(numbers: Sequence[int], told: Words) -> Text:
    one, many = _("Box {numbers}: {told}"), _("Boxes {numbers}: {told}")
    return (one if len(numbers) == 1 else many).fill(numbers=numbers, told=told)


def fill_in(id: str, question: Words, diagram: Diagram, blanks: Sequence[str] = ()) -> FillIn:
    """A diagram to fill in, with the hints of its kind and the working for its event."""
    working = diagram.working()
    return FillIn(
        id, question, diagram=diagram, blanks=blanks, hints=diagram.steps, working=working
    )


def diagram_at(data: Data, key: str) -> type[Diagram]:
    with in_key(key):
        return DIAGRAMS[pick(needed(data, key), DIAGRAMS, key)]


def _read(id: str, data: Data) -> FillIn:
    kind, events = diagram_at(data, "diagram"), events_at(data)
    with in_key("diagram"):
        question = fill_in(id, text_at(data, "ask"), kind(story_at(data), *events))
        if question.out_of > MOST_MARKS:
            told = _("this diagram has {boxes} boxes to fill in, and the most is {most}.")
            raise RulesError(told.fill(boxes=question.out_of, most=MOST_MARKS))
        if not question.out_of:
            raise RulesError(_("choose an event, so that there is something to tick."))
    return question


FILE_FORM = FileForm(
    "diagram", _("A diagram to fill in"), 6, _read, [ASK], ["diagram", *EVENT_KEYS]
)
