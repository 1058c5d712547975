"""The teacher's panels of results, with what a live class adds: the projector, and the phones."""

import time
from dataclasses import replace

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.records import GivenLesson
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.teacher.answers import Answers, Written
from rules_explorer.course.teacher.marks import Marks
from rules_explorer.course.teacher.tray import Tray
from rules_explorer.course.teacher.trials import TrialCharts, Trials, Values
from rules_explorer.live.attendee import at_this_page
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import QUESTION, TRIALS
from rules_explorer.live.sittings import Sittings
from rules_explorer.ui.controls import mark, note, row, show
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE
from rules_kernel.text import Text, _

PROJECT = _("Show on the projector")
ABOUT_FILES = _("Work done on paper or at home joins this class, and is kept with it.")
SECONDS_BETWEEN = 1.0  # two poolings for the phones, each of which redraws two charts


class InView:
    """The lesson whose results the teacher is looking at. Changing it does not move the phones."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self.markbook = classroom, classroom.markbook
        self.number = classroom.lesson.number

    def shown_names(self) -> dict[str, Text | str]:
        return self.classroom.shown_names()

    @property
    def lesson(self) -> Lesson:
        return self.classroom.lesson_numbered(self.number)

    @property
    def hides_names(self) -> bool:
        return self.classroom.hides_names

    @property
    def is_on_phones(self) -> bool:
        return self.number == self.classroom.lesson.number


class LiveAnswers(Answers):
    source: InView

    def __init__(self, source: InView) -> None:
        super().__init__(source)
        classroom = source.classroom
        self.project = self.button(PROJECT, lambda: classroom.project(QUESTION, self.which.value))
        self.buttons.children = [self.project, self.reveal]

    def revealed(self) -> set[str]:
        return self.source.classroom.revealed(self.lesson.number)

    def toggle(self, question: Question) -> None:
        self.source.classroom.toggle_reveal(self.lesson.number, question.id)

    def reveal_label(self) -> str:
        return str(_("Reveal the answer, and close {id}", id=self.settled_by.id))

    def refresh(self) -> None:
        super().refresh()
        show(self.project, self.source.is_on_phones)
        show(self.reveal, not Sittings(self.source.classroom, self.lesson.number).is_test)
        now = self.source.classroom.steering
        mark(
            self.project, "rx-on", (now.projected, now.projected_id) == (QUESTION, self.which.value)
        )


class LiveWritten(Written):
    source: InView

    def __init__(self, source: InView) -> None:
        super().__init__(source)
        if source.is_on_phones:
            self.buttons.children += (self.button(PROJECT, self._project, css="rx-right"),)

    def _project(self) -> None:
        if self.which.value in self.written:
            question, _student, answer = self.written[self.which.value]
            self.source.classroom.project(QUESTION, question.id, str(answer.value))


class LiveTrials(Trials):
    source: InView

    def __init__(self, source: InView) -> None:
        super().__init__(source)
        classroom = source.classroom
        self.project = self.button(
            PROJECT, lambda: classroom.project(TRIALS, self.charts.rule.value)
        )
        self.charts.widget.children += (row([self.project]),)

    def chosen(self, rule: str) -> None:
        if self.source.is_on_phones and self.source.classroom.steering.projected == TRIALS:
            self.source.classroom.project(TRIALS, rule)

    def refresh(self) -> None:
        super().refresh()
        show(self.project, self.source.is_on_phones)
        mark(self.project, "rx-on", self.source.classroom.steering.projected == TRIALS)


class ReturnButton:
    """Shows the students a lesson's marks and comments, or hides them again."""

    def __init__(self, panel: Panel, markbook: Markbook, lesson: int) -> None:
        self.lessons, self.lesson = markbook.lessons, lesson
        self.widget = panel.button("", self._flip, css=ONCE)

    def _flip(self) -> None:
        given = self.lessons.get(self.lesson) or GivenLesson(self.lesson)
        self.lessons.put(replace(given, is_returned=not given.is_returned))

    def refresh(self) -> None:
        given = self.lessons.get(self.lesson)
        back = _("Return marks and comments to the students")
        away = _("Hide the marks from them again")
        self.widget.description = str(away if given and given.is_returned else back)


class LiveMarks(Marks):
    def __init__(self, source: InView) -> None:
        super().__init__(source)
        classroom = source.classroom

        def every_lesson() -> list[Lesson]:
            return [*all_lessons(), *classroom.her_lessons()]

        self.tray = tray = Tray(
            self, source, lambda: [self.lesson], every_lesson, classroom.note_dropped_work
        )
        self.returning = ReturnButton(self, source.markbook, self.lesson.number)
        files = tray.picker.widget, tray.pasting.widget, tray.faults, tray.encoding
        self.buttons.children += (self.returning.widget,)
        self.below.children = [note(ABOUT_FILES), *files, row([tray.unfold]), tray.files]

    def refresh(self) -> None:
        super().refresh()
        self.returning.refresh()
        self.tray.refresh()


class Pooled:
    """The class's trials for the phones and the projector, which follow them once a second."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._pooled: dict[int, tuple[object, Values]] = {}  # by lesson, with the sign they are for
        self._sign: object = None
        self._looked_at = 0.0

    def sign(self) -> object:
        if time.monotonic() - self._looked_at > SECONDS_BETWEEN:
            self._sign, self._looked_at = self.classroom.markbook.version, time.monotonic()
        return self._sign

    def show_in(self, charts: TrialCharts, lesson: Lesson, *also: str) -> None:
        """`also` is a rule to offer beside the lesson's own."""
        rules, sign = lesson.experiment.rules, self.sign()
        if self._pooled.get(lesson.number, (None,))[0] != sign:
            values = self.classroom.markbook.trials(lesson, next(iter(rules))).values
            self._pooled[lesson.number] = sign, values
        offered = dict.fromkeys([*rules, *filter(lesson.experiment.allows, also)])
        charts.show(self._pooled[lesson.number][1], list(offered))


class PooledSheet(PartPanel):
    """In a live lesson, this stands where a student's own results do."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.pooled = at_this_page().classroom.own(Pooled)
        self.charts = TrialCharts(self, book.lesson)
        waits = _("Commit to your guess above, and the class's trials appear here.")
        self.lay_out(*self.after_the_guess(waits, self.problem, self.charts.widget))
        at_this_page().watch(self.pooled.sign, self.refresh)

    def refresh(self) -> None:
        if self.book.has_guessed():
            self.pooled.show_in(self.charts, self.book.lesson)
