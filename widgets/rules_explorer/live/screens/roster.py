"""Who is where and who is stuck, and what the teacher can do about one student."""

import time
from functools import partial
from weakref import WeakKeyDictionary

from markupsafe import Markup

from rules_explorer.course.student.work import Work
from rules_explorer.live.findings import Standing, standing
from rules_explorer.live.screens.base import LivePanel, offer
from rules_explorer.live.screens.removals import ClassUndo, Offers
from rules_explorer.live.students import Student
from rules_explorer.ui import lean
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
        self._standings = WeakKeyDictionary[Work, tuple[Standing, float]]()
        self.guest.watch(lambda: self.classroom.keys_sign, self._standings.clear)
        self.count, self.list, self.said = html(), html(css="rx-roster"), html(css="rx-asks")
        self.who = lean.Dropdown(description=str(_("Student")))
        self.watch(self.who, lambda _id: self._ask(""))
        self.name = lean.Text(description=str(_("New name")))
        self.renaming = row([self.name, self.button(_("Save"), self._rename)])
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
            self.button(_("Move to another device"), self._move),
            self.button(_("Remove"), self._remove, css=ONCE),
        ]
        self.tools = column([row([self.who]), row(actions), self.said, self.renaming])
        self._ask("")
        removed = self.undo.widget, row([self.erase]), self.erasing
        self.lay_out(self.count, self.list, self.tools, self.problem, *removed)
        news = "steering", "students", "presence", "answers", "trials"
        self.follow(*news, also=lambda: time.time() // 30)

    @property
    def chosen(self) -> Student:
        if student := self.classroom.students.get(self.who.value):
            return student
        raise RulesError(_("Choose a student first."))

    def _ask(self, form: str) -> None:
        self.said.value = ""
        show(self.renaming, form == "rename")
        show(self.erasing, form == "erase")

    def _rename(self) -> None:
        self.classroom.rename(self.chosen, self.name.value)
        self.name.value = ""
        self._ask("")

    def _remove(self) -> None:
        student = self.chosen
        self.guest.tables.give_to_bot(student.id)
        self.classroom.remove(student)
        self.undo.announce(student.id + "?" * self.classroom["hides_names"])
        self._ask("")

    def _removed(self) -> Offers:
        classroom, offers = self.classroom, {}
        for id, student in classroom.removed.items():
            told = _("{name} was removed from the class.", name=student.label or student.name)
            if classroom["hides_names"]:
                told = _("A student was removed from the class.")
            offer = Offer(told, partial(classroom.put_back, student))
            # Hiding names gives another key, and so another line.
            offers[id + "?" * classroom["hides_names"]] = classroom[f"removed {id}"] or 0, offer
        return offers

    def _erase(self) -> None:
        self.classroom.erase_removed()
        self._ask("")

    def _move(self) -> None:
        self._ask("")
        told = _("On the other device, go to the class's address and type {code} as the join code.")
        self.said.value = paragraph(told.fill(code=self.classroom.pass_for(self.chosen)))

    def _standing(self, student: Student) -> Standing:
        classroom = self.classroom
        work = student.locker.work(classroom["lesson"])
        if work not in self._standings:
            self._standings[work] = standing(classroom.lesson, work), student.locker.last_change()
        found, changed = self._standings[work]
        is_free = classroom["activity"] == "lesson" and not classroom["is_paused"]
        since = max(changed, classroom.steered_at)  # waiting for her is not being stuck
        is_timed = is_free and student.is_here and not classroom["held"]
        return found.after(int((time.time() - since) // 60) if is_timed else 0)

    def refresh(self) -> None:
        names = self.classroom.shown_names()
        found = [(one, self._standing(one)) for one in list(self.classroom.students.values())]
        found = [pair for pair in found if pair[0].id in names]
        found.sort(key=lambda pair: (not pair[0].is_here, not pair[1].trouble))
        lines = (_line(names[one.id], one.is_here, at) for one, at in found)
        self.list.value = Markup("<table>{}</table>").format(Markup().join(lines))
        here = [at for student, at in found if student.is_here]
        told = _("Here: {here} of {joined}. Stuck: {stuck}.", here=len(here), joined=len(found))
        stuck = sum(bool(at.trouble) for at in here)
        self.count.value = Markup("<h3>{}</h3>").format(told.fill(stuck=stuck))
        offer(self.who, [(str(name), id) for id, name in names.items()])
        show(self.tools, names)
        show(self.erase, self.classroom.removed)
        self.undo.refresh()


def _line(name: Text | str, is_here: bool, at: Standing) -> Markup:
    remark: Text | str = (at.trouble or "") if is_here else _("away")
    css = "rx-gone" if not is_here else "rx-stuck" if at.trouble else ""
    return LINE.format(css=css, name=name, note=remark, **at._asdict())
