"""The pages of the teacher's screen that follow the lesson."""

from functools import partial

from markupsafe import Markup

from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_explorer.course.paper import printables as paper
from rules_explorer.live.screens import figures
from rules_explorer.live.screens.base import LivePanel, offer
from rules_explorer.live.screens.trials import ClassTrials
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, mark, row, show, words
from rules_explorer.ui.markup import joined, paragraph
from rules_kernel.text import _

PROJECT = _("Show on the projector")


class Answers(LivePanel):
    """The guesses, and each exercise's wrong answers by their mistake."""

    def __init__(self) -> None:
        super().__init__()
        lesson = self.classroom.lesson
        self.questions: dict[str, Question] = {
            one.id: one for one in lesson.questions if one.settled_by
        }
        self.which = Choice(self, {id: id for id in self.questions}, css="rx-questions")
        self.found = html()
        self.project = self.button(PROJECT, self._project)
        self.reveal = self.button("", self._reveal)
        buttons = row([self.project, self.reveal])
        self.lay_out(self.which.widget, self.found, buttons, self.problem)
        self.follow("steering", "students", "answers")

    @property
    def exercise(self) -> Question:
        question = self.questions[self.which.value]
        return question.settled_by if isinstance(question, Guess) else question

    def _project(self) -> None:
        self.classroom.set(projected=["question", self.which.value])

    def _reveal(self) -> None:
        self.classroom.set(revealed=sorted({*self.classroom["revealed"]} ^ {self.exercise.id}))

    def refresh(self) -> None:
        classroom, question = self.classroom, self.questions[self.which.value]
        rows = classroom.answers()
        values = {id: figures.answers_to(one, rows) for id, one in self.questions.items()}
        self.which.offer({id: f"{q.label} · {len(values[id])}" for id, q in self.questions.items()})
        is_revealed = self.exercise.id in classroom["revealed"]
        if isinstance(question, Guess):
            found = figures.dot_plot(
                question, [row.value for row in values[question.id]], is_revealed
            )
        else:
            found = figures.answers(question, values[question.id])
        solution = figures.solution(self.exercise) if is_revealed else Markup()
        self.found.value = figures.asked(question) + solution + found
        reveal = _("Reveal the answer, and close {id}", id=self.exercise.id)
        self.reveal.description = str(_("Hide the answer again") if is_revealed else reveal)
        mark(self.project, "rx-on", classroom["projected"] == ["question", question.id])


class Trials(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.trials = ClassTrials(self, self._chosen)
        self.project = self.button(PROJECT, self._project)
        self.lay_out(self.trials.widget, row([self.project]), self.problem)
        self.follow("steering", also=self.trials.pooled.sign)

    def _project(self) -> None:
        self.classroom.set(projected=["trials", self.trials.rule.value])

    def _chosen(self, _rule: str) -> None:
        if self.classroom["projected"][0] == "trials":
            self._project()

    def refresh(self) -> None:
        self.trials.refresh()
        mark(self.project, "rx-on", self.classroom["projected"][0] == "trials")


class Written(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.explains = [q for q in self.classroom.lesson.questions if isinstance(q, Explain)]
        self.written: dict[str, tuple[Explain, Row]] = {}  # by whose it is, and to what
        self.which = self.watch(lean.Dropdown(description=str(_("Answer"))))
        self.count, self.text = html(css="rx-note"), html()
        most = max((len(explain.scheme) for explain in self.explains), default=0)
        self.marks = [self.button(str(n), partial(self._mark, n)) for n in range(most + 1)]
        buttons = [words(_("Marks:")), *self.marks]
        buttons.append(self.button(PROJECT, self._project, css="rx-right"))
        self.tools = column([row([self.which]), self.text, row(buttons)])
        self.lay_out(self.count, self.tools, self.problem)
        self.follow("steering", "students", "answers")

    def _unmarked(self) -> list[str]:
        found = self.written.items()
        return [key for key, (_explain, answer) in found if self.classroom.mark_for(answer) is None]

    def _mark(self, marks: int) -> None:
        if (key := self.which.value) in self.written:
            self.classroom.give_mark(self.written[key][1], marks)
            self.which.value = next(iter(self._unmarked()), key)

    def _project(self) -> None:
        if self.which.value in self.written:
            explain, answer = self.written[self.which.value]
            self.classroom.set(projected=["question", explain.id, str(answer.value)])

    def refresh(self) -> None:
        classroom, names, rows = (
            self.classroom,
            self.classroom.shown_names(),
            self.classroom.answers(),
        )
        self.written = {
            f"{answer.work or answer.student} {explain.id}": (explain, answer)
            for explain in self.explains
            for answer in figures.answers_to(explain, rows)
        }
        left, options = self._unmarked(), []
        for key, (_explain, answer) in self.written.items():
            in_a_file = _("From a file") if classroom["hides_names"] else answer.student
            options.append((f"{'✓ ' * (key not in left)}{names.get(answer.work, in_a_file)}", key))
        offer(self.which, options)
        told = _("Written answers: {count}. Still to mark: {left}.")
        self.count.value = paragraph(told.fill(count=len(options), left=len(left)))
        show(self.tools, options)
        if self.which.value in self.written:
            explain, answer = self.written[self.which.value]
            scheme = joined("<li>{}</li>", [(point,) for point in explain.scheme])
            said = Markup('<blockquote dir="auto">{}</blockquote><p>{}</p><ul>{}</ul>')
            said = said.format(answer.value, _("One mark for each:"), scheme)
            self.text.value = figures.asked(explain) + said
            for marks, button in enumerate(self.marks):
                show(button, marks <= len(explain.scheme))
                mark(button, "rx-on", marks == classroom.mark_for(answer))


class Plan(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.lay_out(html(paper.plan(self.classroom.lesson), "rx-plan"))
