"""A class in the room: its markbook, who is here, and what the teacher has set."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from threading import RLock
from typing import Any, cast

from rules_explorer.course.lessons import all_lessons, find_lesson
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.database import Database
from rules_explorer.course.markbook.identity import letters, new_secret
from rules_explorer.course.markbook.moving import move_work
from rules_explorer.course.markbook.records import EVERYONE, GivenLesson, Student
from rules_explorer.course.markbook.table import Table
from rules_explorer.course.markbook.term import Term
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_explorer.course.own.draft import KEPT, Draft, new_number
from rules_explorer.course.own.files import data_in
from rules_explorer.course.student.work import shelf_of
from rules_explorer.live.entrance import Entrance
from rules_explorer.live.locker import Locker
from rules_explorer.live.records import (
    JOIN,
    LESSON,
    Bet,
    Deal,
    Note,
    Reveal,
    Round,
    Sitting,
    Steering,
)
from rules_explorer.ui.page.folder import Entry, FolderError
from rules_kernel import RulesError
from rules_kernel.spelling import plain
from rules_kernel.state import T
from rules_kernel.text import Text, _

CODE_LETTERS = 6
TESTS = "teacher/tests/"  # in her store, by number: the minutes that each test allows


def _with_present_keys(given: str, present: Draft | None) -> tuple[Lesson, object]:
    """Her lesson as she gave it, with each question as she has since corrected it.

    Also a sign that changes with those corrections, and not when she adds or hides a part.
    """
    draft = Draft(data_in(given)).with_keys_of(present)
    return draft.lesson, draft.entries


class Classroom:
    """Every page's thread uses it. Hold `lock` to read something in order to change it."""

    def __init__(self, database: Database, teacher: Locker) -> None:
        self.database, self.id, self.teacher = database, database.path.stem, teacher
        self.lock = RLock()
        self.markbook = Markbook(database)
        self.steerings, self.reveals = Table(Steering, database), Table(Reveal, database)
        self.rounds, self.bets = Table(Round, database), Table(Bet, database)
        self.deals, self.notes = Table(Deal, database), Table(Note, database)
        self.sittings = Table(Sitting, database)
        self.present: frozenset[str] = frozenset()  # the students who have a page open
        self.entrance = Entrance(self.markbook)
        self.lockers: dict[str, Locker] = {}
        self.steered_at = time.time()
        self._belongings: dict[object, Any] = {}
        self._lessons: dict[int, tuple[object, Lesson, object]] = {}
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
            given = self.markbook.lessons.get(number) or self._as_first_given(number)
            self.markbook.lessons.put(
                replace(given, file=file or given.file, offered_to=given.offered_to and EVERYONE)
            )
            self.steering = replace(
                self.steering, lesson=number, activity=LESSON, open_sections=0, projected=JOIN
            )

    def give_as_test(self, test: Draft, minutes: int) -> None:
        """It is noted among her lessons, so that it is a test in her other classes too."""
        self.keep_for_her(test)  # where she can correct a key, or print it
        self._keep(f"{TESTS}{test.lesson.number}", minutes)
        self.turn_to(test.lesson.number, test.text)

    def _as_first_given(self, number: int) -> GivenLesson:
        if noted := self.teacher.entries.get(f"{TESTS}{number}"):
            return GivenLesson(number, is_test=True, minutes=int(noted.value))
        return GivenLesson(number)

    def begin_afresh(self) -> None:
        """Leave behind what the room was doing when this class last met."""
        now = replace(self.steering, activity=LESSON, projected=JOIN, is_paused=False)
        self.steering = replace(now, address="")

    def _read_lesson(self, number: int) -> tuple[Lesson, object]:
        """The lesson, and a sign of its keys. It is read again only when its files change."""
        given = self.markbook.lessons.get(number)
        edited = self.teacher.entries.get(f"{KEPT}{number}")
        present = str(edited.value or "") if edited else ""
        files = (given and given.file) or present, present
        if self._lessons.get(number, (None,))[0] != files:
            try:
                self._lessons[number] = (
                    files,
                    *_with_present_keys(files[0], self.in_her_editor(number)),
                )
            except RulesError:  # it is one of ours, or the file of her own was lost to damage
                self._lessons[number] = (
                    files,
                    find_lesson(number if number < FIRST_OWN_NUMBER else 1),
                    None,
                )
        return self._lessons[number][1:]

    def in_her_editor(self, number: int) -> Draft | None:
        with suppress(RulesError, KeyError):  # she has no such lesson, or a later release wrote it
            return Draft(data_in(str(self.teacher.entries[f"{KEPT}{number}"].value)))
        return None

    def her_lessons(self) -> list[Lesson]:
        keys = (
            key.removeprefix(KEPT) for key, entry in self.teacher.entries.items() if entry.value
        )
        numbers = {
            *map(int, filter(str.isdecimal, keys)),
            *(one.number for one in self.markbook.lessons),
        }
        return [one for n in sorted(numbers) if (one := self.lesson_numbered(n)).is_own]

    def free_number(self) -> int:
        """Not that of a lesson which she deleted, since another class may have work on it."""
        ends = (key.rpartition("/")[2] for key in self.teacher.entries)
        hers = (lesson.number for lesson in self.her_lessons())
        return new_number({*hers, *map(int, filter(str.isdecimal, ends))})

    def keep_for_her(self, draft: Draft) -> None:
        """Put a lesson in her editor, from where any class can be given it."""
        self._keep(f"{KEPT}{draft.lesson.number}", draft.text)

    def _keep(self, key: str, value: object) -> None:
        with suppress(FolderError):  # it waits for the disk, and her page says so
            self.teacher.write({key: Entry(time.time() * 1000, value)})

    def lessons_open_to(self, student: str) -> list[Lesson]:
        """Those that the class has had, and any practice that was made for this student."""
        offered = (
            one.number for one in self.markbook.lessons if one.offered_to in (student, EVERYONE)
        )
        lessons = *self.lessons_had(), *map(self.lesson_numbered, offered), self.lesson
        tests = {one.number for one in self.markbook.lessons if one.is_test and not one.is_returned}
        # A test is sat only while she has it on the phones.
        return [
            *{
                one.number: one
                for one in lessons
                if one.number not in tests - {self.steering.lesson}
            }.values()
        ]

    def note_dropped_work(self) -> None:
        """Put in the markbook each lesson that dropped rows are about."""
        asked = {plain(row.question) for row in self.markbook.pool.rows}
        meant = map(self.lesson_numbered, {file.lesson for file in self.markbook.files} - {0})
        for lesson in *meant, *self.lessons_had(), *all_lessons(), *self.her_lessons():
            if asked & lesson.ids:
                asked -= lesson.ids
                if not self.markbook.lessons.get(lesson.number) and (
                    draft := self.in_her_editor(lesson.number)
                ):
                    self.markbook.lessons.put(
                        replace(self._as_first_given(lesson.number), file=draft.text)
                    )
                self.markbook.note_had(lesson.number)

    def lesson_numbered(self, number: int) -> Lesson:
        return self._read_lesson(number)[0]

    @property
    def lesson(self) -> Lesson:
        """The one on the phones."""
        return self.lesson_numbered(self.steering.lesson)

    @property
    def lesson_sign(self) -> object:
        """It changes when she gives the class a lesson, or a new version of her own."""
        given = self.markbook.lessons.get(number := self.steering.lesson)
        return number, given.file if given else ""

    @property
    def keys_sign(self) -> object:
        """It changes when she corrects a question of the lesson on the phones."""
        return self._read_lesson(self.steering.lesson)[1]

    def lessons_had(self) -> list[Lesson]:
        """In the order in which they were given."""
        had = sorted((one.had_at, one.number) for one in self.markbook.lessons if one.had_at)
        return [
            one for _at, number in had if (one := self.lesson_numbered(number)).number == number
        ]

    def term(self) -> Term:
        return Term(self.markbook, self.lessons_had())

    def mark_ahead(self) -> Iterator[object]:
        """Grade the whole term, a student at a time, so that the markbook then opens at once."""
        for lesson in self.lessons_had():
            results = self.markbook.results(lesson)
            yield from map(results.total, results.students)

    def revealed(self, lesson: int) -> set[str]:
        """The questions of a lesson whose answers have been shown."""
        return {one.question for one in self.reveals if one.lesson == lesson}

    def toggle_reveal(self, lesson: int, question: str) -> None:
        if shown := self.reveals.get(lesson, question):
            return self.reveals.drop([shown])
        self.reveals.put(Reveal(lesson, question))

    # Who is in it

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

    def forget_lockers(self, *ids: str) -> None:
        """Read these students' work afresh, after it was changed behind their pages' backs."""
        with self.lock:
            for id in ids:
                if locker := self.lockers.pop(id, None):
                    locker.is_shut = True  # which makes its page start again

    def _drop_drafts(self, *ids: str) -> None:
        """Empty these students' answered boxes, so that each shows the answer that now counts."""
        attempts = (one for one in self.markbook.attempts if one.student in ids)
        keys = (
            (a.student, f"{shelf_of(a.lesson)}{a.student}/typed/{a.question}") for a in attempts
        )
        drafts = filter(None, (self.notes.get(*key) for key in keys))
        self.notes.put(*(replace(one, value=None, kept_at=one.kept_at + 1) for one in drafts))
        self.forget_lockers(*ids)

    def merge(self, giver: Student, taker: Student) -> Callable[[], None]:
        """Make two students one. Returns a function that parts them again."""
        book = self.markbook
        with self.lock:
            if giver.id == taker.id:
                raise RulesError(_("Choose two different students."))
            undo = move_work(book, giver, book, taker, {one.lesson for one in book.attempts})
            book.students.put(replace(giver, removed_at=time.time(), merged_into=taker.id))
            self._drop_drafts(giver.id, taker.id)

        def part() -> None:
            book.students.put(giver)
            undo(book)
            self._drop_drafts(giver.id, taker.id)

        return part

    def set_removed(self, student: Student, is_removed: bool) -> None:
        """Take a student out of the class, or put them back. Their work stays in the file."""
        self.forget_lockers(student.id)
        self.markbook.students.put(replace(student, removed_at=time.time() if is_removed else None))

    def erase_removed(self) -> None:
        students = list(self.markbook.students)
        gone = {one.id for one in students if one.removed_at and not one.merged_into}
        for student in (one for one in students if one.id in gone or one.merged_into in gone):
            self.notes.drop(note for note in self.notes if note.owner == student.id)
            self.sittings.drop(one for one in self.sittings if one.student == student.id)
            self.markbook.erase(student)

    @property
    def hides_names(self) -> bool:
        return self.steering.hides_names

    def shown_names(self) -> dict[str, Text | str]:
        """Each student's name by id, for any screen but the student's own."""
        return {
            id: _("Student {number}", number=number) if self.hides_names else name
            for number, (id, name) in enumerate(self.markbook.names().items(), 1)
        }
