"""The page of the teacher's screen that keeps her classes."""

from dataclasses import replace

from rules_explorer.live.classroom import checked_name
from rules_explorer.live.school import School
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import paragraph
from rules_kernel.text import _


class Classes(LivePanel):
    def __init__(self, school: School) -> None:
        super().__init__()
        self.school = school
        self.doomed = ""  # the class that she has asked to delete
        title = self.markbook.info.title
        name = lean.Text(title, description=str(_("This class")), continuous_update=False)
        self.watch(name, self._rename)
        self.which = lean.Dropdown(description=str(_("Your classes")))
        self.warning = html(css="rx-asks")
        answers = [
            self.button(_("Delete it for good"), self._delete),
            self.button(_("Keep it"), lambda: self._doom("")),
        ]
        self.asking = column([self.warning, row(answers)])
        actions = [
            self.button(_("Open"), lambda: school.open(self.which.value)),
            self.button(_("Delete"), lambda: self._doom(self.which.value)),
        ]
        self.lay_out(
            row([name, self.button(_("Start a new class"), school.open)]),
            row([self.which, *actions]),
            self.asking,
            self.problem,
            note(_("Each class is one file in {folder}.", folder=school.folder)),
        )
        self.follow(self.markbook.students)

    def _rename(self, typed: str) -> None:
        self.markbook.infos.put(replace(self.markbook.info, title=checked_name(typed)))

    def _doom(self, id: str) -> None:
        self.doomed = id

    def _delete(self) -> None:
        doomed, self.doomed = self.doomed, ""
        if doomed:
            self.school.delete(doomed)

    def refresh(self) -> None:
        school = self.school
        offer(self.which, [(str(school.described(id)), id) for id in school.ids()])
        show(self.asking, self.doomed)
        if self.doomed:
            told = _("This deletes {title}, with all its work. It cannot be undone.")
            self.warning.value = paragraph(told.fill(title=school.described(self.doomed)))
