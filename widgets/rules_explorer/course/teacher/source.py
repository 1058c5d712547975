"""What the teacher's panels show. A live class and her page for dropped files are each a source."""

from collections.abc import Callable, Mapping
from typing import Protocol

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.results import Results, StudentWork
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.panel import Panel
from rules_kernel.text import Text, _


class Source(Protocol):
    markbook: Markbook

    @property
    def lesson(self) -> Lesson: ...

    @property
    def hides_names(self) -> bool: ...

    def shown_names(self) -> Mapping[str, Text | str]:
        """The name to show for each student of the class, by id."""


class ResultsPanel(CoursePanel):
    """One view of a lesson's results. Whoever shows it calls `refresh` when they change."""

    is_refreshed_by_tabs = True

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source, self.lesson = source, source.lesson

    @property
    def results(self) -> Results:
        return self.source.markbook.results(self.lesson)

    def names_of(self, students: list[StudentWork]) -> list[Text | str]:
        if not self.source.hides_names:
            return [student.name for student in students]
        shown = self.source.shown_names()
        return [shown.get(student.id, _("From a file")) for student in students]


class Tabs:
    """A row of tabs over one page. Each page is made when it is first opened."""

    def __init__(self, owner: Panel, pages: Mapping[str, tuple[Text, Callable[[], Panel]]]) -> None:
        self.owner, self.pages = owner, pages
        self.made: dict[str, Panel] = {}
        labels = {name: label for name, (label, _make) in pages.items()}
        self.choice, self._slot = Choice(owner, labels, css="rx-tabs"), column()
        self.widget = column([self.choice.widget, self._slot], "rx-class-main")

    def show(self, lesson: Lesson) -> None:
        """Bring the open page up to date. A page of results for another lesson is made again."""
        has_answers = any(question.settled_by for question in lesson.questions)
        offered = (name for name in self.pages if name != "answers" or has_answers)
        self.choice.offer({name: self.pages[name][0] for name in offered})
        page = outdated = self.made.get(name := self.choice.value)
        if not page or (isinstance(page, ResultsPanel) and page.lesson is not lesson):
            page = self.made[name] = self.pages[name][1]()
        if getattr(page, "is_refreshed_by_tabs", False):
            page.refresh()
        self._slot.children = [page.widget]
        if outdated and outdated is not page:
            close([outdated], sparing=[self.owner])
