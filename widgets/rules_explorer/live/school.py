"""A teacher's classes while the server runs. One is open at a time."""

import math
import re
import time
from collections.abc import Callable, Container, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.database import explained
from rules_explorer.course.markbook.identity import checked_name, letters, new_secret
from rules_explorer.course.markbook.moving import move_work
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import Student
from rules_explorer.live.class_folder import CLASSES, ClassFolder
from rules_explorer.live.classroom import Classroom
from rules_explorer.ui import salvage
from rules_explorer.ui.saving import write_whole
from rules_kernel import RulesError
from rules_kernel.text import _

IN_A_LESSON = ".in-a-lesson"  # a file that is there until the command is stopped in good order
MARK_EVERY, CUT_OFF_SECONDS = 30, 15 * 60
NEW_INSTEAD = _("Your last class could not be opened, so this is a new one.")


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = _("Classes cannot be kept in {folder} ({why}). Choose another with --folder.")
        raise RulesError(reason.fill(folder=folder, why=error.strerror)) from None


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keep every other server out of these classes. The system lets go when this process ends."""
    lock = FileLock(folder / CLASSES / ".server.lock")
    with _writing_in(folder / CLASSES):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reason = _(
                "A class is running already in {folder}. Use its window, or stop it first. "
                "A second class at the same time needs another --folder and --port."
            )
            raise RulesError(reason.fill(folder=folder)) from None
    try:
        yield
    finally:
        lock.release()


class School:
    def __init__(self, folder: Path, title: str = "", lesson: int | None = None) -> None:
        """Opens the class with this name, and makes it if need be. Otherwise opens the last used.

        That is then only for its own students to come back to, until `is_chosen`. The class that
        she teaches first turns to `lesson`.
        """
        self.classes = classes = ClassFolder(folder / CLASSES)
        with _writing_in(classes.path):
            self.secret = self._her_secret()
        last = classes.ids()[:1]
        classes.migrate_all()
        self.teacher = classes.open_her_lessons()
        if title:
            self.classroom = self._read(classes.find(title) or classes.create(checked_name(title)))
        else:
            self.classroom = self._carry_on(*last) if last else self._new()
        was_cut_off = self._seconds_since_a_lesson() < CUT_OFF_SECONDS and last == [
            self.classroom.id
        ]
        is_first_run = len(classes.ids()) == 1 and not self.classroom.markbook.names()
        self.is_chosen = bool(title) or was_cut_off or is_first_run
        if title and last != [self.classroom.id]:
            self.classroom.begin_afresh()
        self._first_lesson = lesson
        if self.is_chosen:
            self._begin()

    def _begin(self) -> None:
        self.is_chosen, lesson, self._first_lesson = True, self._first_lesson, None
        if lesson:
            if lesson != self.classroom.steering.lesson:
                self.classroom.turn_to(lesson)
            self.classroom.markbook.note_had(lesson)
        self.note_lesson(True)

    def _her_secret(self) -> str:
        """It is kept, so that her page outlives a restart."""
        key = self.classes.path / "teacher.key"
        secret = key.read_text("utf-8-sig", "replace").strip() if key.exists() else ""
        if re.fullmatch("[A-Za-z0-9_-]+", secret):
            return secret
        if secret:
            told = _(
                "{file} was damaged, so your link is a new one. The damaged file is now {copy}."
            )
            self.classes.notices.append(told.fill(file=key.name, copy=salvage.copy_aside(key)))
        write_whole(key, (secret := new_secret()).encode())
        return secret

    def _carry_on(self, id: str) -> Classroom:
        try:
            return self._read(id)
        except RulesError as error:
            is_told = not self.classes.file_of(id).exists()  # as damage, when it was set aside
            self.classes.notices += [NEW_INSTEAD] if is_told else [error.reason, NEW_INSTEAD]
            return self._new()

    def _read(self, id: str) -> Classroom:
        database = self.classes.open(id)
        with explained(database.path):
            database.path.touch()  # which makes it the last used
        return Classroom(database, self.teacher)

    def _new(self) -> Classroom:
        return self._read(self.classes.create(self.classes.unused_title(str(_("My class")))))

    def _seconds_since_a_lesson(self) -> float:
        mark = self.classes.path / IN_A_LESSON
        return abs(time.time() - mark.stat().st_mtime) if mark.exists() else math.inf

    def note_lesson(self, is_going_on: bool) -> None:
        """Leave a mark by which the next start knows that this one was cut off in a lesson."""
        with suppress(OSError):
            if not is_going_on:
                (self.classes.path / IN_A_LESSON).unlink()
            elif self.is_chosen and self._seconds_since_a_lesson() > MARK_EVERY:
                (self.classes.path / IN_A_LESSON).touch()

    def check_saved(self) -> None:
        """Raise if the disk still refuses some of the work."""
        self.commit()
        if self.refusal:
            raise RulesError(_("This class is not saved yet. First make room on the disk."))

    def open(self, id: str = "") -> None:
        """Teach this class now. With no id, a new one."""
        before = self.classroom
        if id != before.id:
            self.check_saved()
            opened = self._read(id) if id else self._new()
            before.database.close()
            opened.steering = replace(opened.steering, language=before.steering.language)
            self.classroom = opened
        if not self.classroom.present:
            self.classroom.begin_afresh()
        self._begin()

    def delete(self, id: str) -> None:
        if id == self.classroom.id:
            self.open(
                next(
                    (one.id for one in self.classes.listings() if one.id != id and not one.fault),
                    "",
                )
            )
        self.classes.delete(id)

    def move_to(self, id: str, student: Student, lessons: Container[int]) -> Callable[[], None]:
        """Move a student's work to their namesake in another class, or to a new student there.

        Returns a function that moves it back.
        """
        here = self.classroom
        with self._markbook_of(id) as there:
            taker = there.student(there.ids_by_name().get(name_key(student.name), ""))
            is_new, taker = (
                not taker,
                taker or replace(student, id=letters(8)),
            )  # with the same pass
            if is_new:
                there.admit(taker)
            undo = move_work(here.markbook, student, there, taker, lessons)
        here.forget_lockers(student.id)

        def move_back() -> None:
            with self._markbook_of(id) as there:
                undo(there)
                if is_new and not there.has_work(taker):
                    there.students.drop([taker])
            here.forget_lockers(student.id)

        return move_back

    @contextmanager
    def _markbook_of(self, id: str) -> Iterator[Markbook]:
        """Of a class that is not open."""
        with closing(self.classes.open(id)) as database:
            yield Markbook(database)
        self.classroom.database.path.touch()  # which stays the last used
        if database.refusal:
            raise RulesError(_("The last changes were not saved ({why}).", why=database.refusal))

    @property
    def refusal(self) -> str:
        """Why the disk is not taking changes, if it is not."""
        return self.classroom.database.refusal or self.teacher.database.refusal

    def commit(self) -> None:
        """Try again to store what the disk refused."""
        for database in self.classroom.database, self.teacher.database:
            database.commit()

    def close(self) -> None:
        for database in self.classroom.database, self.teacher.database:
            database.close()
