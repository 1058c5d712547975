"""Who is where and who is stuck, and what the teacher can do about one student."""

import time
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from rules_explorer.course.markbook.identity import checked_name
from rules_explorer.course.markbook.records import Student
from rules_explorer.course.markbook.results import StudentWork
from rules_explorer.live.progress import Standing, standing
from rules_explorer.live.records import LESSON
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.removals import ClassUndo, Offers
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.undo import ONCE, Offer
from rules_kernel import RulesError
from rules_kernel.text import Text, _

LINE = Markup(
    '<tr class="{css}"><th scope="row"><bdi>{name}</bdi></th>'
    '<td><progress value="{done}" max="{steps}"></progress></td><td>{place}<b>{note}</b></td></tr>'
)


class Roster(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.count, self.list, self.said = html(), html(css="rx-roster"), html(css="rx-asks")
        self.who = lean.Dropdown(description=str(_("Student")))
        self.watch(self.who, lambda _id: self._ask(""))
        self.name = lean.Text(description=str(_("New name")))
        self.renaming = row([self.name, self.button(_("Save"), self._rename)])
        renew = self.button(_("Make a new pass"), self._renew_pass)
        self.renewing = column(
            [row([renew]), note(_("A new pass shuts out their present devices."))]
        )
        self.undo = ClassUndo(self, self._removed)
        self.erase = self.button(
            _("Erase removed students…"), partial(self._ask, "erase"), css="rx-quiet"
        )
        self.erasing = column(
            [
                note(_("This erases their names and all their work. It cannot be undone.")),
                row(
                    [
                        self.button(_("Erase for good"), self._erase),
                        self.button(_("Cancel"), lambda: self._ask("")),
                    ]
                ),
            ]
        )
        actions = [
            self.button(_("Rename"), lambda: self._ask("rename")),
            self.button(_("Show the pass"), self._show_pass),
            self.button(_("Remove"), self._remove, css=ONCE),
        ]
        self.tools = column(
            [row([self.who]), row(actions), self.said, self.renaming, self.renewing]
        )
        self._ask("")
        removed = self.undo.widget, row([self.erase]), self.erasing
        self.lay_out(self.count, self.list, self.tools, self.problem, *removed)
        book, classroom = self.markbook, self.classroom
        self.follow(
            classroom.steerings,
            also=lambda: (book.version, classroom.present, classroom.keys_sign, time.time() // 30),
        )

    @property
    def chosen(self) -> Student:
        if student := self.classroom.markbook.student(self.who.value):
            return student
        raise RulesError(_("Choose a student first."))

    def _ask(self, form: str) -> None:
        self.said.value = ""
        show(self.renaming, form == "rename")
        show(self.renewing, form == "pass")
        show(self.erasing, form == "erase")

    def _rename(self) -> None:
        self.markbook.students.put(replace(self.chosen, name=checked_name(self.name.value)))
        self.name.value = ""
        self._ask("")

    def _remove(self) -> None:
        student = self.chosen
        self.attendee.tables.give_to_bot(student.id)
        self.classroom.set_removed(student, True)
        self.undo.announce(student.id + "?" * self.classroom.hides_names)
        self._ask("")

    def _removed(self) -> Offers:
        classroom, offers = self.classroom, {}
        for student in self.markbook.students:
            told = _("{name} was removed from the class.", name=student.name)
            if classroom.hides_names:
                told = _("A student was removed from the class.")
            if (
                student.removed_at and not student.merged_into
            ):  # hiding names gives another key, and so another line
                offer = Offer(told, partial(classroom.set_removed, student, False))
                offers[student.id + "?" * classroom.hides_names] = student.removed_at, offer
        return offers

    def _erase(self) -> None:
        self.classroom.erase_removed()
        self._ask("")

    def _show_pass(self) -> None:
        self._ask("pass")
        told = _("On any device, this student types their name and then the pass {code}.")
        self.said.value = paragraph(told.fill(code=self.chosen.pass_code))

    def _renew_pass(self) -> None:
        self.classroom.entrance.renew_pass(self.chosen)
        self._show_pass()

    def _idle_minutes(self, id: str) -> int:
        """Waiting for the teacher is not being idle."""
        classroom, now = self.classroom, self.classroom.steering
        if (
            now.activity != LESSON
            or now.is_paused
            or now.open_sections
            or id not in classroom.present
        ):
            return 0
        return int(
            (time.time() - max(classroom.locker_of(id).changed_at, classroom.steered_at)) // 60
        )

    def refresh(self) -> None:
        names, present = self.classroom.shown_names(), self.classroom.present
        results = self.markbook.results(self.classroom.lesson)
        works, nothing = {work.id: work for work in results.students}, StudentWork("", "", [], {})
        found = {
            id: standing(results, works.get(id, nothing), self._idle_minutes(id)) for id in names
        }
        order = sorted(found, key=lambda id: (id not in present, not found[id].trouble))
        lines = (_line(names[id], id in present, found[id]) for id in order)
        self.list.value = Markup("<table>{}</table>").format(Markup().join(lines))
        here = [at for id, at in found.items() if id in present]
        told = _("Here: {here} of {joined}. Stuck: {stuck}.", here=len(here), joined=len(found))
        stuck = sum(bool(at.trouble) for at in here)
        self.count.value = Markup("<h3>{}</h3>").format(told.fill(stuck=stuck))
        offer(self.who, [(str(name), id) for id, name in names.items()])
        show(self.tools, names)
        show(self.erase, self._removed())
        self.undo.refresh()


def _line(name: Text | str, is_here: bool, at: Standing) -> Markup:
    remark: Text | str = (at.trouble or "") if is_here else _("away")
    css = "rx-gone" if not is_here else "rx-stuck" if at.trouble else ""
    return LINE.format(css=css, name=name, note=remark, **at._asdict())
