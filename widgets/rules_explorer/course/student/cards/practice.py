"""Another like this: as many as a student wants. They are neither kept nor handed in."""

from markupsafe import Markup

from rules_explorer.course.bank.generators import drawn
from rules_explorer.course.model.answers import NOT_ONE_NUMBER
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.model.question import Verdict
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row
from rules_explorer.ui.markup import banner, paragraph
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


def verdict_banner(verdict: Verdict) -> Markup:
    if verdict.right:
        return banner("good", _("✓ Right!"), verdict.advice)
    numbers = [f"{float(number):.6g}" for number in verdict.readings]
    wrong = _("✗ Not that.")
    if len(numbers) == 1:
        wrong = _("✗ Not {answer}.", answer=numbers[0])
    elif numbers:
        wrong = _("✗ Neither {one} nor {other}.", one=numbers[0], other=numbers[1])
    return banner("bad", wrong, verdict.advice)


class Practice:
    exercise: Exercise

    def __init__(self, card: Panel, generator: str, seed: str) -> None:
        self.generator, self.seed, self.count = generator, seed, 0
        self.asks, self.status = html(css="rx-asks"), html(css="rx-status")
        self.box = lean.Text(description=str(_("Answer")))
        check = card.button(_("Check"), self._check, css="rx-primary")
        solve = card.button(_("Show the solution"), self._solve)
        controls = row([self.box, check, solve], "rx-answer")
        self.widget = column([self.asks, controls, self.status], "rx-practice")

    def ask(self) -> None:
        self.count += 1
        self.exercise = drawn(f"practice {self.count}", self.generator, self.seed)
        tag = Markup('<p class="rx-tag">{}</p>').format(_("Practice: it is not handed in"))
        self.asks.value = (
            tag + rendered(self.exercise.question) + paragraph(self.exercise.instruction())
        )
        self.box.value = self.status.value = ""

    def _check(self) -> None:
        if not (typed := self.box.value.strip()):
            raise RulesError(_("Type your answer in the box first."))
        check_readable(self.exercise, typed)
        self._say(verdict_banner(self.exercise.grade(typed)))

    def _solve(self) -> None:
        answer = _("The answer is {answer}.", answer=self.exercise.written(self.exercise.answer))
        self._say(banner("wait", answer, self.exercise.working))

    def _say(self, message: Markup) -> None:
        self.status.value = Markup('<div role="status">{}</div>').format(message)
