"""The page of the teacher's screen that keeps her classes, and their backup."""

from dataclasses import replace

from markupsafe import Markup

from rules_explorer.course.paper.reports import file_name
from rules_explorer.live import backup
from rules_explorer.live.school import School
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.students import heading
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import alert, paragraph
from rules_explorer.ui.page.files import FilePicker, download_now
from rules_kernel.text import _

ABOUT_BACKUPS = _(
    "One file holds all your classes and your own lessons. It has your students' names and work, "
    "so keep it safe. Restoring it replaces nothing that is here."
)


class Classes(LivePanel):
    def __init__(self, school: School) -> None:
        super().__init__()
        self.school, self.classes = school, school.classes
        self.doomed = ""  # the class that she has asked to delete
        self.title = lean.Text(self.markbook.info.title, description=str(_("This class")))
        self.new_title = lean.Text(description=str(_("Name of a new class")))
        self.which = lean.Dropdown(description=str(_("Your classes")))
        self.warning, self.restored = html(css="rx-asks"), html()
        answers = [
            self.button(_("Delete it for good"), self._delete),
            self.button(_("Keep it"), lambda: self._doom("")),
        ]
        self.asking = column([self.warning, row(answers)])
        actions = [
            self.button(_("Open"), lambda: school.open(self.which.value)),
            self.button(_("Delete"), lambda: self._doom(self.which.value)),
        ]
        restore = FilePicker(_("Restore a backup"), backup.MOST_BYTES, self.act(self._restore))
        self.lay_out(
            row([self.title, self.button(_("Rename the class"), self._rename)]),
            row([self.which, *actions]),
            self.asking,
            row([self.new_title, self.button(_("Start a new class"), self._start)]),
            self.problem,
            heading(_("Backup")),
            note(ABOUT_BACKUPS),
            row([self.button(_("Download a backup"), self._back_up), restore.widget]),
            self.restored,
            note(_("Each class is one file in {folder}.", folder=self.classes.path)),
        )
        self.follow(self.markbook.students, self.markbook.infos)

    def _rename(self) -> None:
        title = self.classes.free_title(self.title.value, self.classroom.id)
        self.markbook.infos.put(replace(self.markbook.info, title=title))

    def _start(self) -> None:
        typed = self.new_title.value.strip()
        self.school.open(self.classes.create(self.classes.free_title(typed)) if typed else "")

    def _doom(self, id: str) -> None:
        self.doomed = id

    def _delete(self) -> None:
        doomed, self.doomed = self.doomed, ""
        if doomed:
            self.school.delete(doomed)

    def _back_up(self) -> None:
        self.school.check_saved()
        download_now(file_name(_("Rules Explorer backup"), "zip"), backup.back_up(self.classes))

    def _restore(self, _name: str, content: bytes) -> None:
        self.restored.value = ""
        told, faults = backup.restore(content, self.classes, self.classroom.teacher)
        if not (told or faults):
            told = [_("You have all the classes and lessons of this backup already.")]
        self.restored.value = Markup().join([*map(paragraph, told), *map(alert, faults)])

    def refresh(self) -> None:
        listed = {one.id: one.text() for one in self.classes.listings()}
        offer(self.which, [(str(text), id) for id, text in listed.items()])
        show(self.asking, self.doomed in listed)
        if self.doomed in listed:
            told = _("This deletes {title}, with all its work. It cannot be undone.")
            self.warning.value = paragraph(told.fill(title=listed[self.doomed]))
