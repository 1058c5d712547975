"""A student's lesson in a live class: the usual workbook, with the teacher steering."""

from functools import partial

from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Value
from rules_explorer.course.student.book import CLOSED, Charted
from rules_explorer.course.student.work import Work
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.course.teacher import figures
from rules_explorer.live.guest import Guest, guest
from rules_explorer.live.records import TABLES
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui.controls import html
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.line import element
from rules_kernel import RulesError
from rules_kernel.text import _


class Steering(LivePanel):
    """Tells live.js to cover the page, or to hide the parts that are not open yet."""

    def __init__(self) -> None:
        super().__init__()
        self.orders = html()
        self.lay_out(self.orders.add_class("rx-unseen"))
        self.follow(self.classroom.steerings)
        self.start_again_on(self._page_wanted)

    def _page_wanted(self) -> object:
        classroom, names, id = self.classroom, self.markbook.names(), self.guest.locker.owner
        activity = classroom.steering.activity
        seat = self.guest.tables.seat_of(id) if activity == TABLES else None
        seated = seat and (classroom.hides_names, [names.get(one) for one in seat[0].deal.seats])
        return (
            classroom.lesson_sign,
            classroom.keys_sign,
            activity,
            names.get(id),
            self.guest.locker.is_shut,
            seat,
            seated,
        )

    def refresh(self) -> None:
        self.orders.value = element(
            "steering",
            held=self.classroom.steering.open_sections,
            wait=_("That is all for now. Your teacher will open the next part."),
            paused=_("Paused. Look up at your teacher.")
            if self.classroom.steering.is_paused
            else "",
        )


class LiveWork(Work):
    def __init__(self, visitor: Guest, lesson: int) -> None:
        super().__init__(visitor.store, lesson, visitor.locker.owner)
        self.classroom = visitor.classroom

    def answer(
        self, question: str, value: Value, hints: int | None = None, typed: str = ""
    ) -> None:
        if question in self.classroom.revealed(self.lesson):
            raise RulesError(CLOSED)
        super().answer(question, value, hints, typed)


class LiveWorkbook(Workbook):
    """The door has asked who is there, so the desk does not."""

    activities = Workbook.activities | {
        "pool": partial(Charted, f"{__package__}.results:PooledSheet")
    }

    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        self.guest = guest()
        super().__init__(lesson, feedback, seed)
        self.book.is_live = True
        self.lay_out(self.greeting, self.problem)
        classroom = self.guest.classroom
        classroom.markbook.note_had(lesson.number)
        self.guest.watch(
            lambda: (classroom.revealed(lesson.number), self.store.recoveries), self.book.refresh
        )
        self.guest.watch(
            lambda: classroom.steering.is_paused, self.book.catch_up
        )  # a pause drops presses

    def restore(self) -> None:
        self.book.work = LiveWork(self.guest, self.book.lesson.number)
        self.book.work.sign(self.guest.student.name if self.guest.student else "")
        self.show_work()

    def refresh(self) -> None:
        self.greeting.value = paragraph(
            _("This is {name}'s work.", name=self.book.work.name),
            _("Your teacher sees each answer as you give it."),
        )
        revealed = self.guest.classroom.revealed(self.book.lesson.number)
        self.book.solutions = {
            exercise.id: figures.solution(exercise, self.book.work.id)
            for exercise in self.book.lesson.marked
            if exercise.id in revealed
        }
