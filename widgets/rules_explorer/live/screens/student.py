"""A student's lesson in a live class: the usual workbook, with the teacher steering."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Value
from rules_explorer.course.student.book import CLOSED, Book, Charted, PartPanel
from rules_explorer.course.student.cards.typed import TypedCard
from rules_explorer.course.student.hand_in import Finish
from rules_explorer.course.student.work import Work
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.course.teacher import figures
from rules_explorer.live.attendee import Attendee, at_this_page
from rules_explorer.live.records import PUZZLE, TABLES
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.sittings import Sittings
from rules_explorer.ui.controls import html, row, show
from rules_explorer.ui.markup import banner, paragraph
from rules_explorer.ui.page.line import element
from rules_kernel import RulesError
from rules_kernel.text import Text, _, ngettext

RETURNED = _("Your teacher has returned this work, so it is closed.")


class Orders(LivePanel):
    """Tells live.js to cover the page, or to hide the sections that are not open yet."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.orders, self.number = html(), lesson.number
        self.lay_out(self.orders.add_class("rx-unseen"))
        self.follow(self.classroom.steerings)
        self.start_again_on(self._page_wanted)

    def _page_wanted(self) -> object:
        classroom, names, id = self.classroom, self.markbook.names(), self.attendee.locker.owner
        activity = classroom.steering.activity
        seat = self.attendee.tables.seat_of(id) if activity == TABLES else None
        seated = seat and (classroom.hides_names, [names.get(one) for one in seat[0].deal.seats])
        starter = activity == PUZZLE and classroom.steering.puzzle
        student = self.attendee.student
        who = student and (student.name, self.attendee.locker.is_shut)
        return classroom.lesson_sign, classroom.keys_sign, activity, starter, who, seat, seated

    def refresh(self) -> None:
        now = self.classroom.steering
        self.orders.value = element(
            "steering",
            held=now.open_sections if self.number == now.lesson else 0,
            wait=_("That is all for now. Your teacher will open the next part."),
            paused=_("Paused. Look up at your teacher.") if now.is_paused else "",
        )


class News(LivePanel):
    """Links that the student's menu has gained since the page was made."""

    def __init__(self, links: Callable[[], list[Markup]]) -> None:
        super().__init__()
        self.links, self.in_the_menu, self.list = links, links(), html(css="rx-news")
        self.lay_out(self.list)
        self.follow(self.markbook.lessons)

    def refresh(self) -> None:
        new = Markup().join(link for link in self.links() if link not in self.in_the_menu)
        listed = Markup('<ul class="rx-menu">{}</ul>').format(new)
        self.list.value = (
            paragraph(_("Your teacher has opened this for you:")) + listed if new else ""
        )
        show(self.list, new)


class LiveWork(Work):
    """Refuses an answer to a closed question, whatever the page shows."""

    def __init__(self, attendee: Attendee, lesson: Lesson) -> None:
        super().__init__(attendee.store, lesson.number, attendee.locker.owner)
        self.classroom = attendee.classroom
        self.sittings = Sittings(attendee.classroom, lesson.number)
        self.has_feedback = lesson.feedback
        self.takes_last_drafts = False  # for a moment, as the work closes

    def why_closed(self) -> Text | None:
        # Work that gave no verdicts could be put right from the marks.
        is_final = self.sittings.is_returned and not self.has_feedback
        return self.sittings.why_closed(self.id) or (RETURNED if is_final else None)

    def answer(
        self, question: str, value: Value, hints: int | None = None, typed: str = ""
    ) -> None:
        if question in self.classroom.revealed(self.lesson):
            raise RulesError(CLOSED)
        if (why := self.why_closed()) and not self.takes_last_drafts:
            raise RulesError(why)
        super().answer(question, value, hints, typed)


