"""The page of the teacher's screen with her list of students, and who waits to be let in."""

import time
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.course.markbook.class_list import enrol, names_in
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import Student
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.course.paper.printables import page
from rules_explorer.course.paper.reports import file_name
from rules_explorer.live.school import School
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, note, row, show, words
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import joined
from rules_explorer.ui.page.files import FilePicker, download_now
from rules_explorer.ui.undo import ONCE, Undo
from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.text import Text, _, ngettext

EVERY_LESSON = 0
IN_A_FILE = "name:"  # before a name that is in a dropped file, and not on her list
SLIP = '<div><p><b><bdi>{}</bdi></b></p><p>{}: <b dir="ltr">{}</b></p><p>{}</p></div>'


def heading(text: Text) -> Any:
    return html(joined("<h3>{}</h3>", [(text,)]))


class Knocks(LivePanel):
    """Students who are on another device and have no pass. One tap lets each in."""

    def __init__(self) -> None:
        super().__init__()
        self.entrance = self.classroom.entrance
        self._clear: dict[str, str] = {}  # by token, the student, where there is no doubt of whom
        self.everyone = self.button("", self._let_all_in, css=f"rx-primary {ONCE}")
        self.lines = column()
        self.widget.add_class("rx-knocks")
        self.lay_out(heading(_("Waiting to be let in")), row([self.everyone]), self.lines)
        self._shown: object = None
        self.follow(self.markbook.students, self.classroom.steerings, also=self.entrance.sign)

    def _let_all_in(self) -> None:
        for token, id in self._clear.items():
            self.entrance.let_in(token, id)

    def _line(self, token: str, students: list[Student], doubt: Text | str) -> Any:
        names = self.classroom.shown_names()
        buttons = [
            self.button(
                _("Let in {name}", name=names.get(student.id, "")),
                partial(self.entrance.let_in, token, student.id),
                css=ONCE,
            )
            for student in students
        ]
        refuse = self.button(
            _("No"), partial(self.entrance.turn_away, token), css=f"rx-quiet {ONCE}"
        )
        return row([*buttons, refuse, words(doubt, "rx-note")])

    def refresh(self) -> None:
        waiting, present = self.entrance.waiting(), self.classroom.present
        claims = Counter(student.id for students in waiting.values() for student in students)

        def doubt(students: list[Student]) -> Text | str:
            if len(students) != 1:
                return _("Which of them is it?")
            if claims[students[0].id] > 1:
                return _("Two devices ask to be this student.")
            return _("This student is here already.") if students[0].id in present else ""

        doubts = {token: doubt(students) for token, students in waiting.items()}
        self._clear = {token: waiting[token][0].id for token in waiting if not doubts[token]}
        if (
            now := (waiting, list(map(str, doubts.values())), self.classroom.hides_names)
        ) != self._shown:
            before, self._shown = self.lines.children, now
            self.lines.children = [self._line(t, found, doubts[t]) for t, found in waiting.items()]
            close(before)
        self.everyone.description = str(_("Let in all {count}", count=len(self._clear)))
        show(self.everyone, len(self._clear) > 1)
        show(self.widget, waiting)


