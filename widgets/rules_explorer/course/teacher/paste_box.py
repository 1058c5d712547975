"""Where a teacher pastes the lines that her students sent through a chat."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from rules_explorer.course.markbook.hand_in_lines import read_lines
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.teacher.source import Source
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row
from rules_explorer.ui.markup import banner
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import ONCE
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _, ngettext

UNKNOWN_LESSON = _(
    "{names}: you have no lesson with the number {number}, so this work is left out."
)
UNKNOWN_NAMES = _(
    "These names match no one student of this class: {names}. Their work is kept. "
    "Under Students, you can merge each with the right student."
)


class PasteBox:
    """The lines become a file like any that is dropped, so nothing in them counts twice."""

    def __init__(
        self,
        panel: Panel,
        source: Source,
        lessons: Callable[[], Sequence[Lesson]],
        after: Callable[[], None],
    ) -> None:
        self.source, self.lessons, self.after = source, lessons, after
        label = _("Or paste the messages in which students handed in their work")
        self.box = lean.Textarea(description=str(label), rows=2, continuous_update=False)
        self.said = html()
        take = panel.button(_("Take in the pasted work"), self._take, css=ONCE)
        self.widget = column([self.said, self.box, row([take])])

    def _take(self) -> None:
        self.said.value, markbook = "", self.source.markbook
        by_lesson, count, faults = read_lines(self.box.value)
        if not (count or faults):
            raise RulesError(_("There is no hand-in line here. Each has “RX1=” in it."))
        known, names = {lesson.number for lesson in self.lessons()}, dict[str, None]()
        for number, rows in by_lesson.items():
            theirs = dict.fromkeys(row.student for row in rows)
            if number not in known:
                faults.append(UNKNOWN_LESSON.fill(names=list(map(quoted, theirs)), number=number))
                continue
            name = str(_("Pasted work for lesson {number}", number=number))
            markbook.add_file(DroppedFile(name, written(rows).encode(), lesson=number))
            names |= theirs
        listed = markbook.ids_by_name()
        if markbook.disk and (strangers := [quoted(n) for n in names if name_key(n) not in listed]):
            faults.append(UNKNOWN_NAMES.fill(names=strangers))
        told = ngettext(
            "The work of {n} student is in.", "The work of {n} students is in.", len(names)
        )
        said = banner("good", told) * bool(names) + Markup().join(banner("bad", f) for f in faults)
        self.said.value, self.box.value = Markup('<div role="status">{}</div>').format(said), ""
        self.after()
