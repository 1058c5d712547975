"""A lesson as one student does it: the desk at its top, and the parts that add to the work."""

from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qs, urlsplit

from rules_explorer.course.model.kinds.personal import Personal
from rules_explorer.course.model.lesson import Activity, Figure, Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.student.cards import CARDS
from rules_explorer.course.student.decide import Decide
from rules_explorer.course.student.desk import Desk
from rules_explorer.course.student.hand_in import Finish
from rules_explorer.course.student.per_student import PerStudent
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.student.sheet import Book, Charted, Sheet
from rules_explorer.course.student.trials import Trials
from rules_explorer.course.student.work import Work, shelf_of
from rules_explorer.ui.later import Later
from rules_explorer.ui.page.visitor import visitor
from rules_explorer.ui.panel import Panel
from rules_kernel.spelling import pick
from rules_kernel.text import _

ACTIVITIES: dict[str, Callable[[Book], Sheet]] = {
    "decide": Decide,
    "play": Trials,
    "pool": partial(Charted, f"{__package__}.own_results:OwnResults"),
    "simulate": partial(Charted, f"{__package__}.simulation:Simulation"),
    "bot": partial(Charted, f"{__package__}.bot_builder:BotBuilder"),
    "finish": Finish,
}


class Workbook(Desk):
    activities = ACTIVITIES

    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        work = Work(visitor().store, lesson.number)
        super().__init__(Book(lesson, work, feedback and lesson.feedback, seed))
        self.sheets: dict[str, Sheet] = {}
        self._visit = 0
        # Methods and not panels, which would then stay open when their cell is run again.
        self._followers: list[Callable[[], None]] = []
        self.book.panels.append(self)
        self.refresh()
        self.resume_from(shelf_of(lesson.number))

    def show(self, name: str) -> Sheet | Picture:
        """One part of the lesson: an exercise such as "3a", a picture, or an activity."""
        every = self.book.lesson.parts
        parts = {part.id: part for part in every if isinstance(part, Question | Figure | Activity)}
        part = parts[pick(name, parts, _("part of the lesson"))]
        if isinstance(part, Figure):
            return Picture(part)
        if part.id not in self.sheets:
            if isinstance(part, Activity):
                sheet = self.activities[part.id](self.book)
            else:
                sheet = CARDS[type(part)](self.book, part, part.label)
            self.sheets[part.id], sheet.id = sheet, part.id
            self.book.panels.append(sheet)
            sheet.begin()
            sheet.refresh()
            sheet.refresh_notices()
            sheet.catch_up()
        return self.sheets[part.id]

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
        """The page was opened, and not always by whoever used it last."""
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
        is_personal = any(isinstance(part, Personal) for part in book.lesson.parts)
        if is_personal and last and (blank := self._new_work(last)).is_blank():
            return self.open(blank, self.works())  # the same numbers, though nothing is typed yet
        if is_first:  # they may be typing in it already
            return self.open(book.work, self.works())
        self.ask()
