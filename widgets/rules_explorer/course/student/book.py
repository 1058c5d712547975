"""What the parts of a workbook share: the open work, and the base of their panels."""

import pkgutil
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from markupsafe import Markup

from rules_explorer.course.lessons import file_stem
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.work import Work
from rules_explorer.ui.controls import column, html, note, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.page.progress import in_this_language, progress
from rules_explorer.ui.panel import Panel
from rules_kernel.text import Text, _

CHART_WAITS = _("Commit to your guess above, and the chart appears here.")
CLOSED = _("The answer has been shown, so this question is closed.")


@dataclass
class Book:
    """A lesson, the work that is open in it, and the panels that show that work."""

    lesson: Lesson
    work: Work
    feedback: bool = True
    shared_seed: str | None = None
    is_asking: bool = False  # who is there, since this computer holds somebody's work
    is_live: bool = False  # the teacher has each answer as it is given
    solutions: dict[str, Markup] = field(default_factory=dict)  # that the teacher has revealed
    remarks: dict[str, Markup] = field(default_factory=dict)  # her marks, once she returns them
    is_test: bool = False  # so nothing may depend on a key, and there are no hints
    closed: Text | None = None  # why no answer can be changed any more
    has_page: bool = True  # to which the start page can lead back
    panels: list[Panel] = field(default_factory=list)

    @property
    def seed(self) -> str:
        return self.shared_seed or self.work.id

    def has_guessed(self) -> bool:
        guess = self.lesson.guess
        return not guess or bool(self.work.answer_to(guess.id))

    def left_to_do(self) -> list[Question]:
        return [part for part in self._required() if not self.work.answer_to(part.id)]

    def _required(self) -> list[Question]:
        return [part for part in self.lesson.questions if not part.is_optional]

    def save(self) -> None:
        """Show a change to the work everywhere. Call it after each one."""
        if self.work.rows:
            self.report_progress()
        self.refresh()

    def report_progress(self) -> None:
        """Tell the start page how far the work is. It names nobody, as anyone may look at it."""
        if not self.has_page:
            return
        count = len(self._required())
        done = count - len(self.left_to_do())
        told = _("{done} of {count} questions answered", done=done, count=count) if done else None
        notebook = in_this_language(f"course/{file_stem(self.lesson.number)}.ipynb")
        # Continue must lead to the lesson as it was handed out.
        chosen = {"feedback": "" if self.feedback else "off", "seed": self.shared_seed}
        query = urlencode({name: value for name, value in chosen.items() if value})
        self.work.store.keep(progress(notebook, self.lesson.full_title, told, done / count, query))

    def catch_up(self) -> None:
        for panel in list(self.panels):
            if isinstance(panel, PartPanel):
                panel.catch_up()

    def refresh(self) -> None:
        for panel in self.panels:
            panel.refresh()
            if isinstance(panel, PartPanel):
                panel.refresh_notices()


class PartPanel(CoursePanel):
    """Shows one part of a lesson."""

    def __init__(self, book: Book) -> None:
        super().__init__()
        self.book = book
        self.reminder = note(_("To carry on with your work, say who you are at the top."))
        self.reminder.add_class("rx-reminder")
        self.solution, self.id = html(css="rx-note"), ""
        self._before_guess, self._after_guess = column(), column()

    def after_the_guess(self, meanwhile: Text, *children: object) -> tuple[object, object]:
        """Wrap widgets that would give the answer away, so that they wait for the guess."""
        self._before_guess.children, self._after_guess.children = [note(meanwhile)], children
        return self._before_guess, self._after_guess

    def lay_out(self, *children: object) -> None:
        notice = self.solution if self.book.is_live else self.reminder
        super().lay_out(*children, notice)
        self.refresh_notices()

    @property
    def is_closed_to_answers(self) -> bool:
        return self.id in self.book.solutions or bool(self.book.closed)

    def refresh_notices(self) -> None:
        show(self.reminder, self.book.is_asking)
        show(self._before_guess, not self.book.has_guessed())
        show(self._after_guess, self.book.has_guessed())
        said = (found.get(self.id, "") for found in (self.book.remarks, self.book.solutions))
        self.solution.value = "".join(said)

    def begin(self) -> None:
        """Start from the work that is open, which may be another student's than before."""

    def catch_up(self) -> None:
        """Hand in what the browser sent while the server was away."""


class Charted(PartPanel):
    """Holds a panel that is named as "module:Class" once it is seen: charts are slow to load."""

    waits_to_be_seen = True

    def __init__(self, class_name: str, book: Book) -> None:
        super().__init__(book)
        self.class_name, self._whose = class_name, book.work.id

    def begin(self) -> None:
        """Give another student a new panel, without the last one's runs and settings."""
        is_another, self._whose = self._whose != self.book.work.id, self.book.work.id
        if is_another and (before := vars(self).pop("panel", None)):
            self.book.panels.remove(before)
            self.appear()
            close([before], sparing=[self.book])

    @cached_property
    def panel(self) -> PartPanel:
        panel: PartPanel = pkgutil.resolve_name(self.class_name)(self.book)
        self.book.panels.append(panel)
        panel.begin()
        panel.refresh()
        return panel

    def appear(self) -> None:
        self._children = self.panel._children
        super().appear()
