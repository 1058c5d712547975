"""The class's files pooled: trials against the exact distribution, and a table of marks."""

from collections import Counter
from statistics import median

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook import marks
from rules_explorer.course.markbook.pool import Pool, read_column
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.draft import KEPT, kept_drafts
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.plots import Comparison
from rules_explorer.course.teacher.mark_sheet import SCROLLING, MarkSheet
from rules_explorer.course.teacher.tray import Tray
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import grid, joined, paragraph, percent
from rules_kernel import RulesError
from rules_kernel.spelling import plain
from rules_kernel.text import _

SHOWN_RULES = 8
PASTED = "teacher/pasted"  # in the store. The files are not kept, since they name students.


class ClassResults(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        self.pool, self.lessons = Pool(), all_lessons()
        self.has_chosen = self._is_filling = False
        self.pasted: dict[tuple[str, str], str] = {}  # by question and rule
        self._texts: dict[int, str] = {}  # of the editor's lessons, as they were last seen
        self.tray = tray = Tray(self, lambda: self.pool, lambda: self.lessons, self._take_files)
        self.lesson = lean.Dropdown(
            options=[(lesson.heading, lesson) for lesson in self.lessons],
            description=str(_("Lesson")),
        )
        self.watch(self.lesson, self._chosen)
        self.sheet = MarkSheet(self, lambda: marks.mark_book(self.lesson.value, self.pool.rows))
        # Marks have a page of their own, so that the chart can be projected without them.
        self.page = Choice(self, {"trials": _("Trials"), "marks": _("Marks (shows names)")})
        self.rule = Choice(self, self.lessons[0].experiment.rules)
        self.paste = lean.Textarea(rows=3, continuous_update=False)
        self.watch(self.paste, self._keep_pasted)
        self.unread = html(css="rx-problem")
        self.counts, self.scores, self.guesses = html(css="rx-note"), html(), html(css="rx-note")
        self.comparison = Comparison(_("The class against the exact chances"))
        self.exact = lean.Checkbox(
            description=str(_("Show the exact figures (some answer exercises)")), indent=False
        )
        self.watch(self.exact)
        add_pasted = self.button(_("Show these numbers"), lambda: None)  # leaving the box sends it
        self.pages = {
            "trials": column(
                [
                    self.rule.widget,
                    self.comparison.widget,
                    self.scores,
                    self.exact,
                    self.guesses,
                    self.paste,
                    self.unread,
                    row([add_pasted]),
                ]
            ),
            "marks": self.sheet.widget,
        }
        self.widget.add_class("rx-wide")
        self.clear = self.button("", self._clear)
        self.cleared: tuple[Pool, dict[tuple[str, str], str]] | None = None
        clear = row([tray.unfold, self.clear], "rx-right")
        self.lay_out(
            tray.picker.widget,
            self.counts,
            tray.faults,
            tray.encoding,
            row([self.lesson, self.page.widget, clear], "rx-spaced"),
            tray.files,
            self.problem,
            *self.pages.values(),
        )
        self.refresh()
        self.resume_from(PASTED)
        self.resume_from(KEPT)

    def restore(self) -> None:
        kept = self.store.get(PASTED) or ()
        self.pasted = {(question, rule): text for question, rule, text in kept}
        self._offer_lessons()
        if not self.has_chosen:
            self._turn_to_the_lesson()

    def _chosen(self, _lesson: Lesson) -> None:
        self.has_chosen |= not self._is_filling

    def _take_files(self) -> None:
        self._offer_lessons()
        self._turn_to_the_lesson()

    def _offer_lessons(self) -> None:
        """Ours, those from the editor, and those whose files were dropped here."""
        drafts = kept_drafts(self.store)
        texts = {number: draft.text for number, draft in drafts.items()}
        # Of a lesson's file and her editor's copy, the one that came last has the present key.
        for name, lesson in list(self.pool.lessons.items()):
            if texts.get(lesson.number) not in (None, self._texts.get(lesson.number)):
                self.pool.lessons[name] = drafts[lesson.number].lesson
        self._texts, made = texts, (draft.lesson for draft in drafts.values())
        own = {lesson.number: lesson for lesson in (*made, *self.pool.lessons.values())}
        number, self.lessons = (
            self.lesson.value.number,
            [*all_lessons(), *map(own.__getitem__, sorted(own))],
        )
        self._is_filling = True
        self.lesson.options = [(lesson.listed, lesson) for lesson in self.lessons]
        self.lesson.index = next(
            (n for n, one in enumerate(self.lessons) if one.number == number), 0
        )
        self._is_filling = False

    def _keep(self) -> None:
        self.store.keep(
            {PASTED: [(*key, text) for key, text in self.pasted.items() if text] or None}
        )

    def _turn_to_the_lesson(self) -> None:
        asked = Counter(plain(row.question) for row in self.pool.rows)
        asked.update(question for (question, _rule), text in self.pasted.items() if text)

        def rows_of(number: int) -> int:
            return sum(asked[id] for id in self.lessons[number].ids)

        most = max(range(len(self.lessons)), key=rows_of)
        is_pasted_here = any(self._pasted_here().values())
        is_copy = self.lessons[most].is_own and rows_of(most) > rows_of(self.lesson.index)
        if rows_of(most) and (not rows_of(self.lesson.index) or (is_copy and not is_pasted_here)):
            self._is_filling = True
            self.lesson.index = most
            self._is_filling = False

    def _pasted_here(self) -> dict[str, str]:
        here = self.lesson.value.experiment.question
        return {rule: text for (question, rule), text in self.pasted.items() if question == here}

    def _clear(self) -> None:
        if self._can_bring_back() and self.cleared:
            self.pool, self.pasted = self.cleared
        else:
            self.cleared, self.pool, self.pasted = (
                (self.pool, self.pasted),
                Pool(self.tray.encoding.value),
                {},
            )
        self._keep()

    def _can_bring_back(self) -> bool:
        return bool(self.cleared) and not (self.pool.names or any(self.pasted.values()))

    def _keep_pasted(self, text: str) -> None:
        self.pasted[self.lesson.value.experiment.question, self.rule.value] = text
        self._keep()

    def refresh(self) -> None:
        if self._is_filling:
            return
        rows, faults = self.pool.rows, list[object]()
        for name, page in self.pages.items():
            show(page, name == self.page.value)
        students = marks.students(self.lesson.value, rows)
        counts = _("Files: {files}. Rows: {rows:,}. Students in this lesson: {students}.")
        counts = counts.fill(files=len(self.pool.files), rows=len(rows), students=len(students))
        self.counts.value = Markup('<p role="status">{}</p>').format(counts)
        if rows and not students:
            experiment = self.lesson.value.experiment
            told = _("No row is about this lesson. Its trials have the question “{question}”.")
            faults.append(told.fill(question=experiment.question))
        faults += marks.doubts(self.lessons, rows)
        faults += self._show_trials(rows)
        self.clear.description = str(
            _("Bring it back") if self._can_bring_back() else _("Start again")
        )
        self._show_guesses(students)
        self.sheet.show(self.lesson.value, students)
        self.tray.refresh(faults)

    def _show_trials(self, rows: list[Row]) -> list[object]:
        experiment, faults = self.lesson.value.experiment, list[object]()
        pasted, given = self._pasted_here(), len(rows)
        for rule, text in pasted.items():
            try:
                numbers, problems = read_column(text)
            except RulesError as error:
                faults.append(error.reason)
                continue
            rows = rows + [
                Row(str(_("pasted")), experiment.question, n, rule=rule) for n in numbers
            ]
            faults += problems
        if not experiment.allows(self.rule.value):
            self.rule.offer(experiment.rules)
        values, warnings = marks.trials(experiment, rows, self.rule.value)
        # Exact chances are slow, so only the most played rules are offered and get them.
        played = sorted(values, key=lambda rule: -len(values[rule]))
        offered = [*dict.fromkeys([*experiment.rules, *played])][:SHOWN_RULES]
        offered += [rule for rule, text in pasted.items() if text and experiment.allows(rule)]
        self.rule.offer({rule: experiment.rule_name(rule) for rule in offered})
        rule = self.rule.value
        show(self.rule.widget, len(values) > 1)
        self.paste.value = self.pasted.get((experiment.question, rule), "")
        self.paste.description = str(
            _(
                "Or paste one column of numbers, or a tally such as 50 x 12 ({rule})",
                rule=experiment.rule_name(rule),
            )
        )
        self.comparison.show(experiment, rule, values.get(rule, []))
        table = [
            [
                experiment.rule_name(rule),
                len(found),
                experiment.summary(found),
                experiment.interval(found),
                experiment.written(experiment.exact_score(rule))
                if self.exact.value and rule in offered
                else "?",
            ]
            for rule, found in sorted(
                values.items(), key=lambda pair: pair[0].zfill(9) * pair[0].isdecimal()
            )
        ]
        headings = _("Rule"), _("Trials"), experiment.followed, _("95% interval"), _("Exact")
        self.scores.value = SCROLLING.format(grid(headings, table))
        # In the open, unlike the other faults: it names nobody, and she is looking here.
        lost = [*faults, *marks.trials(experiment, rows[given:], rule)[1]]
        self.unread.value = joined('<p role="alert">{}</p>', [(one,) for one in lost[:SHOWN_RULES]])
        return [*faults, *warnings]

    def _show_guesses(self, students: list[marks.Student]) -> None:
        self.guesses.value, guess = "", self.lesson.value.guess
        if guess is None:
            return
        given = [
            student.answers[guess.id].value for student in students if guess.id in student.answers
        ]
        numbers = [value for value in given if not isinstance(value, str)]
        if numbers:
            write = percent if guess.settled_by.is_chance else "{:g}".format
            low, middle, high = (write(pick(numbers)) for pick in (min, median, max))
            told = _("Guesses ran from {low} to {high}. The middle one was {middle}.")
            self.guesses.value = paragraph(told.fill(low=low, high=high, middle=middle))
