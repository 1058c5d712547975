"""Any lesson on one panel, with no notebook: a teacher's own, or its preview."""

from typing import Any

from rules_explorer.course.parts import Code, Lesson
from rules_explorer.course.prose import IN_NOTEBOOKS, Further, Reading, rendered
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import joined


class WholeLesson:
    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        self.workbook = Workbook(lesson, feedback, seed)
        title = joined("<h1>{}</h1>", [(lesson.heading,)])
        children: list[Any] = [html(title, "rx-prose"), self.workbook.widget]
        for part in lesson.parts:
            if isinstance(part, Code) or part.id == IN_NOTEBOOKS:
                continue
            if isinstance(part, Reading):
                shown = part.folded() if isinstance(part, Further) else rendered(part.text)
                children.append(html(shown, "rx-prose"))
            elif isinstance(sheet := self.workbook.show(part.id), Picture):
                children.append(html(sheet.__html__(), "rx-prose"))
            else:
                sheet.put_on_page()
                children.append(sheet.widget)
        self.widget = column(children, "rx-whole")

    def close(self) -> None:
        close([self.widget, self.workbook])
