"""A class in the room: its markbook, who is here, and what the teacher has set."""

import secrets
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom
from threading import RLock
from typing import Any, cast

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.database import Database
from rules_explorer.course.markbook.records import OwnLesson, Student
from rules_explorer.course.markbook.table import Table
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_explorer.course.own.draft import KEPT
from rules_explorer.course.own.files import data_in, lesson_in
from rules_explorer.live.locker import Locker
from rules_explorer.live.records import JOIN, LESSON, Bet, Deal, Note, Reveal, Round, Steering
from rules_explorer.ui.page.folder import Entries
from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.state import T
from rules_kernel.text import Text, _

MOST_STUDENTS = 400
CODE_LETTERS = 6
JOINERS = "\u200c\u200d"  # invisible, but part of Persian names and of emoji


def letters(count: int) -> str:
    """Random letters with no vowels, so that they spell nothing, and none that look alike."""
    return "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=count))


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def checked_name(typed: str) -> str:
    """The name without what cannot be seen. Raises `RulesError` if it is empty or too long."""
    words = (
        "".join(c for c in word if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
        for word in typed.split()
    )
    name = " ".join(word for word in words if word.strip(JOINERS))
    if not name:
        raise RulesError(_("Type a name first."))
    if len(name) > MOST_NAME_LETTERS:
        raise RulesError(_("A name can have at most {most} letters.", most=MOST_NAME_LETTERS))
    return name


def _with_present_keys(given: str, edited: str) -> tuple[Lesson, object]:
    """Her lesson as she gave it, with each question as she has since corrected it.

    Also a sign that changes with those corrections, and not when she adds or hides a part.
    """
    lesson, present, entries = lesson_in(given), {}, data_in(given)["part"]
    with suppress(RulesError):  # her editor has no such lesson
        present, entries = lesson_in(edited).by_id, entries + data_in(edited)["part"]
    ids = {entry.get("id") for entry in data_in(given)["part"]} - {None}
    sign = {entry["id"]: entry | {"hidden": None} for entry in entries if entry.get("id") in ids}
    return replace(lesson, parts=[present.get(part.id, part) for part in lesson.parts]), sign


class Classroom:
    """Every page's thread uses it. Hold `lock` to read something in order to change it."""

    def __init__(self, database: Database, teacher: Locker) -> None:
        self.database, self.id, self.teacher = database, database.path.stem, teacher
        self.lock = RLock()
        self.markbook = Markbook(database)
        self.steerings, self.reveals = Table(Steering, database), Table(Reveal, database)
        self.rounds, self.bets = Table(Round, database), Table(Bet, database)
        self.deals, self.notes = Table(Deal, database), Table(Note, database)
        self.present: frozenset[str] = frozenset()  # the students who have a page open
        self.passes: dict[str, str] = {}  # codes that each move one student to another device
        self.lockers: dict[str, Locker] = {}
        self.steered_at = time.time()
        self._belongings: dict[object, Any] = {}
        self._take_up_lesson(self.steering.lesson)
        teacher.on_change = self._follow_her_keys
        self._bring_back_lost_students()
        if not self.steering.code:
            self.change_code()

    def own(self, make: Callable[["Classroom"], T]) -> T:
        """Make something once for this class, and return that one."""
        with self.lock:
            if make not in self._belongings:
                self._belongings[make] = make(self)
            return cast(T, self._belongings[make])

    # What the teacher has set

    @property
    def steering(self) -> Steering:
        return self.steerings.get(1) or Steering()

    @steering.setter
    def steering(self, new: Steering) -> None:
        before = self.steering
        if len({(s.lesson, s.activity, s.open_sections, s.is_paused) for s in (before, new)}) > 1:
            self.steered_at = time.time()
        self.steerings.put(new)

    def project(self, view: str, id: str = "", words: str = "") -> None:
        self.steering = replace(
            self.steering, projected=view, projected_id=id, projected_words=words
        )

    def change_code(self) -> None:
        self.steering = replace(self.steering, code=letters(CODE_LETTERS).upper())

    def turn_to(self, number: int, file: str = "") -> None:
        """Give the class a lesson: one of ours, one that it has had, or the one in `file`."""
        with self.lock:
            if file:
                self.markbook.lessons.put(OwnLesson(number, file))
            self._take_up_lesson(number)
            self.steering = replace(
                self.steering, lesson=number, activity=LESSON, open_sections=0, projected=JOIN
            )

    def _take_up_lesson(self, number: int) -> None:
        """`lesson_sign` changes when she gives a lesson, and `keys_sign` when she corrects it."""
        given, edited = (
            self.markbook.lessons.get(number),
            self.teacher.entries.get(f"{KEPT}{number}"),
        )
        if given:
            self.lesson, keys = _with_present_keys(given.file, str(edited and edited.value))
        else:  # the file of her own may have been lost to damage
            self.lesson, keys = find_lesson(number if number < FIRST_OWN_NUMBER else 1), None
        self.lesson_sign, self.keys_sign = given or number, keys

    def _follow_her_keys(self, entries: Entries) -> None:
        with self.lock:
            if f"{KEPT}{self.lesson.number}" in entries:
                self._take_up_lesson(self.lesson.number)

    def revealed(self) -> set[str]:
        """The questions of this lesson whose answers have been shown."""
        return {one.question for one in self.reveals if one.lesson == self.lesson.number}

    def toggle_reveal(self, question: str) -> None:
        if shown := self.reveals.get(self.lesson.number, question):
            return self.reveals.drop([shown])
        self.reveals.put(Reveal(self.lesson.number, question))

    # Who is in it

    def student(self, id: str) -> Student | None:
        """None if there is no such student, or if they were removed."""
        found = self.markbook.students.get(id)
        return found if found and not found.removed_at else None

    def locker_of(self, id: str) -> Locker:
        with self.lock:
            if id not in self.lockers:
                self.lockers[id] = Locker(id, self.database, self.notes, self.markbook.attempts)
            return self.lockers[id]

    def _bring_back_lost_students(self) -> None:
        """Make a student for work whose own record was lost to damage. The work holds the name."""
        students = self.markbook.students
        for note in self.notes:
            if note.name.endswith(f"/{note.owner}/name") and not students.get(note.owner):
                students.put(
                    Student(note.owner, str(note.value), new_secret(), self.steering.language)
                )

    def admit(self, name: str, language: str) -> Student:
        if not self.steering.is_open:
            raise RulesError(_("Your teacher has closed the door. Ask to be let in."))
        if len(self.markbook.names()) >= MOST_STUDENTS:
            raise RulesError(_("The class is full: it takes {most} students.", most=MOST_STUDENTS))
        student = Student(letters(8), checked_name(name), new_secret(), language)
        self.markbook.students.put(student)
        return student

    def holder_of(self, cookie: str) -> Student | None:
        id, _dot, secret = cookie.partition(".")
        student = self.student(id)
        is_theirs = student and secrets.compare_digest(student.secret.encode(), secret.encode())
        return student if is_theirs else None

    def set_removed(self, student: Student, is_removed: bool) -> None:
        """Take a student out of the class, or put them back. Their work stays in the file."""
        self.locker_of(student.id).is_shut = is_removed
        self.markbook.students.put(replace(student, removed_at=time.time() if is_removed else None))
        self._drop_pass(student.id)

    def erase_removed(self) -> None:
        for student in (one for one in self.markbook.students if one.removed_at):
            self.notes.drop(note for note in self.notes if note.owner == student.id)
            self.markbook.erase(student)

    def pass_for(self, student: Student) -> str:
        self._drop_pass(student.id)
        self.passes = self.passes | {(code := letters(CODE_LETTERS).upper()): student.id}
        return code

    def _drop_pass(self, id: str) -> None:
        self.passes = {code: holder for code, holder in self.passes.items() if holder != id}

    def move(self, code: str) -> Student | None:
        """Let in the holder of a pass. It works once, and shuts the old device out."""
        if student := self.student(self.passes.get(code, "")):
            self._drop_pass(student.id)
            self.markbook.students.put(student := replace(student, secret=new_secret()))
        return student

    @property
    def hides_names(self) -> bool:
        return self.steering.hides_names

    def shown_names(self) -> dict[str, Text | str]:
        """Each student's name by id, for any screen but the student's own."""
        return {
            id: _("Student {number}", number=number) if self.hides_names else name
            for number, (id, name) in enumerate(self.markbook.names().items(), 1)
        }
