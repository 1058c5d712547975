"""Lesson 3 as a Solara app, for `beside_solara`. It joins no class and stores nothing."""

from typing import Any

import solara

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.student.whole import WholeLesson
from rules_explorer.ui.page.visitor import Visitor


def lesson() -> WholeLesson:
    visitor = Visitor()
    visitor.has_window = True  # so that it builds only what is in view, as in the class
    with visitor.served():
        return WholeLesson(find_lesson(3))


@solara.component  # type: ignore[untyped-decorator]
def Page() -> Any:
    shown = solara.use_memo(lesson, [])
    return solara.Column([shown.widget])
