"""A table of marks by student and exercise, with the buttons that download it."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from rules_explorer.course.parts import Lesson
from rules_explorer.course.questions import Marked
from rules_explorer.course.results import marks
from rules_explorer.course.results.sheets import as_csv, as_xlsx
from rules_explorer.ui.controls import column, html, note, row
from rules_explorer.ui.markup import grid
from rules_explorer.ui.page.files import download_now
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

SHOWN_STUDENTS = 500
SCROLLING = Markup('<div class="rx-scrolls" tabindex="0">{}</div>')
SIGNS = {True: "✓", False: "✗", None: "?"}
KEY = _("✓ right, ✗ wrong, ? cannot be marked, – no answer. The file also has the written answers.")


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

    def show(self, lesson: Lesson, students: Sequence[marks.Student]) -> None:
        self.lesson = lesson
        exercises = [one for one in marks.asked(lesson, students) if isinstance(one, Marked)]
        verdicts = [[student.verdict(one) for one in exercises] for student in students]
        rights = [[bool(one and one.right) for one in theirs] for theirs in verdicts]
        table = [
            [student.name, *(SIGNS[one.right] if one else "–" for one in theirs), sum(right)]
            for student, theirs, right in zip(
                students[:SHOWN_STUDENTS], verdicts, rights, strict=False
            )
        ]
        totals = [sum(right[place] for right in rights) for place in range(len(exercises))]
        table.append([_("Right, of {students}", students=len(students)), *totals, ""])
        headings = [_("Student"), *(one.id for one in exercises), _("Total")]
        self.table.value = SCROLLING.format(grid(headings, table))
