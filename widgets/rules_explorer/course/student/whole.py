"""Any lesson on one panel, with no notebook: a teacher's own, or its preview."""

from collections.abc import Iterator

from markupsafe import Markup

from rules_explorer.course.model.lesson import Code, Lesson
from rules_explorer.course.model.prose import FOLD, IN_NOTEBOOKS, Further, Reading, rendered
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.student.sheet import Sheet
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import joined
from rules_explorer.ui.page.line import element
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

FEWEST_HEADINGS = 3  # for a lesson to have contents


def pieces(workbook: Workbook) -> Iterator[Markup | Panel]:
    """From the title to the last part."""
    lesson = workbook.book.lesson
    yield from (joined("<h1><bdi>{}</bdi></h1>", [(lesson.heading,)]), workbook)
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
        children, shown = [], list(pieces(self.workbook))
        prose = "".join(piece for piece in shown if isinstance(piece, Markup))
        if prose.count("<h2>") >= FEWEST_HEADINGS:
            contents = element("contents", FOLD.format(_("Contents"), Markup("<ol></ol>")))
            shown.insert(shown.index(self.workbook) + 1, contents)
        for piece in shown:
            if isinstance(piece, Sheet):
                piece.put_on_page()
            children.append(piece.widget if isinstance(piece, Panel) else html(piece, "rx-prose"))
        self.widget = column(children, "rx-whole")

    def close(self) -> None:
        close([self.widget, self.workbook])
