"""Any lesson without a notebook: in a live class, from a teacher's file, or in her preview."""

from collections.abc import Iterator

from markupsafe import Markup

from rules_explorer.course.model.lesson import Code, Extra, Lesson
from rules_explorer.course.model.picture import Picture
from rules_explorer.course.model.prose import (
    FOLD,
    Further,
    Passage,
    Photo,
    bullets,
    rendered,
    translation_note,
)
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import joined, paragraph
from rules_explorer.ui.page.line import element
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

FEWEST_HEADINGS = 3  # for a lesson to have contents


def pieces(workbook: Workbook) -> Iterator[Markup | Panel]:
    """All that a lesson shows, from its title to its last part, wherever it has no notebook."""
    lesson = workbook.book.lesson
    top = joined("<h1><bdi>{}</bdi></h1>", [(lesson.heading,)])
    aims = rendered(_("By the end you can:")) + rendered(bullets(lesson.aims))
    yield from (top + aims if lesson.has_trials and not lesson.is_own else top, workbook)
    for part in lesson.parts:
        if isinstance(part, Passage):
            yield part.folded() if isinstance(part, Further) else rendered(part.text)
        elif isinstance(part, Photo):
            yield part.html
        elif isinstance(part, Code):
            continue  # only a notebook shows it
        elif isinstance(part, Extra):
            yield from filter(None, [rendered(part.introduction), workbook.extra(part)])
        else:
            shown = workbook.show(part.id)
            yield paragraph(Markup(shown)) if isinstance(shown, Picture) else shown
    yield from map(rendered, [] if lesson.is_own else translation_note())


class WholeLesson:
    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        self.workbook = Workbook(lesson, feedback, seed)
        children, shown = [], list(pieces(self.workbook))
        if len(lesson.sections) >= FEWEST_HEADINGS:
            contents = element("contents", FOLD.format(_("Contents"), Markup("<ol></ol>")))
            shown.insert(shown.index(self.workbook) + 1, contents)
        for piece in shown:
            if isinstance(piece, Panel) and piece is not self.workbook:
                piece.put_on_page()
            children.append(piece.widget if isinstance(piece, Panel) else html(piece, "rx-prose"))
        self.widget = column(children, "rx-whole")

    def close(self) -> None:
        close([self.widget, self.workbook])
