"""Giving one student's work to another: in the same class to merge them, or in another class."""

from collections.abc import Callable, Container
from dataclasses import replace

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.records import Attempt, Student


def move_work(
    source: Markbook, giver: Student, target: Markbook, taker: Student, lessons: Container[int]
) -> Callable[[Markbook], None]:
    """Move the work and marks of these lessons. Of two answers to a question, the later counts.

    Returns a function that undoes the move, given the target again. It spares any later work.
    """
    attempts = [a for a in source.attempts if a.student == giver.id and a.lesson in lessons]
    marks = [m for m in source.marks if m.student == giver.id and m.lesson in lessons]
    for number in {attempt.lesson for attempt in attempts}:
        if not target.lessons.get(number) and (given := source.lessons.get(number)):
            target.lessons.put(replace(given, is_returned=False, offered_to=""))
        target.note_had(number)
    copies = _copies(attempts, target, taker)
    displaced = [old for copy in copies if (old := target.attempts.get(*copy.key))]
    won = {(copy.lesson, copy.question) for copy in copies}
    new_marks = [replace(m, student=taker.id) for m in marks if (m.lesson, m.question) in won]
    old_marks = [was for mark in new_marks if (was := target.marks.get(*mark.key))]
    target.attempts.put(*copies)  # first, so that a failure between the two loses nothing
    target.marks.put(*new_marks)
    if target is not source and target.disk and target.disk.refusal:
        return lambda _target: None
    source.attempts.drop(attempts)
    source.marks.drop(marks)

    def undo(target: Markbook) -> None:
        source.attempts.put(*(one for one in attempts if not source.attempts.get(*one.key)))
        source.marks.put(*(one for one in marks if not source.marks.get(*one.key)))
        target.attempts.drop(one for one in copies if target.attempts.get(*one.key) == one)
        target.marks.drop(one for one in new_marks if target.marks.get(*one.key) == one)
        target.attempts.put(*(one for one in displaced if not target.attempts.get(*one.key)))
        target.marks.put(*(one for one in old_marks if not target.marks.get(*one.key)))

    return undo


def _copies(attempts: list[Attempt], target: Markbook, taker: Student) -> list[Attempt]:
    """The attempts as the taker's. Trials are numbered on from the taker's own."""
    copies, taken = [], {one.key for one in target.attempts if one.student == taker.id}
    for attempt in sorted(attempts, key=lambda one: one.trial):
        # The seed keeps a question of one's own numbers marked by the numbers that were asked.
        copy = replace(attempt, student=taker.id, seed=attempt.seed or attempt.student)
        while copy.trial and copy.key in taken:
            copy = replace(copy, trial=copy.trial + 1)
        earlier = target.attempts.get(*copy.key)
        if not earlier or earlier.time < copy.time:
            # A later `kept_at` makes it replace the copy in the taker's browser.
            copies.append(
                replace(copy, kept_at=max(copy.kept_at, earlier.kept_at + 1 if earlier else 0))
            )
            taken.add(copy.key)
    return copies
