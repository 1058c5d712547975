"""A function that a student writes, and its check on cases that the student has not seen."""

import io
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from math import isclose
from numbers import Real
from random import Random
from reprlib import repr as short
from typing import Any, NamedTuple

from rules_explorer.course.model.prose import Words
from rules_kernel.text import Text, _

DRAWN_CASES, LONGEST_PRINT = 30, 300
MOST_LINES = 500_000  # that one call may run. A browser's Python cannot be interrupted.
Case = tuple[Any, ...]  # the arguments of one call
Formula = Callable[..., float | Fraction]


class Finding(NamedTuple):
    """What a check tells the student."""

    mood: str  # of its banner
    headline: Text
    advice: Words = ""  # Markdown
    facts: Sequence[tuple[Text, str]] = ()  # each label, and its piece of Python


class Attempt(NamedTuple):
    case: Case
    result: object = None
    printed: str = ""
    error: BaseException | None = None


class Endless(BaseException):
    """Stops a call that has run too long. A student's `except Exception` does not catch it."""


@dataclass(frozen=True, kw_only=True)
class FunctionTask:
    model_answer: str  # Python, for the teachers' copies
    answer: Formula  # which decides what is right
    example: Case  # the only case that is shown
    case: Callable[[Random], Case]
    edges: Sequence[Case] = ()  # that a function which is nearly right gets wrong
    mistakes: Sequence[tuple[Formula, Words]]
    hint: Words  # for a wrong answer that is none of the mistakes

    @property
    def heading(self) -> str:
        return next(line for line in self.model_answer.splitlines() if line.startswith("def "))

    @property
    def name(self) -> str:
        return self.heading.removeprefix("def ").partition("(")[0]

    @property
    def cases(self) -> list[Case]:
        rng, cases = Random(self.name), [self.example]
        while len(cases) <= DRAWN_CASES:
            if (case := self.case(rng)) not in (*cases, *self.edges):
                cases.append(case)
        return [*cases, *self.edges]

    def call(self, case: Case) -> str:
        return f"{self.name}({', '.join(map(repr, case))})"

    def check(self, function: object) -> Finding:
        """Try the function on every case, and explain the first that it gets wrong."""
        if not callable(function):
            told = _("Give the check the function itself, with no brackets after its name.")
            return _not_yet(told, [(_("Write"), f"lesson.check({self.name})")])
        try:
            signature(function).bind(*self.example)
        except (TypeError, ValueError):
            told = _("The first line of your function must name these arguments, in this order.")
            return _not_yet(told, [(_("Write"), self.heading)])
        attempts = []
        for case in self.cases:
            attempts.append(attempt := _attempt(function, case))
            if attempt.error:
                break
        if attempts[0].result is ...:
            told = _("Put your own code in place of the three dots, and run the cell again.")
            return Finding("wait", _("Your function is not written yet."), told)
        wrong = [one for one in attempts if not _gives(one, self.answer)]
        if not wrong:
            told = _("Your function passed the example, and {count} cases that you had not seen.")
            return Finding("good", _("Right!"), told.fill(count=len(attempts) - 1))
        return _not_yet(self._advice(wrong[0], attempts), self._facts(wrong[0], function))

    def _facts(self, attempt: Attempt, function: object) -> list[tuple[Text, str]]:
        facts = [(_("The case"), self.call(attempt.case))]
        if attempt.printed:
            facts.append((_("It printed"), attempt.printed[:LONGEST_PRINT].strip()))
        if not attempt.error:
            facts.append((_("It returned"), written(attempt.result)))
        elif not isinstance(attempt.error, Endless):
            error = f"{type(attempt.error).__name__}: {attempt.error}"
            facts.append((_("It stopped with"), error[:LONGEST_PRINT]))
            file = getattr(getattr(function, "__code__", None), "co_filename", "")
            frames = traceback.extract_tb(attempt.error.__traceback__)
            lines = [frame.line for frame in frames if frame.filename == file and frame.line]
            facts += [(_("At this line"), line) for line in lines[-1:]]
        return [*facts, (_("The right answer"), written(self.answer(*attempt.case)))]

    def _advice(self, attempt: Attempt, attempts: Sequence[Attempt]) -> Words:
        if attempt.error:
            return _about_error(attempt.error)
        if (given := _number(attempt.result)) is None:
            return _about_no_number(attempt, attempts)
        if len(attempts) > 1 and all(_number(one.result) == given for one in attempts):
            return _(
                "Your function gives the same answer for every case. Work the answer out from "
                "its arguments, and not from the numbers of the example."
            )
        # Two mistakes can agree on one case, so the one that explains the most cases is named.
        fitting = [pair for pair in self.mistakes if _gives(attempt, pair[0])]
        if fitting:
            return max(fitting, key=lambda pair: sum(_gives(one, pair[0]) for one in attempts))[1]
        right = float(self.answer(*attempt.case))
        if isclose(given, 100 * right):
            return _("Your answer is 100 times too large. Do not turn it into a percentage.")
        if any(given == round(right, places) for places in range(2, 9)):
            return _("Very close. Do not round the answer.")
        if attempt.case != self.example:
            told = _(
                "The example is right, so look for what is different in this case. Check that you "
                "use every argument that matters. {hint}"
            )
            return told.fill(hint=self.hint)
        return self.hint


