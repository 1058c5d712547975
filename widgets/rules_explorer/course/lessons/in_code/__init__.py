"""Each lesson's part in code: a simulation, the exact answer, the student's trials, and a task."""

from dataclasses import replace
from importlib import import_module

from rules_explorer.course.model.lesson import Code, Lesson


def with_code(lesson: Lesson, topic: str) -> Lesson:
    """Add its part in code at the end, just before any code that the lesson has of its own."""
    cells = import_module(f"{__name__}.{topic}").PART.cells()
    cells = [replace(cell, shows_answers=True) for cell in cells]
    own = [part for part in lesson.parts if isinstance(part, Code)]
    others = [part for part in lesson.parts if not isinstance(part, Code)]
    return replace(lesson, parts=[*others, *cells, *own])
