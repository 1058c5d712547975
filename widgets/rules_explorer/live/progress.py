"""How far a student is through the lesson, and whether they are stuck. No widgets."""

from itertools import takewhile
from typing import NamedTuple

from rules_explorer.course.markbook.results import Results, StudentWork
from rules_explorer.course.model.lesson import Activity
from rules_explorer.course.model.question import Question
from rules_kernel.text import Text, _, ngettext

STUCK_AFTER_TRIES = 2
STUCK_AFTER_QUESTIONS = 3  # in a row, each left wrong
STUCK_AFTER_MINUTES = 5


class Standing(NamedTuple):
    done: int
    steps: int
    place: Text
    trouble: Text | None


def standing(results: Results, work: StudentWork, idle_minutes: int) -> Standing:
    """A student is at the first step that is left, after the furthest one that they have tried."""
    steps = [
        part
        for part in results.lesson.parts
        if isinstance(part, Question | Activity)
        and (not part.is_optional if isinstance(part, Question) else part.id == "play")
    ]
    done = [_is_done(results, work, step) for step in steps]
    tried = [n for n, step in enumerate(steps) if done[n] or step.id in work.answers]
    left = [n for n in range(len(steps)) if not done[n]]
    if not left:
        return Standing(len(steps), len(steps), _("Finished"), None)
    step = steps[next((n for n in left if n >= max(tried, default=0)), left[0])]
    answer, trouble = work.answers.get(step.id), None
    if answer and (tries := answer.tries or 0) >= STUCK_AFTER_TRIES:
        trouble = ngettext("{n} wrong try", "{n} wrong tries", tries)
    elif (wrong := len([*takewhile(left.__contains__, tried[::-1])])) >= STUCK_AFTER_QUESTIONS:
        trouble = _("the last {count} answers are wrong", count=wrong)
    elif idle_minutes >= STUCK_AFTER_MINUTES:
        trouble = ngettext("nothing for {n} minute", "nothing for {n} minutes", idle_minutes)
    place = _("Trials") if isinstance(step, Activity) else step.label
    return Standing(sum(done), len(steps), place, trouble)


def _is_done(results: Results, work: StudentWork, step: Question | Activity) -> bool:
    if isinstance(step, Activity):
        tried = results.lesson.experiment
        rules = [row.rule for row in work.rows if row.question == tried.question]
        return all(rules.count(rule) >= tried.wanted for rule in tried.rules)
    verdict = results.verdict(work, step)
    # With no verdict, the student has no cause to stay at it.
    if not verdict or step.is_exit_ticket or not results.lesson.feedback:
        return step.id in work.answers
    return bool(verdict.right)
