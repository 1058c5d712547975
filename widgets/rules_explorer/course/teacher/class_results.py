"""The teacher's page for dropped files. It shows the panels that a live class does."""

from collections import Counter
from dataclasses import replace

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.records import Mark, PastedTrials
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.draft import KEPT, kept_drafts
from rules_explorer.course.own.in_notebooks import EXERCISES, kept_lessons
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.teacher.answers import Answers, Written
from rules_explorer.course.teacher.marks import Marks
from rules_explorer.course.teacher.source import Tabs
from rules_explorer.course.teacher.tray import Tray
from rules_explorer.course.teacher.trials import Trials
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import html, row
from rules_explorer.ui.page.store import Store, fingerprint
from rules_explorer.ui.undo import BRING_BACK, ONCE
from rules_kernel.spelling import plain
from rules_kernel.text import _

PASTED, MARKED = "teacher/pasted", "teacher/marks/"  # in the store


class PageMarkbook(Markbook):
    """Keeps pasted numbers and her marks over a reload. It keeps no file, as they hold names."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store

    def paste(self, *pasted: PastedTrials) -> None:
        super().paste(*pasted)
        self.store.keep(
            {PASTED: [(p.question, p.rule, p.text) for p in self.pasted if p.text] or None}
        )

    def mark_on(self, lesson: int, answer: Row) -> Mark:
        blank = Mark(answer.work or answer.student, lesson, answer.question, answer.value)
        marks, comment = self.store.get(MARKED + fingerprint(blank.key, blank.words)) or (None, "")
        return replace(blank, marks=marks, comment=comment)

    def give(self, mark: Mark) -> None:
        super().give(mark)
        self.store.keep({MARKED + fingerprint(mark.key, mark.words): [mark.marks, mark.comment]})


class ClassResults(CoursePanel):
    hides_names = False

    def __init__(self) -> None:
        super().__init__()
        self.markbook: Markbook = PageMarkbook(self.store)
        self.lessons = all_lessons()
        self.lesson = self.lessons[0]
        self._has_chosen = self._is_filling = False
        self._texts: dict[int, str] = {}  # of the editor's lessons, as they were last seen
        self.tray = tray = Tray(
            self, self, lambda: self.lessons, self._every_lesson, self._take_files
        )
        self.chooser = self.watch(lean.Dropdown(description=str(_("Lesson"))), self._chosen)
        # Names have pages of their own, so that the others can be projected.
        self.tabs = Tabs(
            self,
            {
                "trials": (_("Trials"), lambda: Trials(self)),
                "answers": (_("Guesses and answers"), lambda: Answers(self)),
                "written": (_("Written answers (shows names)"), lambda: Written(self)),
                "marks": (_("Marks (shows names)"), lambda: Marks(self)),
            },
        )
        self.counts = html(css="rx-note")
        clear = row([tray.unfold, self.button(_("Start again"), self._clear, css=ONCE)], "rx-right")
        self.widget.add_class("rx-wide")
        self.lay_out(
            tray.picker.widget,
            tray.pasting.widget,
            self.counts,
            tray.faults,
            tray.encoding,
            row([self.chooser, clear], "rx-spaced"),
            tray.files,
            self.problem,
            self.tabs.widget,
        )
        self._offer_lessons(self.lesson.number)
        self.refresh()
        self.resume_from(PASTED)
        self.resume_from(KEPT)
        self.resume_from(EXERCISES)

    def shown_names(self) -> dict[str, str]:
        return {}

    def restore(self) -> None:
        self.markbook.pasted.drop(self.markbook.pasted)
        self.markbook.pasted.put(*(PastedTrials(*one) for one in self.store.get(PASTED) or ()))
        self._offer_lessons(self.lesson.number if self._has_chosen else None)

    def _chosen(self, lesson: Lesson) -> None:
        if not self._is_filling:
            self.lesson, self._has_chosen = lesson, True

    def _take_files(self) -> None:
        self._offer_lessons(None)

    def _offer_lessons(self, number: int | None) -> None:
        """List ours, the editor's and the dropped ones. With no number, turn to the likeliest."""
        drafts, dropped = kept_drafts(self.store), self.markbook.pool.lessons
        texts = {number: draft.text for number, draft in drafts.items()}
        # Of a lesson's file and her editor's copy, the one that came last has the present key.
        for name, lesson in list(dropped.items()):
            if texts.get(lesson.number) not in (None, self._texts.get(lesson.number)):
                dropped[name] = drafts[lesson.number].lesson
        self._texts, made = texts, (draft.lesson for draft in drafts.values())
        own = {lesson.number: lesson for lesson in (*self._answered(), *made, *dropped.values())}
        self.lessons = [*all_lessons(), *map(own.__getitem__, sorted(own))]
        by_number = {lesson.number: lesson for lesson in self.lessons}
        self.lesson = by_number.get(number or self.lesson.number, self.lessons[0])
        if number is None:
            self.lesson = self._likeliest()
        self._is_filling = True
        offer(self.chooser, [(lesson.listed, lesson) for lesson in self.lessons])
        self.chooser.index = self.lessons.index(self.lesson)
        self._is_filling = False

    def _every_lesson(self) -> list[Lesson]:
        listed = {lesson.number for lesson in self.lessons}
        others = (one for one in kept_lessons(self.store) if one.number not in listed)
        return [*self.lessons, *others]

    def _answered(self) -> list[Lesson]:
        """The lessons from notebooks that some row is about. Her drafts would crowd the list."""
        asked = {plain(row.question) for row in self.markbook.pool.rows}
        return [one for one in kept_lessons(self.store) if asked & one.by_id.keys()]

    def _likeliest(self) -> Lesson:
        """The lesson in view, unless the rows are about another, or about her copy of it."""
        pasted = [one.question for one in self.markbook.pasted if one.text]
        asked = Counter([*(plain(row.question) for row in self.markbook.pool.rows), *pasted])

        def rows_of(lesson: Lesson) -> int:
            return sum(asked[id] for id in lesson.ids)

        most, here = max(self.lessons, key=rows_of), self.lesson
        is_better = most.is_own and here.experiment.question not in pasted
        return most if rows_of(most) > rows_of(here) and (is_better or not rows_of(here)) else here

    def _clear(self) -> None:
        before, self.markbook = self.markbook, PageMarkbook(self.store)
        self.markbook.read_files_as(self.tray.encoding.value)
        self.markbook.paste()

        def bring_back() -> None:
            for file in before.files:
                self.markbook.add_file(file)
            self.markbook.paste(*before.pasted, *self.markbook.pasted)
            self._take_files()

        if before.pool.names or any(one.text for one in before.pasted):
            self.tray.undo.offer(_("The files and numbers were cleared."), bring_back, BRING_BACK)

    def refresh(self) -> None:
        if self._is_filling:
            return
        pool, students = self.markbook.pool, self.markbook.results(self.lesson).students
        counts = _("Files: {files}. Rows: {rows:,}. Students in this lesson: {students}.")
        counts = counts.fill(files=len(pool.files), rows=len(pool.rows), students=len(students))
        self.counts.value = Markup('<p role="status">{}</p>').format(counts)
        self.tabs.show(self.lesson)
        trials = self.tabs.made.get("trials")
        self.tray.refresh(trials.charts.rule.value if isinstance(trials, Trials) else None)
