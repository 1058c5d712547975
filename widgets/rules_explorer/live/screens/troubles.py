"""What the teacher must know about her files: work that is not saved, and damage."""

from markupsafe import Markup

from rules_explorer.live.school import School
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import banner
from rules_kernel.text import _

ALERT = Markup('<div role="alert">{}</div>')


class Troubles(LivePanel):
    def __init__(self, school: School) -> None:
        super().__init__()
        self.school = school
        self.unsaved, self.damage = html(), html()
        self.notices = column([self.damage, row([self.button(_("Close"), self._dismiss)])])
        self.widget.add_class("rx-troubles")
        self.lay_out(self.unsaved, self.notices)
        self.follow(also=lambda: (school.refusal, school.classes.notices, self._overfull()))

    def _dismiss(self) -> None:
        self.school.classes.notices = []

    def _overfull(self) -> list[str]:
        names = self.classroom.shown_names()
        lockers = list(self.classroom.lockers.values())
        return [str(names.get(one.owner, "")) for one in lockers if one.is_overfull]

    def refresh(self) -> None:
        school, said = self.school, Markup()
        if school.refusal:
            what = _("Not saved: this computer cannot store the class's work ({why}).")
            todo = _(
                "Make room on the disk, and keep this command running. "
                "Everything is then saved by itself."
            )
            said = banner("bad", what.fill(why=school.refusal), todo)
        if names := self._overfull():
            said += banner("bad", _("Not saved: {names} cannot store any more work.", names=names))
        self.unsaved.value = ALERT.format(said)
        notices = Markup().join(banner("bad", notice) for notice in school.classes.notices)
        self.damage.value = ALERT.format(notices)
        show(self.unsaved, said)
        show(self.notices, notices)
        show(self.widget, said or notices)
