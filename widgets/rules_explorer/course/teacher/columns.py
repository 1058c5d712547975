"""Where a teacher says what each column of a file holds."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from rules_explorer.course.markbook.headings import HOLDS
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.teacher.source import Source
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import banner
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _, isolated, ngettext

HOW = _("Choose the column with the names, and the question that each column of answers is for.")
SHOWN_LETTERS = 50


class Columns:
    def __init__(
        self,
        panel: Panel,
        source: Source,
        lessons: Callable[[], Sequence[Lesson]],
        on_choice: Callable[[], None],
    ) -> None:
        self.panel, self.source, self.lessons, self.on_choice = panel, source, lessons, on_choice
        self.file = ""
        self.boxes: dict[str, Any] = {}  # by the column's heading
        self.status, self.lines = html(css="rx-status"), column(css="rx-columns")
        self.widget = column([self.status, self.lines])
        self._shown: object = None

    def _options(self) -> dict[str, str]:
        options = {name: str(words) for name, words in HOLDS.items()}
        for lesson in self.lessons():
            for question in lesson.questions:
                asked = rendered(question.asked("1")).striptags()
                words = shorten(asked, SHOWN_LETTERS, placeholder="…")
                options[question.id] = f"{isolated(question.id)}: {words}"
            trials = lesson.experiment
            options[trials.question] = str(_("A trial: {measure}", measure=trials.measure))
        return options

    def _choose(self, title: str, held: str) -> None:
        if held != self.source.markbook.pool.columns_of(self.file).get(
            title
        ):  # and not when `show` sets it
            self.source.markbook.name_column(self.file, title, held)
            self.on_choice()

    def _line(self, title: str, held: str, options: dict[str, str]) -> Any:
        # A column may be read in a way that cannot be chosen, such as a download's `tries`.
        offered = {held: held or str(_("Read as its heading says"))} | options
        box = self.boxes[title] = lean.Dropdown(
            options=[(offered[name], name) for name in dict.fromkeys([*options, held])],
            value=held,
            tooltip=title,
        )
        heading = Markup("<bdi>{}</bdi>").format(shorten(title, 2 * SHOWN_LETTERS, placeholder="…"))
        return row([html(heading), self.panel.watch(box, partial(self._choose, title))])

    def show(self, file: str) -> None:
        """With no file, it shows nothing."""
        self.file, pool = file, self.source.markbook.pool
        columns, ids = pool.columns_of(file), [one.ids for one in self.lessons()]
        if self._shown != (file, list(columns), ids) or self._cannot_show(columns):
            self._shown, self.boxes = (file, list(columns), ids), {}
            before, options = self.lines.children, self._options() if columns else {}
            self.lines.children = [self._line(*pair, options) for pair in columns.items()]
            close(before)
        for title, held in columns.items():
            self.boxes[title].value = held
        count = pool.count_in(file)
        read = ngettext("{n} answer or trial is read.", "{n} answers or trials are read.", count)
        said = banner("ask", _("Which column is which?"), HOW)
        said = said if file in pool.unrecognised else banner("good" if count else "wait", read)
        self.status.value = Markup('<div role="status">{}</div>').format(said if columns else "")

    def _cannot_show(self, columns: Mapping[str, str]) -> bool:
        return any(
            all(held != name for _words, name in self.boxes[t].options)
            for t, held in columns.items()
        )
