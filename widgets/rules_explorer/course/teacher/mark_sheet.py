"""A table of marks by student and exercise, with the buttons that download it."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from rules_explorer.course.markbook import marks
from rules_explorer.course.markbook.sheets import as_csv, as_xlsx
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row
from rules_explorer.ui.controls import column, html, note, row
from rules_explorer.ui.markup import grid
from rules_explorer.ui.page.files import download_now
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

SHOWN_STUDENTS = 500
SCROLLING = Markup('<div class="rx-scrolls" tabindex="0">{}</div>')
SIGNS = {True: "✓", False: "✗", None: "?"}
KEY = _("✓ right, ✗ wrong, ? cannot be marked, – no answer. The file also has the written answers.")


def _signed(student: marks.Student, question: Question, verdict: Verdict | None) -> str:
    """The verdict's sign, and the student's method if they typed one."""
    if verdict is None:
        return "–"
    return f"{SIGNS[verdict.right]} {question.method_in(student.answers[question.id])}".strip()


class MarkSheet:
    lesson: Lesson

    def __init__(self, panel: Panel, book: Callable[[], list[list[object]]]) -> None:
        self.book, self.table = book, html()
        buttons = [
            panel.button(_("Download marks (.{kind})", kind=kind), partial(self._export, kind))
            for kind in ("xlsx", "csv")
        ]
        self.widget = column([row(buttons), note(KEY), self.table])

    def _export(self, kind: str) -> None:
        content = as_xlsx(self.book()) if kind == "xlsx" else as_csv(self.book()).encode()
        download_now(f"lesson-{self.lesson.number}-marks.{kind}", content)

    def show(
        self,
        lesson: Lesson,
        students: Sequence[marks.Student],
        by_hand: Callable[[Row], int | None] | None = None,
    ) -> None:
        """`by_hand` has the marks for written answers, where they can be given on screen."""
        self.lesson, asked = lesson, marks.asked(lesson, students)
        exercises = [one for one in asked if one.is_marked]
        explains = [one for one in asked if by_hand and isinstance(one, Explain)]
        verdicts = [[student.verdict(one) for one in exercises] for student in students]
        rights = [[bool(one and one.right) for one in theirs] for theirs in verdicts]
        table: list[list[object]] = []
        for student, theirs, right in zip(
            students[:SHOWN_STUDENTS], verdicts, rights, strict=False
        ):
            rows = (student.answers.get(one.id) for one in explains)
            written = [by_hand(row) if row and by_hand else "–" for row in rows]
            signs = [_signed(student, *pair) for pair in zip(exercises, theirs, strict=True)]
            total = sum(right) + sum(mark for mark in written if isinstance(mark, int))
            table.append([student.name, *signs, *("…" if m is None else m for m in written), total])
        totals = [sum(right[place] for right in rights) for place in range(len(exercises))]
        blanks = [""] * (len(explains) + 1)
        table.append([_("Right, of {students}", students=len(students)), *totals, *blanks])
        headings = [_("Student"), *(one.id for one in (*exercises, *explains)), _("Total")]
        self.table.value = SCROLLING.format(grid(headings, table))
