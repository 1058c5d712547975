"""The probability course. Each function gives a widget for a notebook cell to show."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rules_kernel.fields import truth
from rules_kernel.match import Seed, read_seed

if TYPE_CHECKING:
    from rules_explorer.course.student.workbook import Workbook
    from rules_explorer.ui.panel import Panel

__all__ = [
    "class_results",
    "class_round",
    "exercise",
    "lesson",
    "lesson_editor",
    "own_lesson",
    "teachers_kit",
]

# The imports are late so that the rooms with no widgets can be loaded without any.


def lesson(number: int, *, feedback: bool = True, seed: Seed | None = None) -> "Workbook":
    """A student's workbook. Show it once, and each of its parts with `.show(name)`.

    Without `feedback` answers are kept but not marked. With a `seed` everyone gets the same trials.
    """
    from rules_explorer.course.lessons import find_lesson
    from rules_explorer.course.student.workbook import Workbook
    from rules_explorer.ui.page.visitor import visitor

    found, shared = find_lesson(number), None if seed is None else str(read_seed(seed))
    # Made once, so that running a lesson's first cell again does not cut off the cells below it.
    key = Workbook, found.number, truth(feedback, "feedback"), shared
    return visitor().own(key, lambda: Workbook(found, bool(feedback), shared))


def own_lesson(path: str | os.PathLike[str] | None = None, *, feedback: bool = True) -> "Panel":
    """A teacher's whole lesson. With no `path`, it comes from the page's link or is asked for."""
    from rules_explorer.course.own.files import load_lesson
    from rules_explorer.course.student.opener import Opener

    return Opener(None if path is None else load_lesson(path), truth(feedback, "feedback"))


def exercise(
    question: str,
    answer: "float | Fraction | str | Panel",
    *,
    id: str | None = None,
    hints: Sequence[str] | None = None,
    mistakes: Mapping[Any, str] | None = None,
    working: str | None = None,
    places: int | None = None,
    unit: str | None = None,
    choices: Sequence[str] | None = None,
    diagram: "Panel | None" = None,
    event: str | None = None,
    given: str | None = None,
) -> "Panel":
    """A marked answer box, whose answers are kept and handed in as a lesson's are.

    `answer` is a number; or the right one of the `choices`; or a diagram such as `rx.tree(...)`,
    which the student fills in, perhaps for an `event` and what is `given`. `mistakes` maps wrong
    numbers to advice. `diagram` is shown above the question.

    An `id` such as "314q1" is question 1 of lesson 314. Exercises of one lesson are handed in
    together, and keep their answers when they are reworded. With no id, an exercise is known by
    its words, and is handed in alone. Raises RulesError for a question that cannot be asked.
    """
    from rules_explorer.course.student import exercises

    keys: dict[str, Any] = {"hints": hints, "mistakes": mistakes, "working": working}
    keys |= {"places": places, "unit": unit, "choices": choices, "event": event, "given": given}
    return exercises.exercise(question, answer, id, diagram, keys)


def lesson_editor() -> "Panel":
    """Copies a lesson or makes homework, for a teacher to change, preview and hand out."""
    from rules_explorer.course.editor.editor import LessonEditor

    return LessonEditor()


def teachers_kit() -> "Panel":
    """Each lesson's plan, printables and link, and the class pack."""
    from rules_explorer.course.teacher.kit import TeachersKit

    return TeachersKit()


def class_round(seed: Seed | None = None) -> "Panel":
    """A whole class bets on one projected oven."""
    from rules_explorer.course.teacher.class_round import ClassRound

    return ClassRound(None if seed is None else read_seed(seed))


def class_results() -> "Panel":
    """Pools the files that a class hands in, charts them and marks them."""
    from rules_explorer.course.teacher.class_results import ClassResults

    return ClassResults()
