"""A table of marks by student and question, with the buttons that download it."""

from functools import partial

from rules_explorer.course.markbook.results import Results, StudentWork
from rules_explorer.course.markbook.sheets import as_csv, as_xlsx
from rules_explorer.course.model.question import Question
from rules_explorer.course.teacher.figures import scrolling
from rules_explorer.course.teacher.source import ResultsPanel, Source
from rules_explorer.ui.controls import column, html, note, row
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.files import download_now
from rules_kernel.text import _

SHOWN_STUDENTS = 500
SIGNS = {True: "✓", False: "✗", None: "?"}
KEY = _("✓ right, ✗ wrong, ? cannot be marked, – no answer. The file also has the written answers.")
ABOUT_TOTAL = _("Total includes your marks for written answers. Those still to mark show “…”.")
ABOUT_STARS = _("A star shows where you have overridden a mark.")


def _cell(results: Results, student: StudentWork, question: Question) -> object:
    """A verdict's sign with any method that was typed, or the marks for a written answer."""
    if not (answer := student.answers.get(question.id)):
        return "–"
    hers = results.hers(student, question)
    is_hers, marks = hers and hers.marks is not None, results.marks(student, question)
    if question.is_marked and question.out_of > 1 and marks is not None:
        return f"{marks}/{question.out_of}" + "*" * bool(is_hers)
    if question.is_marked and is_hers:
        return f"{SIGNS[bool(marks)]}*"
    if verdict := results.verdict(student, question):
        return f"{SIGNS[verdict.right]} {question.method_in(answer)}".strip()
    return "…" if marks is None else marks


class Marks(ResultsPanel):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.table, self.below = html(), column()
        buttons = [
            self.button(_("Download marks (.{kind})", kind=kind), partial(self._export, kind))
            for kind in ("xlsx", "csv")
        ]
        self.buttons = row(buttons)
        self.lay_out(
            self.buttons,
            note(KEY),
            self.table,
            html(paragraph(ABOUT_TOTAL, ABOUT_STARS), "rx-note"),
            self.below,
            self.problem,
        )

    def _export(self, kind: str) -> None:
        table = self.results.export()
        content = as_xlsx({"Sheet": table}) if kind == "xlsx" else as_csv(table).encode()
        download_now(f"lesson-{self.lesson.number}-marks.{kind}", content)

    def refresh(self) -> None:
        results = self.results
        everyone, questions = results.students, [*results.marked, *results.written]
        shown = (results.in_order if self.source.hides_names else everyone)[:SHOWN_STUDENTS]
        table: list[list[object]] = [
            [name, *(_cell(results, student, one) for one in questions), results.total(student)]
            for name, student in zip(self.names_of(shown), shown, strict=True)
        ]
        right = [sum(results.marks(s, q) == q.out_of for s in everyone) for q in results.marked]
        blanks = [""] * (len(results.written) + 1)
        table.append([_("Right, of {students}", students=len(everyone)), *right, *blanks])
        headings = [
            _("Student"),
            *(question.id for question in questions),
            _("Total, of {marks}", marks=results.out_of(None)),
        ]
        self.table.value = scrolling(headings, table)
