"""The page of the teacher's screen with every student and every lesson."""

from functools import partial
from textwrap import shorten

from rules_explorer.course.markbook.term import Score
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.paper import reports
from rules_explorer.course.teacher.figures import scrolling
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui.controls import html, note, row
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.files import download_now
from rules_kernel import languages
from rules_kernel.text import Text, _

KEY = _(
    "A dash means that nothing was handed in. “…” means that you have a written answer to mark."
)
NOBODY = _("Students appear here when they join, or when you add them under Students.")


def _title(lesson: Lesson) -> Text | str:
    if lesson.is_own:
        return f"{shorten(lesson.heading, 22, placeholder='…')} ({lesson.number})"
    return _("Lesson {number}", number=lesson.number)


def _cell(score: Score) -> str:
    return (
        "–" if score.marks is None else f"{score.marks}/{score.out_of}" + " …" * bool(score.to_mark)
    )


class TermPage(LivePanel):
    is_refreshed_by_tabs = True

    def __init__(self) -> None:
        super().__init__()
        self.table = html(css="rx-term")
        buttons = [self.button(_("Download the markbook (.xlsx)"), self._export)]
        for code, name in [(languages.in_use(), ""), *languages.others()]:
            label = _("Reports in {language}", language=name) if name else _("Reports to print")
            buttons.append(self.button(label, partial(self._print, code)))
        self.lay_out(row(buttons), self.problem, self.table, note(KEY))

    def _export(self) -> None:
        term = self.classroom.term()
        download_now(reports.file_name(term.title, "xlsx"), reports.workbook(term))

    def _print(self, language: str) -> None:
        term = self.classroom.term()
        with languages.using(language):
            title = _("Reports for {title}", title=term.title)
            download_now(reports.file_name(title, "html"), reports.reports(term).encode())

    def refresh(self) -> None:
        term, shown = self.classroom.term(), self.classroom.shown_names()
        lines = term.lines
        if self.classroom.hides_names:  # the order of the alphabet would give them away
            places = {id: place for place, id in enumerate(shown)}
            lines = sorted(lines, key=lambda line: places.get(line.id, len(places)))
        names = [
            shown.get(line.id, _("From a file")) if self.classroom.hides_names else line.name
            for line in lines
        ]
        rows: list[list[object]] = [
            [name, *map(_cell, line.scores), f"{line.marks}/{line.out_of}"]
            for name, line in zip(names, lines, strict=True)
        ]
        absent = (sum(not line.scores[n].work for line in lines) for n in range(len(term.lessons)))
        rows.append([_("Handed in nothing"), *absent, ""])
        table = scrolling([_("Student"), *map(_title, term.lessons), _("Total")], rows)
        self.table.value = table if lines else paragraph(NOBODY)