class Students(LivePanel):
    def __init__(self, school: School) -> None:
        super().__init__()
        self.school, self.undo = school, Undo(self)
        self.names = lean.Textarea(description=str(_("Paste the names, one on each line")), rows=3)
        add = self.button(_("Add these students"), self._add_pasted)
        picker = FilePicker(_("Open a class list"), MOST_BYTES, self.act(self._add_from))
        passes = self.button(_("Download the passes to print"), self._print_passes)
        self.keeper, self.other, self.mover, self.lesson, self.to = (
            lean.Dropdown(description=str(label))
            for label in (
                _("Keep"),
                _("Same student as"),
                _("Student"),
                _("Work"),
                _("To the class"),
            )
        )
        self.merging = column(
            [
                heading(_("Merge two students")),
                note(_("The one that you keep gets the work of both. The later answer counts.")),
                row([self.keeper, self.other, self.button(_("Merge"), self._merge, css=ONCE)]),
            ]
        )
        move = self.button(_("Move the work"), self._move, css=ONCE)
        self.moving = column(
            [
                heading(_("Move work to another class")),
                row([self.mover, self.lesson, self.to, move]),
            ]
        )
        adding = heading(_("Your class list")), self.names, row([add, picker.widget, passes])
        self.lay_out(self.undo.widget, self.problem, *adding, self.merging, self.moving)
        self.follow(
            self.markbook.students,
            self.markbook.lessons,
            self.markbook.files,
            self.classroom.steerings,
        )

    def _student(self, chooser: Any) -> Student:
        if student := self.markbook.student(chooser.value):
            return student
        raise RulesError(_("Choose a student first."))

    def _add_pasted(self) -> None:
        if not self.names.value.strip():
            raise RulesError(_("Type a name first."))
        self._add_from("", self.names.value.encode(errors="replace"))
        self.names.value = ""

    def _add_from(self, _file: str, content: bytes) -> None:
        book = self.markbook
        new = enrol(book, names_in(content, book.info.encoding), self.classroom.steering.language)
        if not new:
            raise RulesError(_("There is no new name in that list."))

        def take_off() -> None:
            now = filter(None, (book.student(student.id) for student in new))
            book.students.drop(filter(self.classroom.entrance.is_unclaimed, now))

        self.undo.offer(
            ngettext("{n} student was added.", "{n} students were added.", len(new)), take_off
        )

    def _print_passes(self) -> None:
        book = self.markbook
        names, title = book.names(), _("Passes for {title}", title=book.info.title)
        about = _("With your name, it opens your work on any device.")
        slips = sorted((names[one.id], one.pass_code) for one in book.enrolled())
        cut_out = joined(SLIP, [(name, _("Your pass"), code, about) for name, code in slips])
        body = Markup('<h1>{}</h1><div class="slips">{}</div>').format(title, cut_out)
        download_now(file_name(title, "html"), page(title, body).encode())

    def _merge(self) -> None:
        if self.other.value.startswith(IN_A_FILE):  # such work joins whoever has that name
            keeper, name = self._student(self.keeper), self.other.value.removeprefix(IN_A_FILE)
            alias = Student.new(name[:MOST_NAME_LETTERS], keeper.language)
            alias = replace(alias, removed_at=time.time(), merged_into=keeper.id)
            self.markbook.students.put(alias)
            told = _("{other} is now part of {name}.", other=name, name=self.keeper.label)
            return self.undo.offer(told, lambda: self.markbook.students.drop([alias]))
        keeper = self._student(self.keeper)
        other = self._student(self.other)
        names = self.classroom.shown_names()
        part = self.classroom.merge(other, keeper)
        self.attendee.tables.give_to_bot(other.id)
        told = _("{other} is now part of {name}.", other=names[other.id], name=names[keeper.id])
        self.undo.offer(told, part)

    def _move(self) -> None:
        student, classroom = self._student(self.mover), self.classroom
        is_all = self.lesson.value == EVERY_LESSON
        lessons = {a.lesson for a in self.markbook.attempts if a.student == student.id}
        if not (is_all or self.lesson.value in lessons):
            raise RulesError(_("That student has no work on that lesson."))
        told = _("The work of {name} is now in {title}.", name=classroom.shown_names()[student.id])
        move_back = self.school.move_to(
            self.to.value, student, lessons if is_all else {self.lesson.value}
        )
        if is_all:
            self.attendee.tables.give_to_bot(student.id)
            classroom.set_removed(student, True)

        def undo() -> None:
            move_back()
            classroom.set_removed(student, False)

        self.undo.offer(told.fill(title=self.to.label), undo)

    def refresh(self) -> None:
        names = sorted((str(name), id) for id, name in self.classroom.shown_names().items())
        for chooser in self.keeper, self.mover:
            offer(chooser, [("–", ""), *names])
        listed = self.markbook.ids_by_name()
        rows = [] if self.classroom.hides_names else self.markbook.pool.rows
        strangers = sorted({row.student for row in rows if name_key(row.student) not in listed})
        in_files = [
            (str(_("{name} (in a file)", name=name)), IN_A_FILE + name) for name in strangers
        ]
        offer(self.other, [("–", ""), *names, *in_files])
        lessons = [(lesson.listed, lesson.number) for lesson in self.classroom.lessons_had()]
        offer(self.lesson, [(str(_("All of it, and the student too")), EVERY_LESSON), *lessons])
        others = (one for one in self.school.classes.listings() if one.id != self.classroom.id)
        offer(self.to, [(one.title, one.id) for one in others if not one.fault])
        show(self.merging, names and len(self.other.options) > 2)
        show(self.moving, names and self.to.options)
