"""The class's guesses, each exercise's wrong answers by their mistake, and written answers."""

from dataclasses import replace
from functools import partial
from textwrap import shorten

from markupsafe import Markup

from rules_explorer.course.markbook.records import Mark
from rules_explorer.course.markbook.results import StudentWork
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_explorer.course.teacher import figures
from rules_explorer.course.teacher.source import ResultsPanel, Source
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice, offer
from rules_explorer.ui.controls import column, html, mark, row, show, words
from rules_explorer.ui.markup import joined, paragraph
from rules_explorer.ui.undo import ONCE
from rules_kernel.text import _

MOST_COMMENTS = 30  # that are offered again


class Answers(ResultsPanel):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.questions = {one.id: one for one in self.lesson.questions if one.settled_by}
        self.which = Choice(self, {id: id for id in self.questions}, css="rx-questions")
        self.found, self.reveal = html(), self.button("", lambda: self.toggle(self.settled_by))
        self.buttons = row([self.reveal])
        self._revealed: set[str] = set()
        self.lay_out(self.which.widget, self.found, self.buttons, self.problem)

    @property
    def settled_by(self) -> Question:
        question = self.questions[self.which.value]
        return question.settled_by or question

    def revealed(self) -> set[str]:
        return self._revealed

    def toggle(self, question: Question) -> None:
        self._revealed ^= {question.id}

    def reveal_label(self) -> str:
        return str(_("Reveal the answer"))

    def refresh(self) -> None:
        results, question = self.results, self.questions[self.which.value]
        counts = {id: len(results.answers_to(one)) for id, one in self.questions.items()}
        self.which.offer({id: f"{self.questions[id].label} · {n}" for id, n in counts.items()})
        is_revealed = self.settled_by.id in self.revealed()
        solution = figures.solution(self.settled_by, is_drawn=False) if is_revealed else Markup()
        answered = figures.answered(results, question, is_revealed)
        self.found.value = figures.asked(question) + solution + answered
        hide = str(_("Hide the answer again"))
        self.reveal.description = hide if is_revealed else self.reveal_label()


class Written(ResultsPanel):
    """Where the teacher marks written answers, and comments on or overrides any other."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.written: dict[str, tuple[Question, StudentWork, Row]] = {}  # by whose, and to what
        others = [(str(one.label), one.id) for one in self.lesson.questions if one.is_marked]
        self.question = lean.Dropdown(
            options=[(str(_("Written answers")), ""), *others], description=str(_("Question"))
        )
        self.which = lean.Dropdown(description=str(_("Answer")))
        self.count, self.text = html(css="rx-note"), html()
        most = max((question.out_of for question in self.lesson.by_id.values()), default=0)
        self.marks = [
            self.button(str(n), partial(self._mark, n), css=ONCE) for n in range(most + 1)
        ]
        self.by_key = self.button(_("Mark it by the key again"), partial(self._mark, None))
        self.comment = lean.Textarea(description=str(_("Comment")), rows=2, continuous_update=False)
        self.earlier = lean.Dropdown(tooltip=str(_("Use an earlier comment")))
        self._shown, self._is_filling = "", False
        for control in self.question, self.which:
            self.watch(control)
        self.watch(self.comment, self._write)
        self.watch(self.earlier, lambda comment: self._write(comment) if comment else None)
        self.buttons = row(
            [words(_("Marks:")), *self.marks, self.by_key, self.earlier], "rx-marking"
        )
        self.tools = column([self.text, self.comment, self.buttons])
        self.lay_out(row([self.question, self.which]), self.count, self.tools, self.problem)

    def _hers(self, key: str) -> Mark:
        return self.source.markbook.mark_on(self.lesson.number, self.written[key][2])

    def _unmarked(self) -> list[str]:
        written = (key for key, (question, *_rest) in self.written.items() if question.scheme)
        return [key for key in written if self._hers(key).marks is None]

    def _mark(self, marks: int | None) -> None:
        if (key := self.which.value) in self.written:
            self.source.markbook.give(replace(self._hers(key), marks=marks))
            self.which.value = next(iter(self._unmarked()), key)

    def _write(self, comment: str) -> None:
        if not self._is_filling and self._shown in self.written:
            self.source.markbook.give(replace(self._hers(self._shown), comment=comment.strip()))

    def refresh(self) -> None:
        if self._is_filling:
            return
        self._is_filling = True
        try:
            self._list_answers()
            if self.which.value in self.written:
                self._show(self.which.value)
        finally:
            self._is_filling = False

    def _list_answers(self) -> None:
        results, labels, self.written = self.results, {}, {}
        chosen = self.lesson.by_id.get(self.question.value)
        questions = [chosen] if chosen else results.written
        for question in questions:
            given = results.answers_to(question)
            names = self.names_of([student for student, _answer in given])
            for (student, answer), name in zip(given, names, strict=True):
                key = f"{student.id or student.name} {question.id}"
                marks = results.marks(student, question)
                self.written[key] = question, student, answer
                is_full = marks == question.out_of
                sign = "" if marks is None else "✓ " if is_full or question.scheme else "✗ "
                labels[key] = f"{sign}{name}" + f" · {question.id}" * (len(questions) > 1)
        offer(self.which, [(label, key) for key, label in labels.items()])
        told = _("Written answers: {count}. Still to mark: {left}.")
        told = told.fill(count=len(labels), left=len(self._unmarked()))
        self.count.value = paragraph(
            _("Answers so far: {count}.", count=len(labels)) if chosen else told
        )
        for part in self.tools, self.which:
            show(part, labels)

    def _show(self, key: str) -> None:
        (question, student, answer), hers = self.written[key], self._hers(key)
        said = Markup('<blockquote dir="auto">{}</blockquote>').format(question.as_typed(answer))
        seed = answer.seed or answer.work
        if isinstance(asked := question.for_seed(seed), FillIn) and asked.entries(answer.value):
            said = asked.as_filled(answer.value)
        if question.scheme:
            scheme = joined("<li>{}</li>", [(point,) for point in question.scheme])
            said += Markup("<p>{}</p><ul>{}</ul>").format(_("One mark for each:"), scheme)
        self.text.value = figures.asked(question, seed) + said + figures.solution(question, seed)
        for marks, button in enumerate(self.marks):
            show(button, marks <= question.out_of)
            mark(button, "rx-on", marks == self.results.marks(student, question))
        show(self.by_key, question.is_marked and hers.marks is not None)
        self._shown, self.comment.value = key, hers.comment
        comments = [(shorten(c, 60, placeholder="…"), c) for c in self.source.markbook.comments()]
        offer(self.earlier, [(str(_("Use an earlier comment")), ""), *comments[:MOST_COMMENTS]])
        self.earlier.index = 0
        show(self.earlier, comments)
