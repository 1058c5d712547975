"""The boxes of a diagram on screen, for a card and for practice alike. See page/diagram.js."""

import json
from itertools import count

from markupsafe import Markup

from rules_explorer.course.model.answers import NOT_ONE_NUMBER
from rules_explorer.course.model.diagrams.marking import as_exercise
from rules_explorer.course.model.kinds.fill_in import FillIn, about_boxes
from rules_explorer.course.model.question import Sign, Verdict
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.markup import banner, joined
from rules_explorer.ui.page.line import element
from rules_kernel.text import _


class Filling:
    def __init__(self) -> None:
        self.boxes, self.marks = html(), html(css="rx-unseen")
        self.widget = column([self.boxes, self.marks])
        self._turns = count()

    def begin(self, question: FillIn, typed: str) -> None:
        """Draw it afresh. Nothing else redraws it, since that would lose the focus."""
        self.boxes.value = element("fill-in", question.to_type_in(typed), turn=next(self._turns))

    def mark(self, question: FillIn, checked: str | None, is_closed: bool = False) -> None:
        """Put signs on the boxes that still hold what was checked."""
        entries = (checked and question.entries(checked)) or {}
        marks = question.grade(checked).cells if checked and entries else {}
        rows = []
        for key, mark in marks.items():
            is_rightly_empty = mark.sign is Sign.RIGHT and not entries[key]
            rows.append(
                [entries[key], "" if is_rightly_empty else mark.sign, float(mark.value or 0)]
            )
        self.marks.value = element("cell-marks", marks=json.dumps(rows), closed=is_closed)


def marks_banner(question: FillIn, verdict: Verdict) -> Markup:
    if verdict.right is None:
        return banner("ask", _("Fill in the boxes again."))
    scored = _("{marks} of {out_of} marks.", marks=verdict.marks, out_of=question.out_of)
    if verdict.right:
        return banner("good", _("✓ Right!"), Markup("{} {}").format(scored, question.working))
    return banner("bad", scored, _advice(question, verdict))


def advice_banner(question: FillIn, verdict: Verdict) -> Markup:
    """What went wrong, without a count of marks."""
    if verdict.right is not False:
        return Markup()
    return banner("wait", _("Some boxes are wrong or empty."), _advice(question, verdict))


def _advice(question: FillIn, verdict: Verdict) -> Markup:
    lines = joined("<li>{}</li>", [(line,) for line in question.advice_on(verdict.cells)])
    return Markup("<ul>{}</ul>").format(lines)


def saved_banner(question: FillIn, given: str) -> Markup:
    """Says what is saved, and what cannot be read. The key plays no part, so it tells nothing."""
    cells = question.diagram.cells
    entries = {k: v for k, v in (question.entries(given) or {}).items() if not cells[k].is_tick}
    filled = [key for key, typed in entries.items() if typed]
    unread = [key for key in filled if not as_exercise(cells[key]).read(entries[key]).numbers]
    told = _("Saved: {filled} of {boxes} boxes.", filled=len(filled), boxes=len(entries))
    if not unread:
        return banner("wait", told)
    numbers = list(map(question.number_of, unread))
    fault = about_boxes(numbers, NOT_ONE_NUMBER)
    return banner("ask", told, fault)