class HandIn(PartPanel):
    """The foot of a test, with the button that ends it. live.js puts its clock in the top bar."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.sittings = Sittings(at_this_page().classroom, book.lesson.number)
        self.is_asking = False
        self.clock, self.said = html(css="rx-unseen"), html(css="rx-asks")
        ask = self.button(_("Hand in the test…"), partial(self._ask, True), css="rx-primary")
        self.start = row([ask])
        sure = self.button(_("Yes, hand it in"), lambda: self.sittings.hand_in(book.work.id))
        self.choices = row([self.button(_("Not yet"), partial(self._ask, False)), sure])
        self.widget.add_class("rx-boxed")
        self.lay_out(self.clock, self.said, self.start, self.choices, self.problem)

    def _ask(self, is_asking: bool) -> None:
        self.is_asking = is_asking

    def refresh(self) -> None:
        book, minutes = self.book, self.sittings.minutes_left(self.book.work.id)
        closed = self.sittings.why_closed(book.work.id)
        left = [one.label for one in book.left_to_do()]
        told = _("Still to do: {parts}.", parts=left) if left else _("You have answered it all.")
        warning = _("After you hand it in, you cannot change anything.") if self.is_asking else ""
        self.said.value = banner("good", closed) if closed else paragraph(told, warning)
        time_left = paragraph(ngettext("{n} minute left", "{n} minutes left", minutes or 0))
        self.clock.value = element("clock", time_left) if minutes and not closed else ""
        self.is_asking &= not closed
        show(self.start, not (closed or self.is_asking))
        show(self.choices, self.is_asking)


def _last_part(book: Book) -> PartPanel:
    return HandIn(book) if book.is_test else Finish(book)


class LiveWorkbook(Workbook):
    """The door has asked who is there, so the desk does not."""

    activities = Workbook.activities | {
        "pool": partial(Charted, f"{__package__}.results:PooledSheet"),
        "finish": _last_part,
    }

    def __init__(self, lesson: Lesson) -> None:
        self.attendee = attendee = at_this_page()
        classroom, self.work = attendee.classroom, LiveWork(attendee, lesson)
        sittings, book = self.work.sittings, classroom.markbook
        sittings.begin(self.work.id)
        self._was_closed = bool(self.work.why_closed())
        super().__init__(lesson, feedback=not sittings.is_test)
        self.book.is_live, self.book.is_test = True, sittings.is_test
        self.lay_out(self.greeting, self.problem)

        def sign() -> object:
            hers = sittings.is_returned and (book.marks.version, book.files.version)
            test = sittings.minutes_left(self.work.id), bool(self.work.why_closed())
            return classroom.revealed(lesson.number), self.store.recoveries, hers, test

        attendee.watch(sign, self._follow_the_class)
        attendee.watch(lambda: classroom.steering.is_paused, self.book.catch_up)  # it drops presses

    def restore(self) -> None:
        self.book.work = self.work
        self.work.read()
        self.work.sign(self.attendee.student.name if self.attendee.student else "")
        self.show_work()

    def _follow_the_class(self) -> None:
        is_closed = bool(self.work.why_closed())
        if is_closed and not self._was_closed:
            self._take_last_drafts()  # before the refresh, which may show the solutions
        self._was_closed = is_closed
        self.book.refresh()

    def _take_last_drafts(self) -> None:
        """What stands in a box when the work closes counts, though its Save was not pressed."""
        self.work.takes_last_drafts = True
        for card in (panel for panel in self.book.panels if isinstance(panel, TypedCard)):
            if (draft := (self.work.typed(card.id) or "").strip()) and not card.means(draft):
                card.act(card.receive)(draft)
        self.work.takes_last_drafts = False

    def refresh(self) -> None:
        book, work, classroom = self.book, self.work, self.attendee.classroom
        is_test, is_returned = work.sittings.is_test, work.sittings.is_returned
        shown = set() if is_test else classroom.revealed(book.lesson.number)
        book.closed = work.why_closed()
        book.solutions = {
            question.id: figures.solution(question, work.id)
            for question in book.lesson.marked
            if question.id in shown or (is_returned and book.closed)
        }
        told = _("Your teacher sees each answer as you give it.")
        if is_test:
            told = book.closed or _(
                "This is a test. You see your marks when your teacher returns it."
            )
        total, book.remarks = self._returned() if is_returned else (Markup(), {})
        self.greeting.value = paragraph(_("This is {name}'s work.", name=work.name), told) + total

    def _returned(self) -> tuple[Markup, dict[str, Markup]]:
        """The total, and each answer's marks with the teacher's comment."""
        results = self.attendee.classroom.markbook.results(self.book.lesson)
        mine = next((one for one in results.students if one.id == self.work.id), None)
        if not mine:
            return banner("wait", _("Nothing was handed in.")), {}
        remarks, comments = {}, results.comments(mine)
        for question in (one for one in results.questions if one.id in mine.answers and one.out_of):
            marks, row = results.marks(mine, question), mine.answers[question.id]
            given = _("Your marks: {marks} out of {most}.", marks=marks, most=question.out_of)
            mood = "wait" if marks is None else "good" if marks == question.out_of else "bad"
            remarks[question.id] = banner(
                mood,
                _("Not marked yet.") if marks is None else given,
                comments.get(question.id, ""),
            )
            if not self.work.answer_to(question.id):  # it came from home, and so is not in the box
                handed_in = _("You handed in: {answer}", answer=question.as_typed(row))
                remarks[question.id] = paragraph(handed_in) + remarks[question.id]
        total = _(
            "Your marks: {marks} out of {most}.",
            marks=results.total(mine),
            most=results.out_of(mine),
        )
        return banner("good", total), remarks
