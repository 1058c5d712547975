"""What a teacher wants to know of the work so far. There are no widgets here."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from rules_explorer.course.model.lesson import Activity, Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row, Value
from rules_explorer.course.student.work import Work
from rules_kernel.text import Text, _, ngettext

STUCK_AFTER_TRIES = 2
STUCK_AFTER_QUESTIONS = 3  # in a row, each left wrong
STUCK_AFTER_MINUTES = 5


class Standing(NamedTuple):
    done: int
    steps: int
    place: Text
    trouble: Text | None

    def after(self, idle_minutes: int) -> "Standing":
        if self.trouble or self.done == self.steps or idle_minutes < STUCK_AFTER_MINUTES:
            return self
        idle = ngettext("nothing for {n} minute", "nothing for {n} minutes", idle_minutes)
        return self._replace(trouble=idle)


def standing(lesson: Lesson, work: Work) -> Standing:
    """A student is at the first step that is left, after the furthest one that they have tried."""
    steps = [
        part
        for part in lesson.parts
        if part == Activity("play") or (isinstance(part, Question) and not part.is_optional)
    ]
    steps = [step for step in steps if isinstance(step, Question | Activity)]
    done = [_is_done(lesson, work, step) for step in steps]
    tried = [n for n, step in enumerate(steps) if done[n] or work.answer_to(step.id)]
    left = [n for n in range(len(steps)) if not done[n]]
    if not left:
        return Standing(len(steps), len(steps), _("Finished"), None)
    step = steps[next((n for n in left if n >= max(tried, default=0)), left[0])]
    place = _("Trials") if isinstance(step, Activity) else step.label
    answer, trouble = work.answer_to(step.id), None
    if answer and (tries := answer.tries or 0) >= STUCK_AFTER_TRIES:
        trouble = ngettext("{n} wrong try", "{n} wrong tries", tries)
    elif (wrong := len([*takewhile(left.__contains__, tried[::-1])])) >= STUCK_AFTER_QUESTIONS:
        trouble = _("the last {count} answers are wrong", count=wrong)
    return Standing(sum(done), len(steps), place, trouble)


def _is_done(lesson: Lesson, work: Work, step: Question | Activity) -> bool:
    if isinstance(step, Activity):
        tried = lesson.experiment
        return all(len(work.trials(tried.question, rule)) >= tried.wanted for rule in tried.rules)
    if not (answer := work.answer_to(step.id)):
        return False
    # With no verdict, the student has no cause to stay at it.
    if not step.is_marked or step.is_exit_ticket or not lesson.feedback:
        return True
    return bool((verdict := step.mark(answer)) and verdict.right)


class Mistake(NamedTuple):
    said: str  # what the student was told
    values: Counter[Value]


def _nameless(row: Row) -> Row:
    return Row("", "", row.value, work="on screen" if row.work else "", typed=row.typed)


def methods(exercise: Question, rows: Iterable[Row]) -> Counter[Value]:
    """The sums that were typed for right answers."""
    found = Counter[Value]()
    for row, count in Counter(map(_nameless, rows)).items():
        if (working := exercise.method_in(row)) and (one := exercise.mark(row)) and one.right:
            found[working] += count
    return found


def sorted_answers(exercise: Question, rows: Iterable[Row]) -> tuple[int, list[Mistake]]:
    """How many are right, and the others by their mistake, the commonest first."""
    right, wrong = 0, defaultdict[str, Counter[Value]](Counter)
    # Where each has numbers of their own, equal values are not equal answers.
    given = Counter(row if exercise.is_personal else _nameless(row) for row in rows)
    for row, count in given.items():
        verdict = exercise.mark(row)
        assert verdict
        if verdict.right:
            right += count
        else:
            shown = verdict.readings and exercise.method_in(row)
            wrong[str(verdict.mistake or verdict.advice)][
                shown or exercise.value_of(row, verdict)
            ] += count
    mistakes = [Mistake(*pair) for pair in wrong.items()]
    return right, sorted(mistakes, key=lambda mistake: -mistake.values.total())
