"""How soon the markbook opens, for one lesson, for a term, and for ten times a term's data.

Every student has answered every question and played every trial. The lessons are our eight and four
homeworks with personal numbers. The command is started afresh for each run, so nothing is cached.
"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.live_class import ROOM, TIMES, Class, Client
from benchmarks.marks import Mark, seconds
from rules_explorer.course.markbook.records import Attempt, Student
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.draft import Draft
from rules_explorer.live.school import School

LESSONS, LARGER, RUNS, TITLE = 12, 10, 3, "9A"
IDLE, LONGEST_WAIT = 25, 20  # per cent of a processor, and seconds
WAYS = "her page and then at once the tab", "the tab, once the server is idle", "the marks command"


def _work_on(lesson: Lesson, student: Student, chance: random.Random) -> Iterator[Row]:
    for question in lesson.questions:
        typed = f"Because {chance.random()}"
        if question.settled_by:
            right = question.settled_by.answer_and_working(student.id) or ("1", "")
            typed = str(right[0]) if chance.random() < 0.7 else f"{chance.random():.2f}"
        yield Row(student.name, question.id, typed, work=student.id, typed=typed)
    experiment = lesson.experiment
    for rule in experiment.rules if not lesson.is_own else ():
        for trial in range(1, experiment.wanted + 1):
            yield Row(student.name, experiment.question, 0, trial, rule, work=student.id)


def fill(folder: Path, students: int, lessons: int) -> None:
    chance = random.Random(1)
    with closing(School(folder, TITLE)) as school:
        classroom, markbook = school.classroom, school.classroom.markbook
        markbook.admit(*(Student.new(f"Student {n}", "en") for n in range(students)))
        for index in range(lessons):
            homework = Draft.homework_on(index - 7, 500 + index) if index >= 8 else None
            classroom.turn_to(*((500 + index, homework.text) if homework else (index + 1,)))
            lesson = classroom.lesson
            markbook.note_had(lesson.number)
            rows = (row for one in markbook.enrolled() for row in _work_on(lesson, one, chance))
            markbook.attempts.put(*(Attempt.of(row, lesson.number, 0) for row in rows))
        classroom.turn_to(1)


def _wait_until_idle(live: Any) -> None:
    process = psutil.Process(live.process.pid)
    for _second in range(LONGEST_WAIT):
        if process.cpu_percent(1) < IDLE:
            return


def _times(home: Path) -> list[float]:
    """The seconds that each of WAYS takes."""
    with Class(home, f"--class={TITLE}") as live:
        teacher = Client(live)
        page = seconds(partial(teacher.open, live.teacher))
        at_once = seconds(partial(teacher.click, "Markbook"))
    with Class(home, f"--class={TITLE}") as live:
        teacher = Client(live).open(live.teacher)
        _wait_until_idle(live)
        later = seconds(partial(teacher.click, "Markbook"))
        assert "Handed in nothing" in teacher.text()
    command = [sys.executable, "-m", "rules_explorer", "marks", f"--folder={live.folder}"]
    printed = seconds(partial(subprocess.run, command, check=True, capture_output=True))
    return [page + at_once, later, printed]


def marks() -> Iterator[Mark]:
    sizes = (ROOM, 1), (ROOM, LESSONS), (LARGER * ROOM, LESSONS)
    with tempfile.TemporaryDirectory() as name:
        homes = [Path(name, str(index)) for index in range(len(sizes))]
        for home, size in zip(homes, sizes, strict=True):
            home.mkdir()
            fill(Class(home).folder, *size)
        runs = [[_times(home) for home in homes] for _run in range(RUNS)]
    for way, work in enumerate(WAYS):
        one, term, large = (sorted(run[n][way] for run in runs)[RUNS // 2] for n in range(3))
        yield _compared(f"{work}: a term", term, "one lesson", one, TIMES)
        yield _compared(f"{work}: {LARGER * ROOM} students", large, "a term", term, LARGER)


def _compared(work: str, ours: float, peer: str, theirs: float, most: int) -> Mark:
    shown = f"{1000 * ours:,.0f} ms", f"{peer} {1000 * theirs:,.0f} ms", f"{ours / theirs:.1f}×"
    return Mark(work, *shown, f"≤ {most}×", ours <= most * theirs)
