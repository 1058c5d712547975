"""What a teacher wants to know of the work so far. There are no widgets here."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules_explorer.course.parts import Activity, Exercise, Lesson, Question, label
from rules_explorer.course.results.rows import Value
from rules_explorer.course.student.work import Work
from rules_kernel.text import Text, _, ngettext

STUCK_AFTER_TRIES = 2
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
        if part == Activity("play") or (isinstance(part, Question) and "stretch" not in part.id)
    ]
    steps = [step for step in steps if isinstance(step, Question | Activity)]
    done = [_is_done(lesson, work, step) for step in steps]
    tried = [n for n, step in enumerate(steps) if done[n] or work.answer_to(step.id)]
    left = [n for n in range(len(steps)) if not done[n]]
    if not left:
        return Standing(len(steps), len(steps), _("Finished"), None)
    step = steps[next((n for n in left if n >= max(tried, default=0)), left[0])]
    place = _("Trials") if isinstance(step, Activity) else label(step)
    answer, trouble = work.answer_to(step.id), None
    if answer and (tries := answer.tries or 0) >= STUCK_AFTER_TRIES:
        trouble = ngettext("{n} wrong try", "{n} wrong tries", tries)
    return Standing(sum(done), len(steps), place, trouble)


def _is_done(lesson: Lesson, work: Work, step: Question | Activity) -> bool:
    if isinstance(step, Activity):
        tried = lesson.experiment
        return all(len(work.trials(tried.question, rule)) >= tried.wanted for rule in tried.rules)
    if not (answer := work.answer_to(step.id)):
        return False
    # An exit ticket gives no verdict, so the student has no cause to stay at it.
    return not isinstance(step, Exercise) or step.is_exit_ticket or step.is_right(answer.value)


class Mistake(NamedTuple):
    said: str  # what the student was told
    values: Counter[Value]


def sorted_answers(exercise: Exercise, values: Iterable[Value]) -> tuple[int, list[Mistake]]:
    """How many are right, and the others by their mistake, the commonest first."""
    right, wrong = 0, defaultdict[str, Counter[Value]](Counter)
    for value, count in Counter(values).items():
        if exercise.is_right(value):
            right += count
        else:
            said = _("Not a number.") if isinstance(value, str) else exercise.diagnosis(value)
            wrong[str(said)][value] = count
    mistakes = [Mistake(*pair) for pair in wrong.items()]
    return right, sorted(mistakes, key=lambda mistake: -mistake.values.total())