def _not_yet(advice: Words, facts: Sequence[tuple[Text, str]]) -> Finding:
    return Finding("bad", _("Not yet."), advice, facts)


def _attempt(function: Callable[..., object], case: Case) -> Attempt:
    lines, printed, tracer = 0, io.StringIO(), sys.gettrace()

    def count(*_event: object) -> Any:
        nonlocal lines
        if (lines := lines + 1) > MOST_LINES:
            raise Endless
        return count

    arguments = deepcopy(case)  # the function may change a list
    with redirect_stdout(printed):
        try:
            sys.settrace(count)
            result, error = function(*arguments), None
        except (Exception, Endless, SystemExit) as raised:
            result, error = None, raised
        finally:
            sys.settrace(tracer)
    return Attempt(case, result, printed.getvalue(), error)


def _number(result: object) -> float | None:
    if isinstance(result, bool) or not isinstance(result, Real | Decimal):
        return None
    try:
        return float(result)
    except OverflowError:
        return float("inf")


def _gives(attempt: Attempt, formula: Formula) -> bool:
    try:
        wanted = formula(*attempt.case)
    except ZeroDivisionError:  # a mistaken formula may have no value here
        return False
    given = _number(attempt.result)
    return given is not None and isclose(given, wanted, rel_tol=1e-9, abs_tol=1e-12)


def written(result: object) -> str:
    """A result as the student reads it. A fraction has its decimal beside it."""
    if (number := _number(result)) is None:
        return short(result)
    is_simple = isinstance(result, Fraction) and 1 < result.denominator < 10_000 > abs(number)
    return f"{result} = {number:.10g}" if is_simple else f"{number:.10g}"


def _about_error(error: BaseException) -> Text:
    if isinstance(error, Endless | RecursionError):
        return _(
            "Your function ran for too long, so we stopped it. Look for a loop that never ends. "
            "Work the answer out exactly, and do not simulate."
        )
    if isinstance(error, ZeroDivisionError):
        return _("Your function divided by 0. Work this case out by hand, and see where.")
    if isinstance(error, NameError):
        return _(
            "Python does not know a name that you used. Check its spelling, and run the cell "
            "that defines or imports it."
        )
    return _("Your function stopped with an error. Call it yourself with this case to see more.")


def _about_no_number(attempt: Attempt, attempts: Sequence[Attempt]) -> Text:
    if attempt.result is not None:
        return _("Your function must return one number, such as 0.25 or 3 / 4, with no quotes.")
    if any(one.result is not None for one in attempts):
        return _("For this case your function returns nothing. Every path needs a return.")
    if attempt.printed:
        return _(
            "Your function prints, but it returns nothing. Printing only shows a value. "
            "Use return to hand it back."
        )
    return _("Your function returns nothing. End it with return and your answer.")
