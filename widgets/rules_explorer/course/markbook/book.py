"""One class's students, work and marks, from phones and from dropped files alike."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar, cast

from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.records import (
    Attempt,
    ClassInfo,
    DroppedFile,
    Mark,
    OwnLesson,
    PastedTrials,
    Student,
)
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.course.markbook.table import Disk, Table
from rules_explorer.course.markbook.trials import PooledTrials, pooled_trials
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_kernel.spelling import plain

T = TypeVar("T")


class Markbook:
    """With no disk it lasts as long as its page does."""

    def __init__(self, disk: Disk | None = None) -> None:
        self.infos, self.students = Table(ClassInfo, disk), Table(Student, disk)
        self.attempts, self.marks = Table(Attempt, disk), Table(Mark, disk)
        self.lessons, self.files = Table(OwnLesson, disk), Table(DroppedFile, disk)
        self.pasted = Table(PastedTrials, disk)
        self.pool = Pool(self.info.encoding, {file.name: file.columns for file in self.files})
        for file in self.files:
            self.pool.add(file.name, file.content)
        self._worked_out: dict[Hashable, tuple[object, Any]] = {}

    @property
    def info(self) -> ClassInfo:
        return self.infos.get(1) or ClassInfo()

    @property
    def version(self) -> object:
        """It changes with anything that results are made of."""
        tables = self.infos, self.students, self.attempts, self.marks, self.files, self.pasted
        return [table.version for table in tables]

    def _once(self, key: Hashable, sign: object, work_out: Callable[[], T]) -> T:
        """Work something out once for all the pages, and again only when `sign` changes."""
        if self._worked_out.get(key, (None, None))[0] != sign:
            self._worked_out[key] = sign, work_out()
        return cast(T, self._worked_out[key][1])

    # Students

    def names(self) -> dict[str, str]:
        """Each student's name by id, with a number if an earlier student has that name too."""

        def numbered() -> dict[str, str]:
            names, taken = {}, set[str]()
            for student in (one for one in self.students if not one.removed_at):
                name, count = student.name, 1
                while plain(name) in taken:
                    name = f"{student.name} ({(count := count + 1)})"
                taken.add(plain(name))
                names[student.id] = name
            return names

        return self._once("names", self.students.version, numbered)

    def erase(self, student: Student) -> None:
        self.attempts.drop(one for one in self.attempts if one.student == student.id)
        self.marks.drop(one for one in self.marks if one.student == student.id)
        self.students.drop([student])

    # Dropped files

    def add_file(self, file: DroppedFile) -> None:
        """A file whose name is taken gets a number."""
        name = self.pool.add(file.name, file.content, file.columns)
        # Of a file that is too large, only enough is kept for it to be refused again.
        self.files.put(DroppedFile(name, file.content[: MOST_BYTES + 1], file.columns))

    def remove_file(self, file: DroppedFile) -> None:
        self.pool.remove(file.name)
        self.files.drop([file])

    def name_column(self, name: str, heading: str, held: str) -> None:
        """Say what a column of a file holds, or with "" take that back."""
        self.pool.choose(name, heading, held)
        if file := self.files.get(name):
            self.files.put(replace(file, columns=self.pool.chosen[name]))

    def read_files_as(self, encoding: str) -> None:
        self.pool.read_as(encoding)
        self.infos.put(replace(self.info, encoding=self.pool.encoding))

    # Work and marks

    def rows(self, lesson: int) -> list[Row]:
        """The students' work on this lesson, and every row of the dropped files."""
        names = self.names()
        attempts = (one for one in self.attempts if one.lesson == lesson and one.student in names)
        rows = [attempt.as_row(names[attempt.student]) for attempt in attempts]
        here = {(row.work, row.key()) for row in rows}  # a download of it may be dropped too
        return rows + [row for row in self.pool.rows if (row.work, row.key()) not in here]

    def results(self, lesson: Lesson) -> Results:
        verdicts = self._once("verdicts", lesson, dict[Any, Any])

        def marked() -> Results:
            return Results(lesson, self.rows(lesson.number), self.mark_for, verdicts)

        return self._once("results", (lesson, self.version), marked)

    def trials(self, lesson: Lesson, usual_rule: str) -> PooledTrials:
        """A trial that names no rule counts under the usual one."""

        def pooled() -> PooledTrials:
            return pooled_trials(
                lesson.experiment, self.rows(lesson.number), usual_rule, self.pasted
            )

        return self._once(("trials", usual_rule), (lesson, self.version), pooled)

    def paste(self, *pasted: PastedTrials) -> None:
        self.pasted.put(*pasted)

    def mark_for(self, written: Row) -> int | None:
        mark = self.marks.get(written.work or written.student, written.question)
        return mark.marks if mark and mark.words == written.value else None

    def give_mark(self, written: Row, marks: int) -> None:
        self.marks.put(
            Mark(written.work or written.student, written.question, written.value, marks)
        )
