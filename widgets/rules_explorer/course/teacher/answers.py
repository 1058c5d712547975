"""The class's guesses, each exercise's wrong answers by their mistake, and written answers."""

from functools import partial

from markupsafe import Markup

from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_explorer.course.teacher import figures
from rules_explorer.course.teacher.source import ResultsPanel, Source
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice, offer
from rules_explorer.ui.controls import column, html, mark, row, show, words
from rules_explorer.ui.markup import joined, paragraph
from rules_kernel.text import _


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
        solution = figures.solution(self.settled_by) if is_revealed else Markup()
        answered = figures.answered(results, question, is_revealed)
        self.found.value = figures.asked(question) + solution + answered
        hide = str(_("Hide the answer again"))
        self.reveal.description = hide if is_revealed else self.reveal_label()


class Written(ResultsPanel):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.written: dict[str, tuple[Question, Row]] = {}  # by whose it is, and to what
        self.which = self.watch(lean.Dropdown(description=str(_("Answer"))))
        self.count, self.text = html(css="rx-note"), html()
        most = max((len(question.scheme) for question in self.lesson.by_id.values()), default=0)
        self.marks = [self.button(str(n), partial(self._mark, n)) for n in range(most + 1)]
        self.buttons = row([words(_("Marks:")), *self.marks])
        self.tools = column([row([self.which]), self.text, self.buttons])
        self.lay_out(self.count, self.tools, self.problem)

    def _unmarked(self) -> list[str]:
        mark_for = self.source.markbook.mark_for
        return [key for key, (_asked, answer) in self.written.items() if mark_for(answer) is None]

    def _mark(self, marks: int) -> None:
        if (key := self.which.value) in self.written:
            self.source.markbook.give_mark(self.written[key][1], marks)
            self.which.value = next(iter(self._unmarked()), key)

    def refresh(self) -> None:
        results, labels, self.written = self.results, {}, {}
        for question in results.written:
            given = results.answers_to(question)
            names = self.names_of([student for student, _answer in given])
            for (student, answer), name in zip(given, names, strict=True):
                self.written[key := f"{student.id or student.name} {question.id}"] = (
                    question,
                    answer,
                )
                labels[key] = f"{name} · {question.id}" if len(results.written) > 1 else str(name)
        left = self._unmarked()
        offer(
            self.which, [("✓ " * (key not in left) + label, key) for key, label in labels.items()]
        )
        told = _("Written answers: {count}. Still to mark: {left}.")
        self.count.value = paragraph(told.fill(count=len(labels), left=len(left)))
        show(self.tools, labels)
        if self.which.value in self.written:
            question, answer = self.written[self.which.value]
            scheme = joined("<li>{}</li>", [(point,) for point in question.scheme])
            said = Markup('<blockquote dir="auto">{}</blockquote><p>{}</p><ul>{}</ul>')
            said = said.format(answer.value, _("One mark for each:"), scheme)
            self.text.value = figures.asked(question) + said
            for marks, button in enumerate(self.marks):
                show(button, marks <= len(question.scheme))
                mark(button, "rx-on", marks == self.source.markbook.mark_for(answer))
