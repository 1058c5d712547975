"""A lesson as one student does it: the desk at its top, and the parts that add to the work."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlsplit

from markupsafe import Markup

import rules_explorer as rx
from rules_explorer.course.model.kinds import modules_in
from rules_explorer.course.model.lesson import (
    Activity,
    Diagrams,
    Example,
    Extra,
    Lab,
    Lesson,
    RealGame,
)
from rules_explorer.course.model.picture import Picture
from rules_explorer.course.model.prose import Figure, Passage, Photo
from rules_explorer.course.model.question import Question
from rules_explorer.course.student import cards
from rules_explorer.course.student.book import Book, Charted, PartPanel
from rules_explorer.course.student.cards.card import card_for
from rules_explorer.course.student.code import Checked, trials_in
from rules_explorer.course.student.decide import Decide
from rules_explorer.course.student.desk import Desk
from rules_explorer.course.student.diagrams import DiagramsPart
from rules_explorer.course.student.example import ExamplePanel
from rules_explorer.course.student.hand_in import Finish
from rules_explorer.course.student.per_student import PerStudent
from rules_explorer.course.student.trials import TrialPanel
from rules_explorer.course.student.work import Work, shelf_of
from rules_explorer.ui.controls import html
from rules_explorer.ui.later import Later
from rules_explorer.ui.lifetime import Shown
from rules_explorer.ui.page.visitor import visitor
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.game import start
from rules_kernel.spelling import pick
from rules_kernel.text import _

ACTIVITIES: dict[str, Callable[[Book], PartPanel]] = {
    "decide": Decide,
    "play": TrialPanel,
    "pool": partial(Charted, f"{__package__}.own_results:OwnResults"),
    "simulate": partial(Charted, f"{__package__}.simulation:Simulation"),
    "bot": partial(Charted, f"{__package__}.bot_builder:BotBuilder"),
    "finish": Finish,
}


class ShownPicture(Picture, Shown):  # type: ignore[misc]
    """A cell shows the image itself, and an ipywidgets box shows it as HTML."""

    def __init__(self, figure: Figure) -> None:
        Picture.__init__(self, figure)
        Shown.__init__(self, html(Markup(self)))


class Workbook(Desk):
    activities = ACTIVITIES

    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        work = Work(visitor().store, lesson.number)
        super().__init__(Book(lesson, work, feedback and lesson.feedback, seed))
        modules_in(cards)  # each of which registers its own
        self.shown_parts: dict[str, PartPanel] = {}
        self._visit = 0
        # Methods and not panels, which would then stay open when their cell is run again.
        self._followers: list[Callable[[], None]] = []
        self.book.panels.append(self)
        self.refresh()
        self.resume_from(shelf_of(lesson.number))

    def show(self, name: str) -> PartPanel | Picture:
        """One part of the lesson: an exercise such as "3a", a picture, or an activity."""
        lesson = self.book.lesson
        every = *lesson.retired, *lesson.retired_parts, *lesson.parts  # for older notebooks too
        parts = {part.id: part for part in every if not isinstance(part, Passage | Photo | Extra)}
        part = parts[pick(name, parts, _("part of the lesson"))]
        if isinstance(part, Figure):
            return ShownPicture(part)
        if part.id not in self.shown_parts:
            panel = self._panel_for(part)
            self.shown_parts[part.id], panel.id = panel, part.id
            self.book.panels.append(panel)
            panel.begin()
            panel.refresh()
            panel.refresh_notices()
            panel.catch_up()
        return self.shown_parts[part.id]

    def _panel_for(self, part: Question | Activity | Diagrams | Example) -> PartPanel:
        if isinstance(part, Activity):
            return self.activities[part.id](self.book)
        if isinstance(part, Diagrams):
            return DiagramsPart(part, self.book)
        if isinstance(part, Example):
            return ExamplePanel(part, self.book)
        return card_for(part, self.book)

    def extra(self, part: Extra) -> Panel | None:
        """Make a lesson's real game or lab. Code is left to notebooks."""
        if isinstance(part, RealGame):
            game = start(part.game, setup=part.ending) if part.ending else part.game
            return self.per_student(rx.explore, game, **part.options)
        return self.later(rx.lab, *part.named) if isinstance(part, Lab) else None

    def trials(self) -> Any:
        """The open work's trials as they now stand: a DataFrame of `rule`, `trial` and `value`."""
        return trials_in(self.book)

    def check(self, function: object) -> Checked:
        """Try the function that the lesson asks for on unseen cases, and say what was found."""
        if not (task := self.book.lesson.task):
            raise RulesError(_("This lesson has no function to write."))
        return Checked(task.check(function))

    def later(self, widget: Callable[..., Panel], *args: object) -> Panel:
        """A widget, such as `rx.lab`, that is made only when the reader gets to it."""
        return Later(partial(widget, *args))

    def per_student(self, widget: Callable[..., Panel], *args: object, **options: object) -> Panel:
        """A widget, such as `rx.explore`, that belongs to the open work and is kept with it."""
        panel = PerStudent(self.book, partial(widget, *args, **options))
        self._followers.append(panel.follow_the_work)
        return panel

    def show_work(self) -> None:
        super().show_work()
        self.book.catch_up()
        for follow in self._followers:
            follow()

    def restore(self) -> None:
        book = self.book
        if self._visit != self.visitor.visits:
            return self._arrive()
        if book.is_asking and book.work.is_blank():
            self.ask()
        elif self.store.under(book.work.prefix) or not (book.work.rows or self.name.value):
            book.work.read()  # another tab may have added to it
            self.show_work()
        else:
            self.ask()  # another tab has taken it off this computer

    def _arrive(self) -> None:
        """Find whose work to show on a newly opened page. It may not be the last user's."""
        book, visitor = self.book, self.visitor
        is_first, self._visit = not self._visit, visitor.visits
        link = parse_qs(urlsplit(visitor.address).query)
        book.feedback &= link.get("feedback") != ["off"]
        book.shared_seed = link["seed"][0] if "seed" in link else book.shared_seed
        if is_first and (book.work.name or not book.work.is_blank()):
            others = [work for work in self.works() if work.id != book.work.id]
            return self.open(book.work, [] if book.work.name else others)  # quicker than the page
        last = visitor.tab.get(f"lesson {book.lesson.number}")
        for work in self.works():
            if work.id == last and (visitor.carries_on or work.is_blank()):
                return self.open(work)
        if book.lesson.is_personal and last and (blank := self._new_work(last)).is_blank():
            return self.open(blank, self.works())  # the same numbers, though nothing is typed yet
        if is_first:  # they may be typing in it already
            return self.open(book.work, self.works())
        self.ask()
