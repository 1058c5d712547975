"""One class's students, work and marks, from phones and from dropped files alike."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.records import (
    EVERYONE,
    Attempt,
    ClassInfo,
    DroppedFile,
    GivenLesson,
    Mark,
    PastedTrials,
    Student,
)
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.course.markbook.table import Disk, Table
from rules_explorer.course.markbook.trials import PooledTrials, pooled_trials
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_kernel import RulesError
from rules_kernel.spelling import plain
from rules_kernel.text import _

T = TypeVar("T")
MOST_STUDENTS = 400
LONGEST_COMMENT = 1_000


class Markbook:
    """With no disk it lasts as long as its page does."""

    def __init__(self, disk: Disk | None = None) -> None:
        self.disk = disk
        self.infos, self.students = Table(ClassInfo, disk), Table(Student, disk)
        self.attempts, self.marks = Table(Attempt, disk), Table(Mark, disk)
        self.lessons, self.files = Table(GivenLesson, disk), Table(DroppedFile, disk)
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
        return self.attempts.version, self._version_of_the_rest

    @property
    def _version_of_the_rest(self) -> object:
        tables = self.infos, self.students, self.marks, self.lessons, self.files, self.pasted
        return [table.version for table in tables]

    def _once(self, key: Hashable, sign: object, work_out: Callable[[], T]) -> T:
        """Work something out once for all the pages, and again only when `sign` changes."""
        if self._worked_out.get(key, (None, None))[0] != sign:
            self._worked_out[key] = sign, work_out()
        return cast(T, self._worked_out[key][1])

    # Students

    def enrolled(self) -> list[Student]:
        return [student for student in self.students if not student.removed_at]

    def student(self, id: str) -> Student | None:
        """None if there is no such student, or if they were removed."""
        found = self.students.get(id)
        return found if found and not found.removed_at else None

    def admit(self, *students: Student) -> None:
        if len(self.names()) + len(students) > MOST_STUDENTS:
            raise RulesError(_("The class is full: it takes {most} students.", most=MOST_STUDENTS))
        self.students.put(*students)

    def has_work(self, student: Student) -> bool:
        in_a_file = (name_key(row.student) == name_key(student.name) for row in self.pool.rows)
        return any(one.student == student.id for one in self.attempts) or any(in_a_file)

    def names(self) -> dict[str, str]:
        """Each student's name by id, with a number if an earlier student has that name too."""

        def numbered() -> dict[str, str]:
            names, taken = {}, set[str]()
            for student in self.enrolled():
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
        self.files.put(replace(file, name=name, content=file.content[: MOST_BYTES + 1]))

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

    # Lessons, work and marks

    def note_had(self, number: int) -> None:
        """Put a lesson in the markbook, once a student has opened it or has work on it."""
        given = self.lessons.get(number) or GivenLesson(number)
        if not given.had_at and given.offered_to in ("", EVERYONE):
            self.lessons.put(replace(given, had_at=time.time()))

    def _attempts_at(self, lesson: int) -> list[Attempt]:
        def by_lesson() -> dict[int, list[Attempt]]:
            found = defaultdict(list)
            for attempt in self.attempts:
                found[attempt.lesson].append(attempt)
            return found

        return self._once("attempts", self.attempts.version, by_lesson).get(lesson, [])

    def rows(self, lesson: Lesson) -> list[Row]:
        """The students' work on this lesson, and the rows of dropped files that may be about it."""
        names = self.names()
        attempts = (one for one in self._attempts_at(lesson.number) if one.student in names)
        rows = [attempt.as_row(names[attempt.student]) for attempt in attempts]
        here = {(row.work, row.key()) for row in rows}  # a download of it may be dropped too
        dropped = (row for row in self.pool.rows if (row.work, row.key()) not in here)
        return rows + self._as_our_students(
            [r for r in dropped if self._may_be_for(lesson, r)], lesson.ids
        )

    def _may_be_for(self, lesson: Lesson, row: Row) -> bool:
        """Her copy of a lesson shares its questions, and a row must count in only one of them."""
        if not self.disk:  # a page of dropped files shows one lesson, and adds nothing up
            return True
        file = self.files.get(self.pool.place_of(row)[0])
        meant = self.lessons.get(file.lesson) if file and file.lesson != lesson.number else None
        other = meant and self._once(("lesson", meant.number), meant, meant.lesson)
        return not other or plain(row.question) not in other.ids

    def _as_our_students(self, rows: list[Row], questions: set[str]) -> list[Row]:
        """A download joins the student of its name, unless another of this lesson has it too."""
        names, works = self.names(), defaultdict(set)
        ids = self.ids_by_name()
        for row in (row for row in rows if row.work and plain(row.question) in questions):
            works[name_key(row.student)].add(row.work)

        def joined(row: Row) -> Row:
            id = ids.get(key := name_key(row.student))
            if not id or row.work in names or len(works[key]) > 1:
                return row
            seed = row.seed or row.work  # of any numbers of their own
            return row._replace(student=names[id], work=row.work and id, seed=seed)

        return list(map(joined, rows))

    def ids_by_name(self) -> dict[str, str]:
        """By `name_key`, the student whom each name means, if it means only one."""
        holders = defaultdict(set)
        for student in self.students:
            if holder := self.holder_of_work(student):
                holders[name_key(student.name)].add(holder.id)
        return {key: ids.pop() for key, ids in holders.items() if len(ids) == 1}

    def holder_of_work(self, student: Student) -> Student | None:
        """The student, or whoever they were merged into. None if that one was removed."""
        found: Student | None = student
        while found and found.merged_into:
            found = self.students.get(found.merged_into)
        return found if found and not found.removed_at else None

    def results(self, lesson: Lesson) -> Results:
        verdicts = self._once(("verdicts", lesson.number), lesson, dict[Any, Any])

        def marked() -> Results:
            by_hand = partial(self.mark_on, lesson.number)
            return Results(lesson, self.rows(lesson), by_hand, verdicts, self.ids_by_name())

        return self._once(("results", lesson.number), self._sign_of(lesson), marked)

    def _sign_of(self, lesson: Lesson) -> object:
        return lesson, self._attempts_at(lesson.number), self._version_of_the_rest

    def trials(self, lesson: Lesson, usual_rule: str) -> PooledTrials:
        """A trial that names no rule counts under the usual one."""

        def pooled() -> PooledTrials:
            return pooled_trials(lesson.experiment, self.rows(lesson), usual_rule, self.pasted)

        return self._once(("trials", usual_rule), self._sign_of(lesson), pooled)

    def paste(self, *pasted: PastedTrials) -> None:
        self.pasted.put(*pasted)

    def mark_on(self, lesson: int, answer: Row) -> Mark:
        """Her mark and comment on these very words. Either may be empty."""
        blank = Mark(answer.work or answer.student, lesson, answer.question, answer.value)
        mark = self.marks.get(*blank.key)
        return mark if mark and mark.words == answer.value else blank

    def give(self, mark: Mark) -> None:
        if len(mark.comment) > LONGEST_COMMENT:
            raise RulesError(_("Please shorten this to {most:,} letters.", most=LONGEST_COMMENT))
        self.marks.put(mark)

    def comments(self) -> list[str]:
        """Those that she has written, the commonest first."""
        counts = Counter(mark.comment for mark in self.marks if mark.comment)
        return [comment for comment, _count in counts.most_common()]
