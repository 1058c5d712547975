"""The probability course. Each function gives a widget for a notebook cell to show."""

import os
from typing import TYPE_CHECKING

from rules_kernel.fields import truth
from rules_kernel.match import Seed, read_seed

if TYPE_CHECKING:
    from rules_explorer.course.student.workbook import Workbook
    from rules_explorer.ui.panel import Panel

__all__ = ["class_results", "class_round", "lesson", "lesson_editor", "own_lesson", "teachers_kit"]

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
