"""The class's files pooled: trials against the exact distribution, and a table of marks."""

from collections import Counter
from statistics import median

from markupsafe import Markup

from rules_explorer.course.base import CoursePanel
from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.parts import Guess
from rules_explorer.course.plots import Comparison
from rules_explorer.course.results import marks
from rules_explorer.course.results.pool import Pool, read_column
from rules_explorer.course.results.rows import Row
from rules_explorer.course.results.sheets import MOST_BYTES, as_csv, as_xlsx
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import grid, joined, paragraph, percent
from rules_explorer.ui.page.files import FilePicker, download_now
from rules_kernel.spelling import plain
from rules_kernel.text import _, ngettext

SHOWN_PROBLEMS, SHOWN_RULES, SHOWN_STUDENTS = 50, 8, 500
PASTED = "teacher/pasted"  # in the store. The files are not kept, since they name students.
SIGNS = {1: "✓", 0: "✗", None: "–"}


class ClassResults(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        self.pool, self.lessons = Pool(), all_lessons()
        self.pasted: dict[tuple[str, str], str] = {}  # by question and rule
        self.tray = FilePicker(
            _("Drop the class's CSV or .xlsx files here, or click to choose"),
            MOST_BYTES,
            lambda name, content: self.pool.add(name, content),
            after_all=self.act(self._turn_to_the_lesson),
        )
        self.lesson = lean.Dropdown(
            options=[(lesson.heading, lesson) for lesson in self.lessons],
            description=str(_("Lesson")),
        )
        self.watch(self.lesson)
        # Marks have a page of their own, so that the chart can be projected without them.
        self.page = Choice(self, {"trials": _("Trials"), "marks": _("Marks (shows names)")})
        self.rule = Choice(self, self.lessons[0].experiment.rules)
        self.paste = lean.Textarea(rows=3, continuous_update=False)
        self.watch(self.paste, self._keep_pasted)
        self.counts, self.faults = html(css="rx-note"), html()
        self.scores, self.guesses, self.marks = html(), html(css="rx-note"), html()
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
                    row([add_pasted]),
                ]
            ),
            "marks": column(
                [
                    row([self._export_button("xlsx"), self._export_button("csv")]),
                    note(
                        _("✓ right, ✗ wrong, – no answer. The file also has the written answers.")
                    ),
                    self.marks,
                ]
            ),
        }
        self.widget.add_class("rx-wide")
        self.clear = self.button("", self._clear)
        self.cleared: tuple[Pool, dict[tuple[str, str], str]] | None = None
        clear = row([self.clear], "rx-right")
        self.lay_out(
            self.tray.widget,
            self.counts,
            self.faults,
            row([self.lesson, self.page.widget, clear], "rx-spaced"),
            self.problem,
            *self.pages.values(),
        )
        self.refresh()
        self.resume_from(PASTED)

    def restore(self) -> None:
        kept = self.store.get(PASTED) or ()
        self.pasted = {(question, rule): text for question, rule, text in kept}
        self._turn_to_the_lesson()

    def _keep(self) -> None:
        self.store.keep(
            {PASTED: [(*key, text) for key, text in self.pasted.items() if text] or None}
        )

    def _turn_to_the_lesson(self) -> None:
        asked = Counter(plain(row.question) for row in self.pool.rows)
        asked.update(question for (question, _rule), text in self.pasted.items() if text)

        def rows_of(number: int) -> int:
            return sum(asked[id] for id in self.lessons[number].ids)

        if not rows_of(self.lesson.index) and any(map(rows_of, range(len(self.lessons)))):
            self.lesson.index = max(range(len(self.lessons)), key=rows_of)

    def _clear(self) -> None:
        if self._can_bring_back() and self.cleared:
            self.pool, self.pasted = self.cleared
        else:
            self.cleared, self.pool, self.pasted = (self.pool, self.pasted), Pool(), {}
        self._keep()

    def _can_bring_back(self) -> bool:
        return bool(self.cleared) and not (self.pool.files or any(self.pasted.values()))

    def _keep_pasted(self, text: str) -> None:
        self.pasted[self.lesson.value.experiment.question, self.rule.value] = text
        self._keep()

    def _export_button(self, kind: str) -> object:
        def export() -> None:
            book = marks.mark_book(self.lesson.value, self.pool.rows)
            content = as_xlsx(book) if kind == "xlsx" else as_csv(book).encode()
            download_now(f"lesson-{self.lesson.value.number}-marks.{kind}", content)

        return self.button(_("Download marks (.{kind})", kind=kind), export)

    def refresh(self) -> None:
        rows, faults = self.pool.rows, list[object](self.pool.problems)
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
        self._show_marks(students)
        summary = ngettext("{n} thing to look at", "{n} things to look at", len(faults))
        if len(faults) > SHOWN_PROBLEMS:
            faults[SHOWN_PROBLEMS:] = [_("and {more:,} more", more=len(faults) - SHOWN_PROBLEMS)]
        # Folded, because it names students and this page may be projected.
        folded = Markup('<details class="rx-faults"><summary>{}</summary><ul>{}</ul></details>')
        lines = joined("<li>{}</li>", [(fault,) for fault in faults])
        self.faults.value = folded.format(summary, lines) if faults else ""

    def _show_trials(self, rows: list[Row]) -> list[object]:
        experiment, faults = self.lesson.value.experiment, list[object]()
        for (question, rule), text in self.pasted.items():
            if question == experiment.question:
                numbers, problems = read_column(text)
                rows = rows + [Row(str(_("pasted")), question, n, rule=rule) for n in numbers]
                faults += problems
        if not experiment.allows(self.rule.value):
            self.rule.offer(experiment.rules)
        values, warnings = marks.trials(experiment, rows, self.rule.value)
        self.rule.offer({rule: experiment.rule_name(rule) for rule in list(values)[:SHOWN_RULES]})
        rule = self.rule.value
        show(self.rule.widget, len(values) > 1)
        self.paste.value = self.pasted.get((experiment.question, rule), "")
        self.paste.description = str(
            _(
                "Or paste one column of numbers, or a tally such as 50 x 12 ({rule})",
                rule=experiment.rule_name(rule),
            )
        )
        self.comparison.show(experiment, rule, values[rule])
        table = [
            [
                experiment.rule_name(rule),
                len(found),
                experiment.summary(found),
                experiment.interval(found),
                experiment.written(experiment.exact_score(rule)) if self.exact.value else "?",
            ]
            for rule, found in values.items()
        ]
        headings = _("Rule"), _("Trials"), experiment.followed, _("95% interval"), _("Exact")
        self.scores.value = grid(headings, table)
        return [*faults, *warnings]

    def _show_guesses(self, students: list[marks.Student]) -> None:
        guess = next(part for part in self.lesson.value.questions if isinstance(part, Guess))
        given = [
            student.answers[guess.id].value for student in students if guess.id in student.answers
        ]
        numbers = [value for value in given if not isinstance(value, str)]
        self.guesses.value = ""
        if numbers:
            write = percent if guess.settled_by.places is None else "{:g}".format
            low, middle, high = (write(pick(numbers)) for pick in (min, median, max))
            told = _("Guesses ran from {low} to {high}. The middle one was {middle}.")
            self.guesses.value = paragraph(told.fill(low=low, high=high, middle=middle))

    def _show_marks(self, students: list[marks.Student]) -> None:
        lesson = self.lesson.value
        exercises = lesson.exercises
        table = [
            [student.name, *(SIGNS[student.mark(one)] for one in exercises), student.total(lesson)]
            for student in students[:SHOWN_STUDENTS]
        ]
        right = [sum(student.mark(one) or 0 for student in students) for one in exercises]
        table.append([_("Right, of {students}", students=len(students)), *right, ""])
        headings = [_("Student"), *(one.id for one in exercises), _("Total")]
        scrolling = Markup('<div class="rx-scrolls" tabindex="0">{}</div>')
        self.marks.value = scrolling.format(grid(headings, table))
