"""Another like this: as many as a student wants. They are neither kept nor handed in."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from rules_explorer.course.model.answers import NOT_ONE_NUMBER
from rules_explorer.course.model.formulas import with_maths
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.prose import Words, rendered
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.student.cards.filling import Filling, marks_banner
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import banner, joined, paragraph
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

NOT_A_NUMBER = _("{typed} is not one number. Write it like 42, 2/7, 0.286 or 28.6%.")


def unreadable(exercise: Exercise, typed: str) -> RulesError:
    fault = exercise.read(typed).fault
    return RulesError(NOT_A_NUMBER.fill(typed=quoted(typed)) if fault is NOT_ONE_NUMBER else fault)


def check_readable(exercise: Exercise, typed: str, has_feedback: bool = True) -> None:
    """Raises RulesError for an answer that the student must type again. It costs no try."""
    verdict = exercise.grade(typed)
    if not verdict.readings:
        raise unreadable(exercise, typed)
    if exercise.lacks_per_cent(typed) and not (has_feedback and verdict.mistake):
        raise RulesError(exercise.OUT_OF_RANGE)


def _as_read(number: Fraction) -> str:
    """A decimal, unless that would turn a student's 1/3 into 0.333333."""
    digits = f"{float(number):.6g}"
    return str(number) if Fraction(digits) != number and 1 < number.denominator < 10**4 else digits


def verdict_banner(verdict: Verdict) -> Markup:
    if verdict.right:
        return banner("good", _("✓ Right!"), with_maths(verdict.advice))
    numbers = [_as_read(number) for number in verdict.readings]
    wrong = _("✗ Not that.")
    if len(numbers) == 1:
        wrong = _("✗ Not {answer}.", answer=numbers[0])
    elif numbers:
        wrong = _("✗ Neither {one} nor {other}.", one=numbers[0], other=numbers[1])
    return banner("bad", wrong, with_maths(verdict.advice))


def listed_hints(hints: Sequence[Words]) -> Markup:
    lines = [(_("Hint {number}:", number=n), with_maths(hint)) for n, hint in enumerate(hints, 1)]
    return joined('<p role="status"><b>{}</b> {}</p>', lines)


class Practice:
    question: Question

    def __init__(self, card: Panel) -> None:
        self.count = 0
        self.asks, self.status = html(css="rx-asks"), html(css="rx-status")
        self.hints, self.filling = html(css="rx-hints"), Filling()
        self.box = lean.Text(description=str(_("Answer")))
        check = card.button(_("Check"), self._check, css="rx-primary")
        solve = card.button(_("Show the solution"), self._solve)
        controls = row([self.box, check, solve], "rx-answer")
        parts = [self.asks, self.hints, self.filling.widget, controls, self.status]
        self.widget = column(parts, "rx-practice")

    def ask(self, question: Question, with_hints: bool = False) -> None:
        self.count, self.question = self.count + 1, question
        tag = Markup('<p class="rx-tag">{}</p>').format(_("Practice: it is not handed in"))
        self.asks.value = tag + rendered(question.question) + paragraph(question.instruction())
        self.hints.value = listed_hints(question.hints if with_hints else ())
        self.box.value = self.status.value = ""
        show(self.filling.widget, isinstance(question, FillIn))
        show(self.box, not isinstance(question, FillIn))
        if isinstance(question, FillIn):
            self.filling.mark(question, None)
            self.filling.begin(question, "")

    def _check(self) -> None:
        if not (typed := self.box.value.strip()):
            raise RulesError(_("Type your answer in the box first."))
        if isinstance(question := self.question, FillIn):
            self.filling.mark(question, typed)
            self._say(marks_banner(question, question.grade(typed)))
        elif isinstance(question, Exercise):
            check_readable(question, typed)
            self._say(verdict_banner(question.grade(typed)))

    def _solve(self) -> None:
        answer, working = self.question.answer_and_working() or ("", "")
        told = banner("wait", _("The answer is {answer}.", answer=answer), working)
        self._say(told + self.question.paper_form().solved)

    def _say(self, message: Markup) -> None:
        self.status.value = Markup('<div role="status">{}</div>').format(message)
