"""Any lesson on one panel, with no notebook: a teacher's own, or its preview."""

from collections.abc import Iterator

from markupsafe import Markup

from rules_explorer.course.parts import Code, Lesson
from rules_explorer.course.prose import IN_NOTEBOOKS, Further, Reading, rendered
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.student.sheet import Sheet
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import joined
from rules_explorer.ui.panel import Panel


def pieces(workbook: Workbook) -> Iterator[Markup | Panel]:
    """From the title to the last part."""
    lesson = workbook.book.lesson
    yield from (joined("<h1>{}</h1>", [(lesson.heading,)]), workbook)
    for part in lesson.parts:
        if isinstance(part, Code) or part.id == IN_NOTEBOOKS:
            continue
        if isinstance(part, Reading):
            yield part.folded() if isinstance(part, Further) else rendered(part.text)
        else:
            shown = workbook.show(part.id)
            yield Markup(shown) if isinstance(shown, Picture) else shown


class WholeLesson:
    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        self.workbook = Workbook(lesson, feedback, seed)
        children = []
        for piece in pieces(self.workbook):
            if isinstance(piece, Sheet):
                piece.put_on_page()
            children.append(piece.widget if isinstance(piece, Panel) else html(piece, "rx-prose"))
        self.widget = column(children, "rx-whole")

    def close(self) -> None:
        close([self.widget, self.workbook])
