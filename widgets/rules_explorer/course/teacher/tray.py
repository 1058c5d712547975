"""Where a teacher drops a class's files, says how to read them, and takes one out again."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.queries import queries
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.course.markbook.sheets import MOST_BYTES, known_encoding
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.teacher.columns import Columns
from rules_explorer.course.teacher.paste_box import PasteBox
from rules_explorer.course.teacher.source import Source
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import joined
from rules_explorer.ui.page.files import FilePicker
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE, Undo
from rules_kernel.text import Text, _, ngettext

SHOWN_PROBLEMS = 50
ENCODINGS = {
    "": _("Not chosen"),
    "windows-1256": _("Persian or Arabic"),
    "windows-1252": _("Western European"),
    "windows-1250": _("Central European"),
    "windows-1251": _("Cyrillic"),
    "windows-1253": _("Greek"),
    "windows-1254": _("Turkish"),
    "windows-1255": _("Hebrew"),
    "gb18030": _("Chinese"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
}


class Tray:
    def __init__(
        self,
        panel: Panel,
        source: Source,
        lessons: Callable[[], Sequence[Lesson]],
        every_lesson: Callable[[], Sequence[Lesson]],
        after_all: Callable[[], None] = lambda: None,
    ) -> None:
        """A column can be named as a question of `lessons`. Rows may be about any lesson."""
        self.source, self.every_lesson = source, every_lesson
        self.pasting = PasteBox(panel, source, every_lesson, after_all)
        self.picker = FilePicker(
            _("Drop the class's CSV, .xlsx or zip files here, or click to choose"),
            MOST_BYTES,
            lambda name, content: source.markbook.add_file(
                DroppedFile(name, content, lesson=source.lesson.number)
            ),
            after_all=panel.act(after_all),
        )
        self.encoding = lean.Dropdown(
            options=[
                (f"{name} ({code})" if code else str(name), code)
                for code, name in ENCODINGS.items()
            ],
            value=next((c for c in ENCODINGS if c and known_encoding(c) == self.pool.encoding), ""),
            description=str(_("Encoding")),
        )
        panel.watch(self.encoding, lambda code: source.markbook.read_files_as(code))
        self.file = panel.watch(lean.Dropdown(description=str(_("File"))))
        self.columns = Columns(panel, source, lessons, after_all)
        self.name_columns = panel.button(_("Say which column is which"), self._name_columns)
        take_out = panel.button(_("Take this file out"), self._take_out, css=ONCE)
        self.undo, self._after_all = Undo(panel), after_all
        # Behind a button, because files are named after students.
        self.files = column(
            [row([self.file, take_out], "rx-spaced"), self.columns.widget], "rx-hidden"
        )
        self.unfold = panel.button(_("Files…"), self._unfold)
        self.shows_files = False
        self.told = html()
        self.faults = column(
            [self.told, row([self.name_columns.add_class("rx-primary")]), self.undo.widget]
        )

    @property
    def pool(self) -> Pool:
        return self.source.markbook.pool

    def _take_out(self) -> None:
        if file := self.source.markbook.files.get(self.file.value):
            self.source.markbook.remove_file(file)
            self.undo.offer(_("A file was taken out."), lambda: self._put_back(file))

    def _put_back(self, file: DroppedFile) -> None:
        self.source.markbook.add_file(file)
        self._after_all()

    def _doubts(self, rule: str | None) -> list[Text]:
        """What would otherwise be left out, or marked wrong, without a word. It names students."""
        markbook, lesson = self.source.markbook, self.source.lesson
        if self.source.hides_names or not (self.pool.rows or any(markbook.pasted)):
            return []
        found = [why for _row, why in queries(self.every_lesson(), markbook.rows(lesson))]
        if self.pool.rows and not markbook.results(lesson).students:
            told = _("No row is about this lesson. Its trials have the question “{question}”.")
            found.insert(0, told.fill(question=lesson.experiment.question))
        return found + markbook.trials(lesson, rule or next(iter(lesson.experiment.rules))).warnings

    def _unfold(self) -> None:
        self.shows_files = not self.shows_files

    def _name_columns(self) -> None:
        if unrecognised := self.pool.unrecognised:
            self.shows_files, self.file.value = True, unrecognised[0]

    def refresh(self, rule: str | None = None) -> None:
        """`rule` is the one under which trials that name none are shown."""
        pool = self.pool
        if list(self.file.options) != pool.names:
            self.file.options = pool.names
            self.file.index = len(pool.names) - 1 if pool.names else None
        show(self.unfold, pool.names)
        show(self.files, pool.names and self.shows_files)
        unfolded = self.file.value if self.shows_files else None
        self.columns.show(unfolded or "")
        show(self.name_columns, pool.unrecognised and unfolded not in pool.unrecognised)
        show(self.encoding, not pool.is_all_unicode)
        faults = [*pool.problems, *self._doubts(rule)]
        summary = ngettext("{n} thing to look at", "{n} things to look at", len(faults))
        if len(faults) > SHOWN_PROBLEMS:
            faults[SHOWN_PROBLEMS:] = [_("and {more:,} more", more=len(faults) - SHOWN_PROBLEMS)]
        # Folded, because it names students and this page may be projected.
        folded = Markup('<details class="rx-faults"><summary>{}</summary><ul>{}</ul></details>')
        lines = joined("<li>{}</li>", [(fault,) for fault in faults])
        self.told.value = folded.format(summary, lines) if faults else ""
