"""The page of the teacher's screen that gives a lesson as a test, and follows it."""

from collections.abc import Iterable

from markupsafe import Markup

from rules_explorer.course.own.draft import Draft
from rules_explorer.course.own.files import data_in
from rules_explorer.course.teacher.figures import scrolling
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.results import ReturnButton
from rules_explorer.live.sittings import Sittings
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.undo import ONCE
from rules_kernel.text import Text, _, ngettext

MOST_MINUTES, EXTRA_MINUTES = 300, 5
ABOUT = _(
    "The test asks about the skills of the lesson that is on the phones, and each student gets "
    "numbers of their own. No phone gets a verdict, a hint or a solution until you return it."
)


class Testing(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.sittings = Sittings(self.classroom, self.classroom.lesson.number)
        label = _("Minutes (0 for no limit)")
        self.minutes = lean.BoundedIntText(0, max=MOST_MINUTES, description=str(label))
        self.minutes.add_class("rx-minutes")
        give = self.button(_("Give this lesson as a test"), self._give, css=f"rx-primary {ONCE}")
        self.setting = column([note(ABOUT), row([self.minutes, give])])
        self.table, self.who = html(), lean.Dropdown(description=str(_("Student")))
        more = _("Let this student go on, with {minutes} more minutes", minutes=EXTRA_MINUTES)
        self.go_on = self.button(
            more, lambda: self.sittings.let_go_on(self.who.value, EXTRA_MINUTES), css=ONCE
        )
        self.count = html(css="rx-asks")
        self.returning = ReturnButton(self, self.markbook, self.sittings.lesson)
        self.following = column(
            [self.count, row([self.returning.widget]), row([self.who, self.go_on]), self.table]
        )
        self.lay_out(self.setting, self.following, self.problem)
        tables = self.classroom.sittings, self.markbook.lessons, self.markbook.students
        self.follow(*tables, self.classroom.steerings, also=self._minutes)

    def _minutes(self) -> object:
        return [self.sittings.minutes_left(id) for id in self.markbook.names()]

    def _give(self) -> None:
        classroom, lesson = self.classroom, self.classroom.lesson
        given = self.markbook.lessons.get(lesson.number)
        file = given.file if given else ""
        source = (
            Draft(data_in(file)) if file else Draft.copy_of(lesson.number, classroom.free_number())
        )
        test = source.with_keys_of(classroom.in_her_editor(lesson.number)).as_test(
            classroom.free_number()
        )
        classroom.give_as_test(test, self.minutes.value)

    def _state(self, id: str) -> Text:
        sittings = self.sittings
        if not sittings.table.get(id, sittings.lesson):
            return _("Has not begun.")
        minutes = sittings.minutes_left(id)
        left = (
            ngettext("{n} minute left", "{n} minutes left", minutes)
            if minutes
            else _("Is working.")
        )
        return sittings.why_closed(id) or left

    def _summary(self, ids: Iterable[str]) -> Markup:
        sittings = self.sittings
        if sittings.is_returned:
            return paragraph(_("This test has been returned."))
        begun = [id for id in ids if sittings.table.get(id, sittings.lesson)]
        working = sum(not sittings.why_closed(id) for id in begun)
        told = _("Finished: {done}. Still working: {working}.")
        warning = _("Returning the test ends it for everyone, and shows the solutions.")
        return paragraph(told.fill(done=len(begun) - working, working=working), warning)

    def refresh(self) -> None:
        is_test, names = self.sittings.is_test, self.classroom.shown_names()
        show(self.setting, not is_test)
        show(self.following, is_test)
        if is_test:
            rows = [(name, self._state(id)) for id, name in names.items()]
            self.count.value = self._summary(names)
            self.table.value = scrolling([_("Student"), _("Now")], rows)
            offer(self.who, [(str(name), id) for id, name in names.items()])
            self.go_on.disabled = self.sittings.is_returned
            self.returning.refresh()
